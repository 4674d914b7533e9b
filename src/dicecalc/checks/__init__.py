"""What spans both games."""
