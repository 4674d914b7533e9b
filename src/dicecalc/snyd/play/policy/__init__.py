"""The advice at a full table: read the bids, weigh each move, and mix the best.

Everything here works on many rounds at once, one to a row, so that training and advice run the
same code. docs/strategy.md has the method.
"""
