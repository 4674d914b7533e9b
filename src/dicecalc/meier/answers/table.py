"""An equilibrium for a whole table, and the games that follow from it."""

from collections.abc import Sequence
from functools import partial

from dicecalc.core import limits
from dicecalc.document import numbers
from dicecalc.document.blocks import Cell, Table
from dicecalc.document.model import Document
from dicecalc.meier import wholegame
from dicecalc.meier.answers import command, rules_used
from dicecalc.meier.answers.headsup import share, strategy_blocks, strategy_data
from dicecalc.meier.playout import roll_round
from dicecalc.meier.rules import Rules
from dicecalc.meier.table import Equilibrium, good_play
from dicecalc.solve.passing.game import OPENING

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
        roll=partial(roll_round, rules, good_play(rules, len(seats)), (OPENING, None), loses),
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
    if not wholegame.is_in_reach(rules, lives):
        if len(lives) <= limits.SOLVED_PLAYERS.most:
            seats = f"{'advice ' * len(lives)}--lives {','.join(map(str, lives))} --games 200"
            answer.blocks.append(f"To have it played out: {command(rules, f'arena {seats}')}")
        return False
    chances = wholegame.winning_chances(rules, lives, opener)
    answer.blocks += [
        f"But seats matter. If all play as 'solve' says, player {opener + 1} opens now (see "
        "--opener), and a round's loser opens the next:",
        Table([[n + 1, share(c, 1)] for n, c in enumerate(chances)], ["Player", "Wins"], "r"),
    ]
    answer.data["opener"] = opener + 1
    answer.data["good_play"] = [{"player": n + 1, "wins": c} for n, c in enumerate(chances)]
    return True
