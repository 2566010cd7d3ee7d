"""Each game in words that chats, pictures and pages share."""
