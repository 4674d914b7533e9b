"""Someone who reads only the sheet makes the card's move."""

import re
from random import Random

import pytest

from dicecalc.arena.play import choose
from dicecalc.meier.notation import LIFT, PEEK, RETHROW, ROLL
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.play.players import PLAYERS as MEIER_PLAYERS
from dicecalc.meier.rules import RULEBOOK as MEIER
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.play.players import PLAYERS as SNYD_PLAYERS
from dicecalc.snyd.rules import RULEBOOK as SNYD

import oracle
from terminal import answer, run


def seats_met(contest, players, rounds):
    dice = Random(1)
    for opener in range(rounds):
        round = contest.deal(contest.start, opener % len(contest.start), dice)
        seated = dice.choices(players, k=len(contest.start))
        while not round.is_over:
            seat = contest.view(round)
            yield seat
            round = contest.play(round, choose(seated[round.turn](seat), dice), dice)


def sheet_for(book, rules):
    """Its text, and the rows of its tables by their first cells."""
    text = run(f"sheet {' '.join(book.words(rules))} --players 4 --format markdown").out
    rows = [[cell.strip() for cell in row.split("|")] for row in re.findall(r"\| (.*)\|", text)]
    return text, {first: rest for first, *rest in reversed(rows)}


def by_the_snyd_sheet(text, rows, seat):
    unseen = sum(seat.others)
    ones_were_bid = any(bid.face == 1 for bid in seat.history)
    jokers_spent = ("In palifico" in text and seat.rules.palifico) or (
        "Once 1s are bid" in text and ones_were_bid
    )
    jokers = "and jokers" in text and not jokers_spent
    suites = "A suite" in text

    def held(face):
        return oracle.worth(seat.hand, face, jokers=jokers, suites=suites)

    def limit(face):
        spans = [[int(end) for end in label.split("–")] for label in rows["Dice you cannot see"]]
        column = next(n for n, span in enumerate(spans) if span[0] <= unseen <= span[-1])
        for_ones = jokers_spent or (jokers and face == 1)
        names = [name for name in rows if re.search("latest|does|more do", name)]
        names = [name for name in reversed(names) if ("On 1s" in name) == for_ones]
        named = [bid.face for bid in seat.history[-len(seat.others) :]].count(face)
        names.sort(key=lambda name: (not re.search("No rival|none", name), "Two" in name))
        return held(face) + int(rows[names[min(named, len(names) - 1)]][column])

    lowest = {}
    for bid in (move for move in seat.legal_moves() if isinstance(move, Bid)):
        lowest.setdefault(bid.face, bid)
    if seat.last and seat.is_impossible(seat.last):
        return "bluff"
    last_dice = int(re.search(r"(\d) dice or fewer in all, 3 players", text)[1])
    is_the_end = sum(seat.cups) <= last_dice and len(seat.cups) >= 3
    if is_the_end and 6 in lowest and lowest[6].quantity <= held(6) + 1:
        return lowest[6]
    if jokers and not ("only if you hold one" in text and 1 in seat.hand and seat.last):
        lowest.pop(1, None)
    if "impossible bid. Never make one" in text:
        lowest = {face: bid for face, bid in lowest.items() if not seat.is_impossible(bid)}
    height = seat.rules.faces.index
    if not seat.last:
        best = max(lowest, key=lambda face: (held(face), height(face)))
        return Bid(max(held(best), 1), best)
    under = {face: limit(face) - bid.quantity for face, bid in lowest.items()}
    first = 1 if jokers and "1s win a tie" in text else None
    best = max(under, key=lambda face: (under[face], face == first, height(face)), default=None)
    return lowest[best] if best and under[best] >= 0 else "bluff"


@pytest.mark.parametrize(
    ("options", "this_round"),
    [
        ({}, {}),
        ({"suites": True}, {}),
        ({"jokers": False, "ones": "high"}, {}),
        ({"jokers_until_bid": True, "raising": "one-number"}, {}),
        ({"rules": "perudo"}, {}),
        ({"rules": "perudo"}, {"palifico": True}),
    ],
    ids=str,
)
def test_the_snyd_sheet_is_the_card(options, this_round):
    text, rows = sheet_for(SNYD, SNYD.resolve(options))
    rules = SNYD.resolve(options | this_round)
    players = [SNYD_PLAYERS[name] for name in ("liar", "card")]
    for cups in [(5, 5, 5, 5), (5, 3, 4, 2), (2, 1, 1), (1, 1, 1), (1, 3), (1, 1)]:
        for seat in seats_met(SnydContest(rules, cups), players, 40):
            assert SNYD_PLAYERS["card"](seat) == {by_the_snyd_sheet(text, rows, seat): 1}, seat


