"""Groups: their rooms, settings, records and own cards."""
