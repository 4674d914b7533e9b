"""The solved game: what `solve` says, and what other answers quote of it."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from math import ceil, log10

from dicecalc.core import limits
from dicecalc.core.errors import Impossible
from dicecalc.core.evidence import Rolls, Simulation
from dicecalc.core.words import counted, listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Heading, Table
from dicecalc.document.model import Document
from dicecalc.document.moves import RAREST
from dicecalc.meier.answers import rules_used
from dicecalc.meier.notation import Move
from dicecalc.meier.rules import RULEBOOK, Rules
from dicecalc.meier.solved import equilibrium, games, habits
from dicecalc.meier.solved.equilibrium import Equilibrium, Row, Share, Solution
from dicecalc.meier.solved.simulate import roll_best_play, roll_round
from dicecalc.solve.passing.game import OPENING

_PROMISED_GAP = 1e-6
_PLACES = 10  # to which a value for two is shown
_ROUNDING = 5e-11  # half of the last of those places


def solved(found: Solution | Equilibrium, rules: Rules, lives: Sequence[int] = ()) -> Document:
    answer = _for_two(found, rules, lives) if isinstance(found, Solution) else _seats(found, rules)
    first, *later = (list(rows) for _, rows in groupby(found.strategy, lambda row: row.after))
    answer.blocks += _one_turn(first)
    if later:
        answer.blocks.append("For a later turn, add --after 62.")
    if isinstance(found, Equilibrium) and rules.moves.pass_unshaken:
        _add_peeks(answer, habits.peeks(rules, len(found.seats)))
    answer.data["strategy"] = [
        row._asdict()
        | {"after": row.after and str(row.after), "dice": str(row.dice), "say": _data(row.say)}
        for row in found.strategy
    ]
    return answer


def _add_peeks(answer: Document, peeks: Sequence[habits.Peek]) -> None:
    rows: list[list[Cell]] = [
        [peek.call, share(peek.passed_if_true), share(peek.passed_if_false)]
        for peek in reversed(peeks)
    ]
    answer.blocks += [
        Heading("After a peek"),
        "Whoever trusts a call peeks. For a call that was just made after a look: how often to "
        "pass the cup on unshaken if it is true, and if it is false. Otherwise, shake. For any "
        "other position, ask 'advise'.",
        Table(rows, ["Call", "Pass if true", "Pass if false"]),
    ]
    answer.data["peeks"] = [peek._asdict() | {"call": str(peek.call)} for peek in peeks]


def _for_two(found: Solution, rules: Rules, lives: Sequence[int]) -> Document:
    low, high = found.low, found.high
    value = (low + high) / 2
    wins = numbers.percent((2 + low + high) / 4, 2)
    headline = f"With best play the opener wins {wins} of rounds"
    unit = "a win as +1 and a loss as -1"
    if lives:
        mine = counted(lives[0], "life", "lives")
        headline = f"Opening with {mine} against {lives[1]}, you win {wins} of games"
    elif rules.stake(rules.top) > 1:
        headline = f"With best play the opener gains {numbers.decimal(value, 4)} lives a round"
        unit = f"2 lives for a challenge of {rules.top}"
    proved = -ceil(log10(high - low + _ROUNDING))
    data: dict[str, object] = {"value": {"low": low, "high": high, "fraction": None}}
    if lives:
        data |= {"lives": lives, "wins_game": {"low": (1 + low) / 2, "high": (1 + high) / 2}}
    return Document(
        headline,
        rules_used(rules),
        f"Counting {unit}, that is {numbers.decimal(value, _PLACES)}, proved to {proved} places.",
        data=data,
        records="strategy",
        roll=partial(roll_best_play, rules, lives),
    )


def _seats(found: Equilibrium, rules: Rules) -> Document:
    seats = found.seats
    loses = [seat.loses for seat in seats]
    shares = [{"seat": n} | seat._asdict() for n, seat in enumerate(seats, start=1)]
    return Document(
        _who_loses_most(loses),
        rules_used(rules),
        _promise(found, rules),
        [_seats_table(seats, rules)],
        data={"players": len(seats), "seats": shares, "gap": found.gap},
        records="strategy",
        roll=partial(_roll_seats, loses, rules),
    )


def _who_loses_most(loses: Sequence[float]) -> str:
    # Solved figures are not exact, so seats that show the same figure are level.
    most = share(max(loses), 1)
    worst = [n for n, chance in enumerate(loses, start=1) if share(chance, 1) == most]
    if len(worst) > 1:
        who = f"seats {listed(worst)} lose"
    else:
        names = {1: "the opener", 2: "the one after the opener"}
        name = names.get(worst[0], f"seat {worst[0]}")
        who = f"{name} loses"
    return f"Of {len(loses)} good players, {who} most: {most} of rounds"


def _promise(found: Equilibrium, rules: Rules) -> str:
    """How little one player can save by playing otherwise."""
    gap = found.gap
    if rules.moves.pass_unshaken:
        unit = "points" if rules.stake(rules.top) == 1 else "lives in 100 rounds"
        points = f"{ceil(10_000 * gap) / 100:g} {unit}"
        said = f"This is near an equilibrium: whoever alone plays otherwise saves {points} at most."
    else:
        lives = (
            "less than a millionth of a life" if gap < _PROMISED_GAP else f"{gap:.1g} lives at most"
        )
        said = f"This is an equilibrium: a player who alone plays otherwise saves {lives}."
    if len(found.seats) > 2:
        said += " There may be others, and it promises nothing against poor play."
    return said


def _seats_table(seats: Sequence[Share], rules: Rules) -> Table:
    header = ["Seat", "Loses", "Lives lost"] if rules.stake(rules.top) > 1 else ["Seat", "Loses"]
    rows: list[list[Cell]] = [
        ["1 (opens)" if n == 1 else n, share(seat.loses, 1), numbers.decimal(seat.lives_lost, 3)]
        for n, seat in enumerate(seats, start=1)
    ]
    return Table([row[: len(header)] for row in rows], header)


def _roll_seats(loses: list[float], rules: Rules, rolls: Rolls) -> Simulation:
    players = len(loses)
    if rules.moves.pass_unshaken:
        seated = RULEBOOK.command(rules, f"arena {'advice ' * players}".strip())
        raise Impossible(
            "With the unshaken pass, the equilibrium is not rolled. Leave --simulate out, or "
            f"have the advice played in the arena:\n{seated}"
        )
    outlook = equilibrium.equilibrium(rules, players)
    return roll_round(rules, outlook, (OPENING, None), loses, rolls)


def _data(mix: Mapping[Move, float] | Mapping[str, float]) -> list[dict[str, object]]:
    return [{"move": str(move), "chance": chance} for move, chance in mix.items()]


def _mix_words(mix: Mapping[Move, float]) -> str:
    common = sorted((move for move in mix if mix[move] >= RAREST), key=lambda move: -mix[move])
    if len(common) == 1:
        return str(common[0])
    return ", ".join(f"{move} ({share(mix[move])})" for move in common)


def share(chance: float | None, places: int = 0) -> str:
    """A solved chance as a percentage, without the solver's noise."""
    return "" if chance is None else numbers.percent(round(float(chance), 7), places)


