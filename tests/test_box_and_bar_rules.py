"""The round's history, and the rules that come from the box and from other bars."""

import shutil
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random

import pytest

from dicecalc import DiceError, meier, snyd
from dicecalc.meier.play.players import PLAYERS
from dicecalc.meier.round import Round
from dicecalc.meier.rules import RULEBOOK as MEIER
from dicecalc.meier.seat import Seat

import oracle
from manual import RELEASED as HERE
from terminal import answer, exact, refusal, run


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("7x5 --hand 2346 --players 5 --history 7x5", "19723265/43046721"),
        ("7x5 --hand 2346 --players 5 --history 6x5,7x5", "29917001/43046721"),
        ("7x5 --hand 2346 --players 5 --history 4x5 5x5 6x5 7x5", "50196461/51018336"),
        ("5x4 --hand 145 --others 3,2,4 --history 3x6,5x4", "797/972"),
    ],
)
def test_everyone_who_bid_is_heard(line, chance):
    odds = answer(f"snyd {line} --bidder best-face --simulate 2e4 --seed 1 --explain")
    assert exact(odds["at_least"]) == Fraction(chance) and odds["simulation"]["agrees"]
    assert chance in odds["working"][-1]


@pytest.mark.parametrize("until_bid", [False, True])
def test_each_players_latest_bid_weighs_their_cup_as_brute_force_says(until_bid):
    # In turn: the cup of 1, the cup of 2, you, and those two again.
    history, named = "1x2 1x3 1x4 2x1 2x6", {1: 1, 2: 6}

    def weight(hand, face):
        faces = oracle.DIE if face == 1 or until_bid else range(2, 7)
        best = [each for each in faces if hand.count(each) == max(map(hand.count, faces))]
        return Fraction(face in best, len(best))

    counts = Counter()
    for one, two in product(oracle.rolls([None]), oracle.rolls([None, None])):
        count = oracle.worth((*one, *two, 1, 5), 5, jokers=not until_bid)
        counts[count] += weight(one, named[1]) * weight(two, named[2])
    table = {"hand": "15", "others": (2, 1), "history": history, "bidder": "best-face"}
    for count, ways in counts.items():
        assert snyd.exactly(count, 5, jokers_until_bid=until_bid, **table) == ways / counts.total()


def test_table_and_raises_hear_the_same_history():
    told = "--hand 2346 --players 5 --history 4x5,5x5 --bidder best-face"
    table = {bid["bid"]: bid["at_least"] for bid in answer(f"snyd table {told}")["bids"]}
    raises = answer(f"snyd raises {told}")
    assert raises == answer(f"snyd raises 5x5 {told}")
    assert raises == answer(f"snyd raises 5x5 {told.replace(',5x5', '')}")
    assert all(bid["at_least"] == table[bid["bid"]] for bid in raises["bids"])
    assert table["7x5"] == answer(f"snyd 7x5 {told}")["at_least"]


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("snyd 7x5 --players 4 --history 4x5,4x4", "4x4 cannot follow 4x5"),
        ("snyd raises 3x2 --players 4 --history 4x5", "3x2 cannot follow 4x5"),
        ("perudo table --players 4 --history 2x1", "2x1 cannot open"),
        ("snyd table --players 2 --history 11x2", "more than 10"),
        ("snyd 7x5 --dice 9 --history 4x5 --bidder best-face", "--others"),
        ("snyd raises --dice 9", "which bid"),
        ("perudo legal 5x4 1x6 --raising higher-face", "circle"),
        ("snyd 3x4 --players 2 --suites --jokers-until-bid", "--no-suites"),
        ("meyer 62 --concede --killing-spree", "--no-concede"),
    ],
)
def test_refusals(line, hint):
    assert hint in refusal(line)


