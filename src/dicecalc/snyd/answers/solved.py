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
from dicecalc.snyd.solved import show_sizes
from dicecalc.snyd.solved.games import (
    EVERY_SIZE,
    Sizes,
    Span,
    game_chances,
    round_chance,
    winning_helps,
)
from dicecalc.snyd.solved.solve import Kept, Result, roll_strategies
from dicecalc.solve.bidding.carry_on import RARELY
from dicecalc.solve.bidding.strategy import Bracket, Stop

_MOST_HANDS = 21
_ROUND_UP = 0.005  # so that a bound with two decimals still holds
_FLOAT_ERROR = 1e-12
_STOPPED = {
    Stop.WIDTH: " That is within the width asked for.",
    Stop.TIME: " Time ran out after {seconds:.0f} s; more --seconds would narrow it.",
    Stop.INTERRUPTED: " You stopped it, so this is the best bracket so far.",
    Stop.ON_THE_SPOT: " That was a quick solve; add --seconds 60 to narrow it.",
    Stop.LOADED: " That was proved again from the saved strategies.",
}
_KEPT = {
    Kept.WRITTEN: "The strategies are saved in {}",
    Kept.WAS_LOADED: "{} holds these strategies already.",
    Kept.WAS_BETTER: "{} holds a narrower bracket, so it was left as it is.",
}


def solved_round(result: Result, saved_in: Path | None = None) -> Document:
    game = result.game
    bracket = result.bracket
    size = show_sizes(game.dice)
    if bracket.exact is None:
        wins = numbers.span(*round_chance((bracket.low, bracket.high)), most=4)
        value = f"lies from {numbers.span(bracket.low, bracket.high, chance=False)}"
        fraction = None
    else:
        wins = numbers.percent((1 + bracket.exact) / 2, 2)
        value = f"is exactly {bracket.exact}"
        fraction = str(bracket.exact)
    answer = Document(
        f"With best play at {size}, the opener wins {wins} of rounds",
        rules_used(game.rules, bidding=True),
        f"With a win as +1 and a loss as -1, the value {value}.{_why_it_stopped(bracket)}",
        data={
            "dice": size,
            "value": {"low": bracket.low, "high": bracket.high, "fraction": fraction},
            "stopped": bracket.stop.value,
            "history": list(map(str, result.point.history)),
        },
        records="strategy",
        columns=("hand", "moves"),
        roll=partial(roll_strategies, game, bracket),
    )
    _add_strategy(answer, result)
    if result.advised:
        answer.blocks.append(f"From now on, 'advise' plays this at {size} under these rules.")
    if isinstance(result.kept, DiceError):
        answer.complaint = str(result.kept)
    elif result.kept:
        answer.blocks.append(_KEPT[result.kept].format(saved_in))
    return answer


def _why_it_stopped(bracket: Bracket) -> str:
    if bracket.exact is not None and bracket.stop is not Stop.LOADED:
        return ""
    return _STOPPED.get(bracket.stop, "").format(seconds=bracket.seconds)


def _add_strategy(answer: Document, result: Result) -> None:
    history = result.point.history
    mixes, likeliest, slip = result.line
    caveat = slip_words(slip.bid, slip.cost) if slip and slip.matters else None
    answer.data["left_strategy"] = str(slip.bid) if slip else None
    answer.data["caveat"] = caveat
    answer.data["strategy"] = [
        {
            "hand": show_hand(hand),
            "moves": [{"move": str(move), "chance": round(mix[move], 6)} for move in mix],
        }
        for hand, mix in mixes.items()
    ]
    shown = sorted(likeliest[:_MOST_HANDS])
    title = f"After {listed(history)}" if history else "How to open"
    answer.blocks.append(Heading(title))
    if caveat:
        answer.blocks.append(caveat)
    if len(shown) < len(mixes):
        answer.blocks.append(
            f"The likeliest {len(shown)} of {counted(len(mixes), 'hand')}. For yours, add --hand."
        )
    if shown:
        rows = [[show_hand(hand), _mix_words(mixes[hand])] for hand in shown]
        answer.blocks.append(Table(rows, ["Hand", "Choose at random"], "l"))


def _mix_words(mix: Mapping[Move, float]) -> str:
    common = [move for move in mix if mix[move] > RARELY]
    return ", ".join(f"{move} ({numbers.percent(mix[move], 0)})" for move in common)


def endgames_answer(
    values: Mapping[Sizes, Span], fractions: Mapping[Sizes, str | None], rules: Rules
) -> Document:
    games = game_chances(values, rules)
    rounds = {sizes: round_chance(value) for sizes, value in values.items()}
    rows: list[list[Cell]] = []
    endgames = []
    for dice in sorted(values):
        size = show_sizes(dice)
        rows.append([size, _chance(*rounds[dice]), _chance(*games[dice]), fractions[dice] or ""])
        value = {**_ends(values[dice]), "fraction": fractions[dice]}
        endgames.append({"dice": size, "value": value, "wins_game": _ends(games[dice])})
    widest = max(high - low for low, high in rounds.values())
    whole = len(values) == len(EVERY_SIZE)
    play = "best play" if winning_helps(games, rules) else "both playing to win each round"
    reading = f"The opener's dice come first. Each range is proved, for {play}."
    if not whole:
        reading += f" You stopped it after {len(values)} of the {len(EVERY_SIZE)}."
    return Document(
        f"The opener's chances in {len(values)} endgames, each round to within "
        f"{numbers.decimal(100 * widest + _ROUND_UP)} points",
        rules_used(rules, bidding=True),
        reading,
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
            {"opener": seat, "player": 1, game.key: _ends(span)}
            for seat, span in enumerate(spans, start=1)
        ]
    elif len(cups) <= limits.ADVISED_PLAYERS.most and max(cups) <= limits.ADVISED_CUP.most:
        seats = f"{'advice ' * len(cups)}--cups {','.join(map(str, cups))} --games 200"
        command = RULEBOOK.command(replace(rules, palifico=False), f"arena {seats}")
        answer.blocks.append(f"More dice help within a round. To have it played out: {command}")


def _chance(low: float, high: float) -> str:
    """One figure, where only rounding parts the two ends."""
    if high - low < _FLOAT_ERROR:
        return numbers.percent(low, 2)
    return numbers.span(low, high, most=2)


def _ends(span: Span) -> dict[str, float]:
    low, high = span
    return {"low": low, "high": high}
