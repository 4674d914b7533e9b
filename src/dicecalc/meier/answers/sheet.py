"""The Meier cheat-sheet."""

from functools import partial

from dicecalc.core import limits
from dicecalc.document.blocks import Cell, Chance, Column, Dice, Panel, Stamp, Table
from dicecalc.document.model import Document, Sheet
from dicecalc.meier.answers import rules_used
from dicecalc.meier.answers.card import how_to_play
from dicecalc.meier.answers.odds import call_names, call_record, middles
from dicecalc.meier.answers.page import page_data
from dicecalc.meier.notation import LIFT, RETHROW, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play.card import by_card
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat


def meier_sheet(rules: Rules, players: int) -> Document:
    limits.SOLVED_PLAYERS.check(players)
    how, rethrow = how_to_play(rules, players), rules.moves.rethrow
    extra = {"With a rethrow": rethrow, "Your throw beats it": rules.must_beat}
    header = ["Call", "Your throw makes it", *filter(extra.get, extra)]
    least = "the next one up" if rules.must_beat else "a repeat"
    header += [f"{'Said blind, or ' if rethrow else 'As '}{least}", "Any other time"]
    rows, records = [], []
    for call in reversed(rules.calls):
        chance = exact.at_least(call, rules)
        row: list[Cell] = [Dice(divmod(call, 10), str(call)), Chance(chance, 0, bar=True)]
        row += [Chance(exact.with_rethrow(chance), 0)] if rethrow else []
        row += [Chance(exact.better(call, rules), 0)] if rules.must_beat else []
        for said in (Said(call, RETHROW), Said(call)):
            mix = by_card(Seat(rules, players, (said,)))
            words = "pay" if rules.way_out in mix else "trust"
            if LIFT in mix:
                words = f"lift 1 in {round(1 / mix[LIFT])}, or {words}"
            row.append(Stamp("LIFT") if mix == {LIFT: 1} else words)
        rows.append(row)
        records.append(call_record(call, rules))
    notes = f"{call_names(rules)} {middles(rules)}"
    if rules.moves.pass_unshaken:
        notes += " For a call that was passed on unshaken, see step 1."
    calls = Panel("Every call: its odds, and what the steps say", [Table(rows, header), notes])
    return Document(
        rules.name(21),
        rules_used(rules),
        f"For {players} players. Higher always means further up the table of calls, whatever the "
        "number. A call is true if the dice are as high, or higher.",
        data={"players": players, "card": how.data(), "calls": records[::-1]},
        sheet=Sheet([how.band(), [Column(1, [calls])]], partial(page_data, rules, players)),
    )
