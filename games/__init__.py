"""What is true, whatever the chat."""
