"""Players pass one cup round, each with a call: Meyer."""
