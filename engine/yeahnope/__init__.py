"""YeahNOPE: guess the circumstances of a friend's true story."""
