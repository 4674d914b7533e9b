"""Meier (Mia, Meyer, Mäxchen): two dice under one cup."""

from dicecalc.meier.api import at_least, better, calls, exactly, position, with_rethrow

__all__ = ["at_least", "better", "calls", "exactly", "position", "with_rethrow"]
