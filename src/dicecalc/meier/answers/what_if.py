"""Lift or trust? And in a killing spree: challenge or pay?"""

from collections.abc import Sequence

from dicecalc.core.evidence import Simulation
from dicecalc.core.moves import Prospect, best_by_bluff_rate
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Chance, Table
from dicecalc.document.model import Document, add_simulation
from dicecalc.document.moves import add_flips
from dicecalc.meier.answers import plan_words, rules_used
from dicecalc.meier.answers.odds import what_if_working
from dicecalc.meier.notation import CONCEDE, LIFT, PASS, PAY, ROLL
from dicecalc.meier.odds import exact
from dicecalc.meier.play import what_if
from dicecalc.meier.play.what_if import Stakes, WhatIf
from dicecalc.meier.situation import Luck, Plan, Situation

_LATER_ROUNDS = "in later rounds anyone is as likely to lose a life"


def what_if_answer(found: WhatIf, simulation: Simulation | None) -> Document:
    situation, truth, options, scores, games = found
    plans: list[Plan] = [score.move for score in scores]
    header = ["Move", "Lives lost" if situation.may_pay else "Wins round"]
    assumed = [_assumption(situation)]
    if not situation.may_pay or any(plan.move in (ROLL, PASS) for plan in plans):
        assumed.append("the next player lifts")
    if situation.lives:
        header.append("Wins game")
        assumed.append(_LATER_ROUNDS)
    rows, records = [], []
    for plan, luck, chance, lost, wins_game in options:
        row: list[Cell] = [plan_words(plan, situation).capitalize()]
        row.append(numbers.decimal(lost) if situation.may_pay else Chance(luck))
        record: dict[str, object] = {"move": str(plan.move), "chance": chance, "lives_lost": lost}
        record |= {"if_next": plan.if_next} if plan.if_next else {}
        if wins_game is not None:
            row.append(Chance(wins_game))
            record["wins_game"] = wins_game
        elif situation.lives and simulation:
            rolled = simulation.estimate(simulation.figures[plans.index(plan) - len(plans)])
            row.append(rolled)
            record |= {"wins_game": None, "wins_game_simulation": rolled}
        rows.append(row)
        records.append(record)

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
        explain=lambda: what_if_working(situation, plans, games),
    )
    if situation.may_pay:
        _add_break_even(answer, plans, games)
    if situation.have is None and len(plans) > 1 and not plans[-1].if_next:
        _add_flips(answer, situation, scores)
    if simulation:
        add_simulation(answer, simulation)
    return answer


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
    situation, best = found.situation, found.options[0]
    words = plan_words(best.plan, situation).capitalize()
    if situation.may_pay:
        if [option.plan.move for option in found.options] == [PAY, LIFT, PAY]:
            return f"Pay a life if the next player {best.plan.if_next}; otherwise challenge"
        if all(option.chance == best.chance for option in found.options):
            return "Challenge: paying is no better"
        words = "Pay a life" if best.plan.move == PAY else words
    if best.wins_game is not None:
        wins = f"you then win the game {numbers.percent(best.wins_game)} of the time"
        return f"{words}: {wins}, if later rounds are toss-ups"
    if situation.may_pay:
        return f"{words}: on average it costs you less"
    lifted = "" if best.plan.move == LIFT else " if the next player lifts"
    return f"{words}: it wins {numbers.percent(best.luck)} of the time{lifted}"


def _truth_words(situation: Situation, truth: Prospect) -> str:
    call, rate = situation.call, situation.bluff_rate
    often = numbers.of_the_time(truth.chance(rate))
    said = f"{call} is true {often}, assuming that {_assumption(situation)}."
    if situation.have:
        mine = f"You trusted {call}, threw {situation.have} and need {situation.you_need}."
        return f"{mine} It no longer matters that {said}" if rate or situation.after else mine
    if rate == 1:
        return said
    if situation.after is None:
        said += " As the opener they had no need to lie; if there was a call before, add --after."
    elif call != (least := situation.had_to_make):
        said += f" Such a player would lie with {least}; a bolder one may be bluffing."
    return f"{said} Called blind, it is true {numbers.percent(truth.blind)} of the time."


def _notes(situation: Situation, plans: Sequence[Plan]) -> list[Block]:
    rules, need, notes = situation.rules, situation.you_need, []
    if situation.may_pay:
        notes.append("A challenge costs its loser 2 lives. Lives lost is your own average.")
    elif need is None:
        so = "cannot roll" if plans[1:] else "have to lift"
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
    if situation.accepting_can_lose:
        notes.insert(0, f"If everyone accepts {situation.call}, the last to do so loses.")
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
    words = {score.move.move: plan_words(score.move, situation) for score in scores}
    named = [score._replace(move=score.move.move) for score in scores]
    add_flips(answer, named, words.__getitem__, "call")
    lifting = [rate for rate, best in best_by_bluff_rate(named) if best.move == LIFT]
    answer.data["lift_from"] = lifting[0] if lifting else None
