"""Lift or trust? And in a killing spree: challenge or pay?"""

from collections.abc import Sequence
from fractions import Fraction

from dicecalc.core.errors import OnlyRollable
from dicecalc.core.evidence import Rolls
from dicecalc.core.moves import Move, best_by_bluff_rate
from dicecalc.core.words import counted
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Cell, Chance, Table
from dicecalc.document.model import Document
from dicecalc.document.moves import add_flips
from dicecalc.document.simulation import add_simulation
from dicecalc.meier import advice, odds
from dicecalc.meier.advice import Stakes
from dicecalc.meier.answers import rules_used
from dicecalc.meier.answers.working import advice_working
from dicecalc.meier.crosscheck import advice_cost, roll_advice
from dicecalc.meier.situation import LIFT, PAY, YOU, Luck, Plan, Situation

_LATER_ROUNDS = "in later rounds anyone is as likely to lose a life"


def next_move(situation: Situation, rolls: Rolls | None, explain: bool) -> Document:
    plans, rate = situation.plans(), situation.bluff_rate
    if rolls:
        rolls.check(advice_cost(situation, plans))
    try:
        games = advice.game_stakes(situation, plans) if situation.lives else []
    except OnlyRollable:
        if explain or not rolls:
            raise
        games = []
    moves = advice.scored(situation, plans, games)
    order = advice.advised(situation, plans, games)
    truth = advice.dice_reach(situation, situation.call)
    simulation = rolls and roll_advice(situation, plans, games, rolls)

    header = ["Move", "Lives lost" if situation.is_spree else "Wins round"]
    header += ["Wins game"] * bool(situation.lives)
    rows, records = [], []
    for n in order:
        plan, luck = plans[n], advice.luck_of(situation, plans[n]).chance(rate)
        lost = Stakes(*(Fraction(end.get(YOU, 0)) for end in (plan.lucky, plan.unlucky))).at(luck)
        row: list[Cell] = [plan.words.capitalize()]
        row.append(numbers.decimal(lost) if situation.is_spree else Chance(luck))
        record: dict[str, object] = {"move": plan.move, "chance": order[n]}
        record |= {"lives_lost": lost} | ({"if_next": plan.if_next} if plan.if_next else {})
        if games:
            row.append(Chance(games[n].at(luck)))
            record["wins_game"] = games[n].at(luck)
        elif situation.lives and simulation:
            whole_games = simulation.figures[-len(plans) :]
            row.append(rolled := simulation.estimate(whole_games[n]))
            record |= {"wins_game": None, "wins_game_simulation": rolled}
        rows.append(row)
        records.append(record)

    lifts = "" if situation.is_spree else "; the next player lifts"
    answer = Document(
        _headline(situation, [(plans[n], moves[n].chance(rate)) for n in order], bool(games)),
        rules_used(situation.rules),
        _truth_words(situation, truth),
        [Table(rows, header), *_notes(situation, plans)],
        data={
            "call": str(situation.call),
            "after": situation.after and str(situation.after),
            "true": truth.chance(rate),
            "true_if_blind": truth.blind,
            "moves": records,
            "assumption": situation.assumption()
            + lifts
            + f"; {_LATER_ROUNDS}" * bool(situation.lives),
        },
        records="moves",
    )
    if situation.is_spree:
        _add_break_even(answer, plans, games)
    if situation.have is None and len(plans) > 1 and not plans[-1].if_next:
        _add_flips(answer, plans, moves)
    if len(situation.lives) == 2:
        from dicecalc.meier.answers.headsup import add_best_play  # loads the solver

        add_best_play(answer, situation)
    if simulation:
        add_simulation(answer, simulation)
    if explain:
        answer.working = advice_working(situation, plans, games)
    return answer


