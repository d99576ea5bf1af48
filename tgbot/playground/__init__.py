"""A local Telegram, and the page that shows it."""
