"""Computer players: their seats, their moves, and a game played alone with them."""
