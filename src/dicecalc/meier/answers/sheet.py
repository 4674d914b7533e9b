"""The Meier cheat-sheet: the card, and under it every call with its odds and its move."""

from collections.abc import Sequence
from functools import partial

from dicecalc.core import limits
from dicecalc.document.blocks import Cell, Chance, Dice, Line, Panel, Stamp, Table
from dicecalc.document.card import across
from dicecalc.document.model import Document, Sheet
from dicecalc.meier.answers import rules_used, steps
from dicecalc.meier.answers.odds import call_record
from dicecalc.meier.answers.page import page_data
from dicecalc.meier.notation import LIFT, MEIER, PEEK, RETHROW, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.card import by_card
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import USUAL_PLAYERS, Seat

_LIFT = Stamp("LIFT")


def meier_sheet(rules: Rules, players: int) -> Document:
    limits.SOLVED_PLAYERS.check(players)
    other_steps = steps.other_steps(rules)
    notes = [*(step.as_line() for step in other_steps), steps.example(rules)]
    bands = [steps.turn_band(rules), across(Panel("", [_calls(rules)])), across(Panel("", notes))]
    card = {"steps": list(map(str, steps.turn_steps(rules) + other_steps))}
    calls = [call_record(call, rules) for call in rules.calls]
    return Document(
        rules.name(MEIER),
        rules_used(rules),
        "Higher means further up the table",
        data={"players": players, "card": card, "calls": calls},
        sheet=Sheet(
            bands,
            lookup=partial(page_data, rules, players),
            pocket=partial(steps.pocket, rules),
        ),
    )


def _calls(rules: Rules) -> Table:
    rows = [_row(call, rules) for call in reversed(rules.calls)]
    return Table([list(row.values()) for row in rows], list(rows[0]), "lrc")


def _row(call: int, rules: Rules) -> dict[str, Cell]:
    chance = exact.at_least(call, rules)
    row: dict[str, Cell] = {
        "Call": Dice(divmod(call, 10), str(call)),
        "A throw makes it": Chance(chance, 0, bar=True),
    }
    if rules.moves.rethrow:
        row["With a rethrow"] = Chance(exact.with_rethrow(chance), 0)
    if rules.must_beat:
        row["A throw beats it"] = Chance(exact.better(call, rules), 0)
    least = steps.least_call(rules)
    doubtful = f"Blind, or {least}" if rules.moves.rethrow else least.capitalize()
    row[doubtful] = _if_doubtful(call, rules)
    row["Any other time"] = _move([Said(call)], rules)
    return row


def _if_doubtful(call: int, rules: Rules) -> Cell:
    """The move for a call that was blind, or the least allowed."""
    before = [Said(last) for last in rules.calls if rules.least_after(last) == call]
    if_least = _move([*before, Said(call)], rules)
    if_blind = _move([Said(call, RETHROW)], rules)
    if if_blind == if_least or not rules.moves.rethrow:
        return if_least
    if if_blind == _LIFT:
        return Line([_LIFT, f" if blind, else {if_least}"])
    return Line([_LIFT, f"; but if blind, {if_blind}"])


def _move(history: Sequence[Said], rules: Rules) -> Cell:
    mix = by_card(Seat(rules, USUAL_PLAYERS, tuple(history)))
    if mix == {LIFT: 1}:
        return _LIFT
    by_lot = [f"lift 1 time in {round(1 / mix[LIFT])}"] if LIFT in mix else []
    if rules.way_out in mix:
        return ", else ".join([*by_lot, steps.paying(rules)])
    if by_lot:
        return by_lot[0]
    return "peek" if PEEK in mix else "trust"
