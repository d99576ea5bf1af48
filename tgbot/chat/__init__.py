"""The Telegram face of the service: requests become commands, and marks become messages."""
