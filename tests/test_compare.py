"""`compare`, against the oracle, exact figures and a referee of its own."""

import re
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecalc.arena import replay
from dicecalc.arena.replay import Trial
from dicecalc.checks.houses import BOOKS
from dicecalc.core.evidence import Estimate
from dicecalc.core.played import Played, Side, differ, mean_by_game, share_by_game
from dicecalc.document.played import largest_effect
from dicecalc.meier.play import trial as meier_trial
from dicecalc.meier.play.contest import MeierContest
from dicecalc.snyd.notation import BLUFF, EXACT, Bid
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.play.trial import all_rounder
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.seat import Seat

import oracle
from terminal import answer, exact, refusal, run

FEW = "--games 20"


def figures(line):
    return {each["name"]: each for each in answer(line)["figures"]}


def sides(figure, read=exact):
    return read(figure["before"]), read(figure["after"])


def holds(estimate, truth):
    return estimate["low"] <= truth <= estimate["high"]


def test_snyds_exact_figures_are_those_of_brute_force():
    found = figures(f"snyd compare 3x4 --hand 14 --others 2,1 --suites {FEW}")
    cups = [(1, 4), *oracle.unseen([2, 1])]

    def chances(quantity, face):
        counts = [oracle.distribution(cups, face, suites=on) for on in (False, True)]
        return tuple(sum(p for n, p in each.items() if n >= quantity) for each in counts)

    bids = {(q, f): chances(q, f) for q in range(1, 9) for f in oracle.DIE}
    assert list(found) == ["at_least", "even_bet"]
    assert sides(found["at_least"]) == bids[3, 4]
    even = [max(q for (q, _), each in bids.items() if 2 * each[n] >= 1) for n in (0, 1)]
    assert sides(found["even_bet"], str) == (f"{even[0]}x4", f"{even[1]}x4")


def test_meiers_exact_figures():
    found = figures(f"meier compare 62 --ranking meyer {FEW}")
    assert sides(found["at_least"]) == (Fraction(4, 9), Fraction(1, 2))
    assert sides(found["even_bet"], str) == ("61", "62")


def test_the_named_bid_leads_whether_it_changes_or_not():
    table = f"--players 5 --each 4 {FEW}"
    said = run(f"snyd compare 7x4 --suites {table}").words
    assert said.startswith("With --suites, the chance of 7x4 goes from 52.1% to 55.0%")
    said = run(f"snyd compare 7x4 --shed loser {table}").words
    assert said.startswith("With --shed loser, the chance of 7x4 stays at 52.1%")
    assert "times as long." in said and "Programs played 20 games each way (seed 1)" in said


@pytest.mark.parametrize(
    ("game", "phrase", "rule"),
    [
        ("snyd", "3 of a kind --dice 5", "--no-jokers"),
        ("snyd", "exactly five 4s --dice 16", "--no-jokers"),
        ("meier", "pair", "--ranking meyer"),
        ("meier", "better than 62", "--ranking meyer"),
    ],
)
def test_a_phrase_has_the_chances_that_the_odds_give(game, phrase, rule):
    games = FEW * (game == "meier")
    alone = tuple(exact(answer(f"{game} {phrase} {each}")["chance"]) for each in ("", rule))
    assert sides(figures(f"{game} compare {phrase} {rule} {games}")["chance"]) == alone


def test_how_often_someone_has_a_suite():
    line = "snyd compare --suites --players 5 --each 4"
    found = answer(f"{line} --games 100")
    suites = {"first_round": Fraction(24, 6**4), "one_die_each": Fraction(1, 6)}
    for name, one_cup in suites.items():
        assert exact(found["recounted"][name]) == 1 - (1 - one_cup) ** 5
    played = found["played"]
    # A suite is needed for a round to differ, and is not always enough.
    assert 0 < played["matters_first"]["estimate"] < found["recounted"]["first_round"]["value"]
    assert played["matters_last"]["low"] > played["matters_first"]["high"]
    said = run(f"{line} {FEW}").words
    assert "such as 1234, in 8.9% of first rounds, and in 59.8% with one die each" in said


