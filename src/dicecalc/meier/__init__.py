"""Meier (Mia, Meyer, Mäxchen): two dice under one cup."""

from dicecalc.meier.api import *  # noqa: F403
from dicecalc.meier.api import __all__ as __all__
