"""People: their profiles, their settings, and forgetting them."""
