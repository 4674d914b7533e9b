"""What to do now, and why."""

from collections.abc import Mapping
from functools import partial

from dicecalc.core import limits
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
from dicecalc.meier.play.advice import Advice, Aim, Cost, aim_of, is_last_stand, solved_for
from dicecalc.meier.play.best_response import HABITS, BestResponse
from dicecalc.meier.play.coach import as_weighed
from dicecalc.meier.play.players import PLAYERS
from dicecalc.meier.rules import RULEBOOK
from dicecalc.meier.seat import Seat
from dicecalc.meier.solved import unshaken
from dicecalc.meier.solved.equilibrium import equilibrium, need_after
from dicecalc.meier.solved.simulate import roll_round

_LEVEL = 0.03  # moves whose chances to lose are so near are about even
_AIMS = {Aim.LIVES: "Lives lost", Aim.LEAD: "Lives behind", Aim.GAME: "Game lost"}


def advice_answer(found: Advice, *, size_assumed: bool = False) -> Document:
    seat, mix, costs, true, _ = found
    common, words = followable(mix), partial(move_words, seat=seat)
    table = _moves_table(seat, common, {move: costs[move] for move in _shown(found)})
    return Document(
        mix_words(common, words),
        rules_used(seat.rules),
        _reading(seat, size_assumed),
        [_why(found), table, *by_the_clock(common, words), _basis(seat)],
        # The belief is solved and not counted, so it has no fraction.
        data=_data(seat, mix, costs)
        | {"true": None if true is None else {"fraction": None, "value": float(true)}}
        | {"players_assumed": size_assumed},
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
            "table is taken to play well.",
        ],
        data=_data(seat, {best: 1}, costs)
        | {"true": true, "caller": habit, "usual_loses": usual_loses}
        | {"if_noticed": {"loses": risk, "usual_loses": usual_risk}},
        records="play other_moves",
        recommends=True,
        explain=partial(_working, usual._replace(costs=costs, true=float(true))),
        roll=partial(_rolled, usual),
    )


def _whole(chance: float) -> str:
    return numbers.percent(round(chance, 6), 0)


def _shown(found: Advice) -> list[Choice]:
    """The mix, and the moves that a player would wonder about."""
    seat, mix, costs, *_ = found
    # A peek first keeps the choice of passing.
    unseen = seat.least and PEEK not in mix and Said(seat.least, PASS)
    plain = [seat.have, seat.peek, seat.least, unseen]
    idle = PEEK if seat.saw or seat.round().is_last_to_accept() else None
    rest = [
        m for m in costs if m not in (*followable(mix), idle) and (isinstance(m, Act) or m in plain)
    ]
    return [*followable(mix), *sorted(rest, key=lambda move: costs[move].decides)]


def _moves_table(seat: Seat, mix: Mapping[Choice, float], costs: Mapping[Choice, Cost]) -> Table:
    """Where two lives can be at stake, the chance to lose the round would point elsewhere."""
    name, shown = "You lose", {move: _whole(cost.loses) for move, cost in costs.items()}
    if _stakes_differ(seat, costs):
        name = _AIMS[aim_of(seat)]
        words = _whole if aim_of(seat) is Aim.GAME else lambda lives: numbers.decimal(lives)
        shown = {move: words(round(cost.decides, 6)) for move, cost in costs.items()}
    rows = move_rows({move_words(m, seat): (mix.get(m, 0), [shown[m]]) for m in shown})
    return Table(rows, ["Move", "How often", name])


def _stakes_differ(seat: Seat, costs: Mapping[Choice, Cost]) -> bool:
    if aim_of(seat) is not Aim.LIVES:
        return seat.rules.stake(seat.rules.top) > 1
    return any(each.lives_lost > each.loses + 0.005 for each in costs.values())


