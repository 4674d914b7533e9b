"""Lift or trust? And in a killing spree: challenge or pay?"""

from collections.abc import Sequence

from dicecalc.core.evidence import Simulation
from dicecalc.core.moves import Prospect, best_by_bluff_rate
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Chance, Table
from dicecalc.document.model import Document, add_simulation
from dicecalc.document.moves import add_flips
from dicecalc.document.numbers import fraction
from dicecalc.meier.answers import plan_words, rules_used
from dicecalc.meier.answers.odds import call_working
from dicecalc.meier.notation import CONCEDE, LIFT, PASS, PAY, ROLL
from dicecalc.meier.odds import exact
from dicecalc.meier.play import what_if
from dicecalc.meier.play.what_if import Stakes, WhatIf
from dicecalc.meier.situation import Luck, Plan, Situation

_LATER_ROUNDS = "in later rounds anyone is as likely to lose a life"


def what_if_answer(found: WhatIf, simulation: Simulation | None) -> Document:
    situation = found.situation
    truth = found.truth
    plans: list[Plan] = [score.move for score in found.scores]
    header = ["Move", "Lives lost" if situation.may_pay else "Wins round"]
    assumed = [_assumption(situation)]
    if not situation.may_pay or any(plan.move in (ROLL, PASS) for plan in plans):
        assumed.append("the next player lifts")
    if situation.lives:
        header.append("Wins game")
        assumed.append(_LATER_ROUNDS)
    rows, records = _moves(found, plans, simulation)
    answer = Document(
        _headline(found),
        rules_used(situation.rules),
        _truth_words(situation, truth),
        [Table(rows, header), *_notes(situation, plans)],
        data={
            "call": str(situation.call),
            "after": situation.after and str(situation.after),
            "true": truth.chance(situation.bluff_rate),
            "true_if_blind": truth.blind,
            "moves": records,
            "assumption": "; ".join(assumed),
        },
        records="moves",
        recommends=True,
        explain=lambda: _working(situation, plans, found.games),
    )
    if situation.may_pay:
        _add_break_even(answer, plans, found.games)
    if situation.have is None and len(plans) > 1 and not plans[-1].if_next:
        _add_flips(answer, situation, found.scores)
    if simulation:
        add_simulation(answer, simulation)
    return answer


def _moves(
    found: WhatIf, plans: Sequence[Plan], simulation: Simulation | None
) -> tuple[list[list[Cell]], list[dict[str, object]]]:
    """Each move, the best first, as a row of the table and as a record."""
    situation = found.situation
    rows = []
    records = []
    for option in found.options:
        plan = option.plan
        figure = numbers.decimal(option.lives_lost) if situation.may_pay else Chance(option.luck)
        row: list[Cell] = [plan_words(plan, situation).capitalize(), figure]
        record: dict[str, object] = {
            "move": str(plan.move),
            "chance": option.chance,
            "lives_lost": option.lives_lost,
        }
        if plan.if_next:
            record["if_next"] = plan.if_next
        if option.wins_game is not None:
            row.append(Chance(option.wins_game))
            record["wins_game"] = option.wins_game
        elif situation.lives and simulation:
            games = simulation.figures[-len(plans) :]
            rolled = simulation.estimate(games[plans.index(plan)])
            row.append(rolled)
            record |= {"wins_game": None, "wins_game_simulation": rolled}
        rows.append(row)
        records.append(record)
    return rows, records


def _assumption(situation: Situation) -> str:
    if situation.bluff_rate == 1:
        return "the call was made blind"
    said = (
        "the caller looked, tells the truth when able, and otherwise says the lowest call allowed"
    )
    if rate := situation.bluff_rate:
        said += f", with a {numbers.rate(rate)} chance that this call was blind instead"
    return said


def _headline(found: WhatIf) -> str:
    situation = found.situation
    best = found.options[0]
    words = plan_words(best.plan, situation).capitalize()
    if situation.may_pay:
        if [option.plan.move for option in found.options] == [PAY, LIFT, PAY]:
            return f"Pay a life if the next player {best.plan.if_next}; otherwise challenge"
        if all(option.chance == best.chance for option in found.options):
            return "Challenge: paying is no better"
        if best.plan.move == PAY:
            words = "Pay a life"
    if best.wins_game is not None:
        wins = f"you then win the game {numbers.percent(best.wins_game)} of the time"
        return f"{words}: {wins}, if later rounds are toss-ups"
    if situation.may_pay:
        return f"{words}: on average it costs you less"
    lifted = "" if best.plan.move == LIFT else " if the next player lifts"
    return f"{words}: it wins {numbers.percent(best.luck)} of the time{lifted}"


