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
from dicecalc.snyd.answers.turn import slip_words
from dicecalc.snyd.endgame.request import Kept, Result
from dicecalc.snyd.endgame.solve import roll_strategies
from dicecalc.snyd.notation import Move
from dicecalc.solve.bidding.bracket import Stop
from dicecalc.solve.bidding.carry_on import RARELY

_MOST_HANDS = 21
_KEPT = {
    Kept.WRITTEN: "The strategies are saved in {}",
    Kept.WAS_LOADED: "{} holds these strategies already.",
    Kept.WAS_BETTER: "{} holds a narrower bracket, so it was left as it is.",
}


def solved_round(result: Result, saved_in: Path | None = None) -> Document:
    game, bracket, point, _, kept, advised = result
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
        Stop.LOADED: " That was proved again from the saved strategies.",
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
    if advised:
        answer.blocks.append(f"From now on, 'advise' plays this at {size} under these rules.")
    if isinstance(kept, DiceError):
        answer.complaint = str(kept)
    elif kept:
        answer.blocks.append(_KEPT[kept].format(saved_in))
    return answer


def _add_strategy(answer: Document, result: Result) -> None:
    point, (mixes, likeliest, slip) = result.point, result.line
    caveat = slip_words(*slip) if slip and slip.matters else None
    answer.data |= {"left_strategy": slip and str(slip.bid), "caveat": caveat}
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
