"""Everything that knows about Telegram."""
