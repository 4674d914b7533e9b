"""What asks `solve/` for this game, and what follows from its strategies."""
