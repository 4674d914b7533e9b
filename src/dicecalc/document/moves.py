"""Advice in words: a mix of moves, and the bluff rate at which a what-if would flip."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from dicecalc.core.evidence import Proof
from dicecalc.core.moves import Prospect, best_by_bluff_rate
from dicecalc.core.words import listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, show
from dicecalc.document.model import Document, backed

RAREST = 0.02  # a solved strategy has rarer moves, which are left to JSON


def mix_words(mix: Mapping[Any, float], words: Callable[[Any], str]) -> str:
    """
    >>> mix_words({"lift": 0.75, "trust": 0.25}, str)
    'Lift (75%) or trust (25%), at random'
    """
    said = listed([f"{words(move)} ({numbers.percent(mix[move], 0)})" for move in mix], "or")
    verb = said.split()[0] + " "  # is said once, if all the moves share it
    if said.count(verb) == len(mix):
        said = verb + said.replace(verb, "")
    said = f"{said}, at random" if len(mix) > 1 else words(*mix)
    return said[0].upper() + said[1:]


def by_the_clock(mix: Mapping[Any, float], words: Callable[[Any], str]) -> list[Block]:
    """
    >>> by_the_clock({"lift": 0.75, "trust": 0.25}, str)
    ['To choose, glance at the seconds on a clock: under 45, lift; otherwise trust.']
    """
    *first, last = mix
    marks = zip(accumulate(mix.values()), first, strict=False)
    said = "".join(f"under {round(60 * share)}, {words(move)}; " for share, move in marks)
    lot = f"To choose, glance at the seconds on a clock: {said}otherwise {words(last)}."
    return [lot] if first else []


def move_rows(moves: Mapping[str, tuple[float, Sequence[Cell]]]) -> list[list[Cell]]:
    """From each move's share and figures. Moves that differ in nothing but their share get one row.

    >>> move_rows({"say 61": (0.25, ["40%"]), "say 62": (0.75, ["40%"]), "lift": (0, ["40%"])})
    [['Say 61 or 62', '100%', '40%'], ['Lift', '-', '40%']]
    """
    alike: dict[tuple[object, ...], list[str]] = {}
    for words, (often, figures) in moves.items():
        verb = words.rstrip("0123456789x")
        alike.setdefault((verb, bool(often), *map(show, figures)), []).append(words)
    rows: list[list[Cell]] = []
    for (stem, *_), (first, *rest) in alike.items():
        often = sum(moves[words][0] for words in (first, *rest))
        name = listed([first, *(words.removeprefix(str(stem)) for words in rest)], "or")
        share = numbers.percent(round(often, 6), 0) if often else "-"
        rows.append([name.capitalize(), share, *moves[first][1]])
    return rows


def by_player(advice: Document, player: str, headline: str, why: str) -> Document:
    """Another player's move in place of the advice's, whose figures would point elsewhere."""
    levels = "For the advice, which holds up against those who study you, leave out --player."
    blocks: list[Block] = [why or f"This is how '{player}' plays.", levels]
    data = advice.data | {"player": player}
    return replace(advice, headline=headline, blocks=blocks, data=data, explain=lambda: blocks[:1])


def play_data(mix: Mapping[Any, float], loses: Mapping[Any, float]) -> dict[str, object]:
    rows = [{"move": str(m), "often": mix.get(m, 0.0), "loses": loses[m]} for m in loses]
    return {
        "play": [row for row in rows if row["often"]],
        "other_moves": [row for row in rows if not row["often"]],
    }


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


def one_recommendation(
    advice: Document | str, what_if: Document | None, asked_by: str, proof: Proof
) -> Document:
    """The advice, unless options ask for the what-if. Each carries the other's data too.

    Where there is no advice, `advice` says why.
    """
    if what_if is None:
        assert isinstance(advice, Document)
        return backed(advice, proof)
    if isinstance(advice, str):
        what_if.blocks += [advice] if advice else []
        return what_if
    if not asked_by:
        return backed(advice, proof).keeping(what_if)
    what_if.data = advice.data | what_if.data
    what_if.blocks.append(f"This is only a what-if. For advice on the round, leave out {asked_by}.")
    return what_if
