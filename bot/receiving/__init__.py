"""From Telegram to the table of updates, and from there to the handlers."""
