"""All that the look-up on a Meier page can show: the card's move for each call, and each throw."""

from collections.abc import Iterator

from dicecalc.document import numbers
from dicecalc.document.page import Calls
from dicecalc.meier.answers import move_words, named
from dicecalc.meier.answers.card import card_turn
from dicecalc.meier.notation import PASS, PEEK, RETHROW, ROLL, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.card import by_card, card_for
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat

_SIZES, _USUAL_MOST = (2, 3, 4), 8  # from four up, the size changes no move
_NEXT: dict[object, str] = {ROLL: "Tap your throw.", PEEK: "Tap what you see."}


def page_data(rules: Rules, players: int) -> Calls:
    places: dict[tuple[str, ...], int] = {}

    def placed(ways: Iterator[tuple[str, Seat]]) -> list[int]:
        """Ways that lead to the same move share a place."""
        alike: dict[tuple[str, str], list[str]] = {}
        for way, seat in ways:
            alike.setdefault(_move(seat), []).append(way)
        named = ((", or ".join(ways).capitalize(), *move) for move, ways in alike.items())
        return [places.setdefault(each, len(places)) for each in named]

    views = {}
    for size, call in ((size, call) for size in _SIZES for call in (0, *rules.calls)):
        seat = Seat(rules, size, (Said(call),) if call else ())
        rolls = {ROLL, PEEK} & {*seat.legal_moves()} and not seat.round().is_last_to_accept()
        views[f"{size} {call}"] = {
            "odds": _odds(seat),
            "heard": placed(_ways_to_come(seat)),
            "dice": {n: placed(_ways_to_see(seat, n)) for n in rules.calls if rolls},
        }
    note = "The moves are the card's, below."
    if rules.moves.pass_unshaken:
        note = (
            f"Always lift dice that you know are false, and {rules.top} if all the others have "
            "accepted it. Shake rather than pass on a call that began with you, or false dice "
            f"that the next player has seen or must lift. {note}"
        )
    row = "Your throw, or what you peek at" if rules.moves.pass_unshaken else "Your throw"
    return Calls(rules.calls, views, list(places), row, players, max(players, _USUAL_MOST), note)


def _ways_to_come(seat: Seat) -> Iterator[tuple[str, Seat]]:
    rules, said = seat.rules, seat.last
    yield "after a look" if said else "to open", seat
    least = "as the next call up" if rules.must_beat else "shaken and repeated"
    ways = {least: (ROLL, True), "blind": (RETHROW, rules.moves.rethrow)}
    ways["passed unshaken"] = PASS, rules.moves.pass_unshaken
    for way, (act, played) in ways.items() if said else ():
        goes_on = rules.passes_after if act == PASS else rules.rolls_after
        befores = {rules.least_after(c, unshaken=act == PASS): c for c in rules.calls if goes_on(c)}
        before = befores.get(call := seat.history[-1].call)
        over = before == rules.top and seat.players == 2 and rules.moves.last_to_accept_loses
        if played and before and not over:
            yield way, seat._replace(history=(Said(before), Said(call, act)))


def _ways_to_see(seat: Seat, dice: int) -> Iterator[tuple[str, Seat]]:
    if seat.last and PEEK in seat.legal_moves():
        yield f"if you peeked at {dice}", seat._replace(peek=dice)
    if ROLL in seat.legal_moves():
        yield f"if you threw {dice}", seat._replace(have=dice)


def _move(seat: Seat) -> tuple[str, str]:
    """The move, and what to tap after it."""
    (move, why), mix = card_turn(seat), by_card(seat)
    words = move_words(move, seat)
    then = _NEXT.get(move, "Tap the next call that reaches you.")
    if len(mix) > 1:
        words = f"lift if a clock's seconds are under {card_for(seat.rules).seconds}; else {words}"
    if move == seat.rules.way_out:
        then = f"On your last life, lift. {then}"
    return words.capitalize(), f"{why} {then}" if seat.have or seat.peek else then


def _odds(seat: Seat) -> str:
    rules, call = seat.rules, seat.last and seat.last.call
    if not call:
        return "You open."
    chance = numbers.percent(exact.at_least(call, rules), 0)
    said = f"{named(call, rules)} or better is {chance} of throws."
    if rules.must_beat and seat.least:
        said += f" You need {seat.least}: {numbers.percent(exact.better(call, rules), 0)}."
    return said + (f" A lift of {call} costs its loser two lives." if rules.stake(call) > 1 else "")
