"""Red7 in the Mini App. Its script is in games/red7/web, and only looks up what is sent here."""
