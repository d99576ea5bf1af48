"""People who guess along with a game. They read its match, and never write to it."""
