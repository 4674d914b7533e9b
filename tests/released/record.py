"""Records what a release answers, for test_promises.py to hold every later one to.

With the release's `src` first on PYTHONPATH: python tests/released/record.py NAME
Only the questions that no earlier record has are asked.
"""

import csv
import json
import lzma
import os
import shutil
import sys
import tempfile
from fractions import Fraction
from itertools import product
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent))

from dicecalc import DiceError, meier, snyd  # noqa: E402

from terminal import run  # noqa: E402

SNYD_RULES = [
    "",
    "--no-jokers",
    "--suites",
    "--trappe --shortest-suite 2",
    "--raising no-lower-face --ones high",
    "--raising one-number --ones barred",
    "--perudo --no-open-ones",
    "--palifico",
    "--exact-call --shed loser",
    "--rules perudo",
    "--rules perudo.toml",
    "--rules by-hand.toml",
]
SNYD = [
    "7x4 --hand 1446 --others 4,4,4",
    "3x1 --hand 12_ --others 3,1 --explain",
    "4x5 --hand 25 --others 3,2 --bidder best-face --bluff-rate 0.2",
    "4x5 --players 3 --each 3 --bidder-has 2 --simulate 500 --seed 1",
    "table --hand 16 --others 2,1",
    "table --hand 3 --others 2,1 --bidder-has 1",
    "table --others 2,2 --bidder best-face --after 2x3",
    "raises 4x4 --hand 144 --others 2,1",
    "legal 5x4 6x2",
    "legal 5x4 3x1 --players 2",
    "legal 2x1",
    "convert 5x4 --hand 55 --others 4,4",
    "judge 4x4 1446 2345 2356",
    "judge 6x2 1 21 123 --explain",
    "advise 5x4 --hand 1446 --others 4,4",
    "advise 2x3 --hand 1_ --others 2 --bidder-has 1",
    "advise --hand 1446 --players 4",
    "game --cups 4,2,1",
    "formula 3x4 --hand 12 --others 2,2",
]
MEIER_RULES = [
    "",
    "--rules meyer",
    "--rules maxchen",
    "--ranking meyer --must-beat",
    "--turn meyer --killing-spree",
    "--ranking 21,42,11,22,33,44,55,66,65,64,63,62,61,54,53,52,51,43,41,32,31 --turn maxchen",
    "--rules meyer.toml",
    "--rules by-hand.toml",
]
MEIER = [
    "62 --explain",
    "par 6 --simulate 500 --seed 1",
    "ranks",
    "advise 65 --after 62",
    "advise 64 --blind",
    "advise 63 --after 62 --bluff-rate 0.3 --lives 2,3,1",
    "advise 62 --have 54",
    "advise 21 --after 66 --bluff-rate 0.4 --lives 3,4,3",
    "advise 66 --after 65 --lives 2,1",
    "game --players 3",
    "solve --after 62",
]
OTHERS = [
    "snyd seven fours --hand 1 4 4 6 --dice 16",
    "snyd 7x4 --hand 1446 --others 12",
    "snyd 7x4 --others 25",
    "snyd 70x4 --others 100,44",
    "snyd 7x4 --dice 16 --dice 16",
    "snyd 9x4 --others 16,2 --bidder best-face --simulate 500 --seed 1",
    "snyd advise 9x4 --others 16,2 --bidder best-face --simulate 500 --seed 1",
    "snyd advise 7x4 --hand 1446 --dice 16",
    "snyd advise 7x4 --dice 16",
    "snyd advise 7x4 --hand 1446 --others 4,4,4 --simulate 500 --seed 1 --explain",
    "snyd advise 330x4 --hand 1446 --others 5,991",
    "snyd advise 2x4 --hand 1446 --dice 4",
    "snyd advise 20x4 --hand 1446 --players 2",
    "snyd game --players 4 --each 4 --explain",
    "snyd game --cups 5,1",
    "snyd game --lives 3,6",
    "snyd game --mats 0,1,0 --simulate 500 --seed 1",
    "snyd formula --latex",
    "snyd solve 1v1 --no-jokers",
    "snyd solve --load 2v2.json",
    "snyd solve --load 2v2.json --hand 35 --history 1x6,2x3",
    "snyd solve --load 2v1-ones-barred.json --ones barred",
    "perudo solve --load perudo-1v1.json",
    "snyd solve 1v1 --load perudo-1v1.json --rules perudo.toml",
    "perudo 7x4 --players 4",
    "snyd judge 4x4 1446 2345 2356 --rules preset-perudo.toml",
    "snyd solve --load perudo-1v1.json --rules preset-perudo.toml",
    "perudo legal 5x4 2x1",
    "meyer solve",
    "meyer solve --lives 2,1 --killing-spree",
    "maxchen game --lives 3,6,6",
    "meyer game --lives 6,6,6,6,6,6,6,6,6,6,6,6,6,6 --simulate 100 --seed 1",
    "sheet snyd --players 2 --each 3 --title Ours",
    "sheet perudo --players 2 --each 2",
    "sheet snyd --dice 6 --each 2 --suites",
    "sheet meier",
    "sheet meyer --killing-spree",
    "sheet maxchen",
    "claims",
    "claims --rules maxchen",
    "claims --rules by-hand.toml",
    "claims 62-middle --ranking meyer --simulate 500 --seed 1",
    "check 'meier.at_least(62) == 44%'",
    "check 'meier.at_least(62) == 1/2'",
    "check 'snyd.at_least(n // 3 + 1, 4, dice=n) >= 1/2' --for n=3..20",
    "check 'snyd.mean(4, dice=n)' --for n=1..3",
    "check 'snyd.raises(3x4, dice=4)'",
    "check 'meier.at_least(62, rules=meier)' --ranking meyer",
    "check '-1 < 2'",
    "check --file claims.txt",
    "check --file claims-utf16.txt --rules by-hand.toml",
    "verify --simulate 100 --seed 1",
    "rules",
    "rules meyer",
    "rules perudo.toml",
    "rules by-hand.toml",
    "snyd 4x7 --dice 16",
    "snyd 7x4 --dice 16 --suites",
    "meier 67",
]
SNYD_CALLS = [
    "at_least(7, 4, hand=(1, 4, 4, None), others=(4, 4, 4), {})",
    "at_least(quantity=3, face=5, others=[3, 2], bidder='best-face', after='2x4', {})",
    "exactly(3, 1, players=2, each=3, bidder_has=1, bluff_rate='1/4', {})",
    "mean(6, hand='12', others='3,1', {})",
    "raises((3, 4), hand=14, others=2, {})",
    "legal('5x4', snyd.Bid(6, 2), {})",
    "convert('three aces', {})",
    "count(4, ['1446', (1, 2, 3), 1], {})",
    "advise('3x4', hand='144', players=3, {})",
    "advise(hand='144', players=3, {})",
    "game_chances([4, 2, 1], {})",
    "game_length(players=3, each=2, {})",
]
MEIER_CALLS = [
    *(
        f"{name}(62, {{}})"
        for name in ("at_least", "exactly", "better", "with_rethrow", "position")
    ),
    "calls({})",
    "legal('par 6', (6, 6), {})",
    "is_true(63, after=62, bluff_rate=0.25, {})",
    "advise(21, blind=True, lives=(2, 3, 2), {})",
    "advise(62, have=54, {})",
    "game_chances([3, 6], {})",
    "game_length(players=2, {})",
]
SNYD_KEYWORDS = ["", "jokers=False", "trappe=True", "rules='perudo'", "rules='by-hand.toml'"]
MEIER_KEYWORDS = ["", "rules='maxchen'", "ranking='meyer', killing_spree=True"]
# Each is asked under each of the rules beside it.
PLAYING = [
    (
        [
            "snyd chance '7x4 and 6x6' --hand 1446 --others 4,4,4",
            "snyd chance 'count(4)' --hand 14 --others 2,1 --explain",
            "snyd chance 2x4 --given 'cup(1, 1x4)' --hand 22356 --others 5 --simulate 500 --seed 1",
            "snyd chance 'cups(suite) >= 1' --players 3 --each 2",
            "snyd 4 of a kind --others 3,2,1",
            "snyd at most three 4s --hand 14 --others 3,3",
            "snyd hands --each 4 --players 3",
            "snyd 5x4 --have 2 --players 3 --each 4",
            "snyd 5x4 --hand 145 --others 3,2,4 --history 3x6,5x4 --bidder best-face",
            "snyd raises --history 2x3,2x1,5x2 --hand 14 --others 2,2 --bidder blind",
            "snyd legal 4x3 2x1",
            "snyd legal 3x5 1x6",
            "snyd 4x5 --history 4x5 --hand 31116 --players 4",
            "snyd advise 4x5 5x5 6x5 7x5 --hand 2346 --players 5",
            "snyd advise 1x4 --hand 35 --others 2,",
            "snyd review 3x4 4x4 5x4 6x4 7x6 bluff --seat 1 --hand 1446 --players 4",
            "snyd arena advice card liar --each 2 --rounds 10 --seed 1",
            "snyd arena odds safest thirds --cups 2,1,2 --games 2 --seed 1",
        ],
        [
            "",
            "--suites",
            "--rules perudo --halving plus-one",
            "--jokers-until-bid --raising higher-face --calza",
        ],
    ),
    (
        [
            "meier chance 'throws(throw == 21) >= 1' --throws 3",
            "meier chance pair --given 'throw >= 62' --simulate 500 --seed 1",
            "meier 62 --throws 2",
            "meier legal 62 62",
            "meier judge 21 43",
            "meier advise 21 --bluff-rate 0.3 --lives 3,3",
            "meier advise 62 65 --players 3",
            "meier advise --history '54,62 blind' --have 41",
            "meier advise --players 3",
            "meier advise 65 --caller jumper --players 3",
            "meier arena advice card jumper --rounds 10 --seed 1",
            "meier arena safest honest blind --lives 1,2,1 --games 2 --seed 1",
        ],
        ["", "--rules meyer", "--rules maxchen --concede"],
    ),
    (
        [
            "snyd advise 4x5 5x5 6x5 7x5 --hand 2346 --players 5",
            "snyd advise 5x4 --hand 1446 --others 4,4 --bidder best-face --explain",
            "meyer advise 62 65",
            "meyer advise --have 41",
            "snyd review 3x4 4x4 bluff --seat 3 --hand 1446 --players 4",
            "snyd chance 'count(4)' --dice 3",
            "meyer solve --players 3",
            "snyd arena odds odds --rounds 4 --seed 1",
        ],
        ["--format csv"],
    ),
    (
        [
            "meier advise --history '54,62 blind,62 passed' --peek 41",
            "meier advise 42 65 65 passed --players 2 --saw 32",
            "meyer solve --players 4",
            "maxchen solve --players 3 --after 62 --concede",
            "meyer game --lives 1,2,2 --opener 2",
            "snyd game --cups 3,2",
            "snyd play --players 3 --each 2 --against card --seed 1",
            "meyer play --lives 1,1,1 --against honest --seed 1",
            "snyd judge 3x4 14 44 --history 1x1,3x4 --jokers-until-bid",
            "snyd solve --load 1v2-calza.json --calza",
            "snyd judge 4x4 1446 2345 2356 --rules saved.toml",
            "meier advise 21 --bluff-rate 0.5 --rules saved.toml",
            "rules sealed.toml",
            "check 'snyd.chance(best >= 3, dice=n)' --for n=3..6",
            "check 'meier.chance(pair) == 1/6'",
            "sheet meyer --players 3",
            "dudo 7x4 --dice 16",
            "mia 62",
            ">>> snyd.chance('best >= 3', given='no 1s', others=(2, 2))",
            ">>> snyd.chance('count(4)', hand='14', dice=4)",
            ">>> snyd.at_least('8 of a kind', dice=20)",
            ">>> snyd.at_least(5, 4, hand='145', others=(3, 2), history=['3x6'], bidder='blind')",
            ">>> snyd.at_least(5, 4, have=2, players=3, each=4)",
            ">>> snyd.solve('1v1', jokers=False).fraction",
            ">>> snyd.solve(load='2v2.json', hand='35', history='1x6')._asdict().keys()",
            ">>> snyd.strategy(['4x5', '9x5'], hand='2346', others=(4, 4))",
            ">>> snyd.strategy(['4x5'], hand='2346', others=(4, 4), player='thirds')",
            ">>> [(s.player, s.loses._fields) for s in snyd.arena('card odds', rounds=2)]",
            ">>> snyd.arena([lambda seat: seat.legal_moves()[0], 'odds'], games=1, seed=1)[0][0]",
            ">>> (SEAT.hand, SEAT.others, SEAT.history, SEAT.last, SEAT.cups, SEAT.rules.jokers)",
            ">>> (SEAT.holds(4), SEAT.expects(4), SEAT.may_bid(snyd.Bid(2, 5)))",
            ">>> (SEAT.lowest_raises(), SEAT.legal_moves()[:3], SEAT._fields[:4])",
            ">>> meier.chance('throws(pair)', throws=2)",
            ">>> meier.strategy(['65', '65 blind'], players=4, rules='meyer')",
            ">>> meier.strategy([54], have=41, players=3, player='honest')",
            ">>> meier.strategy([42, 65, '65 passed'], players=2, saw=32)",
            ">>> round(meier.solve(rules='meyer').low, 6)",
            ">>> meier.solve(rules='meyer').strategy[0]._fields",
            ">>> meier.solve(players=3, rules='meyer')._fields",
            ">>> [round(seat.loses, 5) for seat in meier.solve(players=3, rules='meyer').seats]",
            ">>> meier.solve(players=3, rules='meyer').seats[0]._fields",
            ">>> meier.arena([lambda seat: seat.legal_moves()[0], 'honest'], rounds=2)[1].player",
            ">>> (CUP.players, CUP.history, CUP.have, CUP.peek, CUP.saw, CUP.lives, CUP.last.call)",
            ">>> (CUP.before, CUP.least, CUP.knowers, CUP.legal_moves()[:4], CUP._fields[:7])",
        ],
        [""],
    ),
]
# What is typed at a practice game. Whatever is not legal is asked again.
TYPED = "bluff\n1x2\n21\nbluff\n1x2\n21\n"


