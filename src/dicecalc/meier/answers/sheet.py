"""The Meier cheat-sheet."""

from fractions import Fraction
from functools import partial

from dicecalc.core import limits
from dicecalc.core.moves import ranked
from dicecalc.document.blocks import Cell, Chance, Column, Dice, Panel, Stamp, Table
from dicecalc.document.model import Document, Sheet
from dicecalc.meier.answers import rules_used
from dicecalc.meier.answers.card import how_to_play, late_after
from dicecalc.meier.answers.odds import call_names, call_record, marked
from dicecalc.meier.answers.page import page_data
from dicecalc.meier.notation import LIFT, RETHROW, Said
from dicecalc.meier.odds import exact
from dicecalc.meier.play import what_if
from dicecalc.meier.play.card import card_for
from dicecalc.meier.rules import Rules
from dicecalc.meier.situation import Situation


def meier_sheet(rules: Rules, players: int) -> Document:
    limits.SOLVED_PLAYERS.check(players)
    card, rethrow = card_for(rules, players), rules.moves.rethrow
    late, how = late_after(card), how_to_play(rules, players)
    extra = {"With rethrow": rethrow, "To beat it": rules.must_beat}
    header = ["Call", "Out of 36", "This or better", *filter(extra.get, extra)]
    header += [
        f"After under {late}",
        f"After {late}+",
        *(["Blind call"] if rethrow else []),
    ]
    rows, records = [], []
    for call, label in reversed(marked(rules).items()):
        chance, paying = exact.at_least(call, rules), bool(rules.way_out) and call == rules.top
        row: list[Cell] = [Dice(divmod(call, 10), label), int(chance * exact.THROWS)]
        row.append(Chance(chance, 0, bar=True))
        row += [Chance(exact.with_rethrow(chance), 0)] if rethrow else []
        row += [Chance(exact.better(call, rules), 0)] if rules.must_beat else []
        row.append(_lifting(card.lifts(0, Said(call)), paying))
        row.append(
            _lifting(card.lifts(card.late, Said(call)), paying)
            if rules.may_follow(late, call)
            else ""
        )
        row += [_lifting(card.lifts(0, Said(call, RETHROW)), paying)] if rethrow else []
        rows.append(row)
        blind, least = _safest_moves(call, rules)
        records.append(call_record(call, rules) | {"if_blind": blind, "if_least": least})
    middles = (
        f"{call_names(rules)} (P) is the middle by position, with ten calls on either side. (C) is "
        "the middle by chance: the highest that you throw at least half the time."
    )
    return Document(
        rules.name(21),
        rules_used(rules),
        f"For {players} players.",
        data={"players": players, "card": how.data(), "calls": records[::-1]},
        sheet=Sheet(
            [
                how.band(),
                [
                    Column(
                        1,
                        [
                            Panel(
                                "Every call: its odds, and how often to lift it",
                                [Table(rows, header), middles],
                            )
                        ],
                    )
                ],
            ],
            partial(page_data, rules, players),
        ),
    )


def _lifting(often: Fraction, paying: bool) -> Cell:
    if often in (0, 1):
        return Stamp("LIFT") if often else "pay" if paying else "trust"
    return f"{often.numerator} in {often.denominator}"


def _safest_moves(call: int, rules: Rules) -> list[str]:
    """If the next player always lifts: against a blind call, and against the least call allowed."""
    after = next((last for last in rules.calls if rules.least_after(last) == call), None)
    words = []
    for situation in (
        Situation(rules, call, bluff_rate=Fraction(1)),
        Situation(rules, call, after),
    ):
        plans = situation.plans()
        moves = what_if.scored(situation, plans, [])
        best = [move.chance(situation.bluff_rate) for move in ranked(moves, situation.bluff_rate)]
        lifting = moves[[plan.move for plan in plans].index(LIFT)].chance(situation.bluff_rate)
        paying = rules.way_out == ranked(moves[1:] or moves, situation.bluff_rate)[0].move.move
        other = "pay" if paying else "trust"
        words.append(other if lifting < best[0] else "either" if lifting in best[1:] else "lift")
    return words
