"""What to tell whom, stored in the same transaction as the news itself."""
