"""Red7 in the chat."""
