"""What an answer holds, apart from how it is shown."""
