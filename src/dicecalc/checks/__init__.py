"""Claims, check and verify, which span both games."""
