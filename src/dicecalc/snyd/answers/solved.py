"""Solved Snyd: one round and how to play it, the table of all endgames, and a whole game."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from dicecalc.core import limits
from dicecalc.core.dice import show_hand
from dicecalc.core.errors import DiceError
from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Cell, Heading, Table
from dicecalc.document.model import Document
from dicecalc.document.race import Game
from dicecalc.snyd.answers import rules_used
from dicecalc.snyd.answers.advice import slip_words
from dicecalc.snyd.notation import Move
from dicecalc.snyd.rules import RULEBOOK, Rules
from dicecalc.snyd.solved.games import EVERY_SIZE, Sizes, Span, game_chances, winning_helps
from dicecalc.snyd.solved.solve import Kept, Result, roll_strategies
from dicecalc.solve.bidding.carry_on import RARELY
from dicecalc.solve.bidding.strategy import Stop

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
        Stop.ON_THE_SPOT: " That was a quick solve; add --seconds 60 to narrow it.",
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
    answer.blocks.append(Heading(title))
    if caveat:
        answer.blocks.append(caveat)
    if len(shown) < len(mixes):
        answer.blocks.append(
            f"The likeliest {len(shown)} of {counted(len(mixes), 'hand')}. For yours, add --hand."
        )
    if rows := [[show_hand(hand), _mix_words(mixes[hand])] for hand in shown]:
        answer.blocks.append(Table(rows, ["Hand", "Choose at random"], "l"))


def _mix_words(mix: Mapping[Move, float]) -> str:
    return ", ".join(f"{m} ({numbers.percent(mix[m], 0)})" for m in mix if mix[m] > RARELY)


def endgames_answer(
    values: Mapping[Sizes, Span], fractions: Mapping[Sizes, str | None], rules: Rules
) -> Document:
    games = game_chances(values, rules)
    rounds = {sizes: ((1 + low) / 2, (1 + high) / 2) for sizes, (low, high) in values.items()}
    rows: list[list[Cell]] = []
    endgames = []
    for dice, (low, high) in sorted(values.items()):
        size, fraction = f"{dice[0]}v{dice[1]}", fractions[dice]
        rows.append([size, _chance(*rounds[dice]), _chance(*games[dice]), fraction or ""])
        value = {"low": low, "high": high, "fraction": fraction}
        wins_game = {"low": games[dice][0], "high": games[dice][1]}
        endgames.append({"dice": size, "value": value, "wins_game": wins_game})
    widest = max(high - low for low, high in rounds.values())
    whole = len(values) == len(EVERY_SIZE)
    play = "best play" if winning_helps(games, rules) else "both playing to win each round"
    return Document(
        f"The opener's chances in {len(values)} endgames, each round to within "
        f"{numbers.decimal(100 * widest + 0.005)} points",
        rules_used(rules, bidding=True),
        f"The opener's dice come first. Each range is proved, for {play}."
        + ("" if whole else f" You stopped it after {len(values)} of the {len(EVERY_SIZE)}."),
        [Table(rows, ["Dice", "Wins the round", "Wins the game", "Value"])],
        data={"whole": whole, "endgames": endgames},
        records="endgames",
    )


def add_skill(answer: Document, game: Game, wins: tuple[Span, Span] | None, rules: Rules) -> None:
    """Beside a figure that gives nobody an edge: the solved one, or how to have it played."""
    cups = game.start
    if wins:
        spans = wins if game.verb == "wins" else [(1 - high, 1 - low) for low, high in wins]
        opening, waiting = (numbers.span(*each, most=1) for each in spans)
        answer.blocks.append(
            f"More dice help within a round. With best play on both sides, player 1 {game.verb} "
            f"{opening} of games if they open now, and {waiting} if player 2 does."
        )
        answer.data["best_play"] = [
            {"opener": seat, "player": 1, game.key: {"low": low, "high": high}}
            for seat, (low, high) in enumerate(spans, start=1)
        ]
    elif len(cups) <= limits.ADVISED_PLAYERS.most and max(cups) <= limits.ADVISED_CUP.most:
        seats = f"{'advice ' * len(cups)}--cups {','.join(map(str, cups))} --games 200"
        command = RULEBOOK.command(replace(rules, palifico=False), f"arena {seats}")
        answer.blocks.append(f"More dice help within a round. To have it played out: {command}")


def _chance(low: float, high: float) -> str:
    """One figure, where only rounding parts the two ends."""
    return numbers.percent(low, 2) if high - low < 1e-12 else numbers.span(low, high, most=2)
