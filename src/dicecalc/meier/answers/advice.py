"""What to do now, with the figures for each move."""

from collections.abc import Iterable, Mapping
from functools import partial

from dicecalc.core.evidence import Rolls, Simulation
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Table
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
from dicecalc.meier.answers.reasons import close_choices, other_choices, reasons, whole_percent
from dicecalc.meier.notation import LIFT, ROLL, Act, Choice, move_name
from dicecalc.meier.odds.crosscheck import roll_calls
from dicecalc.meier.play.advice import Advice, is_ordinary
from dicecalc.meier.play.best_response import HABITS, BestResponse
from dicecalc.meier.play.coach import as_weighed
from dicecalc.meier.play.costs import Aim, Cost, aim_of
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
_AIMS = {Aim.LIVES: "Lives lost", Aim.LEAD: "Lives behind", Aim.GAME: "Game lost"}
_VISIBLE = 0.005  # the least difference that shows in a whole percent
_ROUND_UP = 0.05  # a bound is shown to one place, and must not be rounded down


def advice_answer(found: Advice, *, size_assumed: bool = False) -> Document:
    seat = found.seat
    common = followable(found.mix)
    words = partial(move_words, seat=seat)
    table = _moves_table(seat, common, _costs_of(_shown(found), found))
    # The belief is solved and not counted, so it has no fraction.
    true = None if found.true is None else {"fraction": None, "value": float(found.true)}
    return Document(
        mix_words(common, words),
        rules_used(seat.rules),
        _reading(seat, size_assumed),
        [reasons(found), table, *by_the_clock(common, words), _basis(seat)],
        data=_data(seat, found.mix, _costs_of(found.moves, found))
        | {"true": true, "lift_below": found.lift_below, "players_assumed": size_assumed},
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
    clock = by_the_clock(followable(mix), partial(move_words, seat=seat))
    return by_player(answer, player, why, clock)


def habit_answer(found: BestResponse, *, size_assumed: bool = False) -> Document:
    seat = found.usual.seat
    call = seat.history[-1].call
    best = next(iter(found.costs))
    risk, usual_risk = found.risks
    suits_them = "true" if best == LIFT else "false"
    the_rest = "be ordinary" if is_ordinary(seat) else "play well"
    against_them = found.usual._replace(costs=found.costs, true=float(found.true), lift_below=None)
    return Document(
        f"Against a player who {HABITS[found.habit]}: {move_words(best, seat)}",
        rules_used(seat.rules),
        _reading(seat, size_assumed),
        [
            f"Such a player's {call} is true {numbers.in_full(found.true)} of the time.",
            _moves_table(seat, {best: 1}, found.costs),
            f"The usual advice loses {whole_percent(found.usual_loses)} against them. If they "
            f"notice, and say {call} only when it is {suits_them}, you lose {whole_percent(risk)} "
            f"this way, and the usual advice {whole_percent(usual_risk)}. The rest of the table "
            f"is taken to {the_rest}.",
        ],
        data=_data(seat, {best: 1}, found.costs)
        | {"true": found.true, "caller": found.habit, "usual_loses": found.usual_loses}
        | {"if_noticed": {"loses": risk, "usual_loses": usual_risk}},
        records="play other_moves",
        recommends=True,
        explain=partial(_working, against_them),
        roll=partial(_rolled, found.usual),
    )


def _costs_of(moves: Iterable[Choice], found: Advice) -> dict[Choice, Cost | None]:
    return {move: found.costs.get(move) for move in moves}


def _shown(found: Advice) -> list[Choice]:
    """The mix, and the moves that a player would wonder about, but none that points elsewhere."""
    close = close_choices(found)
    rest = [move for move in other_choices(found) if move not in close]
    known = [move for move in rest if move in found.costs]
    unknown = [move for move in rest if move not in found.costs and isinstance(move, Act)]
    known.sort(key=lambda move: found.costs[move].decides)
    return [*followable(found.mix), *known, *unknown]


def _moves_table(
    seat: Seat, mix: Mapping[Choice, float], costs: Mapping[Choice, Cost | None]
) -> Table:
    """Where two lives can be at stake, the chance to lose the round would point elsewhere."""
    known = {move: cost for move, cost in costs.items() if cost}
    name = "You lose"
    shown = {move: whole_percent(cost.loses) for move, cost in known.items()}
    if _stakes_differ(seat, known):
        name = _AIMS[aim_of(seat)]
        words = whole_percent if aim_of(seat) is Aim.GAME else numbers.decimal
        shown = {move: words(round(cost.decides, 6)) for move, cost in known.items()}
    rows = {
        move_words(move, seat): (mix.get(move, 0), [shown.get(move, "unknown")]) for move in costs
    }
    return Table(move_rows(rows), ["Move", "How often", name])


def _stakes_differ(seat: Seat, costs: Mapping[Choice, Cost]) -> bool:
    if aim_of(seat) is not Aim.LIVES:
        return seat.rules.stake(seat.rules.top) > 1
    return any(each.lives_lost > each.loses + _VISIBLE for each in costs.values())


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
    """How the question was understood."""
    if not seat.last:
        said = ["You open."]
    elif len(seat.history) == 1 and not (seat.have or seat.last.is_blind):
        said = [f"{seat.last} is taken as the opening; if it was not, add --after."]
    else:
        said = [f"The calls so far: {', '.join(map(str, seat.history))}."]
    dice = {"You threw": seat.have, "You saw": seat.saw, "You peeked at": seat.peek}
    said += [f"{words} {call}." for words, call in dice.items() if call]
    if size_assumed:
        said.append("This assumes 4 players; else add --players.")
    else:
        said.append(f"There are {seat.players} players.")
    if seat.lives and seat.players > 2 and not seat.rules.way_out:
        said.append("The advice is for this round, whatever the lives.")
    if 0 in seat.knowers and not any(dice.values()):
        said.append("You have seen these dice: give them with --saw.")
    return " ".join(said)


def _basis(seat: Seat) -> str:
    """What the figures assume of the other players."""
    if is_ordinary(seat):
        return _ordinary_basis(seat)
    if seat.rules.moves.pass_unshaken:
        gain = numbers.decimal(100 * unshaken.solve(seat.rules, 2).gap + _ROUND_UP, 1)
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
    blocks: list[Block] = []
    if found.true is not None:
        blocks.append(f"Lifting loses if the call is true: {whole_percent(found.true)}.")
    if is_ordinary(found.seat):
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
    return [*blocks, rest, _moves_table(found.seat, found.mix, _costs_of(found.moves, found))]


def _rolled(found: Advice, rolls: Rolls) -> Simulation:
    """The rest of the round after you roll, where that is solved; else the throws alone."""
    seat = found.seat
    costs = found.costs
    rules = seat.rules
    if rules.moves.pass_unshaken or not (seat.have or ROLL in costs):
        return roll_calls(seat.least or rules.top, rules, rolls)
    outlook = equilibrium(rules, seat.players, seat.lives if seat.players == 2 else ())
    need = need_after(seat.last.call if seat.last else None, rules)
    if seat.have:
        throw = rules.rank(seat.have)
        loses = sum(often * costs[move].loses for move, often in found.mix.items())
    else:
        throw = None
        loses = costs[ROLL].loses
    return roll_round(rules, outlook, (need, throw), [loses], rolls)
