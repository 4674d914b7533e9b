"""Records what a release answers, for test_promises.py to hold every later one to.

With the release's `src` first on PYTHONPATH: python tests/released/record.py NAME
"""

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


def questions():
    yield from (f"snyd {line} {rules}".strip() for line, rules in product(SNYD, SNYD_RULES))
    yield from (f"meier {line} {rules}".strip() for line, rules in product(MEIER, MEIER_RULES))
    yield from OTHERS
    yield from (f">>> snyd.{call.format(k)}" for call, k in product(SNYD_CALLS, SNYD_KEYWORDS))
    yield from (f">>> meier.{call.format(k)}" for call, k in product(MEIER_CALLS, MEIER_KEYWORDS))
    yield ">>> meier.break_even([3, 4, 3], next_player='challenges')"


def ask(question):
    """In a folder that holds a copy of files/."""
    if question.startswith(">>> "):
        try:
            return {"python": repr(eval(question[4:], {"meier": meier, "snyd": snyd}))}
        except DiceError:
            return {"python": "DiceError"}
    result = run(f"{question} --format json")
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
        answers = {question: ask(question) for question in questions()}
        text = json.dumps(answers).replace(scratch, "")
        os.chdir(HERE)
    Path(f"{sys.argv[1]}.json.xz").write_bytes(lzma.compress(text.encode()))
