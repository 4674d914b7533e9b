"""Best play for two."""

from collections.abc import Mapping, Sequence
from math import ceil, log10

from dicecalc.core import limits
from dicecalc.core.errors import DiceError, Impossible
from dicecalc.core.evidence import Rolls
from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Heading, Table
from dicecalc.document.model import Document
from dicecalc.document.simulation import add_simulation
from dicecalc.meier.answers import rules_used
from dicecalc.meier.headsup import Side, best_play, need_after
from dicecalc.meier.rules import Rules
from dicecalc.meier.situation import RETHROW, Situation
from dicecalc.solve.relay import BLIND, OPENING, Play


def solved(rules: Rules, lives: Sequence[int], after: int | None, rolls: Rolls | None) -> Document:
    if after and not rules.rolls_after(after):
        raise Impossible(f"At this table nobody rolls after {after}. Give a lower call to --after.")
    seat, need = best_play(rules, lives), need_after(after, rules)
    value = (seat.low + seat.high) / 2
    within = f"proved to within 1e{ceil(log10(seat.high - seat.low + 5e-11))}"  # shown to 10 places
    ends = {"low": seat.low, "high": seat.high}
    if lives:
        wins, mine = numbers.percent(value, 2), counted(lives[0], "life", "lives")
        headline = f"Opening with {mine} against {lives[1]}, you win {wins} of games"
        reading = f"That is {numbers.decimal(value, 10)}, {within}, with best play on both sides."
    elif rules.stake(rules.top) > 1:
        headline = f"With best play the opener gains {numbers.decimal(value, 4)} lives a round"
        reading = (
            f"That is {numbers.decimal(value, 10)}, {within}. A challenge of {rules.top} counts 2."
        )
    else:
        headline = f"With best play the opener wins {numbers.percent((1 + value) / 2, 2)} of rounds"
        reading = (
            f"With a win as +1 and a loss as -1, that is {numbers.decimal(value, 10)}, {within}."
        )
    answer = Document(
        headline,
        rules_used(rules),
        reading,
        _one_turn(seat, need, after, rules),
        data={
            "value": ({key: 2 * ends[key] - 1 for key in ends} if lives else ends)
            | {"fraction": None},
            **({"lives": lives, "wins_game": ends} if lives else {}),
            "strategy": [
                each for each in _records(seat, rules) if not after or each["after"] == str(after)
            ],
        },
        records="strategy",
    )
    if after is None:
        answer.blocks += _later_turns(seat, rules)
    if rolls:
        from dicecalc.meier.playout import roll_best_play

        add_simulation(answer, roll_best_play(rules, lives, rolls))
    return answer


def _mix(turn: Play, throw: int, rules: Rules) -> dict[str, float]:
    moves = [*map(str, rules.calls), RETHROW]
    return {
        move: chance
        for move, chance in zip(moves, turn.says[throw].tolist(), strict=True)
        if chance
    }


def _mix_words(mix: Mapping[str, float]) -> str:
    if len(mix) == 1:
        return next(iter(mix))
    return ", ".join(f"{move} ({share(mix[move])})" for move in sorted(mix, key=lambda m: -mix[m]))


def share(chance: float) -> str:
    return numbers.percent(round(float(chance), 9), 0)


def _one_turn(seat: Side, need: int, after: int | None, rules: Rules) -> list[Block]:
    calling, listening = seat.calling(need), seat.listening(need)
    rows: list[list[Cell]] = [
        [call, share(listening.lifts[rank]), _mix_words(_mix(calling, rank, rules))]
        for rank, call in enumerate(rules.calls)
        if rank >= need
    ]
    rows.reverse()
    if need > 0:
        blind = share(listening.lifts[BLIND]) * rules.moves.rethrow
        rows.append(["Less", blind, _mix_words(_mix(calling, 0, rules))])
    blind_row = " The last row's lifting is for a blind rethrow." * (
        need > 0 and rules.moves.rethrow
    )
    return [
        Heading(f"After {after}" if after else "The opening"),
        f"Lift: how often to lift when they make that call. Say: what you call when that is your "
        f"throw.{blind_row}",
        Table(rows, ["Dice", "Lift", "Say"], "lrl"),
    ]


def _later_turns(seat: Side, rules: Rules) -> list[Block]:
    rows: list[list[Cell]] = []
    for after in filter(rules.rolls_after, reversed(rules.calls)):
        if need := need_after(after, rules):
            lifts, says = seat.listening(need).lifts, seat.calling(need).says[0]
            row = [lifts[need], says[need], says[need + 1 : BLIND].sum()]
            row += [says[BLIND], lifts[BLIND]] * rules.moves.rethrow
            rows.append([after, *map(share, row)])
    rethrow = ", or to rethrow; and how often to lift after their rethrow" * rules.moves.rethrow
    header = [
        "After",
        "Lift least",
        "Least",
        "Higher",
        *["Rethrow", "Lift blind"] * rules.moves.rethrow,
    ]
    return [
        Heading("Later turns"),
        "Once a call has been trusted: how often to lift if the least call comes back; when your "
        f"own throw falls short, how often to lie by the least, or higher{rethrow}. For a whole "
        "turn, add --after 62.",
        Table(rows, header),
    ]


def _records(seat: Side, rules: Rules) -> list[dict[str, object]]:
    records: list[dict[str, object]] = []
    for after in (None, *filter(rules.rolls_after, rules.calls)):
        need = need_after(after, rules)
        calling, lifts = seat.calling(need), seat.listening(need).lifts.tolist()
        blind = lifts[BLIND] if rules.moves.rethrow and need != OPENING else None
        records += [
            {
                "after": after and str(after),
                "dice": str(call),
                "say": [
                    {"move": move, "chance": p} for move, p in _mix(calling, rank, rules).items()
                ],
                "lift": lifts[rank] if rank >= need else None,
                "lift_blind": blind,
            }
            for rank, call in enumerate(rules.calls)
        ]
    return records


def add_best_play(answer: Document, situation: Situation) -> None:
    """Beside the advice for two players, what needs no assumption about the other."""
    rules, call = situation.rules, situation.call
    try:
        seat = best_play(rules, situation.lives)
    except DiceError:
        most = limits.SOLVED_LIVES.most
        why = "with the unshaken pass" if rules.moves.pass_unshaken else f"past {most} lives"
        answer.blocks.append(f"Best play for two is not solved {why}.")
        return
    if situation.have:
        mix = _mix(seat.calling(need_after(call, rules)), rules.rank(situation.have), rules)
        words = _mix_words(mix)
    else:
        need, blind = need_after(situation.after, rules), situation.bluff_rate == 1
        if blind and (need == OPENING or call != situation.had_to_make or not rules.moves.rethrow):
            answer.blocks.append(
                "Best play has no figure here: at this table, only a rethrow is blind."
            )
            return
        lifts = round(float(seat.listening(need).lifts[BLIND if blind else rules.rank(call)]), 9)
        mix = {"bluff": lifts, "pay" if situation.is_spree else "trust": 1 - lifts}
        words = f"lift {numbers.percent(lifts, 0)} of the time"
    answer.blocks.append(f"Best play for two, which assumes nothing of the other player: {words}.")
    answer.data["best_play"] = [{"move": move, "chance": mix[move]} for move in mix]
