"""Every Redis key, document and script."""
