"""Pages for leagues, players and matches, which anyone with the address can open."""
