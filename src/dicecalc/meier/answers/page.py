"""All that the look-up on a Meier page can show: the card's move for each call, and each throw."""

from collections.abc import Iterator, Sequence

from dicecalc.core.words import ENGLISH
from dicecalc.document import numbers
from dicecalc.document.page import Calls
from dicecalc.meier.answers import exceptions, named
from dicecalc.meier.answers.exceptions import Advice, Row
from dicecalc.meier.notation import CONCEDE, LIFT, PAY, PEEK, RETHROW, ROLL, Choice
from dicecalc.meier.odds import exact
from dicecalc.meier.play.card import SECONDS_IN_A_MINUTE, card_for
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat

_SIZES = (2, 3, 4)  # from four up, the size changes no row
_USUAL_MOST = 8
_STAMP = "LIFT"
_Worded = tuple[str, str, str]


def page_data(rules: Rules, players: int) -> Calls:
    places: dict[_Worded, int] = {}

    def answer(line: str, rows: Sequence[_Worded]) -> tuple[str, list[int]]:
        return line, [places.setdefault(row, len(places)) for row in rows]

    views = {}
    for size in _SIZES:
        ways_by_call = {0: [Seat(rules, size)], **exceptions.ways_to_come(rules, size)}
        for call, ways in ways_by_call.items():
            heard = answer(_odds(call, ways), _when_heard(ways))
            seen = {dice: answer(_seen(call, dice, rules), rows) for dice, rows in _when_seen(ways)}
            views[f"{size} {call}"] = {"heard": heard, "dice": seen}
    peek = ", or what you peek at" if rules.moves.pass_unshaken else ""
    return Calls(
        calls=rules.calls,
        views=views,
        rows=list(places),
        stamp=_STAMP,
        dice_row=f"Your throw{peek}",
        players=players,
        most_players=max(players, _USUAL_MOST),
        note="Follow the first row that fits. The moves are the card's, below.",
    )


def _when_heard(ways: Sequence[Seat]) -> list[_Worded]:
    seat = ways[0]
    if not seat.last:
        return [("You open", *_advice(exceptions.advice_for(seat), seat))]
    *special, usual = exceptions.rows_for_a_call(ways)
    rows = [(_cases(row).capitalize(), *_advice(row.advice, seat)) for row in special]
    otherwise = "Any other time" if special else "However it came"
    return [*rows, (otherwise, *_advice(usual.advice, seat))]


def _when_seen(ways: Sequence[Seat]) -> Iterator[tuple[int, list[_Worded]]]:
    """The rows for each pair of dice, if you may come to see any."""
    seat = ways[0]
    peeks = exceptions.rows_for_each_peek(ways, seat.rules)
    may_roll = ROLL in exceptions.safe_moves(seat)
    for dice in seat.rules.calls:
        rows = _when_peeked(peeks[dice], seat._replace(peek=dice)) if peeks else []
        if may_roll:
            threw = seat._replace(have=dice)
            rows.append((f"You threw {dice}", *_advice(exceptions.advice_for(threw), threw)))
        if rows:
            yield dice, rows


def _when_peeked(rows: Sequence[Row], seat: Seat) -> list[_Worded]:
    *special, usual = rows
    worded = [(_peeked_and(row), *_advice(row.advice, seat)) for row in special]
    otherwise = "Any other peek" if special else "You peeked"
    return [*worded, (otherwise, *_advice(usual.advice, seat))]


def _peeked_and(row: Row) -> str:
    either = "either " if len(row.cases) > 1 else ""
    return f"You peeked, and {either}{_cases(row)}"


def _cases(row: Row) -> str:
    return ",\nor ".join(" and ".join(facts) for facts in row.cases)


def _advice(advice: Advice, seat: Seat) -> tuple[str, str]:
    """The move, and the rest of its sentence."""
    move, rest = _move(advice.usual, seat)
    if advice.if_drawn == advice.usual:
        return move, rest
    seconds = card_for(seat.rules).seconds
    often = ENGLISH[SECONDS_IN_A_MINUTE // seconds]
    otherwise = f"{move}{rest}".lower()
    return (
        f"Lift one time in {often}",
        f": if a clock shows under {seconds} seconds. Otherwise {otherwise}",
    )


def _move(move: Choice, seat: Seat) -> tuple[str, str]:
    rules = seat.rules
    if isinstance(move, int) and seat.peek:
        return "Pass it on", f" as {move}."
    if isinstance(move, int):
        return f"Say {move}", "." if move == seat.have else ", as a lie."
    if move == RETHROW:
        assert seat.least
        chance = numbers.percent(exact.at_least(seat.least, rules), 0)
        return "Roll again blind", f", and say {seat.least}. It is true {chance} of the time."
    if move == ROLL and seat.last and not seat.peek:
        return "Trust", " and roll."
    words: dict[Choice, tuple[str, str]] = {
        LIFT: (_STAMP, ""),
        ROLL: ("Shake", " and look."),
        PEEK: ("Peek", "."),
        PAY: ("Pay", " a life."),
        CONCEDE: ("Concede", " a life."),
    }
    return words[move]


def _odds(call: int, ways: Sequence[Seat]) -> str:
    seat = ways[0]
    rules = seat.rules
    if not call:
        return "Tap your throw, or the call that reached you."
    if ROLL not in exceptions.safe_moves(seat):
        return f"You cannot roll after {named(call, rules)}.{_stakes(call, rules)}"
    assert seat.least
    chance = exact.at_least(seat.least, rules)
    does = "beats" if rules.must_beat else "makes"
    said = f"A throw {does} {named(call, rules)}: {numbers.percent(chance, 0)}."
    if rules.moves.rethrow:
        said += f" With a rethrow: {numbers.percent(exact.with_rethrow(chance), 0)}."
    return said + _stakes(call, rules)


def _seen(call: int, dice: int, rules: Rules) -> str:
    heard = f"The call is {named(call, rules)}" if call else "You open"
    return f"{heard}, and you see {dice}."


def _stakes(call: int, rules: Rules) -> str:
    return " Lifting it costs the loser two lives." if rules.stake(call) > 1 else ""
