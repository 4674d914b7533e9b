"""Solved endgames that the advice can use: shipped for the usual rules, and cached for others."""

import lzma
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from zlib import crc32

from dicecalc.core.errors import DiceError
from dicecalc.core.files import make_folder, users_folder
from dicecalc.snyd.rules import RULEBOOK, Rules
from dicecalc.snyd.solved import saved
from dicecalc.snyd.solved.endgame import Endgame
from dicecalc.snyd.solved.games import SHIPPED, Sizes
from dicecalc.solve.bidding.bracket import Bracket
from dicecalc.solve.bidding.restricted import Strategy

_WIDEST_KEPT = 0.2  # a solve that was cut shorter than this is not worth playing


def find(dice: Sizes, rules: Rules) -> tuple[Endgame, tuple[Strategy, Strategy]] | None:
    """A cache that cannot be read counts as empty."""
    rules = rules.for_two()
    with suppress(OSError, DiceError, ValueError):
        path = _path(dice, rules)
        return _read(path, path.stat().st_mtime_ns, dice, rules)
    return None


def keep(game: Endgame, bracket: Bracket) -> bool:
    """Whether the advice will play these strategies from now on."""
    rules = game.rules.for_two()
    path = _path(game.dice, rules)
    game = game._replace(rules=rules)
    if path.parent == SHIPPED or bracket.high - bracket.low > _WIDEST_KEPT:
        return False
    with suppress(DiceError):
        if not saved.holds_narrower(path, game, bracket):
            make_folder(path.parent, parents=True)
            saved.save(path, game, bracket)
            return True
    return False


def _path(dice: Sizes, rules: Rules) -> Path:
    size = f"{dice[0]}v{dice[1]}"
    if rules == Rules():
        return SHIPPED / f"{size}.json.xz"
    return users_folder("cache") / f"{size}-{_key(rules):08x}.json"


@lru_cache(maxsize=32)
def _key(rules: Rules) -> int:
    return crc32(" ".join(RULEBOOK.words(rules)).encode())


@lru_cache(maxsize=32)
def _read(
    path: Path, _changed: int, dice: Sizes, rules: Rules
) -> tuple[Endgame, tuple[Strategy, Strategy]]:
    data = path.read_bytes()
    return saved.read(
        (lzma.decompress(data) if path.suffix == ".xz" else data).decode(), path, dice, rules
    )
