"""The card, in words."""

import re

from dicecalc.core.dice import show_hand
from dicecalc.core.words import counted, listed
from dicecalc.document.blocks import Dice, Panel, Table
from dicecalc.document.card import BY_THE_CLOCK, HowToPlay
from dicecalc.snyd.answers.what_if import move_words
from dicecalc.snyd.notation import BLUFF, Bid, Move
from dicecalc.snyd.play.card import OPENS_UNDER, Limit, limit, one_in, turn
from dicecalc.snyd.play.contest import worth
from dicecalc.snyd.rules import LONGEST_SUITE, Rules
from dicecalc.snyd.seat import Seat

_HAND, _FACE = (4, 1, 4, 6, 2, 5, 3, 6, 2, 5), 5
_PARTS = {3: "a third", 6: "a sixth"}


def how_to_play(players: int, each: int, rules: Rules) -> HowToPlay:
    later = ", and on every face once 1s are bid" * rules.jokers_until_bid
    ones = f" (a sixth for bids on 1s{later})" if 1 in rules.wilds and 1 in rules.faces else ""
    jokers, but = (", jokers included", ", and is never 1s") if rules.wilds else ("", "")
    steps = [
        "Once a round, count the dice that you cannot see. Your share is "
        f"{_PARTS[one_in(rules.plain_faces[0], rules)]} of them{ones}, rounded up.",
        f"Your limit on a face is the share, plus your dice of that face{jokers}, plus one for "
        "each other player whose latest bid named it. Never count on more dice than there are.",
        "Weigh two faces: the last bid's, and your best other face that you may bid. Your best is "
        f"the one that you hold most of{jokers}{but}. Whenever two faces tie, take the higher.",
        "Take the one with the higher limit, and make the lowest legal bid on it. If that is over "
        "its limit, try the other. If both are over, or the last bid cannot be true, call bluff.",
        f"To open, bid your best face: {OPENS_UNDER} under its limit, and at least one.",
        f"When friends begin to read you: {BY_THE_CLOCK}, try first the face that you hold fewest "
        "of (the lowest, in a tie), if that is within its limit.",
    ]
    if rules.calza and not rules.palifico:
        steps.append(
            "Calza says that the last bid is exactly right, and wins a die back if it is. It is "
            "seldom worth it. Call it in place of bluff only if your rivals, two or more, have one "
            "die each, all bid that face, and the bid needs all their dice."
        )
    if rules.palifico or (rules.perudo and not rules.suites):
        steps.append(
            "Palifico is the round opened by a player who has just come down to one die. 1s are "
            "not jokers, the face cannot change, and there is no calza. Your share is a sixth: "
            "raise up to your limit, and then call bluff."
        )
    return HowToPlay(steps, _example(players, each, rules), players, worth(rules, players, each))


def card_turn(seat: Seat) -> tuple[Move, str]:
    """The card's move, and every sum that leads to it."""
    (move, limits), last = turn(seat), seat.last
    if not limits:
        return move, f"{last} cannot be true, whatever the unseen dice show."
    counting = seat.rules.after(seat.history)
    parts = {_PARTS[one_in(each.face, counting)]: each.share for each in limits}
    shares = listed(f"{part} is {share}" for part, share in parts.items())
    said = [f"Of {counted(seat.unseen, 'unseen die', 'unseen dice')}, {shares}, rounded up."]
    said += map(sum_words, limits)
    lowest = {bid.face: bid for bid in seat.lowest_raises()}
    for bid in (lowest[each.face] for each in limits if last and each.face in lowest):
        said.append(f"{bid} is {'within' if bid == move else 'over'} its limit.")
        if bid == move:
            break
    if not last:
        said.append(f"Open {OPENS_UNDER} under it, and with at least one.")
    elif not isinstance(move, Bid) and move != BLUFF:
        said.append(f"{last} needs every unseen die, and each was bid.")
    return move, " ".join(said)


def sum_words(limit: Limit) -> str:
    face, share, held, named, most = limit
    whole = share + held + named
    return (
        f"Limit on {face}s: {share} + {held} of yours{f' + {named} who bid them' * bool(named)} = "
        f"{whole}{f', but count on no more than {most}' * (most < whole)}."
    )


def _example(players: int, each: int, rules: Rules) -> Panel:
    hand = tuple(sorted(_HAND[:each]))
    seat = Seat(hand, (each,) * (players - 1), (), rules)
    last = Bid(max(limit(seat, _FACE).most - 1, 1), _FACE)
    move, sums = card_turn(seat._replace(history=(last,)))
    said = f"You hold these. The opening bid is {last.spoken()}, written {last}."
    drawn = Dice(hand, show_hand(hand) if each <= LONGEST_SUITE else "")
    return Panel(
        "One turn",
        [Table([[drawn]]), said, *re.split(r"(?<=\.) ", sums), f"So {move_words(move)}."],
    )
