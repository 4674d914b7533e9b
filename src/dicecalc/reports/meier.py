"""Meier's part of the strategy report."""

from collections.abc import Mapping
from statistics import fmean

from dicecalc import kept
from dicecalc.core import limits
from dicecalc.core.words import listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Heading, Table
from dicecalc.meier.answers.solved import share
from dicecalc.meier.notation import RETHROW, Choice, Said
from dicecalc.meier.rules import RULEBOOK, Rules
from dicecalc.meier.seat import USUAL_PLAYERS, Seat
from dicecalc.meier.solved import unshaken
from dicecalc.meier.solved.equilibrium import equilibrium, shares
from dicecalc.meier.solved.standing import InEquilibrium
from dicecalc.reports.league import Shares, league_table, margin
from dicecalc.solve.passing.game import OPENING

_CLEAR_GAIN = 0.02
_NEVER = 1e-6  # a solved chance this small is the solver's noise
_ROUND_UP = 0.005  # a gap is shown to two places, and must not be rounded down
_MEYER_TABLES = range(2, 7)


def meier_findings() -> list[Block]:
    meier = Rules()
    meyer = RULEBOOK.resolve({"rules": "meyer"})
    league = kept.group("meier-league", "meier")
    danish = kept.group("meier-league", "meyer")
    bluffed = kept.group("meier-league", "bluffed")
    return [
        Heading("Meier: the seats"),
        *_meier_seats(meier),
        Heading("What Meier's solution teaches"),
        *_lessons(meier),
        Heading("Meyer: the seats"),
        "Each seat's chance to lose the round in an equilibrium, from the opener on.",
        _meyer_seats(meyer),
        Heading("Meier and Meyer: the league"),
        "The share of rounds that each row loses among copies of each column, at a table of four "
        f"unless it says otherwise. There an even share is 25%. {margin(league)}",
        league_table("Meier", league),
        *_advice_and_card(league),
        league_table("Meyer", danish),
        *_weak_spots(danish["card"]),
        league_table("Mäxchen", kept.group("meier-league", "maxchen")),
        "In Meyer and Mäxchen the advice is an equilibrium. It does not hunt for a rival's "
        "mistakes, and at a full table their mistakes can cost it too.",
        f"A bluffer always says one call, if it may. {margin(bluffed)}",
        league_table("Table", bluffed),
    ]


def _advice_and_card(league: Mapping[str, Shares]) -> list[Block]:
    rows: list[list[Cell]] = []
    tables = kept.group("meier-league", "studied")
    for size, studied in tables.items():
        players = int(size)
        table = "" if players == USUAL_PLAYERS else f", at a table of {players}"
        lost = [
            1 / players,
            _mean(league[f"advice{table}"]),
            _mean(league[f"card{table}"]),
            studied["bluffer"][0],
            studied["best response"],
        ]
        rows.append([players, *map(numbers.percent, lost)])
    sure = margin({size: {"bluffer": studied["bluffer"]} for size, studied in tables.items()})
    return [
        "From three players up, the advice is for an ordinary table, whose shares were chosen "
        "among these rivals, on other seeds. Here are its mean over them, and the card's. The last "
        "two columns are lost among copies of the advice. One is by the best of those who always "
        f"say one call. {sure} The other is by a best response, who knows the advice. It is worked "
        "out on the solver's positions, which forget the calls before a pass, so it is "
        "approximate.",
        Table(rows, ["Players", "Even", "Advice", "Card", "One call", "Best response"]),
    ]


def _mean(row: Shares) -> float:
    return fmean(lost for lost, *_ in row.values())


def _weak_spots(card: Shares) -> list[Block]:
    """The rivals among whom Meyer's card is clearly worse than even, if there are any."""
    even = 1 / USUAL_PLAYERS
    rivals = [rival for rival, (_, low, _) in card.items() if low > even]
    if not rivals:
        return []
    among = listed([f"among {rival}" for rival in rivals])
    return [f"At four, Meyer's card loses more than an even share {among}."]


def _meier_seats(rules: Rules) -> list[Block]:
    rows: list[list[Cell]] = []
    for players in range(2, limits.UNSHAKEN_PLAYERS.most + 1):
        solved = unshaken.solve(rules, players)
        seats = ", ".join(share(loses) for loses in solved.seats[0])
        gap = numbers.decimal(100 * solved.gap + _ROUND_UP, 2)
        rows.append([players, seats, gap, share(1 / players, 1)])
    return [
        "Each seat's chance to lose the round in an equilibrium, from the opener on, and the most "
        "that a best response gains on it, in points.",
        Table(rows, ["Players", "Chances", "Gap", "Even"], "rlr"),
    ]


def _lessons(rules: Rules) -> list[Block]:
    solved = unshaken.solve(rules, USUAL_PLAYERS)

    def loses(dice: int, move: Choice, *history: int) -> float:
        seat = Seat(rules, USUAL_PLAYERS, tuple(map(Said, history)), dice)
        return float(InEquilibrium(seat, solved.valued).cost(move)[0])

    def lying(dice: int, honest: Choice, *history: int) -> str:
        """How the best lie with these dice compares with the honest move."""
        least = max(rules.rank(dice) + 1, *map(rules.rank, history), 0)
        lie = min(rules.calls[least:], key=lambda call: round(loses(dice, call, *history), 2))
        by_lying = loses(dice, lie, *history)
        by_honesty = loses(dice, honest, *history)
        verb = _verdict(by_honesty - by_lying)
        return f"{verb}: the best lie, {lie}, loses {share(by_lying)} against {share(by_honesty)}"

    seats = solved.seats[0].tolist()
    high = {call: loses(call, call) for call in (62, 65, 33, 66, 21)}
    return [
        f"Which seat suffers? At four, seat {seats.index(max(seats)) + 1} from the opener, which "
        f"loses {share(max(seats))} of rounds. Seat {seats.index(min(seats)) + 1} loses "
        f"{share(min(seats))}.",
        "Does a high true call come back to hurt you? An opener who says the truth then loses "
        + ", ".join(f"{share(high[call])} with {call}" for call in high)
        + f". Saying 62 with 66 loses {share(loses(66, 62))}.",
        f"When does lying pay? Opening with 32, against the truth it {lying(32, 32)}. After 54 "
        f"with 41, against a blind rethrow it {lying(41, Said(54, RETHROW), 54)}. After 65 it "
        f"{lying(41, Said(65, RETHROW), 65)}.",
    ]


def _verdict(gain: float) -> str:
    if abs(gain) <= _CLEAR_GAIN:
        return "makes no clear difference"
    return "pays" if gain > 0 else "costs"


def _meyer_seats(rules: Rules) -> Table:
    rows: list[list[Cell]] = []
    for players in _MEYER_TABLES:
        outlook = equilibrium(rules, players)
        lifts = outlook.strategies[0][OPENING].lifts
        lowest = next(call for rank, call in enumerate(rules.calls) if lifts[rank] > _NEVER)
        seats = ", ".join(share(seat.loses, 1) for seat in shares(outlook))
        rows.append([players, seats, lowest, share(lifts[rules.rank(66)])])
    return Table(
        rows, ["Players", "Chances", "Lowest opening lifted", "An opening 66 is lifted"], "rlr"
    )
