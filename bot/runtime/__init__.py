"""What keeps the bot's loops, database thread and connections going."""