def test_calza():
    judged = run("perudo judge 4x4 1446 2345 2356")
    assert "nobody loses, and the caller wins back a lost die" in judged.words
    assert answer("perudo judge 4x4 1446 2345 2356")["exact_call_loser"] is None
    assert answer("snyd judge 3x4 1446 2345 2356 --calza")["exact_call_loser"] == "caller"
    table = {"rules": "perudo", "hand": "14", "others": (2, 2)}
    assert "exact" in snyd.advise("2x4", **table)
    assert "exact" not in snyd.advise("2x4", palifico=True, **table)
    assert "exact" not in snyd.advise("2x4", **table | {"others": [2]})
    assert "leaves out calza" in run("perudo game --players 3").words
    with_calza, without = (snyd.solve("1v1", rules="perudo", exact_call=on) for on in (True, False))
    assert with_calza.fraction == without.fraction is not None


def test_files_from_before_calza_keep_their_rules_and_say_so():
    shutil.copytree(HERE / "files", Path(), dirs_exist_ok=True)
    for line in ("solve --load perudo-1v1.json", "judge 4x4 1446 2345 2356 --rules perudo.toml"):
        rules = answer(f"perudo {line}")["rules"]
        assert (rules["exact_call"], rules["calza"]) == (True, False)
        assert "saved before dicecalc knew calza" in run(f"perudo {line}").words
    assert run("rules perudo -o new.toml").code == 0
    assert "notes" not in answer("snyd judge 4x4 1446 2345 2356 --rules new.toml")


def test_higher_faces_and_halving():
    assert snyd.legal("3x5", "1x6", raising="higher-face")
    assert not snyd.legal("3x5", "4x4", raising="higher-face")
    halved = [str(snyd.convert(bid, halving="plus-one")) for bid in ("8x3", "7x3")]
    assert halved == ["5x1", "4x1"]
    assert "bid more than half as many" in run("handout perudo --halving plus-one").words


def test_jokers_until_bid():
    table = {"hand": "1446", "dice": 16, "jokers_until_bid": True}
    plain = snyd.at_least(5, 4, hand="1446", dice=16, jokers=False)
    deaf = table | {"bidder": "blind"}
    assert snyd.at_least(5, 4, history="3x4", **deaf) == snyd.at_least(5, 4, **table) > plain
    assert snyd.at_least(5, 4, history="2x1 3x4", **deaf) == plain
    assert snyd.raises("2x1", **table)["5x4"] == snyd.at_least(5, 4, after="2x1", **table) == plain
    judge = "snyd judge 3x4 1446 23 --jokers-until-bid"
    assert [answer(f"{judge} --history {first}")["count"] for first in ("1x2", "1x1")] == [3, 2]


def test_the_bids_are_read_even_if_the_cups_have_to_be_guessed():
    guessed = answer("snyd 5x4 --hand 1446 --dice 12 --history 3x4")
    assert (
        guessed["at_least"] == answer("snyd 5x4 --hand 1446 --players 3 --history 3x4")["at_least"]
    )
    assert "guessed" in guessed["notes"][0]


def test_conceding():
    moves = meier.advise(21, rules="maxchen", concede=True, lives=(3, 3))
    assert moves == {"concede": Fraction(5, 16), "bluff": Fraction(1, 8)}
    assert "concede" not in meier.advise(66, rules="maxchen", concede=True)
    for preset in ("meier", "meyer", "maxchen"):
        line = f"{preset} advise 21 --blind --concede --lives 2,3 --simulate 2e4 --seed 1 --explain"
        assert answer(line)["simulation"]["agrees"]
    assert "else concede" in run("sheet maxchen --concede").words


def test_solving_from_python():
    solved = snyd.solve((1, 1), jokers=False, save="kept.json")
    assert solved.low <= solved.fraction == Fraction(-1, 9) <= solved.high
    (mix,) = snyd.solve(load="kept.json", jokers=False, hand=6, history=["2x6"]).strategy.values()
    assert sum(mix.values()) == pytest.approx(1)
    assert meier.solve(rules="meyer").low == pytest.approx(0.1118355896, abs=1e-10)
    for call in (
        lambda: snyd.solve((1, 2, 3)),
        lambda: meier.solve(players=1),
        lambda: snyd.solve(None),
    ):
        with pytest.raises(DiceError):
            call()


