"""The answer to who wins, or loses, a whole game."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from dicecalc.core.evidence import Proof
from dicecalc.core.race import Race
from dicecalc.core.race.crosscheck import roll_race, rolling_cost
from dicecalc.core.race.odds import Solved
from dicecalc.core.words import listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Chance, Table
from dicecalc.document.model import Document, RulesUsed, add_simulation

_MOST_POSITIONS_SHOWN = 30


class Game(NamedTuple):
    """A race, in the table's own words."""

    race: Race
    start: Sequence[int]
    counts: str  # what the players count down: 'dice', 'lives'
    verb: str  # what the one singled out does: 'loses', 'buys'
    key: str  # the same in JSON
    step: str  # 'round', or 'game' over an evening
    then: str  # what follows from losing one


def race_answer(game: Game, rules: RulesUsed, proof: Proof) -> Document:
    solved = proof.counted(Solved, game.race, [game.start], dice=rolling_cost(game.start))
    exact = solved.outcome(game.start) if solved else None
    simulation = proof.rolls and roll_race(game.race, game.start, exact, proof.rolls, game.verb)
    rolled = [simulation.estimate(each) for each in simulation.figures] if simulation else []
    assumption = f"each {game.step} has one loser, anyone alike, and {game.then}"
    players: list[dict[str, object]] = [
        {"player": seat + 1, game.counts: own, game.key: exact and exact.chances[seat]}
        | ({"simulation": rolled[seat]} if rolled else {})
        for seat, own in enumerate(game.start)
    ]
    if exact:
        headline = _likeliest(game, exact.chances)
        cells: list[list[Cell]] = [[Chance(c), numbers.aside(c).strip()] for c in exact.chances]
        length = numbers.amount(exact.rounds, f"{game.step}s")
    else:
        headline = (
            f"Too large to count, so rolled: player 1 {game.verb} {numbers.estimate(rolled[0])}"
        )
        cells = [[each, ""] for each in rolled[:-1]]
        length = f"{numbers.estimate(rolled[-1], chance=False)} {game.step}s"
    rows: list[list[Cell]] = [[seat + 1, own, *cells[seat]] for seat, own in enumerate(game.start)]
    header = ["Player", game.counts.replace("_", " ").capitalize(), game.verb.capitalize(), ""]
    answer = Document(
        headline,
        rules,
        f"This gives nobody an edge: {assumption}.",
        [Table(rows, header, "rrrl"), f"On average it takes {length}."],
        data={"players": players, f"mean_{game.step}s": exact and exact.rounds}
        | ({f"mean_{game.step}s_simulation": rolled[-1]} if rolled else {})
        | {"assumption": assumption},
        records="players",
    )
    if simulation:
        add_simulation(answer, simulation)
    if solved and proof.explain:
        answer.working = _working(game, solved)
    return answer


def _likeliest(game: Game, chances: Sequence[Fraction]) -> str:
    top = max(chances)
    seats = [seat + 1 for seat, chance in enumerate(chances) if chance == top]
    who = f"Each of players {listed(seats)}" if seats[1:] else f"Player {seats[0]}"
    who = "Each player" if len(seats) == len(chances) else who
    return f"{who} {game.verb} {numbers.of_the_time(top)}"


def _working(game: Game, solved: Solved) -> list[Block]:
    def row(left: Sequence[int]) -> list[Cell]:
        chances, rounds = solved.outcome(left)
        shown = ", ".join(map(_short, chances))
        return [",".join(map(str, left)), shown, _short(rounds)]

    counts, steps = game.counts.replace("_", " ").capitalize(), f"{game.step.capitalize()}s"
    header = [counts, f"Who {game.verb}", steps]
    positions = solved.undecided()
    firsts = [game.race.after(game.start, loser) for loser in range(len(game.start))]
    mine = [numbers.fraction(solved.outcome(left).chances[0]) for left in firsts]
    length = [numbers.fraction(solved.outcome(left).rounds) for left in firsts]
    chances, rounds = solved.outcome(game.start)
    return [
        f"A player's chance is the average of their chances after each possible loser of the next "
        f"{game.step}. The length is 1 more than the average length. So work up from the shortest "
        f"games. Seats do not matter, which leaves {len(positions):,} positions.",
        Table([row(each) for each in positions[:_MOST_POSITIONS_SHOWN]], header, "l"),
        *(["And so on."] if len(positions) > _MOST_POSITIONS_SHOWN else []),
        f"From {','.join(map(str, game.start))}, by who loses the first {game.step}:",
        Table(
            [[seat + 1, *row(left)] for seat, left in enumerate(firsts)], ["Loser", *header], "rl"
        ),
        f"Player 1: ({' + '.join(mine)}) / {len(mine)} = {numbers.fraction(chances[0])}.",
        f"{steps}: 1 + ({' + '.join(length)}) / {len(length)} = {numbers.fraction(rounds)}.",
    ]


def _short(value: Fraction) -> str:
    return numbers.fraction(value) if value.denominator < 10**6 else f"~{numbers.decimal(value, 4)}"