def test_a_killing_spree_leads_with_shorter_games():
    said = run("meyer compare --killing-spree --players 5 --games 40").words
    assert re.match("With --killing-spree, games are about (30|35)% shorter", said)
    assert "The new move, pay, is used in" in said


def test_the_exact_call_is_used_and_right_and_most_at_the_end():
    line = "snyd compare --exact-call --players 5 --each 4 --games 60"
    played = answer(line)["played"]
    before, after = played["before"], played["after"]
    assert before["refused"]["estimate"] == 0 and before["maker_wins"] is None
    assert after["refused"]["estimate"] == played["matters"]["estimate"] > 0.05
    assert after["refused_move"] == "exact" and after["maker_wins"]["low"] > 0.5
    assert played["matters_last"]["low"] > played["matters_first"]["high"]
    assert re.search(r"The new move, exact, is used in .* of rounds, and wins", run(line).words)


def test_with_one_die_each_a_third_of_hands_call_exact():
    seats = [Seat((die,), (1, 1, 1, 1), (Bid(3, 6),), Rules(exact_call=True)) for die in oracle.DIE]
    assert [seat.hand for seat in seats if EXACT in all_rounder(seat)] == [(1,), (6,)]


def bids_two_sixes(seat):
    return {BLUFF if seat.history else Bid(2, 6): 1}


def test_the_estimates_hold_what_brute_force_gives_at_a_tiny_table():
    """One die each makes a game of one round, which the opener loses unless there are two 6s."""
    contests = [SnydContest(Rules(suites=on), (1, 1, 1)) for on in (False, True)]
    played = replay.play_both(*contests, bids_two_sixes, Trial(1500))
    rolls = list(oracle.rolls([None] * 3))
    plain = [sum(die in (1, 6) for die in roll) >= 2 for roll in rolls]
    suited = [2 * roll.count(1) + roll.count(6) >= 2 for roll in rolls]
    differing = sum(one != other for one, other in zip(plain, suited, strict=True))
    assert holds(played.matters._asdict(), differing / len(rolls))
    assert played.matters.high - played.matters.low < 0.07
    for side, true in ((played.before, plain), (played.after, suited)):
        assert holds(side.opener_loses._asdict(), 1 - sum(true) / len(rolls))
        assert (side.rounds.estimate, side.moves.estimate) == (1, 2)


def test_a_games_length_where_it_can_be_counted():
    """With two dice each and two players, a game has a third round if they lose one each."""
    contest = SnydContest(Rules(shed="loser"), (2, 2))
    played = replay.play_both(contest, contest, bids_two_sixes, Trial(600))

    def two_sixes(dice):
        return Fraction(
            sum(sum(d in (1, 6) for d in roll) >= 2 for roll in oracle.rolls([None] * dice)),
            6**dice,
        )

    # Whoever lost the first round opens the second, and wins it if there are two 6s.
    assert holds(played.after.rounds._asdict(), 2 + two_sixes(3))
    assert played.matters.estimate == 0


@pytest.mark.parametrize("preset", BOOKS["meier"].presets)
def test_a_meier_round_replays_alike_under_its_own_rules(preset):
    rules = BOOKS["meier"].resolve({"rules": preset})
    played = meier_trial.try_rules(rules, rules, 3, Trial(20))
    assert played.matters.estimate == 0 and played.before == played.after


def test_a_turn_with_several_steps_is_one_move():
    """Between two on one life each, a round is its calls and then a lift, or the last 21."""
    contest = MeierContest(BOOKS["meier"].default, (1, 1))
    for game in range(30):
        (record,) = replay.records(contest, meier_trial.all_rounder, 1, game)
        assert replay.replayed(record, contest, contest).moves == len(record.end.calls) + 1


