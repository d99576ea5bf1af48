"""The courier: from the outbox to the Bot API."""
