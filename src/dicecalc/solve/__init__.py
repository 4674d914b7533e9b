"""Equilibrium methods for two players, and the best response that judges them.

Nothing here knows a house rule: a game arrives as arrays that its referee has filled in.
"""
