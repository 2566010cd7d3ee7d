"""People and the groups that they play in."""