def _truth_words(situation: Situation, truth: Prospect) -> str:
    call = situation.call
    rate = situation.bluff_rate
    often = numbers.of_the_time(truth.chance(rate))
    said = f"{call} is true {often}, assuming that {_assumption(situation)}."
    if situation.have:
        mine = f"You trusted {call}, threw {situation.have} and need {situation.you_need}."
        return f"{mine} It no longer matters that {said}" if rate or situation.after else mine
    if rate == 1:
        return said
    if situation.after is None:
        said += " As the opener they had no need to lie; if there was a call before, add --after."
    elif call != situation.had_to_make:
        said += (
            f" Such a player would lie with {situation.had_to_make}; a bolder one may be bluffing."
        )
    return f"{said} Called blind, it is true {numbers.percent(truth.blind)} of the time."


def _notes(situation: Situation, plans: Sequence[Plan]) -> list[Block]:
    rules = situation.rules
    need = situation.you_need
    notes = []
    if situation.accepting_can_lose:
        notes.append(f"If everyone accepts {situation.call}, the last to do so loses.")
    if situation.may_pay:
        notes.append("A challenge costs its loser 2 lives. Lives lost is your own average.")
    elif need is None:
        so = "cannot roll" if len(plans) > 1 else "have to lift"
        notes.append(f"No call beats {situation.call}, so you {so}.")
    elif situation.is_last_to_accept:
        notes.append("Here, that is you.")
    elif situation.have is None:
        notes.append(f"If you trust, you need {need} or better, if the next player lifts.")
    elif plans[0].luck is Luck.NO_HOPE and rules.moves.rethrow:
        notes.append(
            "A lie is the better choice only if it makes the next player trust you at least "
            f"{numbers.percent(exact.at_least(need, rules))} of the time."
        )
    elif plans[0].luck is Luck.NO_HOPE:
        notes.append("This table has no rethrow. Your hope is that the next player trusts you.")
    stake = rules.stake(rules.top)
    if stake > 1 and not situation.may_pay and rules.top in (situation.call, need, situation.have):
        notes.append(f"A challenge of {rules.top} costs {stake} lives.")
    if situation.lives:
        notes.append(f"For the game, {_LATER_ROUNDS}.")
    return [" ".join(notes)] if notes else []


def _add_break_even(answer: Document, plans: Sequence[Plan], games: Sequence[Stakes]) -> None:
    rows = [[numbers.in_full(what_if.EVEN), "counting your own lives"]]
    records: list[object] = [{"measure": "lives", "if_next": None, "chance": what_if.EVEN}]
    for plan, game in zip(plans, games, strict=False):
        if plan.move in (PAY, CONCEDE):
            chance = what_if.break_even(games[0], game)
            when = f", if the next {plan.if_next}" if plan.if_next else ""
            rows.append([numbers.in_full(chance), f"to win the game{when}"])
            records.append({"measure": "game", "if_next": plan.if_next, "chance": chance})
    answer.blocks += ["Challenge when the call is true less often than:", Table(rows, align="l")]
    answer.data["break_even"] = records


def _add_flips(answer: Document, situation: Situation, scores: Sequence[Prospect]) -> None:
    """The bluff rates at which the best move changes."""
    words = {score.move.move: plan_words(score.move, situation) for score in scores}
    named = [score._replace(move=score.move.move) for score in scores]
    add_flips(answer, named, words.__getitem__, "call")
    lifting = [rate for rate, best in best_by_bluff_rate(named) if best.move == LIFT]
    answer.data["lift_from"] = lifting[0] if lifting else None


def _working(situation: Situation, plans: Sequence[Plan], games: Sequence[Stakes]) -> list[Block]:
    rules = situation.rules
    call = situation.call
    rate = situation.bluff_rate
    truth = what_if.dice_reach(situation, call)
    own = exact.exactly(call, rules) * exact.THROWS
    lies = (1 - truth.blind) * exact.THROWS if call == situation.had_to_make else 0
    blocks: list[Block] = [
        f"Of the 36 throws, a caller who looks says {call} truly with {own}, and as a lie with "
        f"{lies}. So it is true {own}/({own} + {lies}) = {truth.informed} of the time. Called "
        f"blind, it is true with {truth.blind * exact.THROWS} of the 36: {truth.blind}.",
        f"At a bluff rate of {rate}: {1 - rate} x {truth.informed} + {rate} x {truth.blind} = "
        f"{truth.chance(rate)}. A challenge wins otherwise: {1 - truth.chance(rate)}.",
    ]
    if situation.you_need and not situation.is_spree:
        blocks += call_working(situation.you_need, rules)
    for plan, game in zip(plans, games, strict=False):
        luck = what_if.luck_of(situation, plan).chance(rate)
        good = ",".join(map(str, situation.lives_after(plan.lucky)))
        bad = ",".join(map(str, situation.lives_after(plan.unlucky)))
        blocks.append(
            f"{plan_words(plan, situation).capitalize()}: the lives become {good} with chance "
            f"{luck}, and otherwise {bad}. With the chances that 'meier game' gives for those, you "
            f"win {luck} x {fraction(game.lucky)} + {1 - luck} x {fraction(game.unlucky)} = "
            f"{fraction(game.at(luck))}."
        )
    return blocks
