"""Leagues: their members, seasons, fixtures, standings and ratings."""
