"""Exact odds, by three roads that never import each other: exact, simulate and formulas."""
