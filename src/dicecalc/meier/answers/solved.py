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
from dicecalc.meier.solved.equilibrium import Equilibrium, Row, Solution
from dicecalc.meier.solved.simulate import roll_best_play, roll_round
from dicecalc.solve.passing.game import OPENING

_PROMISED_GAP = 1e-6


def solved(found: Solution | Equilibrium, rules: Rules, lives: Sequence[int] = ()) -> Document:
    answer = _for_two(found, rules, lives) if isinstance(found, Solution) else _seats(found, rules)
    first, *later = (list(rows) for _, rows in groupby(found.strategy, lambda row: row.after))
    answer.blocks += _one_turn(first) + ["For a later turn, add --after 62."] * bool(later)
    if isinstance(found, Equilibrium) and rules.moves.pass_unshaken:
        _add_peeks(answer, habits.peeks(rules, len(found.seats)), rules)
    answer.data["strategy"] = [
        row._asdict()
        | {"after": row.after and str(row.after), "dice": str(row.dice), "say": _data(row.say)}
        for row in found.strategy
    ]
    return answer


def _add_peeks(answer: Document, peeks: Sequence[habits.Peek], rules: Rules) -> None:
    rows: list[list[Cell]] = [[peek.call, *map(share, peek[1:])] for peek in reversed(peeks)]
    answer.blocks += [
        Heading("After a peek"),
        "Whoever trusts a call peeks. For a call that was just made after a look: how often to "
        "pass the cup on unshaken if it is true, and if it is false. Otherwise, shake. For any "
        "other position, ask 'advise'.",
        Table(rows, ["Call", "Pass if true", "Pass if false"]),
    ]
    answer.data["peeks"] = [peek._asdict() | {"call": str(peek.call)} for peek in peeks]


def _for_two(found: Solution, rules: Rules, lives: Sequence[int]) -> Document:
    low, high, _ = found
    value, wins = (low + high) / 2, numbers.percent((2 + low + high) / 4, 2)
    headline = f"With best play the opener wins {wins} of rounds"
    unit = "a win as +1 and a loss as -1"
    if lives:
        mine = counted(lives[0], "life", "lives")
        headline = f"Opening with {mine} against {lives[1]}, you win {wins} of games"
    elif rules.stake(rules.top) > 1:
        headline = f"With best play the opener gains {numbers.decimal(value, 4)} lives a round"
        unit = f"2 lives for a challenge of {rules.top}"
    within = ceil(log10(high - low + 5e-11))  # it is shown to 10 places
    data: dict[str, object] = {"value": {"low": low, "high": high, "fraction": None}}
    if lives:
        data |= {"lives": lives, "wins_game": {"low": (1 + low) / 2, "high": (1 + high) / 2}}
    return Document(
        headline,
        rules_used(rules),
        f"Counting {unit}, that is {numbers.decimal(value, 10)}, proved to {-within} places.",
        data=data,
        records="strategy",
        roll=partial(roll_best_play, rules, lives),
    )


def _seats(found: Equilibrium, rules: Rules) -> Document:
    seats, gap, _ = found
    loses = [seat.loses for seat in seats]
    # Solved figures are not exact, so seats that show the same figure are level.
    most = share(max(loses), 1)
    worst = [n for n, chance in enumerate(loses, start=1) if share(chance, 1) == most]
    if len(worst) > 1:
        who = f"seats {listed(worst)} lose"
    else:
        names = {1: "the opener", 2: "the one after the opener"}
        who = f"{names.get(worst[0], f'seat {worst[0]}')} loses"
    gains = "less than a millionth of a life" if gap < _PROMISED_GAP else f"{gap:.1g} lives at most"
    reading = f"This is an equilibrium: a player who alone plays otherwise saves {gains}."
    if rules.moves.pass_unshaken:
        unit = "points" if rules.stake(rules.top) == 1 else "lives in 100 rounds"
        points = f"{ceil(10_000 * gap) / 100:g} {unit}"
        reading = (
            f"This is near an equilibrium: whoever alone plays otherwise saves {points} at most."
        )
    if len(seats) > 2:
        reading += " There may be others, and it promises nothing against poor play."
    header = ["Seat", "Loses", "Lives lost"] if rules.stake(rules.top) > 1 else ["Seat", "Loses"]
    rows: list[list[Cell]] = [
        ["1 (opens)" if n == 1 else n, share(seat.loses, 1), numbers.decimal(seat.lives_lost, 3)]
        for n, seat in enumerate(seats, start=1)
    ]
    shares = [{"seat": n} | seat._asdict() for n, seat in enumerate(seats, start=1)]

    def roll(rolls: Rolls) -> Simulation:
        if rules.moves.pass_unshaken:
            seated = RULEBOOK.command(rules, f"arena {'advice ' * len(seats)}".strip())
            raise Impossible(
                "With the unshaken pass, the equilibrium is not rolled. Leave --simulate out, or "
                f"have the advice played in the arena:\n{seated}"
            )
        outlook = equilibrium.equilibrium(rules, len(seats))
        return roll_round(rules, outlook, (OPENING, None), loses, rolls)

    return Document(
        f"Of {len(seats)} good players, {who} most: {most} of rounds",
        rules_used(rules),
        reading,
        [Table([row[: len(header)] for row in rows], header)],
        data={"players": len(seats), "seats": shares, "gap": gap},
        records="strategy",
        roll=roll,
    )


def _data(mix: Mapping[Move, float] | Mapping[str, float]) -> list[dict[str, object]]:
    return [{"move": str(move), "chance": chance} for move, chance in mix.items()]


def _mix_words(mix: Mapping[Move, float]) -> str:
    common = sorted((move for move in mix if mix[move] >= RAREST), key=lambda move: -mix[move])
    return ", ".join(f"{move} ({share(mix[move])})" if common[1:] else str(move) for move in common)


def share(chance: float | None, places: int = 0) -> str:
    return "" if chance is None else numbers.percent(round(float(chance), 7), places)


def _cells(row: Row) -> tuple[str, str]:
    return share(row.lift), "the truth" if (say := _mix_words(row.say)) == str(row.dice) else say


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
    chances = games.winning_chances(rules, lives, opener)
    answer.blocks += [
        f"But seats matter. If all play as 'solve' says, player {opener + 1} opens now (see "
        "--opener), and a round's loser opens the next:",
        Table([[n + 1, share(c, 1)] for n, c in enumerate(chances)], ["Player", "Wins"], "r"),
    ]
    answer.data["opener"] = opener + 1
    answer.data["good_play"] = [{"player": n + 1, "wins": c} for n, c in enumerate(chances)]
    return True
