"""One game in one place, from its lobby to its result."""