# What some rules need in force before they can matter, and a value for those that are no switch.
BESIDE = {"shortest_suite": "--suites", "halving": "--perudo", "calza": "--exact-call"}
BESIDE |= {"doubling": "--perudo --halving plus-one", "repeat_unshaken": "--must-beat"}
VALUES = {"shortest_suite": [3], "ranking": ["meyer"]}


@pytest.mark.parametrize(("game", "key"), [(g, key) for g in BOOKS for key in BOOKS[g].rules])
def test_the_players_use_every_rule(game, key):
    rule, table = BOOKS[game].rules[key], "--players 3" + " --each 3" * (game == "snyd")
    assert key not in BESIDE or run(f"rules save {BESIDE[key]}").code == 0
    for value in VALUES.get(key) or rule.choices[1:] or [not rule.default]:
        played = answer(f"{game} compare {table} {BOOKS[game].flag(key, value)} --games 60")
        assert played["played"]["matters"]["estimate"] > 0, value


def test_a_rule_matters_as_much_to_drop_as_to_adopt():
    table = "--players 3 --each 2 --games 40"
    adopted = answer(f"snyd compare --exact-call {table}")["played"]
    run("rules save --exact-call")
    dropped = answer(f"snyd compare --no-exact-call {table}")["played"]
    assert adopted["matters"] == dropped["matters"] and adopted["after"] == dropped["before"]


def test_who_sheds_changes_every_round():
    played = answer(f"snyd compare --shed loser --players 3 --each 2 {FEW}")["played"]
    assert played["matters"]["estimate"] == 1 and played["after"]["refused"]["estimate"] == 0


def test_a_rule_for_one_round_is_played_in_single_rounds():
    played = answer(f"snyd compare --palifico {FEW}")["played"]
    assert played["after"]["rounds"] is played["matters_last"] is None
    assert "20 single rounds" in run(f"snyd compare --palifico {FEW}").words


def test_ranges_go_by_the_game():
    """Rounds that go alike within a game tell no more than one round each."""
    alike = share_by_game([10, 0] * 20, [10] * 40)
    single = share_by_game([1, 0] * 20, [1] * 40)
    assert alike == pytest.approx(single)


def test_ranges_hold_the_truth_and_equal_sides_seldom_differ():
    random, misses, alarms = Random(1), 0, 0

    def sample():
        lengths = [random.randint(2, 12) for _ in range(replay.FEWEST_GAMES)]
        rates = random.choices([0.05, 0.45], k=len(lengths))
        games = zip(rates, lengths, strict=True)
        hits = [sum(random.random() < rate for _ in range(n)) for rate, n in games]
        return share_by_game(hits, lengths), mean_by_game(lengths, [1] * len(lengths))

    for _ in range(300):
        (share, mean), (other, _) = sample(), sample()
        misses += not all(map(holds, (share._asdict(), mean._asdict()), (0.25, 7)))
        alarms += differ(share, other)
    assert misses <= 15 and alarms <= 15


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 9)), min_size=2, max_size=30))
def test_a_share_lies_in_a_range_that_has_some_width(games):
    hits = [hit for hit, _ in games]
    share = share_by_game(hits, [hit + miss for hit, miss in games])
    assert 0 <= share.low <= share.estimate < share.high <= 1


@pytest.mark.parametrize(
    ("rounds", "moves", "opener", "matters", "words"),
    [
        (14, 5, 0.2, 0.2, "games are about 30% shorter"),
        (21, 6, 0.2, 0.1, "rounds are about 20% longer"),
        (20, 5, 0.4, 0.1, "the opener loses about 40% of rounds, not 20%"),
        (22, 5, 0.2, 0.5, "about 50% of rounds differ"),
        (20.5, 5.1, 0.21, 0, "play shows no clear difference"),
    ],
)
def test_the_largest_clear_effect_leads(rounds, moves, opener, matters, words):
    def about(value):
        return Estimate(value, 0.95 * value, 1.05 * value)

    def side(*values):
        return Side(*map(about, values), about(0), None, None)

    before, after = side(20, 5, 0.2), side(rounds, moves, opener)
    assert largest_effect(Played(100, 1, about(matters), None, None, before, after)) == words


