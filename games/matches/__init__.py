"""Lobbies, matches and their clocks."""
