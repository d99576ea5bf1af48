"""What people type, parsed. Nothing here knows of Telegram or of storage."""