def test_the_seed_is_fixed_unless_given_and_games_buy_a_narrower_range():
    line = "snyd compare --no-jokers --players 2 --each 2"
    first, again, other = (answer(f"{line} {FEW} {seed}") for seed in ("", "", "--seed 2"))
    assert first == again and first["played"]["before"] != other["played"]["before"]
    few, many = first["played"]["matters"], answer(f"{line} --games 200")["played"]["matters"]
    assert many["high"] - many["low"] < (few["high"] - few["low"]) / 2


def test_the_usual_number_of_games_can_be_asked_for_again(monkeypatch):
    monkeypatch.setattr(replay, "_USUAL_STEPS", 1000)
    line = "meier compare --concede --players 2"
    usual = answer(line)
    assert usual["played"]["games"] > replay.FEWEST_GAMES
    assert answer(f"{line} --games {usual['played']['games']}") == usual


@pytest.mark.parametrize(
    ("table", "fix"), [("--dice 30", "--others"), ("--players 60 --each 1", "2 to 20 players")]
)
def test_where_no_games_can_be_played_it_says_how_and_refuses_their_options(table, fix):
    line = f"snyd compare --shed loser {table}"
    assert answer(line)["played"] is None and fix in run(line).words
    assert "but no games were played" in run(line).words
    assert "leave --games out" in refusal(f"{line} {FEW}")
    assert "leave --seed out" in refusal(f"{line} --seed 2")
    assert answer(f"{line} --seed 2 --simulate 100")["simulation"]["seed"] == 2


def test_too_few_games_are_refused():
    assert "20" in refusal("meier compare --concede --games 3")


@pytest.mark.parametrize(
    "line",
    [
        "snyd compare 7x4 --no-jokers",
        "snyd compare 3 of a kind --others 2,3 --no-jokers",
        "meier compare 62 --rules meyer",
    ],
)
def test_both_sides_are_rolled_and_drawn(line):
    said = run(f"{line} {FEW} --simulate 2e4").words
    assert "before came to" in said and "after came to" in said and "The dice agree" in said
    assert run(f"{line} {FEW} --simulate 100 -o both.svg").code == 0
    assert all(f"<!-- {side} -->" in Path("both.svg").read_text() for side in ("Before", "After"))
    assert "played_matters_estimate" in run(f"{line} {FEW} --format csv").out


def test_a_rule_that_changes_no_odds_is_drawn_by_the_rounds_that_differ():
    assert run(f"snyd compare --exact-call {FEW} -o rounds.svg").code == 0
    assert "The rounds that differ" in Path("rounds.svg").read_text()


def test_with_no_new_rule_it_refuses():
    assert "no rule to compare" in refusal("snyd compare 7x4 --players 4")
    assert "no rule to compare" in refusal("meyer compare")
    assert "in force already" in refusal("perudo compare --exact-call")


@pytest.mark.parametrize(
    ("game", "saved", "typed"),
    [
        ("snyd", "--suites", "--suites"),
        ("snyd", "--suites", "--trappe"),
        ("snyd", "--no-jokers", "--no-jokers"),
        ("meier", "--killing-spree", "--killing-spree"),
        ("meier", "--concede", "--concede"),
    ],
)
def test_the_rule_that_it_suggests_is_another_and_works(game, saved, typed):
    run(f"rules save {saved}")
    suggested = re.search(r"house rule: (\S+), say", refusal(f"{game} compare {typed}"))[1]
    assert suggested not in (saved, typed)
    assert run(f"{game} compare {typed} {suggested} {FEW}").code == 0
