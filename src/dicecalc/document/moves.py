"""Says at what bluff rate a piece of advice would flip."""

from collections.abc import Callable, Sequence
from typing import Any

from dicecalc.core.moves import Prospect, best_by_bluff_rate
from dicecalc.document import numbers
from dicecalc.document.model import Document


def add_flips(
    answer: Document, moves: Sequence[Prospect], words: Callable[[Any], str], said: str
) -> None:
    """`said` is what the last player made: a 'bid' or a 'call'."""
    (_, first), *later = stretches = best_by_bluff_rate(moves)
    if later:
        flips = [f"from {numbers.percent(rate)}, {words(move.move)}" for rate, move in later]
        answer.blocks.append(
            f"It depends on the chance that this {said} was made blind (--bluff-rate): "
            f"below {numbers.percent(later[0][0])}, {words(first.move)}; {'; '.join(flips)}."
        )
    else:
        answer.blocks.append(f"Even if this {said} was made blind: {words(first.move)}.")
    answer.data["by_bluff_rate"] = [
        {"from": rate, "move": str(move.move)} for rate, move in stretches
    ]
