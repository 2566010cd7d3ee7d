"""Settings, addresses and commands: what wires one process together."""
