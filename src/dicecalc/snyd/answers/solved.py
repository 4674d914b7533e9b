"""A solved round: what it is worth, and how to play it."""

from collections.abc import Sequence

import numpy as np

from dicecalc.core.dice import show_hand
from dicecalc.core.evidence import Rolls
from dicecalc.core.rolling import Array
from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Cell, Heading, Table
from dicecalc.document.model import Document
from dicecalc.document.simulation import add_simulation
from dicecalc.snyd.advice import BLUFF, EXACT
from dicecalc.snyd.answers import rules_used
from dicecalc.snyd.endgame import Point
from dicecalc.snyd.endgame.duel import Endgame
from dicecalc.snyd.endgame.solve import roll_plans
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.rules import RULEBOOK
from dicecalc.solve.bracket import Bracket, Stop
from dicecalc.solve.follow import OFF_TREE, Follower

_MOST_HANDS = 21
_RARELY = 0.005  # a move made less often than this is only a trace, and is left to JSON


def solved_round(game: Endgame, bracket: Bracket, point: Point, rolls: Rolls | None) -> Document:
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
    }.get(bracket.stop, "") * (exact is None or bracket.stop is Stop.LOADED)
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
    )
    _add_strategy(answer, game, bracket, point)
    if rolls:
        add_simulation(answer, roll_plans(game, bracket, rolls))
    return answer


def _add_strategy(answer: Document, game: Endgame, bracket: Bracket, point: Point) -> None:
    mover, history = len(point.history) % 2, [game.bids.index(bid) for bid in point.history]
    follower, hands = Follower(bracket.plans[mover]), game.hands[mover]
    node, own = follower.along(history)
    mixes, likelihood = follower.mixes(node), game.duel.ways[mover] * own.prod(axis=0)
    usual = np.flatnonzero((own > _RARELY).all(axis=0)).tolist()
    chosen = [hands.index(point.hand)] if point.hand else usual
    strayed = _first_unusual(point.history[mover::2], own[:, chosen] if point.hand else own)
    _, theirs = Follower(bracket.plans[1 - mover]).along(history)
    surprise = _first_unusual(point.history[1 - mover :: 2], theirs)
    if strayed and node == OFF_TREE:
        chosen = []

    preset, *flags = RULEBOOK.words(game.rules)
    advise, caveat = f"'{' '.join([preset, 'advise', *flags])}'", None
    if strayed:
        with_hand = f" with {show_hand(point.hand)}" if point.hand else ""
        caveat = (
            f"Your own {strayed} left the strategy: it hardly ever bids that{with_hand} there, so "
            + ("the mix carries no guarantee." if chosen else f"the plan ends here. Try {advise}.")
        )
    elif node == OFF_TREE or surprise:
        caveat = (
            "The plan has no raise for this line, and calls."
            if node == OFF_TREE
            else f"The other player's plan hardly ever bids {surprise} there."
        ) + (
            " The bracket allows for that, but this may not be the best reply with your hand: "
            f"{advise} gives the odds."
        )
    names = [*map(str, game.bids), BLUFF, EXACT]
    answer.data |= {"left_strategy": strayed and str(strayed), "caveat": caveat}
    answer.data["strategy"] = [
        {
            "hand": show_hand(hands[n]),
            "moves": [
                {"move": names[m], "chance": round(float(mixes[n, m]), 6)}
                for m in _used(mixes[n], 0)
            ],
        }
        for n in chosen
    ]
    answer.columns = ("hand", "moves")
    shown = sorted(sorted(chosen, key=lambda n: -likelihood[n])[:_MOST_HANDS])
    answer.blocks.append(Heading(f"After {listed(point.history)}" if history else "How to open"))
    answer.blocks += [caveat] if caveat else []
    if len(shown) < len(chosen):
        answer.blocks.append(
            f"The likeliest {len(shown)} of {counted(len(chosen), 'hand')}. For yours, add --hand."
        )
    if rows := [_row(hands[n], mixes[n], names) for n in shown]:
        answer.blocks.append(Table(rows, ["Hand", "Choose at random"], "l"))


def _first_unusual(bids: Sequence[Bid], chances: Array) -> Bid | None:
    """The first of a player's bids that none of these hands would have come to make."""
    usual = np.logical_and.accumulate(chances > _RARELY).any(axis=1)
    return None if usual.all() else bids[int(usual.argmin())]


def _used(mix: Array, least: float) -> list[int]:
    return [move for move in np.argsort(-mix, kind="stable").tolist() if mix[move] > least]


def _row(hand: Sequence[int], mix: Array, names: Sequence[str]) -> list[Cell]:
    moves = (
        f"{names[move]} ({numbers.percent(float(mix[move]), 0)})" for move in _used(mix, _RARELY)
    )
    return [show_hand(hand), ", ".join(moves)]
