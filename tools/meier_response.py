"""A best response to Meier's advice for the ordinary table.

The solver's positions forget the calls before a pass, which the advice weighs. So each position
takes the advice's moves after one of the shortest rounds that lead to it.
"""

import numpy as np

from dicecalc.meier.notation import CONCEDE, LIFT, PEEK, RETHROW, ROLL, Said
from dicecalc.meier.play.ordinary import AtOrdinaryTable, ordinary
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat
from dicecalc.solve.unshaken.best_response import lives_lost
from dicecalc.solve.unshaken.game import OPENING, SHAKE, Graph, Strategy


def best_response_loses(rules: Rules, players: int) -> float:
    """Among copies of the advice, opening in turn."""
    graph = ordinary(rules, players).table.graph
    advice = advice_on(graph, Seat(rules, players))
    return float(lives_lost(graph, advice, deviating=True).mean())


def advice_on(graph: Graph, table: Seat) -> Strategy:
    places, choices = graph.after.shape
    moves = np.zeros((places, graph.calls, choices))
    replies = np.zeros((places, choices, 3))
    opening = graph.places[OPENING]
    seats = {opening: table}
    waiting = [opening]
    for place in waiting:
        seat = seats[place]
        legal = np.flatnonzero(graph.after[place] >= 0).tolist()
        if legal:
            moves[place] = AtOrdinaryTable(seat).own_moves(place)
        for move in legal:
            after = seat
            if move != choices + SHAKE:
                after = seat._replace(history=(*seat.history, _said(graph, place, move, seat)))
                replies[place, move] = _reply(after)
            to = int(graph.after[place, move])
            if to not in seats:
                seats[to] = after
                waiting.append(to)
    return Strategy(moves, replies)


def _said(graph: Graph, place: int, move: int, seat: Seat) -> Said:
    call = seat.rules.calls[move % graph.calls]
    if move >= graph.calls:
        return Said(call, RETHROW)
    return Said(call, ROLL if graph.shaken[place] else PEEK)


def _reply(seat: Seat) -> tuple[float, float, float]:
    mix = AtOrdinaryTable(seat).replies()
    lifts = mix.get(LIFT, 0)
    concedes = mix.get(CONCEDE, 0)
    return lifts, 1 - lifts - concedes, concedes
