"""How to play: the advice, the card, the what-if, the coach, and the arena's players."""
