"""The answer to who wins, or loses, a whole game."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from dicecalc.core.evidence import Estimate, Proof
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
    toss_up: str = "a toss-up"  # what each step is taken to be
    length_if: str = ""  # what else the length assumes
    no_length: str = ""  # why there is none, under a rule that it would ignore


def race_answer(game: Game, rules: RulesUsed, proof: Proof) -> Document:
    solved = proof.counted(Solved, game.race, [game.start], dice=rolling_cost(game.start))
    exact = solved.outcome(game.start) if solved else None
    has_length = not game.no_length
    simulation = proof.rolls and roll_race(
        game.race, game.start, exact, proof.rolls, game.verb, with_length=has_length
    )
    rolled = [simulation.estimate(each) for each in simulation.figures] if simulation else []
    assumption = f"each {game.step} has one loser, anyone alike, and {game.then}"
    players: list[dict[str, object]] = [
        {"player": seat + 1, game.counts: own, game.key: exact and exact.chances[seat]}
        | ({"simulation": rolled[seat]} if rolled else {})
        for seat, own in enumerate(game.start)
    ]
    toss_up = f"each {game.step} is {game.toss_up}"
    if exact:
        headline = f"If {toss_up}, {_likeliest(game, exact.chances)}"
        cells: list[list[Cell]] = [[Chance(c), numbers.aside(c).strip()] for c in exact.chances]
    else:
        headline = (
            f"Too large to count, so rolled: if {toss_up}, "
            f"player 1 {game.verb} {numbers.estimate(rolled[0])}"
        )
        cells = [[each, ""] for each in rolled[: len(game.start)]]
    mean = exact.rounds if exact and has_length else None
    rolled_mean = rolled[-1] if rolled and has_length else None
    rows: list[list[Cell]] = [[seat + 1, own, *cells[seat]] for seat, own in enumerate(game.start)]
    header = ["Player", game.counts.replace("_", " ").capitalize(), game.verb.capitalize(), ""]
    answer = Document(
        headline,
        rules,
        f"This gives nobody an edge: {assumption}.",
        [Table(rows, header, "rrrl"), _length_words(game, mean, rolled_mean)],
        data={"players": players, f"mean_{game.step}s": mean}
        | ({f"mean_{game.step}s_simulation": rolled_mean} if rolled else {})
        | {"assumption": assumption},
        records="players",
    )
    if simulation:
        add_simulation(answer, simulation)
    if solved and proof.explain:
        answer.working = _working(game, solved)
    return answer


def _length_words(game: Game, mean: Fraction | None, rolled: Estimate | None) -> str:
    if mean is not None:
        length = numbers.amount(mean, f"{game.step}s")
    elif rolled:
        length = f"{numbers.estimate(rolled, chance=False)} {game.step}s"
    else:
        return game.no_length
    condition = f", if {game.length_if}" if game.length_if else ""
    return f"On average it takes {length}{condition}."


def _likeliest(game: Game, chances: Sequence[Fraction]) -> str:
    top = max(chances)
    seats = [seat + 1 for seat, chance in enumerate(chances) if chance == top]
    who = f"each of players {listed(seats)}" if seats[1:] else f"player {seats[0]}"
    who = "each player" if len(seats) == len(chances) else who
    return f"{who} {game.verb} {numbers.of_the_time(top)}"


def _working(game: Game, solved: Solved) -> list[Block]:
    has_length = not game.no_length

    def row(left: Sequence[int]) -> list[Cell]:
        chances, rounds = solved.outcome(left)
        cells: list[Cell] = [",".join(map(str, left)), ", ".join(map(_short, chances))]
        return [*cells, _short(rounds)] if has_length else cells

    counts, steps = game.counts.replace("_", " ").capitalize(), f"{game.step.capitalize()}s"
    header = [counts, f"Who {game.verb}"]
    method = (
        "A player's chance is the average of their chances after each possible loser of the next "
        f"{game.step}."
    )
    positions = solved.undecided()
    firsts = [game.race.after(game.start, loser) for loser in range(len(game.start))]
    mine = [numbers.fraction(solved.outcome(left).chances[0]) for left in firsts]
    chances, rounds = solved.outcome(game.start)
    sums = [f"Player 1: ({' + '.join(mine)}) / {len(mine)} = {numbers.fraction(chances[0])}."]
    if has_length:
        header.append(steps)
        method += " The length is 1 more than the average length."
        length = [numbers.fraction(solved.outcome(left).rounds) for left in firsts]
        sums.append(
            f"{steps}: 1 + ({' + '.join(length)}) / {len(length)} = {numbers.fraction(rounds)}."
        )
    return [
        f"{method} So work up from the shortest games. Seats do not matter, which leaves "
        f"{len(positions):,} positions.",
        Table([row(each) for each in positions[:_MOST_POSITIONS_SHOWN]], header, "l"),
        *(["And so on."] if len(positions) > _MOST_POSITIONS_SHOWN else []),
        f"From {','.join(map(str, game.start))}, by who loses the first {game.step}:",
        Table(
            [[seat + 1, *row(left)] for seat, left in enumerate(firsts)], ["Loser", *header], "rl"
        ),
        *sums,
    ]


def _short(value: Fraction) -> str:
    return numbers.fraction(value) if value.denominator < 10**6 else f"~{numbers.decimal(value, 4)}"
