"""Strategy files: a user's own, those shipped for the usual rules, and those cached for others.

A file holds two strategies and no bounds: whatever it is said to prove is proved again on loading.
docs/solving.md describes the format.
"""

import base64
import json
import lzma
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from dicecalc.core import limits
from dicecalc.core.arrays import Array
from dicecalc.core.errors import DiceError, Impossible, Unreadable
from dicecalc.core.files import keep_in_cache, read_text, users_folder, write_whole
from dicecalc.core.rulebook import note_older
from dicecalc.snyd.rules import RULEBOOK, Rules
from dicecalc.snyd.solved import ONE_DIE_EACH, read_sizes
from dicecalc.snyd.solved.endgame import Endgame, endgame
from dicecalc.snyd.solved.games import SHIPPED, Sizes, Span, shipped_values
from dicecalc.solve.bidding import best_response, on_the_spot
from dicecalc.solve.bidding.game import RESPONDER, Duel, RestrictedGame, is_fair_floor
from dicecalc.solve.bidding.strategy import Bracket, Stop, Strategy

FORMAT, VERSION = "dicecalc snyd strategy", 1
_PACKED = np.dtype("<u2")
_DAMAGED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
_WIDEST_KEPT = 0.2  # a solve that was cut shorter than this is not worth playing

Stored = tuple[Endgame, tuple[Strategy, Strategy]]


def find(dice: Sizes, rules: Rules) -> Stored | None:
    """What the advice plays."""
    rules = rules.for_two()
    found = _stored(dice, rules)
    if found or dice != ONE_DIE_EACH:
        return found
    game, bracket = _solved_on_the_spot(rules)
    return game, bracket.strategies


def advised(dice: Sizes, rules: Rules) -> Bracket | None:
    """The strategies that `find` gives, with what they prove."""
    rules = rules.for_two()
    if found := _stored(dice, rules):
        return proved(found[1])
    return _solved_on_the_spot(rules)[1] if dice == ONE_DIE_EACH else None


@lru_cache(maxsize=32)
def _solved_on_the_spot(rules: Rules) -> tuple[Endgame, Bracket]:
    """It is quick, so it is kept in memory alone, and a question writes no file."""
    game = endgame(ONE_DIE_EACH, rules)
    return game, on_the_spot.solve(game.duel)


def _stored(dice: Sizes, rules: Rules) -> Stored | None:
    """A cache that cannot be read counts as empty."""
    with suppress(OSError, DiceError, ValueError):
        path = _path(dice, rules)
        return _read_kept(path, path.stat().st_mtime_ns, dice, rules)
    return None


def bracket_of(dice: Sizes, rules: Rules) -> Span:
    """What the strategies that `find` gives prove."""
    if rules.for_two() == Rules():
        return shipped_values()[0][dice]
    bracket = advised(dice, rules)
    assert bracket
    return bracket.low, bracket.high


def keep(game: Endgame, bracket: Bracket) -> bool:
    """Whether the advice will play these strategies from now on."""
    rules = game.rules.for_two()
    path = _path(game.dice, rules)
    game = game._replace(rules=rules)
    if path.parent == SHIPPED or not _is_worth_playing(game.dice, bracket):
        return False
    if holds_narrower(path, game, bracket):
        return False
    return keep_in_cache(path, as_text(game, bracket.strategies).encode())


def _is_worth_playing(dice: Sizes, bracket: Bracket) -> bool:
    widest = on_the_spot.WIDTH if dice == ONE_DIE_EACH else _WIDEST_KEPT
    return bracket.high - bracket.low <= widest


def _path(dice: Sizes, rules: Rules) -> Path:
    size = f"{dice[0]}v{dice[1]}"
    if rules == Rules():
        return SHIPPED / f"{size}.json.xz"
    return users_folder("cache") / f"{size}-{_key(rules):08x}.json"


@lru_cache(maxsize=32)
def _key(rules: Rules) -> int:
    return zlib.crc32(" ".join(RULEBOOK.words(rules)).encode())


@lru_cache(maxsize=32)
def _read_kept(path: Path, _changed: int, dice: Sizes, rules: Rules) -> Stored | None:
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    game, strategies = read(data.decode(), path, dice, rules)
    # A release may have kept a rougher solve than the one that is now found on the spot.
    if dice == ONE_DIE_EACH and not _is_worth_playing(dice, proved(strategies)):
        return None
    return game, strategies


def save(path: Path, game: Endgame, bracket: Bracket) -> None:
    write_whole(path, as_text(game, bracket.strategies).encode())


def as_text(game: Endgame, strategies: Sequence[Strategy]) -> str:
    whole = {
        "format": FORMAT,
        "version": VERSION,
        "dice": game.dice,
        "rules": RULEBOOK.values(game.rules),
        "bids": list(map(str, game.bids)),
        "plans": list(map(_written, strategies)),
    }
    return json.dumps(whole, separators=(",", ":")) + "\n"


def is_strategy(data: bytes) -> bool:
    return f'"{FORMAT}"'.encode() in data


