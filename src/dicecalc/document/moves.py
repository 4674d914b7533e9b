"""Says at what bluff rate a piece of advice would flip."""

from collections.abc import Callable, Sequence

from dicecalc.core.moves import Move, best_by_bluff_rate
from dicecalc.document import numbers
from dicecalc.document.model import Document


def add_flips(
    answer: Document, moves: Sequence[Move], words: Callable[[str], str], said: str
) -> None:
    """`said` is what the last player made: a 'bid' or a 'call'."""
    (_, first), *later = stretches = best_by_bluff_rate(moves)
    if later:
        flips = [f"from {numbers.percent(rate)}, {words(move.name)}" for rate, move in later]
        answer.blocks.append(
            f"It depends on the chance that this {said} was made blind (--bluff-rate): "
            f"below {numbers.percent(later[0][0])}, {words(first.name)}; {'; '.join(flips)}."
        )
    else:
        answer.blocks.append(f"Even if this {said} was made blind: {words(first.name)}.")
    answer.data["by_bluff_rate"] = [{"from": rate, "move": move.name} for rate, move in stretches]
