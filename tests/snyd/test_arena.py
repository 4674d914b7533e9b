import os
import pickle
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from subprocess import PIPE

import pytest

from dicecalc import DiceError, snyd
from dicecalc.arena import play, workers
from dicecalc.meier.play.players import PLAYERS as MEIER_PLAYERS
from dicecalc.snyd.notation import read_move
from dicecalc.snyd.play.contest import SnydContest
from dicecalc.snyd.play.players import PLAYERS
from dicecalc.snyd.round import Round
from dicecalc.snyd.rules import RULEBOOK, Rules

import oracle
from terminal import answer, on_a_terminal, refusal, run, started

HOUSES = [
    {},
    {"jokers": False},
    {"suites": True},
    {"ones": "high", "raising": "higher-face"},
    {"ones": "barred", "raising": "no-lower-face"},
    {"raising": "one-number", "exact_call": True},
    {"jokers_until_bid": True, "open_ones": False},
    {"perudo": True, "exact_call": True, "calza": True, "shed": "loser", "open_ones": False},
    {"perudo": True, "halving": "plus-one", "palifico": True},
    {"perudo": True, "halving": "plus-one", "doubling": "even"},
]


def test_a_player_sees_their_own_dice_and_nothing_of_the_rest():
    contest, hands = SnydContest(Rules(), (2, 1, 3)), [(2, 5), (3,), (1, 4, 6)]
    seen = contest.view(Round(Rules(), hands, opener=2).play(snyd.Bid(1, 4)))
    assert seen == ((2, 5), (3, 1), (snyd.Bid(1, 4),), Rules())
    hands[1:] = [(6,), (2, 2, 2)]
    assert seen == contest.view(Round(Rules(), hands, opener=2).play(snyd.Bid(1, 4)))


@pytest.mark.parametrize("house", HOUSES, ids=str)
def test_every_player_offers_only_moves_that_the_oracle_allows(house):
    dice, rules = Random(1), RULEBOOK.resolve(house)
    for cups in [(2, 2), (1, 3), (3, 1, 2), (2, 2, 2, 2), (1, 1, 1)] * 2:
        round = SnydContest(rules, cups).deal(cups, 0, dice)
        while not round.is_over:
            legal, seat = oracle.moves(round.hands, round.bids, **house), snyd.Seat.to_move(round)
            for name, player in PLAYERS.items():
                mix = player(seat)
                assert set(mix) <= set(legal) and sum(mix.values()) == pytest.approx(1), name
            round = round.play(read_move(dice.choice(legal[:9])))


def test_the_shares_are_those_that_the_dice_give():
    """The opener bids 2x6 on two dice and is called, so they lose 8 rounds in 9."""
    openers = []

    def rash(seat):
        return "liar!" if seat.history else "two 6s"

    def sure(seat):
        openers.append(not seat.history)
        return "bluff" if seat.history else (1, seat.hand[0])

    first, second = snyd.arena([rash, sure], each=1, rounds=2000, seed=1)
    assert (first.player, sum(openers)) == ("rash", 1000)
    assert first.loses.low < (8 / 9 + 1) / 2 < first.loses.high < first.loses.low + 0.03
    assert first.loses.estimate + second.loses.estimate == pytest.approx(1)


@pytest.mark.parametrize(("shed", "losers"), [("winners", 1), ("loser", 2)])
@pytest.mark.slow("loser-2")
def test_a_whole_game_has_one_loser_or_one_winner(shed, losers):
    seats = answer(f"snyd arena card odds thirds --each 2 --games 40 --shed {shed}")["seats"]
    assert sum(seat["loses"]["estimate"] for seat in seats) == pytest.approx(losers)


def test_a_seed_gives_the_same_on_any_number_of_cores(monkeypatch):
    def standings(seed):
        return snyd.arena("liar thirds card", each=2, rounds=300, seed=seed)

    alone = standings(1)
    monkeypatch.setattr(play, "_WORTH_SHARING", 2)
    monkeypatch.setattr(workers, "cores", lambda: 2)
    monkeypatch.setattr(play, "rounds", None)  # so that only the workers can play
    assert standings(1) == alone != standings(2)


def test_every_built_in_player_can_be_sent_to_a_worker():
    players = [*PLAYERS.values(), *MEIER_PLAYERS.values()]
    assert len(pickle.loads(pickle.dumps(players))) == len(players)


def test_an_error_in_a_worker_is_raised_here(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 2)
    with workers.results(chr, range(1, -2, -1), share=True) as found:
        assert [next(found), next(found)] == ["\1", "\0"]
        with pytest.raises(ValueError, match="range"):
            next(found)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's affinity")
