"""Red Seven in the chat."""
