"""What every game has in common. No Django."""
