"""A solved round: what it is worth, and how to play it."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from dicecalc.core.dice import show_hand
from dicecalc.core.errors import DiceError
from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Heading, Table
from dicecalc.document.model import Document
from dicecalc.snyd.answers import rules_used
from dicecalc.snyd.endgame.line import RARELY
from dicecalc.snyd.endgame.request import Kept, Result
from dicecalc.snyd.endgame.solve import roll_strategies
from dicecalc.snyd.notation import Move
from dicecalc.snyd.rules import RULEBOOK
from dicecalc.solve.bidding.bracket import Stop

_MOST_HANDS = 21
_KEPT = {
    Kept.WRITTEN: "The strategies are saved in {}",
    Kept.WAS_LOADED: "{} holds these strategies already.",
    Kept.WAS_BETTER: "{} holds a narrower bracket, so it was left as it is.",
}


def solved_round(result: Result, saved_in: Path | None = None) -> Document:
    game, bracket, point, _, kept = result
    low, high, exact = bracket.low, bracket.high, bracket.exact
    size = f"{game.dice[0]}v{game.dice[1]}"
    if exact is None:
        wins = numbers.span((1 + low) / 2, (1 + high) / 2, most=4)
        value = f"lies from {numbers.span(low, high, chance=False)}"
    else:
        wins, value = numbers.percent((1 + exact) / 2, 2), f"is exactly {exact}"
    stopped = {
        Stop.WIDTH: " That is within the width asked for.",
        Stop.TIME: f" Time ran out after {bracket.seconds:.0f} s; more --seconds would narrow it.",
        Stop.INTERRUPTED: " You stopped it, so this is the best bracket so far.",
        Stop.LOADED: " That was proved again from the file.",
    }.get(bracket.stop, "")
    if exact is not None and bracket.stop is not Stop.LOADED:
        stopped = ""
    answer = Document(
        f"With best play at {size}, the opener wins {wins} of rounds",
        rules_used(game.rules, bidding=True),
        f"With a win as +1 and a loss as -1, the value {value}.{stopped}",
        data={
            "dice": size,
            "value": {"low": low, "high": high, "fraction": None if exact is None else str(exact)},
            "stopped": bracket.stop.value,
            "history": list(map(str, point.history)),
        },
        records="strategy",
        columns=("hand", "moves"),
        roll=partial(roll_strategies, game, bracket),
    )
    _add_strategy(answer, result)
    if isinstance(kept, DiceError):
        answer.complaint = str(kept)
    elif kept:
        answer.blocks.append(_KEPT[kept].format(saved_in))
    return answer


def _add_strategy(answer: Document, result: Result) -> None:
    game, _, point, (mixes, likeliest, strayed, surprise, off_tree), _ = result
    preset, *flags = RULEBOOK.words(game.rules)
    advise, caveat = f"'{' '.join([preset, 'advise', *flags])}'", None
    if strayed:
        with_hand = f" with {show_hand(point.hand)}" if point.hand else ""
        caveat = (
            f"Your own {strayed} left the strategy: it hardly ever bids that{with_hand} there, so "
            + (
                "the mix carries no guarantee."
                if mixes
                else f"the strategy ends here. Try {advise}."
            )
        )
    elif off_tree or surprise:
        caveat = (
            "The strategy has no raise for this line, and calls."
            if off_tree
            else f"The other player's strategy hardly ever bids {surprise} there."
        ) + (
            " The bracket allows for that, but this may not be the best reply with your hand: "
            f"{advise} gives the odds."
        )
    answer.data |= {"left_strategy": strayed and str(strayed), "caveat": caveat}
    answer.data["strategy"] = [
        {
            "hand": show_hand(hand),
            "moves": [{"move": str(move), "chance": round(mix[move], 6)} for move in mix],
        }
        for hand, mix in mixes.items()
    ]
    shown = sorted(likeliest[:_MOST_HANDS])
    title = f"After {listed(point.history)}" if point.history else "How to open"
    answer.blocks += [Heading(title), caveat] if caveat else [Heading(title)]
    if len(shown) < len(mixes):
        answer.blocks.append(
            f"The likeliest {len(shown)} of {counted(len(mixes), 'hand')}. For yours, add --hand."
        )
    if rows := [[show_hand(hand), _mix_words(mixes[hand])] for hand in shown]:
        answer.blocks.append(Table(rows, ["Hand", "Choose at random"], "l"))


def _mix_words(mix: Mapping[Move, float]) -> str:
    return ", ".join(f"{m} ({numbers.percent(mix[m], 0)})" for m in mix if mix[m] > RARELY)
