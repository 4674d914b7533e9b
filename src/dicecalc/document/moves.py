"""Says at what bluff rate a piece of advice would flip."""

from collections.abc import Callable, Sequence

from dicecalc.core.moves import Move, best_by_bluff_rate
from dicecalc.document import numbers
from dicecalc.document.model import Document


def add_flips(
    answer: Document, moves: Sequence[Move], words: Callable[[str], str], who: str
) -> None:
    (_, first), *later = stretches = best_by_bluff_rate(moves)
    if later:
        flips = [f"from {numbers.percent(rate)}, {words(move.name)}" for rate, move in later]
        answer.blocks.append(
            f"The advice flips with the bluff rate, which is how often the {who} ignores their "
            f"dice: below {numbers.percent(later[0][0])}, {words(first.name)}; {'; '.join(flips)}."
        )
    else:
        answer.blocks.append(
            f"At every bluff rate, even if the {who} is blind: {words(first.name)}."
        )
    answer.data["by_bluff_rate"] = [{"from": rate, "move": move.name} for rate, move in stretches]
