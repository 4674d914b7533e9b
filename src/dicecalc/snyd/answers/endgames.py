"""The table of all the endgames."""

from collections.abc import Mapping
from dataclasses import replace

from dicecalc.core import limits
from dicecalc.document import numbers
from dicecalc.document.blocks import Cell, Table
from dicecalc.document.model import Document
from dicecalc.document.race import Game
from dicecalc.snyd.answers import rules_used
from dicecalc.snyd.endgame.games import EVERY_SIZE, Sizes, Span, game_chances, winning_helps
from dicecalc.snyd.rules import RULEBOOK, Rules


def endgames_answer(
    values: Mapping[Sizes, Span], fractions: Mapping[Sizes, str | None], rules: Rules
) -> Document:
    games = game_chances(values, rules)
    rounds = {sizes: ((1 + low) / 2, (1 + high) / 2) for sizes, (low, high) in values.items()}
    rows: list[list[Cell]] = [
        [
            f"{a}v{b}",
            _chance(*rounds[a, b]),
            _chance(*games[a, b]),
            fractions[a, b] or "",
        ]
        for a, b in sorted(values)
    ]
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
        data={
            "whole": whole,
            "endgames": [
                {
                    "dice": f"{a}v{b}",
                    "value": {
                        "low": values[a, b][0],
                        "high": values[a, b][1],
                        "fraction": fractions[a, b],
                    },
                    "wins_game": {"low": games[a, b][0], "high": games[a, b][1]},
                }
                for a, b in sorted(values)
            ],
        },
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
        preset, *flags = RULEBOOK.words(replace(rules, palifico=False))
        seats = f"{'advice ' * len(cups)}--cups {','.join(map(str, cups))} --games 200"
        command = " ".join(["dicecalc", preset, "arena", seats, *flags])
        answer.blocks.append(f"More dice help within a round. To have it played out: {command}")


def _chance(low: float, high: float) -> str:
    """One figure, where only rounding parts the two ends."""
    return numbers.percent(low, 2) if high - low < 1e-12 else numbers.span(low, high, most=2)
