"""The Telegram bot around the rules."""
