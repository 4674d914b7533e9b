"""The Meier cheat-sheet."""

from fractions import Fraction
from functools import partial

from dicecalc.core.moves import ranked
from dicecalc.document import numbers
from dicecalc.document.blocks import Cell, Chance, Column, Dice, Panel, Stamp, Table
from dicecalc.document.lookup import Pick
from dicecalc.document.model import Document, Sheet
from dicecalc.meier import advice, odds
from dicecalc.meier.answers import named, rules_used
from dicecalc.meier.answers.headsup import share
from dicecalc.meier.answers.odds import call_names, call_record, marked, middle_notes
from dicecalc.meier.headsup import best_play
from dicecalc.meier.notation import LIFT
from dicecalc.meier.rules import Rules
from dicecalc.meier.situation import Situation
from dicecalc.solve.passing.game import BLIND, OPENING


def meier_sheet(rules: Rules) -> Document:
    extra = {"With rethrow": rules.moves.rethrow, "To beat it": rules.must_beat}
    header = ["Call", "Out of 36", "This or better", *filter(extra.get, extra)]
    header += ["Blind call", "Least call"]
    rows, records = [], []
    for call, label in reversed(marked(rules).items()):
        chance, moves = odds.at_least(call, rules), _best_moves(call, rules)
        row: list[Cell] = [Dice(divmod(call, 10), label), int(chance * odds.THROWS)]
        row.append(Chance(chance, 0, bar=True))
        row += [Chance(odds.with_rethrow(chance), 0)] if rules.moves.rethrow else []
        row += [Chance(odds.better(call, rules), 0)] if rules.must_beat else []
        rows.append([*row, *(Stamp("LIFT") if move == "lift" else move for move in moves)])
        records.append(call_record(call, rules) | {"if_blind": moves[0], "if_least": moves[1]})
    boxes = [_lift_or_trust(rules), _middles(rules)]
    boxes += [_spree(rules)] if rules.way_out else []
    boxes += [] if rules.moves.pass_unshaken else [heads_up_box(rules)]
    return Document(
        f"{rules.name(21)} odds",
        rules_used(rules),
        f"{call_names(rules)} Find the call, then read your chance of throwing it or better, and "
        "whether to lift the cup.",
        data={"calls": records[::-1]},
        sheet=Sheet(
            [[Column(7, [Panel("", [Table(rows, header)])]), Column(3, boxes)]],
            partial(_lookup, rules),
        ),
    )


def _situations(call: int, rules: Rules) -> tuple[Situation, Situation]:
    """The call made blind, and made after a look when it was the least that would do."""
    after = next((last for last in rules.calls if rules.least_after(last) == call), None)
    return Situation(rules, call, bluff_rate=Fraction(1)), Situation(rules, call, after)


def _best_moves(call: int, rules: Rules) -> list[str]:
    words = []
    for situation in _situations(call, rules):
        plans = situation.plans()
        moves = advice.scored(situation, plans, [])
        best = [move.chance(situation.bluff_rate) for move in ranked(moves, situation.bluff_rate)]
        lifting = moves[[plan.move for plan in plans].index(LIFT)].chance(situation.bluff_rate)
        paying = rules.way_out == ranked(moves[1:] or moves, situation.bluff_rate)[0].move.move
        other = "pay" if paying else "trust"
        words.append(other if lifting < best[0] else "either" if lifting in best[1:] else "lift")
    return words


def _lift_or_trust(rules: Rules) -> Panel:
    rethrow = " If your throw falls short, rethrow blind." if rules.moves.rethrow else ""
    return Panel(
        "Lift or trust?",
        [
            "Blind call: they did not look at the dice that they passed you.",
            "Least call: they looked, and said the lowest call allowed. A player who lies by the "
            "least says that with every poor throw. If such a player jumps, it is true.",
            f"Both assume that if you trust, the next player lifts.{rethrow}",
        ],
    )


def _middles(rules: Rules) -> Panel:
    place, even = odds.middle_by_position(rules), odds.middle_by_chance(rules)
    return Panel(
        "Two middles",
        [
            f"(P) By position it is {place}: ten calls lie on either side.",
            f"(C) By chance it is {even}: the highest that you throw at least half the time.",
        ],
    )


def _spree(rules: Rules) -> Panel:
    situation = Situation(rules, rules.top, lives=(6, 6))
    heads_up = advice.break_even(*advice.game_stakes(situation, situation.plans()[:2]))
    return Panel(
        "Killing spree" if rules.killing_spree else "Conceding",
        [
            f"To save lives, challenge {rules.top} if it is true less than {advice.EVEN} of the "
            f"time; else pay one. With two players on 6 lives and later rounds even, "
            f"less than {heads_up}."
        ],
    )


def heads_up_box(rules: Rules) -> Panel:
    seat = best_play(rules)
    opening = seat.calling(OPENING)
    lied = sum(
        float(odds.exactly(call, rules)) * opening.says[rank, rank + 1 :].sum()
        for rank, call in enumerate(rules.calls)
    )
    lifted = [rank for rank in range(len(rules.calls)) if opening.lifts[rank] > 1e-9]
    rows: list[list[Cell]] = [
        [rules.calls[rank], share(opening.lifts[rank])] for rank in lifted[::-3]
    ]
    value = (seat.low + seat.high) / 2
    edge = (
        f"gains {numbers.decimal(value)} lives a round"
        if rules.stake(rules.top) > 1
        else f"wins {numbers.percent((1 + value) / 2, 0)} of rounds"
    )
    blind = [
        call for rank, call in enumerate(rules.calls) if seat.listening(rank).lifts[BLIND] > 0.5
    ]
    rethrow = []
    if rules.moves.rethrow and blind:
        rethrow = [f"With two, lift a blind rethrow from {blind[0]}, whatever the big table says."]
    return Panel(
        "Heads-up",
        [
            f"With two players and best play, the opener {edge}, and lies on "
            f"{numbers.percent(lied, 0)} of openings.",
            f"Never lift an opening below {rules.calls[lifted[0]]}. Above it, lift at random:",
            Table(rows, ["Opening", "Lift"]),
            *rethrow,
        ],
    )


def _lookup(rules: Rules) -> Pick:
    throws = []
    for call in reversed(rules.calls):
        chance, (blind, least) = odds.at_least(call, rules), _best_moves(call, rules)
        again = f" With a rethrow: {numbers.percent(odds.with_rethrow(chance))}."
        beat = f" To beat it: {numbers.percent(odds.better(call, rules))}."
        middle = middle_notes(rules).get(call)
        lines = [
            f"{call} or better: {numbers.percent(chance)}",
            f"{named(call, rules)}: {numbers.out_of(chance, odds.THROWS)}."
            + (again if rules.moves.rethrow else "")
            + (beat if rules.must_beat else "")
            + (f" It is the {middle}." if middle else ""),
            f"Called blind: {blind}. Seen, and no jump: {least}.",
        ]
        throws.append((divmod(call, 10), lines))
    return Pick("Tap the call", throws, rules.calls[::-1].index(odds.middle_by_chance(rules)))
