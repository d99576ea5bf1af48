"""The bot in a browser, with no token: a local Telegram, and the page that shows it."""
