"""The commands that span both games."""

from typing import Annotated

import typer

from dicecalc.cli.options import Seed, rolls_of
from dicecalc.document.model import Document


def verify(
    simulate: Annotated[
        str | None, typer.Option(metavar="N", help="Rolls for each case. Usually 200,000.")
    ] = None,
    seed: Seed = None,
) -> Document:
    """Check the exact odds against rolling and closed forms.

    Whole distributions are compared over a grid of tables and rules. The exit code is 1 if the
    three disagree anywhere.

    dicecalc verify
    """
    rolls = rolls_of(200_000 if simulate is None else simulate, seed)

    from dicecalc.checks import verify

    return verify.verify(rolls)