def _cells(row: Row) -> tuple[str, str]:
    say = _mix_words(row.say)
    return share(row.lift), "the truth" if say == str(row.dice) else say


def _one_turn(turn: Sequence[Row]) -> list[Block]:
    lowest = turn[0]
    rows: list[list[Cell]] = []
    # Neighbours that are played alike share a row.
    for (lift, say), some in groupby(turn[::-1], _cells):
        high, *rest = (row.dice for row in some)
        rows.append([f"{rest[-1]}-{high}" if rest else high, lift, say])
    key = "Lift: how often to lift when they make that call. Say: what you call with that throw."
    key += f" Calls rarer than {RAREST:.0%} are left out."
    if lowest.lift_blind is not None:
        key += f" Lift a blind rethrow {share(lowest.lift_blind)} of the time."
    if turn[-1].concede:
        key += f" When you do not lift {turn[-1].dice}, concede it."
    title = f"After {lowest.after}" if lowest.after else "The opening"
    return [Heading(title), key, Table(rows, ["Dice", "Lift", "Say"], "lrl")]


def add_equilibrium(answer: Document, lives: Sequence[int], opener: int, rules: Rules) -> bool:
    """Beside a figure that gives nobody an edge: the solved one, or how to have it played."""
    if not games.is_in_reach(rules, lives):
        if len(lives) <= limits.SOLVED_PLAYERS.most:
            seats = f"{'advice ' * len(lives)}--lives {','.join(map(str, lives))} --games 200"
            answer.blocks.append(
                f"To have it played out: {RULEBOOK.command(rules, f'arena {seats}')}"
            )
        return False
    chances = list(enumerate(games.winning_chances(rules, lives, opener), start=1))
    answer.blocks += [
        f"But seats matter. If all play as 'solve' says, player {opener + 1} opens now (see "
        "--opener), and a round's loser opens the next:",
        Table([[n, share(wins, 1)] for n, wins in chances], ["Player", "Wins"], "r"),
    ]
    answer.data["opener"] = opener + 1
    answer.data["good_play"] = [{"player": n, "wins": wins} for n, wins in chances]
    return True