def _data(
    seat: Seat, mix: Mapping[Choice, float], costs: Mapping[Choice, Cost]
) -> dict[str, object]:
    def row(move: Choice) -> dict[str, object]:
        name, (loses, lives, decides) = move_name(move, opening=not seat.last), costs[move]
        figures = {"often": mix.get(move, 0), "loses": loses, "lives_lost": lives, "cost": decides}
        return {"move": name} | {key: float(figure) for key, figure in figures.items()}

    return {
        "play": list(map(row, mix)),
        "other_moves": [row(move) for move in costs if move not in mix],
        "players": seat.players,
        "history": list(map(str, seat.history)),
        "solved": _is_solved(seat),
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
    seat, mix, costs, true, _ = found
    rules, said = seat.rules, seat.last
    if dice := seat.have or seat.peek:
        return _why_say(found, dice)
    if not said or true is None:
        return "Then give your throw with --have."
    if seat.saw:
        why = [f"You know that {said.call} is {'true' if true else 'false'}."]
    elif said.call == rules.calls[0]:
        why = [f"{said.call} is the lowest call, so it is always true."]
    else:
        why = [belief_words(found)]
    if said.after == PASS and not seat.saw:
        why.append("That allows for a peek that you did not notice.")
    if seat.round().is_last_to_accept():
        why.append(f"Everyone else has accepted {said.call}, and the last to do so loses.")
    elif ROLL in costs and seat.least:
        chance = numbers.percent(exact.at_least(seat.least, rules), 0)
        why.append(f"If you roll, you need {seat.least} or better, which is {chance} of throws.")
    elif len(costs) == 1:
        why.append(f"No call beats {said.call}, so you have to lift.")
    if rules.stake(said.call) > 1:
        why.append(f"Lifting {said.call} costs its loser {rules.stake(said.call)} lives.")
    if rules.pass_may_repeat and seat.round().first_maker() == 0:
        why.append(f"You said {said.call} first, so you may pass it on only by raising.")
    if is_last_stand(found):
        why.append("Paying would cost your last life.")
    if LIFT in (common := followable(mix)) and len(common) > 1:
        figures = [costs[move].decides for move in common]
        even = "The moves are about even. " if max(figures) - min(figures) <= _LEVEL else ""
        why.append(f"{even}Lifting this often keeps a lie from paying.")
    return " ".join(why)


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
        why.append("The solver lifts every call here. Your hope is that a friend does not.")
    elif lies:
        bluffs = f"{listed(lies)} {'are bluffs' if lies[1:] else 'is a bluff'}"
        why.append(f"{bluffs}. If you never lied, your calls would give your dice away.")
    if true := [call for call in calls if call not in lies]:
        why.append(f"Your dice make {listed(true)}, so a lift of that cannot hurt you.")
    return " ".join(why) or "These dice are not worth passing on."


def _basis(seat: Seat) -> str:
    if seat.rules.moves.pass_unshaken:
        return _unshaken_basis(seat)
    if seat.players > 2:
        return (
            "This is an equilibrium: if the others play this way, nothing does better. The figures "
            "assume that they do."
        )
    aim = "to win the game" if aim_of(seat) is Aim.GAME else "in this round"
    lead = aim_of(seat) is Aim.LEAD and seat.rules.stake(seat.rules.top) > 1
    behind = " Lives behind is what you lose, less what they lose." if lead else ""
    return f"This is best play for two, {aim}. The figures assume that you both keep to it.{behind}"


def _is_solved(seat: Seat) -> bool:
    passes = seat.rules.moves.pass_unshaken
    return not passes or bool(unshaken.find(seat.rules, seat.players, leaning=True))


def _unshaken_basis(seat: Seat) -> str:
    players = min(seat.players, limits.UNSHAKEN_PLAYERS.most)
    said = (
        "This leans to the truth: it is solved for strong players, some of whom are honest by "
        "habit or lift every high call. The figures assume such a table."
    )
    if players < seat.players:
        said += f" It is the advice for {players}, as if the players across from you sat out."
    if found := unshaken.find(seat.rules, players, leaning=True):
        if players == 2:
            gain = numbers.decimal(100 * found.gap + 0.05, 1)
            said = f"Nobody gains over {gain} points on this way, and it punishes no habit. "
            said += "The figures assume that you both keep to it."
        return said
    uses = "the usual ranking's, call for call" if solved_for(seat) else "as if nobody ever passed"
    solve = RULEBOOK.command(seat.rules, f"solve --players {players}")
    return f"These rules are not solved yet, so this advice is {uses}. To solve them: {solve}"


def _working(found: Advice) -> list[Block]:
    seat, mix, costs, true, _ = found
    lifting = [] if true is None else [f"Lifting loses if the call is true: {_whole(true)}."]
    rest = (
        "Every other move is followed to the end of the round, through each player's solved "
        "strategy. A call is lifted just often enough that lying with it gains nothing, and lied "
        "with just often enough that lifting it gains nothing."
    )
    return [*lifting, rest, _moves_table(seat, mix, costs)]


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
