"""Equilibrium methods, each apart from the best response that judges it.

Nothing here knows a house rule: a game arrives as arrays that its referee has filled in.
docs/architecture.md has a glossary.
"""