def holds_narrower(path: Path, game: Endgame, bracket: Bracket) -> bool:
    if not path.is_file():
        return False
    try:
        _, kept = load(path, game.dice, game.rules)
    except DiceError:
        return False
    return kept.high - kept.low < bracket.high - bracket.low


def _written(strategy: Strategy) -> dict[str, object]:
    tree, weights = strategy.tree, strategy.weights
    if weights.dtype == object:
        kept: object = weights.tolist()
    else:
        kept = base64.b64encode(zlib.compress(weights.astype(_PACKED).tobytes(), 9)).decode()
    parent, bid = tree.parent.tolist(), tree.bid.tolist()
    return {"floor": tree.floor, "parent": parent, "bid": bid, "weights": kept}


def load(path: Path, dice: Sizes | None, rules: Rules) -> tuple[Endgame, Bracket]:
    game, strategies = read(read_text(path, limits.STRATEGY_BYTES), path, dice, rules)
    return game, proved(strategies)


def read(text: str, path: Path, dice: Sizes | None, rules: Rules) -> Stored:
    try:
        whole = json.loads(text)
        _require(whole["format"] == FORMAT and type(whole["version"]) is int)
        if whole["version"] > VERSION:
            raise Impossible(f"{path} was saved by a newer dicecalc. Upgrade to open it.")
        game = _same_game(path, whole, dice, rules)
        _require(whole["bids"] == list(map(str, game.bids)))
        opening, responding = (_read(game.duel, n, each) for n, each in enumerate(whole["plans"]))
    except DiceError:
        raise
    except (*_DAMAGED, zlib.error):
        raise Unreadable(
            f"{path} is not a whole strategy file. Make one with: snyd solve 2v2 --save FILE"
        ) from None
    return game, (opening, responding)


def proved(strategies: tuple[Strategy, Strategy]) -> Bracket:
    opening, responding = map(best_response.proved, strategies)
    return Bracket.of(opening, responding, Stop.LOADED)


def _same_game(path: Path, whole: Any, dice: Sizes | None, rules: Rules) -> Endgame:
    try:
        saved, sizes = Rules(**RULEBOOK.read(whole["rules"])), read_sizes(whole["dice"])
    except DiceError as error:
        raise Unreadable(f"{path}: {error}") from None
    if dice not in (None, sizes):
        raise Impossible(
            f"{path} solves {sizes[0]}v{sizes[1]}. Ask for that, or leave the size out."
        )
    if rules.calza and "calza" not in whole["rules"] and saved.exact_call:
        rules = replace(rules, calza=False)  # it came with the preset perudo, which has changed
        note_older(path, ["calza"])
    theirs, ours = RULEBOOK.values(saved), RULEBOOK.values(rules)
    # Who sheds a die changes nothing within a round, and nor does a call that two may not make.
    idle = ["shed"]
    if saved.challenges(2) == rules.challenges(2):
        idle += ["exact_call", "calza"]
    if differing := [key for key in theirs if theirs[key] != ours[key] and key not in idle]:
        flags = " ".join(RULEBOOK.flag(key, theirs[key]) for key in differing)
        raise Impossible(f"{path} was solved under other rules. Add: {flags}", rules=differing)
    return endgame(sizes, rules)


def _read(duel: Duel, owner: int, saved: Any) -> Strategy:
    """Checks all that the best response takes for granted."""
    floor, hands = saved["floor"], len(duel.ways[owner])
    _require(all(type(n) is int for n in (floor, *saved["parent"], *saved["bid"])))
    parent, bid = np.array(saved["parent"], np.int64), np.array(saved["bid"], np.int64)
    limits.STRATEGY_NODES.check(len(parent))
    _require(len(bid) == len(parent) and (parent[0], bid[0]) == (-1, duel.bids))
    _require(is_fair_floor(duel, floor))
    in_range = (parent >= 0) & (parent < np.arange(len(parent))) & (bid >= 0) & (bid < duel.bids)
    _require(in_range[1:].all())
    _require((np.diff(parent * (duel.bids + 1) + bid) > 0).all())
    tree = RestrictedGame(duel, owner, floor, parent, bid)
    _require(tree.legal[parent[1:], bid[1:]].all() and np.diff(tree.first_slot).all())
    _require(floor == 0 or (owner == RESPONDER and tree.children[0, floor - 1] > 0))
    cells = len(tree.node) * max(map(len, duel.ways))
    limits.STRATEGY_CELLS.check(cells)
    shape = int(tree.owned[tree.node].sum()), hands
    weights: Array
    if isinstance(saved["weights"], str):
        most = _PACKED.itemsize * shape[0] * hands + 1  # a small file can unpack to a huge one
        packed = zlib.decompressobj().decompress(base64.b64decode(saved["weights"]), most)
        weights = np.frombuffer(packed, _PACKED).reshape(shape)
    else:
        _require(cells <= best_response.MOST_EXACT_CELLS)
        weights = np.array(saved["weights"], object).reshape(shape)
        _require(all(type(each) is int and 0 <= each < 10**200 for each in weights.flat))
    strategy = Strategy(tree, weights)
    _require((strategy.totals() > 0).all())
    return strategy


def _require(condition: object) -> None:
    if not condition:
        raise ValueError
