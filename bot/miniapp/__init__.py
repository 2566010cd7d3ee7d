"""The Mini App: a table inside Telegram, which plays through the same services as the chat."""
