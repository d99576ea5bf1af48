"""What the bot does for those who run it."""
