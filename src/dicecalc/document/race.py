"""The answer to who wins, or loses, a whole game."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from dicecalc.core.evidence import Estimate, Proof
from dicecalc.core.race import Outcome, Race
from dicecalc.core.race.crosscheck import roll_race, rolling_cost
from dicecalc.core.race.odds import Solved
from dicecalc.core.words import listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Chance, Table
from dicecalc.document.model import Document, RulesUsed, add_simulation

_MOST_POSITIONS_SHOWN = 30
_LONG_DENOMINATOR = 10**6  # too wide for the working's table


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

    @property
    def has_length(self) -> bool:
        return not self.no_length

    @property
    def counts_heading(self) -> str:
        return self.counts.replace("_", " ").capitalize()


def race_answer(game: Game, rules: RulesUsed, proof: Proof) -> Document:
    solved = proof.counted(Solved, game.race, [game.start], dice=rolling_cost(game.start))
    exact = solved.outcome(game.start) if solved else None
    simulation = None
    rolled = []
    if proof.rolls:
        simulation = roll_race(
            game.race, game.start, exact, proof.rolls, game.verb, with_length=game.has_length
        )
        rolled = [simulation.estimate(figure) for figure in simulation.figures]
    mean = exact.rounds if exact and game.has_length else None
    rolled_mean = rolled[-1] if rolled and game.has_length else None
    assumption = f"each {game.step} has one loser, anyone alike, and {game.then}"
    answer = Document(
        _headline(game, exact, rolled),
        rules,
        f"This gives nobody an edge: {assumption}.",
        [_players_table(game, exact, rolled), _length_words(game, mean, rolled_mean)],
        data={"players": _players_data(game, exact, rolled), f"mean_{game.step}s": mean},
        records="players",
    )
    if rolled:
        answer.data[f"mean_{game.step}s_simulation"] = rolled_mean
    answer.data["assumption"] = assumption
    if simulation:
        add_simulation(answer, simulation)
    if solved and proof.explain:
        answer.working = _working(game, solved)
    return answer


def _headline(game: Game, exact: Outcome | None, rolled: Sequence[Estimate]) -> str:
    toss_up = f"each {game.step} is {game.toss_up}"
    if exact:
        return f"If {toss_up}, {_likeliest(game, exact.chances)}"
    first = numbers.estimate(rolled[0])
    return f"Too large to count, so rolled: if {toss_up}, player 1 {game.verb} {first}"


def _players_table(game: Game, exact: Outcome | None, rolled: Sequence[Estimate]) -> Table:
    rows: list[list[Cell]] = []
    for seat, own in enumerate(game.start):
        if exact:
            chance = exact.chances[seat]
            rows.append([seat + 1, own, Chance(chance), numbers.aside(chance).strip()])
        else:
            rows.append([seat + 1, own, rolled[seat], ""])
    return Table(rows, ["Player", game.counts_heading, game.verb.capitalize(), ""], "rrrl")


def _players_data(game: Game, exact: Outcome | None, rolled: Sequence[Estimate]) -> list[object]:
    players: list[object] = []
    for seat, own in enumerate(game.start):
        chance = exact.chances[seat] if exact else None
        player: dict[str, object] = {"player": seat + 1, game.counts: own, game.key: chance}
        if rolled:
            player["simulation"] = rolled[seat]
        players.append(player)
    return players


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
    if len(seats) == len(chances):
        who = "each player"
    elif len(seats) > 1:
        who = f"each of players {listed(seats)}"
    else:
        who = f"player {seats[0]}"
    return f"{who} {game.verb} {numbers.of_the_time(top)}"


def _working(game: Game, solved: Solved) -> list[Block]:
    """The method, the shortest games, and then the step from the start."""

    def row(left: Sequence[int]) -> list[Cell]:
        chances, rounds = solved.outcome(left)
        cells: list[Cell] = [",".join(map(str, left)), ", ".join(map(_short, chances))]
        return [*cells, _short(rounds)] if game.has_length else cells

    whole_game = solved.outcome(game.start)
    following = [game.race.after(game.start, loser) for loser in range(len(game.start))]
    outcomes = [solved.outcome(left) for left in following]
    header = [game.counts_heading, f"Who {game.verb}"]
    method = (
        "A player's chance is the average of their chances after each possible loser of the next "
        f"{game.step}."
    )
    mean_chance = _average([outcome.chances[0] for outcome in outcomes])
    sums = [f"Player 1: {mean_chance} = {numbers.fraction(whole_game.chances[0])}."]
    if game.has_length:
        steps = f"{game.step.capitalize()}s"
        header.append(steps)
        method += " The length is 1 more than the average length."
        mean_length = _average([outcome.rounds for outcome in outcomes])
        sums.append(f"{steps}: 1 + {mean_length} = {numbers.fraction(whole_game.rounds)}.")

    positions = solved.undecided()
    blocks: list[Block] = [
        f"{method} So work up from the shortest games. Seats do not matter, which leaves "
        f"{len(positions):,} positions.",
        Table([row(each) for each in positions[:_MOST_POSITIONS_SHOWN]], header, "l"),
    ]
    if len(positions) > _MOST_POSITIONS_SHOWN:
        blocks.append("And so on.")
    by_loser = [[seat + 1, *row(left)] for seat, left in enumerate(following)]
    return [
        *blocks,
        f"From {','.join(map(str, game.start))}, by who loses the first {game.step}:",
        Table(by_loser, ["Loser", *header], "rl"),
        *sums,
    ]


def _average(values: Sequence[Fraction]) -> str:
    """Written out as a sum: (1/2 + 1/4) / 2."""
    return f"({' + '.join(map(numbers.fraction, values))}) / {len(values)}"


def _short(value: Fraction) -> str:
    if value.denominator < _LONG_DENOMINATOR:
        return numbers.fraction(value)
    return f"~{numbers.decimal(value, 4)}"
