"""Advice in words: a mix of moves, and the bluff rate at which a what-if would flip."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any

from dicecalc.core.moves import Prospect, best_by_bluff_rate
from dicecalc.core.words import ENGLISH, capital
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell
from dicecalc.document.model import Document

RAREST = 0.02  # a solved strategy has rarer moves, which are left to JSON
_USUALLY = 0.6
_SIMPLEST = 5  # a common move is made so many times in at most this many
_MOST_SPELLED = 10
_SECONDS = 60  # on a clock's face


def followable(mix: Mapping[Any, float]) -> dict[Any, float]:
    """Without the rarest moves, and in whole per cent that add up.

    >>> followable({"lift": 0.334, "trust": 0.333, "pay": 0.323, "peek": 0.01})
    {'lift': 0.34, 'trust': 0.33, 'pay': 0.33}
    """
    common = {move: often for move, often in mix.items() if often >= RAREST}
    total = sum(common.values())
    # Rounding the running totals, and not the shares, keeps the sum at 100.
    marks = [round(100 * so_far / total) for so_far in accumulate(common.values())]
    shares = [(end - start) / 100 for start, end in pairwise([0, *marks])]
    return dict(zip(common, shares, strict=True))


def mix_words(mix: Mapping[Any, float], words: Callable[[Any], str]) -> str:
    """How often is said in words, since a percentage would read as a chance of winning.

    >>> mix_words({"pay": 0.94, "lift": 0.06}, str)
    'Usually pay; lift one time in 17'
    >>> mix_words({"lift": 0.42, "trust": 0.33, "pay": 0.25}, str)
    'Lift two times in five; trust one time in three; otherwise pay'
    """
    moves = sorted(mix, key=mix.__getitem__, reverse=True)
    parts = [f"{words(move)} {how_often(mix[move])}" for move in moves]
    if len(moves) == 1:
        parts = [words(moves[0])]
    elif mix[moves[0]] >= _USUALLY:
        parts[0] = f"usually {words(moves[0])}"
    else:
        parts[-1] = f"otherwise {words(moves[-1])}"
    return capital("; ".join(parts))


def how_often(share: float) -> str:
    """The nearest simple way to say it.

    >>> [how_often(share) for share in (0.2, 0.48, 0.58, 0.1)]
    ['one time in five', 'half the time', 'three times in five', 'one time in ten']
    """
    simple = Fraction(share).limit_denominator(_SIMPLEST)
    if share < 1 / _SIMPLEST:
        simple = Fraction(1, round(1 / share))
    if simple == Fraction(1, 2):
        return "half the time"
    times = "one time" if simple.numerator == 1 else f"{ENGLISH[simple.numerator]} times"
    out_of = simple.denominator
    return f"{times} in {ENGLISH[out_of] if out_of <= _MOST_SPELLED else out_of}"


def by_the_clock(mix: Mapping[Any, float], words: Callable[[Any], str]) -> list[Block]:
    """How to draw lots among the moves, if there are several.

    >>> by_the_clock({"lift": 0.75, "trust": 0.25}, str)
    ['To choose, glance at the seconds on a clock: under 45, lift; otherwise trust.']
    """
    *first, last = mix
    if not first:
        return []
    marks = zip(accumulate(mix.values()), first, strict=False)
    said = "".join(f"under {round(_SECONDS * share)}, {words(move)}; " for share, move in marks)
    return [f"To choose, glance at the seconds on a clock: {said}otherwise {words(last)}."]


def move_rows(moves: Mapping[str, tuple[float, Sequence[Cell]]]) -> list[list[Cell]]:
    """A table's rows, from each move's share and figures."""
    return [
        [words.capitalize(), numbers.percent(often, 0) if often else "-", *figures]
        for words, (often, figures) in moves.items()
    ]


def by_player(advice: Document, player: str, why: str, lot: list[Block]) -> Document:
    """Another player's move, without the advice's figures, which would point elsewhere."""
    why = why or f"This is how '{player}' plays."
    blocks = [why, *lot, "For the advice, leave out --player."]
    data = advice.data | {"player": player}
    return replace(advice, blocks=blocks, data=data, records="play", explain=lambda: [why])


def play_data(mix: Mapping[Any, float], loses: Mapping[Any, float]) -> dict[str, object]:
    """For JSON: the moves to make, and the others that were weighed."""
    rows = [
        {"move": str(move), "often": mix.get(move, 0.0), "loses": chance}
        for move, chance in loses.items()
    ]
    return {
        "play": [row for row in rows if row["often"]],
        "other_moves": [row for row in rows if not row["often"]],
    }


def add_flips(
    answer: Document, moves: Sequence[Prospect], words: Callable[[Any], str], said: str
) -> None:
    """Says at which bluff rates the best move changes. `said` is 'bid' or 'call'."""
    best_from = {rate: best.move for rate, best in best_by_bluff_rate(moves)}
    lowest, *flips = best_from
    first = words(best_from[lowest])
    if flips:
        later = [f"from {numbers.percent(rate)}, {words(best_from[rate])}" for rate in flips]
        answer.blocks.append(
            f"It depends on the chance that this {said} was made blind (--bluff-rate): "
            f"below {numbers.percent(flips[0])}, {first}; {'; '.join(later)}."
        )
    else:
        answer.blocks.append(f"Even if this {said} was made blind: {first}.")
    answer.data["by_bluff_rate"] = [
        {"from": rate, "move": str(move)} for rate, move in best_from.items()
    ]


def only_a_what_if(asked_by: str) -> str:
    return f"This is only a what-if. For advice on the round, leave out {asked_by}."
