"""Best play for two."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from math import ceil, log10

from dicecalc.core import limits
from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Heading, Table
from dicecalc.document.model import Document
from dicecalc.meier.answers import command, rules_used
from dicecalc.meier.notation import RETHROW, Move
from dicecalc.meier.odds import exact
from dicecalc.meier.rules import Rules
from dicecalc.meier.situation import Situation
from dicecalc.meier.solved import games
from dicecalc.meier.solved.equilibrium import (
    Equilibrium,
    Row,
    Solution,
    best_play,
    equilibrium,
    plays_for_the_game,
    strategy_rows,
)
from dicecalc.meier.solved.simulate import roll_best_play, roll_round
from dicecalc.solve.passing.game import OPENING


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
    wins_game = {"low": (1 + low) / 2, "high": (1 + high) / 2}
    return Document(
        headline,
        rules_used(rules),
        f"Counting {unit}, that is {numbers.decimal(value, 10)}, proved to {-within} places.",
        strategy_blocks(strategy, rules),
        data={
            "value": {"low": low, "high": high, "fraction": None},
            **({"lives": lives, "wins_game": wins_game} if lives else {}),
            "strategy": strategy_data(strategy),
        },
        records="strategy",
        roll=partial(roll_best_play, rules, lives),
    )


def strategy_blocks(strategy: Sequence[Row], rules: Rules) -> list[Block]:
    first, *later = (list(rows) for _, rows in groupby(strategy, lambda row: row.after))
    return _one_turn(first) + (_later_turns(later, rules) if later else [])


def strategy_data(strategy: Sequence[Row]) -> list[dict[str, object]]:
    return [
        row._asdict()
        | {"after": row.after and str(row.after), "dice": str(row.dice), "say": _data(row.say)}
        for row in strategy
    ]


def _data(mix: Mapping[Move, float] | Mapping[str, float]) -> list[dict[str, object]]:
    return [{"move": str(move), "chance": often} for move, often in mix.items()]


def _mix_words(mix: Mapping[Move, float]) -> str:
    if len(mix) == 1:
        return str(next(iter(mix)))
    return ", ".join(f"{move} ({share(mix[move])})" for move in sorted(mix, key=lambda m: -mix[m]))


def share(chance: float | None, places: int = 0) -> str:
    return "" if chance is None else numbers.percent(round(float(chance), 7), places)


def _cells(row: Row) -> tuple[str, str]:
    return share(row.lift), "the truth" if list(row.say) == [row.dice] else _mix_words(row.say)


def _one_turn(turn: Sequence[Row]) -> list[Block]:
    lowest = turn[0]
    rows: list[list[Cell]] = []
    # Neighbours that are played alike share a row.
    for (lift, say), some in groupby(turn[::-1], _cells):
        high, *rest = (row.dice for row in some)
        rows.append([f"{rest[-1]}-{high}" if rest else high, lift, say])
    key = "Lift: how often to lift when they make that call. Say: what you call with that throw."
    if lowest.lift_blind is not None:
        key += f" Lift a blind rethrow {share(lowest.lift_blind)} of the time."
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
    for turn in reversed(turns):
        if shorts := [(row, exact.exactly(row.dice, rules)) for row in turn if row.lift is None]:
            short, least = turn[0], turn[len(shorts)]
            lowest, rethrow = (
                float(sum(chance * row.say.get(move, 0) for row, chance in shorts))
                / sum(c for _, c in shorts)
                for move in (least.dice, RETHROW)
            )
            often = [least.lift, lowest, 1 - lowest - rethrow, rethrow, short.lift_blind]
            rows.append([str(short.after), *map(share, often)][: len(header)])
    return [
        Heading("Later turns"),
        f"{key}. For a whole turn, add --after 62.",
        Table(rows, header),
    ]


def best_play_data(situation: Situation) -> dict[str, object]:
    """For two players, where the game is solved and the call is one that it knows."""
    rules, call = situation.rules, situation.call
    if not plays_for_the_game(rules, situation.lives):
        return {}
    side = best_play(rules, situation.lives)
    rows = strategy_rows(side, rules, call if situation.have else situation.after)
    row, blind = rows[rules.rank(situation.have or call)], situation.bluff_rate == 1
    if situation.have:
        return {"best_play": _data(row.say)}
    if blind and (row.lift_blind is None or call != situation.had_to_make):
        return {}
    lifts = round((row.lift_blind if blind else row.lift) or 0.0, 9)
    other = "pay" if situation.is_spree else "concede" if row.concede else "trust"
    return {"best_play": _data({"bluff": lifts, other: 1 - lifts})}


_PROMISED_GAP = 1e-6


def equilibrium_answer(found: Equilibrium, rules: Rules) -> Document:
    seats, gap, strategy = found
    loses, in_lives = [seat.loses for seat in seats], rules.stake(rules.top) > 1
    worst = loses.index(max(loses))
    who = ("the opener", "the one after the opener", f"seat {worst + 1}")[min(worst, 2)]
    gains = "less than a millionth of a life" if gap < _PROMISED_GAP else f"{gap:.1g} lives at most"
    return Document(
        f"Of {len(seats)} good players, {who} loses most: {numbers.percent(max(loses))} of rounds",
        rules_used(rules),
        f"This is an equilibrium: a player who alone plays otherwise saves {gains}."
        + (" There may be others, and it promises nothing against poor play." if seats[2:] else ""),
        [seats_table(found, in_lives), *strategy_blocks(strategy, rules)],
        data={
            "players": len(seats),
            "seats": [{"seat": n} | seat._asdict() for n, seat in enumerate(seats, start=1)],
            "gap": gap,
            "strategy": strategy_data(strategy),
        },
        records="strategy",
        roll=partial(roll_round, rules, equilibrium(rules, len(seats)), (OPENING, None), loses),
    )


def seats_table(found: Equilibrium, in_lives: bool) -> Table:
    rows: list[list[Cell]] = [
        [
            f"{n} (opens)" if n == 1 else n,
            numbers.percent(round(loses, 7)),
            numbers.decimal(lives, 3),
        ]
        for n, (loses, lives) in enumerate(found.seats, start=1)
    ]
    width = 3 if in_lives else 2
    return Table([row[:width] for row in rows], ["Seat", "Loses", "Lives lost"][:width])


def add_good_play(answer: Document, lives: Sequence[int], opener: int, rules: Rules) -> bool:
    """Beside a figure that gives nobody an edge: the solved one, or how to have it played."""
    if not games.is_in_reach(rules, lives):
        if len(lives) <= limits.SOLVED_PLAYERS.most:
            seats = f"{'advice ' * len(lives)}--lives {','.join(map(str, lives))} --games 200"
            answer.blocks.append(f"To have it played out: {command(rules, f'arena {seats}')}")
        return False
    chances = games.winning_chances(rules, lives, opener)
    answer.blocks += [
        f"But seats matter. If all play as 'solve' says, player {opener + 1} opens now (see "
        "--opener), and a round's loser opens the next:",
        Table([[n + 1, share(c, 1)] for n, c in enumerate(chances)], ["Player", "Wins"], "r"),
    ]
    answer.data["opener"] = opener + 1
    answer.data["good_play"] = [{"player": n + 1, "wins": c} for n, c in enumerate(chances)]
    return True
