"""Starts and supervises Redis, the bot and the worker on one machine."""
