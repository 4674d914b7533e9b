"""Two players bid against each other on hidden hands: heads-up Snyd."""
