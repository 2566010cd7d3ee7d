"""From notices to messages that Telegram has accepted."""
