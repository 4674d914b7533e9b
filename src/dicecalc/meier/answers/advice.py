"""What to do now, and why."""

from collections.abc import Mapping
from functools import partial

from dicecalc.core.evidence import Rolls, Simulation
from dicecalc.core.words import listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Table
from dicecalc.document.coach import HOPELESS
from dicecalc.document.model import Document
from dicecalc.document.moves import (
    by_player,
    by_the_clock,
    followable,
    mix_words,
    move_rows,
)
from dicecalc.meier.answers import move_words, rules_used
from dicecalc.meier.answers.card import card_turn
from dicecalc.meier.answers.lessons import belief_words
from dicecalc.meier.notation import LIFT, PASS, PEEK, RETHROW, ROLL, Act, Choice, Said, move_name
from dicecalc.meier.odds import exact
from dicecalc.meier.odds.crosscheck import roll_calls
from dicecalc.meier.play.advice import Advice, Aim, Cost, aim_of, is_last_stand, is_ordinary
from dicecalc.meier.play.best_response import HABITS, BestResponse
from dicecalc.meier.play.coach import as_weighed
from dicecalc.meier.play.ordinary import LYING, MARGIN
from dicecalc.meier.play.players import PLAYERS
from dicecalc.meier.rules import RULEBOOK
from dicecalc.meier.seat import Seat
from dicecalc.meier.solved import unshaken
from dicecalc.meier.solved.equilibrium import equilibrium, need_after
from dicecalc.meier.solved.simulate import roll_round

ORDINARY_TABLE = (
    f"an ordinary table: players who follow the card, but lie with {numbers.percent(LYING, 0)} of "
    "their poor throws, while a few lift every high call and a few never lift"
)
_LEVEL = 0.03  # moves whose chances to lose are so near are about even
_ROUNDING = 1e-9
_AIMS = {Aim.LIVES: "Lives lost", Aim.LEAD: "Lives behind", Aim.GAME: "Game lost"}


def advice_answer(found: Advice, *, size_assumed: bool = False) -> Document:
    seat, mix, costs, true, *_ = found
    common, words = followable(mix), partial(move_words, seat=seat)
    table = _moves_table(seat, common, {move: costs.get(move) for move in _shown(found)})
    return Document(
        mix_words(common, words),
        rules_used(seat.rules),
        _reading(seat, size_assumed),
        [_why(found), table, *by_the_clock(common, words), _basis(seat)],
        # The belief is solved and not counted, so it has no fraction.
        data=_data(seat, mix, {move: costs.get(move) for move in found.moves})
        | {"true": None if true is None else {"fraction": None, "value": float(true)}}
        | {"lift_below": found.lift_below, "players_assumed": size_assumed},
        records="play other_moves",
        recommends=True,
        explain=partial(_working, found),
        roll=partial(_rolled, found),
    )


def player_answer(found: Advice, player: str, *, size_assumed: bool) -> Document:
    seat = found.seat
    mix = {as_weighed(move, found): float(often) for move, often in PLAYERS[player](seat).items()}
    answer = advice_answer(found._replace(mix=mix), size_assumed=size_assumed)
    why = card_turn(seat)[1] if player == "card" else ""
    return by_player(
        answer, player, why, by_the_clock(followable(mix), partial(move_words, seat=seat))
    )


def habit_answer(found: BestResponse, *, size_assumed: bool = False) -> Document:
    habit, true, usual, costs, usual_loses, (risk, usual_risk) = found
    seat, best = usual.seat, next(iter(costs))
    call, words = seat.history[-1].call, move_words(best, seat)
    noticed = (
        f"If they notice, and say {call} only when it is {'true' if best == LIFT else 'false'}"
    )
    return Document(
        f"Against a player who {HABITS[habit]}: {words}",
        rules_used(seat.rules),
        _reading(seat, size_assumed),
        [
            f"Such a player's {call} is true {numbers.in_full(true)} of the time.",
            _moves_table(seat, {best: 1}, costs),
            f"The usual advice loses {_whole(usual_loses)} against them. {noticed}, you lose "
            f"{_whole(risk)} this way, and the usual advice {_whole(usual_risk)}. The rest of the "
            f"table is taken to {'be ordinary' if is_ordinary(seat) else 'play well'}.",
        ],
        data=_data(seat, {best: 1}, costs)
        | {"true": true, "caller": habit, "usual_loses": usual_loses}
        | {"if_noticed": {"loses": risk, "usual_loses": usual_risk}},
        records="play other_moves",
        recommends=True,
        explain=partial(_working, usual._replace(costs=costs, true=float(true), lift_below=None)),
        roll=partial(_rolled, usual),
    )


def _whole(chance: float) -> str:
    return numbers.percent(round(chance, 6), 0)


def _shown(found: Advice) -> list[Choice]:
    """The mix, and the moves that a player would wonder about, but none that points elsewhere."""
    close = _close_choices(found)
    rest = [move for move in _other_choices(found) if move not in close]
    known = [move for move in rest if move in found.costs]
    unknown = [move for move in rest if move not in found.costs and isinstance(move, Act)]
    known.sort(key=lambda move: found.costs[move].decides)
    return [*followable(found.mix), *known, *unknown]


