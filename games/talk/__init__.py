"""Table talk: what the players of a match say to each other, and who hears it."""
