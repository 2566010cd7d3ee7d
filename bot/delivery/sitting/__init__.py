"""A private chat's one live message, which goes from turn to turn across a player's matches."""