def _other_choices(found: Advice) -> list[Choice]:
    seat = found.seat
    left_out = list(followable(found.mix))
    if seat.saw or seat.round().is_last_to_accept():
        left_out.append(PEEK)
    plain: list[Choice | None] = [seat.have, seat.peek, seat.least]
    if seat.least and PEEK not in found.mix:  # a peek first keeps the choice of passing
        plain.append(Said(seat.least, PASS))
    return [m for m in found.moves if m not in left_out and (isinstance(m, Act) or m in plain)]


def _close_choices(found: Advice) -> list[Choice]:
    """The moves that are a little better than the card's, which the advice keeps all the same."""
    if not is_ordinary(found.seat):
        return []
    advised = found.costs[next(iter(found.mix))].decides
    costs = {move: found.costs[move].decides for move in _other_choices(found)}
    return [move for move in costs if advised - MARGIN <= costs[move] < advised - _ROUNDING]


def _moves_table(
    seat: Seat, mix: Mapping[Choice, float], costs: Mapping[Choice, Cost | None]
) -> Table:
    """Where two lives can be at stake, the chance to lose the round would point elsewhere."""
    known = {move: cost for move, cost in costs.items() if cost}
    name = "You lose"
    shown = {move: _whole(cost.loses) for move, cost in known.items()}
    if _stakes_differ(seat, known):
        name = _AIMS[aim_of(seat)]
        words = _whole if aim_of(seat) is Aim.GAME else lambda lives: numbers.decimal(lives)
        shown = {move: words(round(cost.decides, 6)) for move, cost in known.items()}
    rows = {move_words(m, seat): (mix.get(m, 0), [shown.get(m, "unknown")]) for m in costs}
    return Table(move_rows(rows), ["Move", "How often", name])


def _stakes_differ(seat: Seat, costs: Mapping[Choice, Cost]) -> bool:
    if aim_of(seat) is not Aim.LIVES:
        return seat.rules.stake(seat.rules.top) > 1
    return any(each.lives_lost > each.loses + 0.005 for each in costs.values())


def _data(
    seat: Seat, mix: Mapping[Choice, float], costs: Mapping[Choice, Cost | None]
) -> dict[str, object]:
    def row(move: Choice) -> dict[str, object]:
        keys = ("loses", "lives_lost", "cost")
        cost = costs[move]
        figures = dict(zip(keys, map(float, cost), strict=True)) if cost else dict.fromkeys(keys)
        name = move_name(move, opening=not seat.last)
        return {"move": name, "often": float(mix.get(move, 0)), **figures}

    return {
        "play": list(map(row, mix)),
        "other_moves": [row(move) for move in costs if move not in mix],
        "players": seat.players,
        "history": list(map(str, seat.history)),
        "solved": not _lacks_its_equilibrium(seat),
    }


def _reading(seat: Seat, size_assumed: bool) -> str:
    said = [f"The calls so far: {', '.join(map(str, seat.history))}." if seat.last else "You open."]
    if len(seat.history) == 1 and not (seat.have or seat.history[0].is_blind):
        said = [f"{seat.last} is taken as the opening; if it was not, add --after."]
    dice = {"You threw": seat.have, "You saw": seat.saw, "You peeked at": seat.peek}
    said += [f"{words} {call}." for words, call in dice.items() if call]
    table = f"There are {seat.players} players"
    said.append("This assumes 4 players; else add --players." if size_assumed else f"{table}.")
    if seat.lives and seat.players > 2 and not seat.rules.way_out:
        said.append("The advice is for this round, whatever the lives.")
    if 0 in seat.knowers and not any(dice.values()):
        said.append("You have seen these dice: give them with --saw.")
    return " ".join(said)


def _why(found: Advice) -> str:
    seat, _, costs, true, *_ = found
    rules = seat.rules
    said = seat.last
    if dice := seat.have or seat.peek:
        return _why_say(found, dice)
    if not said:
        return "Then give your throw with --have."
    if seat.saw:
        why = [f"You know that {said.call} is {'true' if true else 'false'}."]
    elif said.call == rules.calls[0]:
        why = [f"{said.call} is the lowest call, so it is always true."]
    else:
        why = [belief_words(found)]
    if seat.round().is_last_to_accept():
        why.append(f"Everyone else has accepted {said.call}, and the last to do so loses.")
    elif ROLL in costs and seat.least:
        chance = numbers.percent(exact.at_least(seat.least, rules), 0)
        why.append(f"If you roll, you need {seat.least} or better, which is {chance} of throws.")
    elif found.moves == [LIFT]:
        why.append(f"No call beats {said.call}, so you have to lift.")
    if rules.stake(said.call) > 1:
        why.append(f"Lifting {said.call} costs its loser {rules.stake(said.call)} lives.")
    if rules.pass_may_repeat and seat.round().first_maker() == 0:
        why.append(f"You said {said.call} first, so you may pass it on only by raising.")
    if is_last_stand(seat):
        why.append("Paying would cost your last life.")
    if LIFT in (common := followable(found.mix)) and len(common) > 1:
        why.append(_why_lift_at_times(found))
    return " ".join(why + _why_the_card(found))