def _first_seat(game, rival):
    """What a user's own player is shown."""
    seen = []
    game.arena([lambda seat: seen.append(seat) or seat.legal_moves()[0], rival], rounds=2, seed=1)
    return seen[-1]


def questions():
    yield from (f"snyd {line} {rules}".strip() for line, rules in product(SNYD, SNYD_RULES))
    yield from (f"meier {line} {rules}".strip() for line, rules in product(MEIER, MEIER_RULES))
    yield from OTHERS
    yield from (f">>> snyd.{call.format(k)}" for call, k in product(SNYD_CALLS, SNYD_KEYWORDS))
    yield from (f">>> meier.{call.format(k)}" for call, k in product(MEIER_CALLS, MEIER_KEYWORDS))
    yield ">>> meier.break_even([3, 4, 3], next_player='challenges')"
    for lines, rules in PLAYING:
        yield from (" ".join(pair).strip() for pair in product(lines, rules))


def ask(question):
    """In a folder that holds a copy of files/."""
    if question.startswith(">>> "):
        names = {"meier": meier, "snyd": snyd}
        if "SEAT" in question or "CUP" in question:
            names |= {"SEAT": _first_seat(snyd, "thirds"), "CUP": _first_seat(meier, "honest")}
        try:
            return {"python": repr(eval(question[4:], names))}
        except DiceError:
            return {"python": "DiceError"}
    if question.endswith("--format csv"):
        return {"columns": dict.fromkeys(next(csv.reader(run(question).out.splitlines())), True)}
    result = run(f"{question} --format json", TYPED)
    return {"code": result.code, "json": json.loads(result.out or "null", object_hook=_short)}


def _short(value):
    if value.keys() == {"fraction", "value"} and value["value"] == float(
        Fraction(value["fraction"])
    ):
        return f"P {value['fraction']}"
    return value


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(XDG_CONFIG_HOME=scratch, XDG_CACHE_HOME=scratch)
        os.chdir(shutil.copytree(HERE / "files", scratch, dirs_exist_ok=True))
        earlier = [path for path in HERE.glob("*.json.xz") if not path.name.startswith(sys.argv[1])]
        known = {q for path in earlier for q in json.loads(lzma.decompress(path.read_bytes()))}
        answers = {question: ask(question) for question in questions() if question not in known}
        text = json.dumps(answers).replace(scratch, "")
        os.chdir(HERE)
    Path(f"{sys.argv[1]}.json.xz").write_bytes(lzma.compress(text.encode()))