def test_the_strip_in_json_is_the_printed_one():
    strip = answer("sheet snyd")["card"]["strip"]
    at_25 = [cell["add"] for cell in strip if cell["unseen"] == 25]
    assert at_25 == [9, 10, 11] and len(strip) == 3 * 25
    assert re.search(r"Two or more do.* 11 ", run("sheet snyd --format markdown").out)


def by_the_meier_sheet(text, rows, seat):
    rules = seat.rules
    if seat.have:
        if rules.stands(seat.least, seat.have):
            return {seat.have: 1}
        if "Roll again blind" in text:
            return {RETHROW: 1}
        lies = rules.calls[rules.rank(seat.least) + 1 : -1]
        return {[*lies, seat.least][0]: 1}
    if seat.peek:
        return {after_a_peek(text, seat): 1}
    return when_it_comes(rows, seat) if seat.last else {ROLL: 1}


def accepted_by(seat):
    """How many in a row have repeated the last call."""
    return [said.call for said in seat.history].count(seat.last.call) - 1


def after_a_peek(text, seat):
    rules, call, legal = seat.rules, seat.least, seat.legal_moves()
    if ROLL not in legal or call not in legal:
        return call if call in legal else ROLL
    if_true, if_false = map(int, re.findall(r"Pass it on if .*? (\d\d) or higher", text))
    if rules.stands(call, seat.peek):
        return call if rules.stands(if_true, call) else ROLL
    accepted = accepted_by(seat) + 1 if call == seat.last.call else 0
    next_is_last = call == 21 and "last to accept 21" in text and accepted == seat.players - 2
    is_caught = 1 in seat.knowers or next_is_last
    return call if rules.stands(if_false, call) and not is_caught else ROLL


def when_it_comes(rows, seat):
    rules, last = seat.rules, seat.last
    if seat.legal_moves() == [LIFT]:
        return {LIFT: 1}
    at_21 = rules.way_out if last.call == 21 else None
    is_last = last.call == 21 and accepted_by(seat) == seat.players - 2
    if is_last and "All the others accepted 21" in rows:
        return {LIFT: 1}
    if seat.saw and "You saw these dice" in rows:
        return {(at_21 or PEEK) if rules.stands(last.call, seat.saw) else LIFT: 1}
    if last.is_unshaken and last.call == seat.before:
        return {at_21 or PEEK: 1}
    *_, doubtful, usual = rows[str(last.call)]
    is_least = seat.before and rules.least_after(seat.before) == last.call and not last.is_unshaken
    words = doubtful if last.is_blind or is_least else usual
    if "but if blind" in words and last.is_blind:
        words = words.partition("but if blind, ")[2]
    elif "if blind, else" in words and not last.is_blind:
        words = words.partition("if blind, else ")[2]
    if words.startswith("LIFT"):
        return {LIFT: 1}
    trusting = at_21 or (PEEK if "Any other peek" in rows else ROLL)
    if lot := re.match(r"lift 1 time in (\d)", words):
        return {LIFT: 1 / int(lot[1]), trusting: 1 - 1 / int(lot[1])}
    return {trusting: 1}


@pytest.mark.parametrize(
    "options",
    [
        {"rules": "meier"},
        {"rules": "meyer"},
        {"rules": "maxchen"},
        {"rules": "meyer", "killing_spree": True},
        {"rules": "maxchen", "concede": True},
        {"rules": "meier", "concede": True},
        {"rules": "meier", "repeat_unshaken": True},
        {"rules": "meier", "must_beat": True},
    ],
    ids=str,
)
def test_the_meier_sheet_is_the_card(options):
    rules = MEIER.resolve(options)
    text, rows = sheet_for(MEIER, rules)
    players = [MEIER_PLAYERS[name] for name in ("card", "card", "modest", "jumper", "blind")]
    for size in (2, 3, 5):
        for seat in seats_met(MeierContest(rules, [1] * size), players, 120):
            assert MEIER_PLAYERS["card"](seat) == by_the_meier_sheet(text, rows, seat), seat