def _why_lift_at_times(found: Advice) -> str:
    if is_ordinary(found.seat):
        return "The odd lift is the price of making a bluff cost something."
    why = "Lifting this often keeps a lie from paying."
    if found.true is None:
        return why
    figures = [found.costs[move].decides for move in followable(found.mix)]
    return f"The moves are about even. {why}" if max(figures) - min(figures) <= _LEVEL else why


def _why_the_card(found: Advice) -> list[str]:
    return ["It is a close choice, so keep to the card."] if _close_choices(found) else []


def _why_say(found: Advice, dice: int) -> str:
    seat, mix, costs = found.seat, followable(found.mix), found.costs
    rules, calls = seat.rules, [move for move in mix if isinstance(move, int)]
    assert seat.least
    lies, short = (
        [c for c in calls if not rules.stands(c, dice)],
        not rules.stands(seat.least, dice),
    )
    why = [f"You need {seat.least}, so {dice} is too low."] if short else []
    if RETHROW in mix:
        chance = numbers.percent(exact.at_least(seat.least, rules), 0)
        why.append(f"A rethrow makes it {chance} of the time.")
    if all(cost.loses > HOPELESS for cost in costs.values()):
        why.append("The next player should lift every call here. Your hope is that they do not.")
    elif lies:
        bluffs = f"{listed(lies)} {'are bluffs' if lies[1:] else 'is a bluff'}"
        if is_ordinary(seat):
            lifted = _whole(found.caught[lies[0]])
            why.append(f"{bluffs}, which the next player lifts {lifted} of the time.")
        else:
            why.append(f"{bluffs}. If you never lied, your calls would give your dice away.")
    if true := [call for call in calls if call not in lies]:
        why.append(f"Your dice make {listed(true)}, so a lift of that cannot hurt you.")
    why = why or ["These dice are not worth passing on."]
    return " ".join(why + _why_the_card(found))


def _basis(seat: Seat) -> str:
    if is_ordinary(seat):
        return _ordinary_basis(seat)
    if seat.rules.moves.pass_unshaken:
        gain = numbers.decimal(100 * unshaken.solve(seat.rules, 2).gap + 0.05, 1)
        return (
            f"Nobody gains over {gain} points on this way, and it punishes no habit. "
            "The figures assume that you both keep to it."
        )
    if seat.players > 2:
        return (
            "This is an equilibrium: if the others play this way, nothing does better. The figures "
            "assume that they do."
        )
    aim = "to win the game" if aim_of(seat) is Aim.GAME else "in this round"
    lead = aim_of(seat) is Aim.LEAD and seat.rules.stake(seat.rules.top) > 1
    behind = " Lives behind is what you lose, less what they lose." if lead else ""
    return f"This is best play for two, {aim}. The figures assume that you both keep to it.{behind}"


def _lacks_its_equilibrium(seat: Seat) -> bool:
    return seat.players == 2 and is_ordinary(seat)


def _ordinary_basis(seat: Seat) -> str:
    said = f"The figures are for {ORDINARY_TABLE}."
    if _lacks_its_equilibrium(seat):
        solve = RULEBOOK.command(seat.rules, "solve --players 2")
        said += f" Best play for two is safer, but not solved yet for these rules: {solve}"
    return said


def _working(found: Advice) -> list[Block]:
    seat, mix, costs, true, *_ = found
    lifting = [] if true is None else [f"Lifting loses if the call is true: {_whole(true)}."]
    if is_ordinary(seat):
        rest = (
            "Every other move is followed to the end of the round, with everyone at the table "
            "playing in the ordinary way after this turn, you too. The advice is the card's move, "
            f"unless another loses {numbers.decimal(100 * MARGIN, 0)} points less."
        )
    else:
        rest = (
            "Every other move is followed to the end of the round, through each player's solved "
            "strategy. A call is lifted just often enough that lying with it gains nothing, and "
            "lied with just often enough that lifting it gains nothing."
        )
    return [*lifting, rest, _moves_table(seat, mix, {m: costs.get(m) for m in found.moves})]


def _rolled(found: Advice, rolls: Rolls) -> Simulation:
    """The rest of the round after you roll, where that is solved; else the throws alone."""
    seat, mix, costs, *_ = found
    rules = seat.rules
    if rules.moves.pass_unshaken or not (seat.have or ROLL in costs):
        return roll_calls(seat.least or rules.top, rules, rolls)
    outlook = equilibrium(rules, seat.players, seat.lives if seat.players == 2 else ())
    loses = sum(mix[m] * costs[m].loses for m in mix) if seat.have else costs[ROLL].loses
    start = need_after(seat.last and seat.last.call, rules), seat.have and rules.rank(seat.have)
    return roll_round(rules, outlook, start, [loses], rolls)
