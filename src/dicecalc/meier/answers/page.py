"""Every answer that the look-up on a Meier page can give."""

from dicecalc.document import numbers
from dicecalc.document.page import Calls
from dicecalc.meier.answers.advice import advice_words
from dicecalc.meier.notation import RETHROW, ROLL, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.advice import advise
from dicecalc.meier.play.players import PLAYERS
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat

_SIZES = 3  # from the whole table down, and then for two: each takes a moment to solve


def page_data(rules: Rules, players: int) -> Calls:
    """Where the cup may pass unshaken, the advice needs the whole round, so this is the card."""
    solved, texts = not rules.moves.pass_unshaken, dict[tuple[str, ...], int]()
    sizes = sorted({2, *range(players, 1, -1)[: _SIZES if solved else None]})
    lasts = [None, *rules.calls]

    def place(size: int, history: list[Said], have: int | None = None) -> int:
        seat = Seat(rules, size, tuple(said for said in history if said.call), have)
        calls = [said.call for said in seat.history]
        rolled = calls if have else calls[:-1]
        if not all(map(rules.rolls_after, rolled)) or (calls[1:] and not rules.may_follow(*calls)):
            return -1
        return texts.setdefault(_lines(seat, solved), len(texts))

    hearing = {
        size: [
            [
                [place(size, [Said(last or 0), Said(call, act)]) for act in (ROLL, RETHROW)]
                for call in rules.calls
            ]
            for last in lasts
        ]
        for size in sizes
    }
    saying = {
        size: [[place(size, [Said(last or 0)], dice) for dice in rules.calls] for last in lasts]
        for size in sizes
    }
    least = [
        rules.rank_after(last)
        if last and rules.rolls_after(last)
        else len(rules.calls)
        if last
        else 0
        for last in lasts
    ]
    note = (
        "This is the equilibrium, which the card below rounds off."
        if solved
        else "This is the card below. Leave out a call that was only passed on."
    )
    return Calls(rules.calls, least, rules.moves.rethrow, hearing, saying, list(texts), note)


def _lines(seat: Seat, solved: bool) -> tuple[str, ...]:
    mix, rules = PLAYERS["advice" if solved else "card"](seat), seat.rules
    lines = [advice_words(mix, seat)]
    if seat.have:
        calls = [f"{call} ({numbers.percent(mix[call], 0)})" for call in rules.calls if call in mix]
        return (*lines, ", ".join(calls)) if len(mix) > 3 else tuple(lines)
    said = seat.history[-1]
    chance = numbers.percent(exact.at_least(said.call, rules))
    if solved and not said.is_blind and (found := advise(seat)).expected:
        lines.append(
            f"From a good player it is true {numbers.percent(round(found.true or 0, 6), 0)}."
        )
    return (
        *lines,
        f"{said.call} or better is {chance} of throws.",
    )