def test_one_allowed_core_starts_no_worker(monkeypatch):
    allowed = os.sched_getaffinity(0)
    monkeypatch.setattr(
        "loky.ProcessPoolExecutor", lambda *_, **__: pytest.fail("started a worker")
    )
    os.sched_setaffinity(0, [min(allowed)])
    try:
        assert run("snyd arena odds odds --each 1 --rounds 1200").code == 0
    finally:
        os.sched_setaffinity(0, allowed)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /proc")
@pytest.mark.parametrize(("stop", "code"), [("ctrl-c", 130), ("terminate", -15)])
def test_a_stopped_arena_is_silent_and_leaves_no_process(stop, code):
    def running():
        for path in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                state, _, group = path.read_text().rpartition(")")[2].split()[:3]
                if int(group) == child.pid and state != "Z":
                    yield path

    two = "from dicecalc import __main__; from dicecalc.arena import workers; "
    program = [sys.executable, "-c", two + "workers.cores = lambda: 2; __main__.main()"]
    line = "snyd arena advice advice --rounds 1e6"
    with started(line, program, stdout=PIPE, stderr=PIPE, process_group=0) as child:
        # A worker has a second thread once it is set to leave with its parent.
        while sum(len(list(path.parent.glob("task/*"))) > 1 for path in running()) < 3:
            time.sleep(0.01)
        os.killpg(child.pid, signal.SIGINT) if stop == "ctrl-c" else child.terminate()
        assert (child.communicate(), child.returncode) == ((b"", b""), code)
    while any(running()):
        time.sleep(0.01)


def test_a_script_with_no_main_guard_may_call_the_arena():
    Path("script.py").write_text(
        "from dicecalc import snyd\nfrom dicecalc.arena import workers\n"
        "workers.cores = lambda: 2\n"
        "print(len(snyd.arena('thirds liar', each=1, rounds=1200, seed=1)))"
    )
    done = subprocess.run([sys.executable, "script.py"], capture_output=True)
    assert (done.stdout.split(), done.stderr) == ([b"2"], b"")


@pytest.mark.slow
def test_the_advice_beats_the_card_that_beats_the_plain_odds():
    advice, odds = (
        snyd.arena([name, *["card"] * 3], each=4, rounds=1100, seed=3)[0].loses
        for name in ("advice", "odds")
    )
    assert advice.estimate < 0.25 < odds.low


@pytest.mark.parametrize(
    ("move", "hint"),
    [
        ("bluff", "no bid yet"),
        ("99x4", "cannot show more"),
        (None, "Can't read"),
        ({}, "no mix"),
        ({"1x2": -1}, "no mix"),
        ({"1x2": float("nan")}, "no mix"),
    ],
)
def test_an_illegal_move_names_its_player_and_the_cause(move, hint):
    def mine(seat):
        return move

    with pytest.raises(DiceError, match=f"Player 1, 'mine'.*{hint}"):
        snyd.arena([mine, "odds"], rounds=1)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("advice", "two players"),
        ("advice nobody", "thirds"),
        ("odds odds --cups 4,4,4", "that many"),
        ("odds odds --rounds 5 --games 5", "Keep one"),
        ("odds odds --rounds 2e6", "limit"),
        ("odds odds --each 11", "limit"),
        ("odds odds --games 5 --palifico", "one round"),
    ],
)
def test_refusals(line, hint):
    assert hint in refusal(f"snyd arena {line}")


def test_it_says_that_the_players_are_programs():
    assert "programs, not people" in run("snyd arena odds card --rounds 10").words


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX terminal")
def test_a_terminal_sees_progress_and_ctrl_c_stops_it():
    shown, code = on_a_terminal("snyd arena odds odds --rounds 1e6", b"Playing: ")
    assert code == 130 and b"Traceback" not in shown


def with_two_workers(code):
    """Runs where the path has no programs, as in a slim container that lacks pgrep."""
    start = "from dicecalc import __main__\nfrom dicecalc.arena import workers\n"
    script = f"{start}workers.cores = lambda: 2\n{code}\n__main__.main()"
    line = ["snyd", "arena", "odds", "odds", "--each", "1", "--rounds", "1200"]
    bare = os.environ | {"PATH": str(Path.cwd())}
    return subprocess.run([sys.executable, "-c", script, *line], capture_output=True, env=bare)


def test_the_arena_needs_no_other_program():
    done = with_two_workers("")
    assert (done.returncode, done.stderr) == (0, b"") and b"odds" in done.stdout


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX's signals")
def test_a_killed_worker_gets_one_line():
    done = with_two_workers(
        "import signal\nfrom dicecalc.arena import play\n"
        "play._losses = lambda *_: signal.raise_signal(signal.SIGKILL)"
    )
    assert (done.returncode, done.stdout) == (2, b"")
    assert len(done.stderr.splitlines()) == 1 and b"was killed" in done.stderr
