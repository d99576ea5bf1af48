"""Webhook and polling: an update becomes a typed request."""