def test_even_doubling():
    even = "--halving plus-one --doubling even"
    assert run(f"perudo legal 2x1 4x2 {even}").code == 0
    assert run(f"perudo legal 4x2 2x1 {even}").code == run("perudo legal 2x1 4x2").code == 1
    assert "2 x 2 = 4" in run(f"perudo convert 2x1 {even} --explain").words
    assert "--halving plus-one" in refusal("perudo legal 2x1 4x2 --doubling even")


@pytest.mark.parametrize("suites", [False, True])
@pytest.mark.parametrize("rate", [0, Fraction(1, 5)])
@pytest.mark.parametrize("named", [4, 5])
def test_a_bidder_who_has_two_or_more(suites, rate, named):
    cups = [*oracle.unseen([3, 2]), (1, 4)]
    told = oracle.distribution(
        cups, 4, lambda hand: oracle.worth(hand, named, suites=suites) >= 2, suites=suites
    )
    table = {"hand": "14", "others": (3, 2), "suites": suites, "bluff_rate": rate}
    for count, blind in oracle.distribution(cups, 4, suites=suites).items():
        for typed in ("2+", "2 or more", "at least 2"):
            found = snyd.exactly(count, 4, after=f"2x{named}", bidder_has=typed, **table)
            assert found == (1 - rate) * told.get(count, 0) + rate * blind


def test_two_or_more_is_said_rolled_worked_and_refused():
    line = "snyd 7x4 --hand 1446 --players 4 --bidder-has"
    odds = answer(f"{line} 2+ --simulate 2e4 --seed 1 --explain")
    assert "at least 2" in odds["assumption"] and odds["simulation"]["agrees"]
    assert odds["at_least"]["fraction"] in odds["working"][-1]
    assert answer(f"{line} 0+")["at_least"]["fraction"] == "107515/177147"
    assert "cannot count 5" in refusal(f"{line} 5+")


MIA = "--must-beat --repeat-unshaken"


@pytest.mark.parametrize("stakes", [{}, {"concede": True}, {"killing_spree": True}])
@pytest.mark.slow("stakes[12]")
def test_a_pass_may_repeat_what_a_throw_must_beat(stakes):
    """Random rounds, with each turn's calls held to the rule as it is written."""
    rules, dice = MEIER.resolve({"repeat_unshaken": True, **stakes}), Random(1)
    order, repeats = rules.calls, 0
    for _ in range(150):
        round = Round(rules, [1] * dice.choice([2, 3, 4]))
        while not round.is_over:
            moves, seat = round.legal_moves(), Seat.to_move(round, whole_game=False)
            if round.done and round.calls:
                last = round.calls[-1].call
                began = next(each.seat for each in round.calls if each.call == last)
                repeat = round.done in ("peek", "pass") and began != round.turn
                wanted = order[order.index(last) + (not repeat) :]
                assert [move for move in moves if move in order] == list(wanted) != []
                repeats += repeat
            if round.done in (None, "roll", "peek"):
                for name in ("advice", "card"):
                    for choice in PLAYERS[name](seat):
                        round.choose(choice, 31)
            low = [move for move in moves if move not in order[1:]] + moves[:1] * 2
            move = dice.choice(low if dice.random() < 0.9 else moves)
            round = round.play(move, dice.choice(order))
    assert repeats > 20


def test_repeats_on_the_command_line():
    assert answer(f"meier advise '54, 65, 65 passed' {MIA}")["rules"]["repeat_unshaken"]
    assert "cannot follow" in refusal(f"meier advise '54, 65, 65' {MIA}")
    assert "cannot follow" in refusal("meier advise '54, 65, 65 passed' --must-beat")
    assert "unshaken as 65" in run(f"meier advise '54, 65' --peek 65 {MIA}").words
    assert "only if the cup is passed on unshaken" in run(f"meier legal 65 65 {MIA}").words
    assert meier.advise(65, blind=True, repeat_unshaken=True)["pass"] == meier.at_least(65)
    assert "--turn meier" in refusal("maxchen 62 --repeat-unshaken")
