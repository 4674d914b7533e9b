"""Players pass one cup round, and may leave it unshaken: Meier."""
