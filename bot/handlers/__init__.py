"""What each command, button and chat event does. All of it runs inside one transaction."""
