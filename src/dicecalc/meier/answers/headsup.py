"""Best play for two."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from math import ceil, log10

from dicecalc.core import limits
from dicecalc.core.errors import DiceError
from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Heading, Table
from dicecalc.document.model import Document
from dicecalc.meier.answers import rules_used
from dicecalc.meier.headsup import Row, Solution, best_play, strategy_rows
from dicecalc.meier.notation import RETHROW, Move
from dicecalc.meier.playout import roll_best_play
from dicecalc.meier.rules import Rules
from dicecalc.meier.situation import Situation


def solved(found: Solution, rules: Rules, lives: Sequence[int]) -> Document:
    low, high, strategy = found
    value, wins = (low + high) / 2, numbers.percent((2 + low + high) / 4, 2)
    headline, unit = (
        f"With best play the opener wins {wins} of rounds",
        "a win as +1 and a loss as -1",
    )
    if lives:
        mine = counted(lives[0], "life", "lives")
        headline = f"Opening with {mine} against {lives[1]}, you win {wins} of games"
    elif rules.stake(rules.top) > 1:
        headline = f"With best play the opener gains {numbers.decimal(value, 4)} lives a round"
        unit = f"2 lives for a challenge of {rules.top}"
    within = ceil(log10(high - low + 5e-11))  # it is shown to 10 places
    first, *later = (list(rows) for _, rows in groupby(strategy, lambda row: row.after))
    wins_game = {"low": (1 + low) / 2, "high": (1 + high) / 2}
    return Document(
        headline,
        rules_used(rules),
        f"Counting {unit}, that is {numbers.decimal(value, 10)}, proved to {-within} places.",
        _one_turn(first) + (_later_turns(later, rules) if later else []),
        data={
            "value": {"low": low, "high": high, "fraction": None},
            **({"lives": lives, "wins_game": wins_game} if lives else {}),
            "strategy": [
                row._asdict()
                | {
                    "after": row.after and str(row.after),
                    "dice": str(row.dice),
                    "say": _data(row.say),
                }
                for row in strategy
            ],
        },
        records="strategy",
        roll=partial(roll_best_play, rules, lives),
    )


def _data(mix: Mapping[Move, float] | Mapping[str, float]) -> list[dict[str, object]]:
    return [{"move": str(move), "chance": often} for move, often in mix.items()]


def _mix_words(mix: Mapping[Move, float]) -> str:
    if len(mix) == 1:
        return str(next(iter(mix)))
    return ", ".join(f"{move} ({share(mix[move])})" for move in sorted(mix, key=lambda m: -mix[m]))


def share(chance: float | None) -> str:
    return "" if chance is None else numbers.percent(round(float(chance), 9), 0)


def _one_turn(turn: Sequence[Row]) -> list[Block]:
    lowest = turn[0]
    rows: list[list[Cell]] = [
        [row.dice, share(row.lift), _mix_words(row.say)]
        for row in turn[::-1]
        if row.lift is not None
    ]
    key = "Lift: how often to lift when they make that call. Say: what you call with that throw."
    if lowest.lift is None:
        rows.append(["Less", share(lowest.lift_blind), _mix_words(lowest.say)])
        if lowest.lift_blind is not None:
            key += " The last row's lifting is for a blind rethrow."
    if turn[-1].concede:
        key += f" When you do not lift {turn[-1].dice}, concede it."
    title = f"After {lowest.after}" if lowest.after else "The opening"
    return [Heading(title), key, Table(rows, ["Dice", "Lift", "Say"], "lrl")]


def _later_turns(turns: Sequence[Sequence[Row]], rules: Rules) -> list[Block]:
    header, rows = ["After", "Lift lowest", "Lowest", "Higher"], []
    key = (
        "Once a call has been trusted: how often to lift if the lowest call allowed comes back; "
        "when your own throw is too low, how often to lie with the lowest call, or a higher one"
    )
    if rules.moves.rethrow:
        header += ["Rethrow", "Lift blind"]
        key += ", or to rethrow; and how often to lift after their rethrow"
    for short, *rest in reversed(turns):
        if short.lift is None:
            least = next(row for row in rest if row.lift is not None)
            lowest, rethrow = short.say.get(least.dice, 0), short.say.get(RETHROW, 0)
            often = [least.lift, lowest, 1 - lowest - rethrow, rethrow, short.lift_blind]
            rows.append([str(short.after), *map(share, often)][: len(header)])
    return [
        Heading("Later turns"),
        f"{key}. For a whole turn, add --after 62.",
        Table(rows, header),
    ]


def add_best_play(answer: Document, situation: Situation) -> None:
    """Beside the advice for two players, what needs no assumption about the other."""
    rules, call = situation.rules, situation.call
    try:
        seat = best_play(rules, situation.lives)
    except DiceError:
        most = limits.SOLVED_LIVES.most
        why = "with the unshaken pass" if rules.moves.pass_unshaken else f"past {most} lives"
        answer.blocks.append(f"Best play for two is not solved {why}.")
        return
    rows = strategy_rows(seat, rules, call if situation.have else situation.after)
    row, blind = rows[rules.rank(situation.have or call)], situation.bluff_rate == 1
    if situation.have:
        words, answer.data["best_play"] = _mix_words(row.say), _data(row.say)
    elif blind and (row.lift_blind is None or call != situation.had_to_make):
        answer.blocks.append(
            "Best play has no figure here: at this table, only a rethrow is blind."
        )
        return
    else:
        lifts = round((row.lift_blind if blind else row.lift) or 0.0, 9)
        mix = {
            "bluff": lifts,
            "pay" if situation.is_spree else "concede" if row.concede else "trust": 1 - lifts,
        }
        words, answer.data["best_play"] = f"lift {share(lifts)} of the time", _data(mix)
    answer.blocks.append(f"Best play for two, which assumes nothing of the other player: {words}.")
