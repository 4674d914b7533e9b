"""The advice at a full table: a belief about each cup, a value for each move, and a mix.

Everything here works on many rounds at once, one to a row, so that training and advice run the
same code. docs/strategy.md has the method.
"""
