"""The card, in words."""

from itertools import takewhile

from dicecalc.core.dice import show_hand
from dicecalc.core.words import counted, listed
from dicecalc.document.blocks import Dice, Panel, Table
from dicecalc.document.card import HowToPlay, by_the_clock, table_name
from dicecalc.snyd.answers.what_if import move_words
from dicecalc.snyd.notation import BLUFF, Bid, Move
from dicecalc.snyd.play.card import charted, turn
from dicecalc.snyd.play.steps import OPENS_UNDER, Limit, limit, one_in
from dicecalc.snyd.rules import DOUBLING, HALVING, LONGEST_SUITE, RULEBOOK, Rules
from dicecalc.snyd.seat import Seat

_HAND, _FACE = (4, 1, 4, 6, 2, 5, 3, 6, 2, 5), 5
_PARTS = {3: "a third", 6: "a sixth"}


def how_to_play(players: int, each: int, rules: Rules) -> HowToPlay:
    later = ", and on every face once 1s are bid" if rules.jokers_until_bid else ""
    ones = f" (a sixth for bids on 1s{later})" if 1 in rules.wilds and 1 in rules.faces else ""
    jokers, but = (", jokers included", ", and is never 1s") if rules.wilds else ("", "")
    converts = rules.perudo and bool(rules.wilds)
    steps = [
        "Once a round, count the dice that you cannot see. Your share is "
        f"{_PARTS[one_in(rules.plain_faces[0], rules)]} of them{ones}, rounded up.",
        f"Your limit on a face is the share, plus your dice of that face{jokers}, plus one for "
        "each other player whose latest bid named it; but at most yours plus every unseen die.",
        "Weigh two faces: the last bid's, and your best other face that you may bid. Best means "
        f"the face that you hold most of{but}. Whenever two faces tie, take the higher.",
        "Make the lowest legal bid on the one with the higher limit. If that is over its limit, "
        f"try the other{', and then 1s' if converts else ''}. If all are over, or the last bid "
        "cannot be true, call bluff.",
        f"To open, bid your best face: its limit minus {OPENS_UNDER}, but at least one.",
        f"When friends begin to read you: {by_the_clock(20)}, try first the face that you hold "
        "fewest of (the lowest, in a tie).",
    ]
    if rules.perudo and not rules.palifico:
        half, double = HALVING[rules.halving], f"double{DOUBLING[rules.doubling]}"
        down = rules.converted(usual := Bid(7, 6))
        last = (
            "1s are always tried last, and never raised unless you hold one. " if converts else ""
        )
        steps.insert(
            4,
            f"{last}Going to 1s takes half, {half}: {down} may follow {usual}. Leaving them takes "
            f"{double}: {rules.converted(down)} may follow {down}.",
        )
    if rules.calza and not rules.palifico:
        steps.append(
            "Calza says that the last bid is exact. Call it, not bluff, only if you have two "
            "or more rivals with one die each, all bid that face, and it needs them all."
        )
    if rules.palifico or (rules.perudo and not rules.suites):
        steps.append(
            "Palifico is the round opened by whoever has just come down to one die: no jokers, no "
            "change of face, no calza and no chart. Your share is a sixth. Add one if in limit."
        )
    usual_rules = ["perudo" if rules.shed == "loser" else "snyd"]
    tables = [table_name(RULEBOOK.words(rules), players, each)]
    tables += [table_name(usual_rules, min(players, 6), size) for size in (each, 5)]
    return HowToPlay(steps, _example(players, each, rules), tables)


def card_turn(seat: Seat) -> tuple[Move, str]:
    """The card's move, and every sum that leads to it."""
    (move, limits), last = turn(seat), seat.last
    if last and seat.is_impossible(last):
        return move, f"{last} cannot be true, whatever the unseen dice show."
    if cell := charted(seat):
        return move, f"With {sum(seat.cups)} dice left, the chart says '{cell[0]}'."
    if not limits:
        return move, "The card raises 1s only if you hold one, and no other raise is allowed."
    counting = seat.rules.after(seat.history)
    lowest = {bid.face: bid for bid in seat.lowest_raises()}
    tried = [*takewhile(lambda each: lowest.get(each.face) != move, limits)] if last else []
    shown = limits[: max(len(tried) + 1, 2)]
    parts = {_PARTS[one_in(each.face, counting)]: each.share for each in shown}
    shares = listed(f"{part} is {share}" for part, share in parts.items())
    said = [f"Of {counted(seat.unseen, 'unseen die', 'unseen dice')}, {shares}, rounded up."]
    suite = None not in seat.hand and seat.rules.is_suite(list(filter(None, seat.hand)))
    said += [sum_words(each, suite) for each in shown]
    for face, *_ in tried:
        over = f"{lowest.get(face)} is over its limit."
        said.append(over if face in lowest else f"No raise on {face}s is allowed.")
    if not last:
        said.append(f"Open {OPENS_UNDER} under it, and with at least one.")
    elif isinstance(move, Bid):
        said.append(f"{move} is within its limit.")
    elif move != BLUFF:
        said.append(f"{last} needs every unseen die, and each was bid.")
    return move, " ".join(said)


def sum_words(limit: Limit, suite: bool) -> str:
    face, share, held, named, most = limit
    whole = share + held + named
    own = "for your suite" if suite else "of yours"
    backers = f" + {named} who bid them" if named else ""
    cap = f", but count on no more than {most}" if most < whole else ""
    return f"Limit on {face}s: share {share} + {held} {own}{backers} = {whole}{cap}."


def _example(players: int, each: int, rules: Rules) -> Panel:
    hand = tuple(sorted(_HAND[:each]))
    seat = Seat(hand, (each,) * (players - 1), (), rules)
    last = Bid(max(limit(seat, _FACE).most - 1, 1), _FACE)
    move, sums = card_turn(seat._replace(history=(last,)))
    said = f"You hold these. The bid is {last.spoken()}, written {last}."
    drawn = Dice(hand, show_hand(hand) if each <= LONGEST_SUITE else "")
    return Panel("One turn", [Table([[drawn]]), f"{said} {sums} So {move_words(move)}."])
