"""The whole product in a test: real Redis, a real RQ worker, the bot, and the local Telegram."""
