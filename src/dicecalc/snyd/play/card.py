"""The card: the chart for the last dice where it has a move, and otherwise the steps."""

from dicecalc.snyd.notation import BLUFF, Mix, Move
from dicecalc.snyd.play.steps import Turn, by_the_steps
from dicecalc.snyd.seat import Seat

LAST_DICE = 4


def charted(seat: Seat) -> tuple[str, Move] | None:
    """The word in this position's cell and its move, if that can be followed."""
    if (dice := sum(seat.cups)) > LAST_DICE or seat.rules.palifico:
        return None
    from dicecalc.snyd.play import chart  # loads numpy

    if sure := chart.sure_ones(seat):
        return "your own 1s first", sure
    word = chart.chart_for(seat.rules, len(seat.others) > 1, dice).get(chart.cell_of(seat), "")
    return (word, move) if (move := chart.move_for(seat, word)) else None


def turn(seat: Seat, *, disguised: bool = False) -> Turn:
    if seat.last and seat.is_impossible(seat.last):
        return Turn(BLUFF, [])
    cell = charted(seat)
    return Turn(cell[1], []) if cell else by_the_steps(seat, disguised=disguised)


def by_card(seat: Seat) -> Mix:
    return {turn(seat).move: 1}