def _headline(situation: Situation, scores: Sequence[tuple[Plan, Fraction]], by_game: bool) -> str:
    best, chance = scores[0]
    words = best.words.capitalize()
    if situation.is_spree:
        if [plan.move for plan, _ in scores] == [PAY, LIFT, PAY]:
            return f"Pay a life if the next player {best.if_next}; otherwise challenge"
        if all(other == chance for _, other in scores):
            return "Challenge: paying is no better"
        words = "Challenge" if best.move == LIFT else "Pay a life"
    if by_game:
        return f"{words}: you then win the game {numbers.percent(chance)} of the time"
    if situation.is_spree:
        return f"{words}: on average it costs you less"
    lifted = "" if best.move == LIFT else " if the next player lifts"
    return f"{words}: it wins {numbers.percent(chance)} of the time{lifted}"


def _truth_words(situation: Situation, truth: Move) -> str:
    call, rate = situation.call, situation.bluff_rate
    said = (
        f"{call} is true {numbers.percent(truth.chance(rate))} of the time"
        f"{numbers.aside(truth.chance(rate))}, assuming that {situation.assumption()}."
    )
    if situation.have:
        mine = f"You trusted {call}, threw {situation.have} and need {situation.you_need}."
        return f"{mine} It no longer matters that {said}" if rate or situation.after else mine
    if rate == 1:
        return said
    if situation.after is None:
        said += " As the opener they had no need to lie; if there was a call before, add --after."
    elif call != situation.had_to_make:
        said += f" Such a player would lie with {situation.had_to_make}, so a jump is always true."
    return f"{said} Called blind, it is true {numbers.percent(truth.blind)} of the time."


def _notes(situation: Situation, plans: Sequence[Plan]) -> list[Block]:
    rules, need, notes = situation.rules, situation.you_need, []
    if situation.is_spree:
        notes.append("A challenge costs its loser 2 lives. Lives lost is your own average.")
    elif need is None:
        notes.append(f"No call beats {situation.call}, so you have to lift.")
    elif situation.is_last_to_accept:
        notes.append("With two players, that is you.")
    elif situation.have is None:
        notes.append(
            f"If you trust, you need {need} or better, and the next player is taken to lift."
        )
    elif plans[0].luck is Luck.NO_HOPE and rules.moves.rethrow:
        notes.append(
            "A lie is the better choice only if it makes the next player trust you at least "
            f"{numbers.percent(odds.at_least(need, rules))} of the time."
        )
    elif plans[0].luck is Luck.NO_HOPE:
        notes.append("This table has no rethrow. Your hope is that the next player trusts you.")
    if situation.accepting_can_lose:
        notes.insert(0, f"If everyone accepts {situation.call}, the last to do so loses.")
    if not situation.is_spree and rules.top in (situation.call, need, situation.have):
        stake = rules.stake(rules.top)
        notes += [f"A challenge of {rules.top} costs {counted(stake, 'life', 'lives')}."] * (
            stake > 1
        )
    if situation.lives:
        notes.append(f"For the game, {_LATER_ROUNDS}.")
    return [" ".join(notes)] if notes else []


def _add_break_even(answer: Document, plans: Sequence[Plan], games: Sequence[Stakes]) -> None:
    points: list[tuple[str, str | None, Fraction]] = [
        ("counting your own lives", None, advice.EVEN)
    ]
    for plan, game in list(zip(plans, games, strict=False))[1:]:
        when = f", if the next {plan.if_next}" if plan.if_next else ""
        points.append((f"to win the game{when}", plan.if_next, advice.break_even(games[0], game)))
    answer.blocks += [
        "Challenge when the call is true less often than:",
        Table([[numbers.in_full(chance), words] for words, _, chance in points], align="l"),
    ]
    answer.data["break_even"] = [
        {"measure": "game" if n else "lives", "if_next": if_next, "chance": chance}
        for n, (_, if_next, chance) in enumerate(points)
    ]


def _add_flips(answer: Document, plans: Sequence[Plan], moves: Sequence[Move]) -> None:
    named = [move._replace(name=plan.move) for plan, move in zip(plans, moves, strict=True)]
    add_flips(answer, named, {plan.move: plan.words for plan in plans}.__getitem__, "call")
    lifting = [rate for rate, move in best_by_bluff_rate(named) if move.name == LIFT]
    answer.data["lift_from"] = lifting[0] if lifting else None
