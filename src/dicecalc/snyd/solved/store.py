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
from dicecalc.snyd.solved import ONE_DIE_EACH, read_sizes, show_sizes
from dicecalc.snyd.solved.endgame import Endgame, endgame
from dicecalc.snyd.solved.games import SHIPPED, Sizes, Span, shipped_values
from dicecalc.solve.bidding import best_response, on_the_spot
from dicecalc.solve.bidding.game import RESPONDER, Duel, RestrictedGame, is_fair_floor
from dicecalc.solve.bidding.strategy import Bracket, Stop, Strategy

FORMAT = "dicecalc snyd strategy"
VERSION = 1
_PACKED = np.dtype("<u2")
_DAMAGED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
_WIDEST_KEPT = 0.2  # a solve that was cut shorter than this is not worth playing
_WEIGHT_LIMIT = 10**200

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
        _, strategies = found
        return proved(strategies)
    if dice != ONE_DIE_EACH:
        return None
    _, bracket = _solved_on_the_spot(rules)
    return bracket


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
        values, _ = shipped_values()
        return values[dice]
    bracket = advised(dice, rules)
    assert bracket
    return bracket.low, bracket.high


def keep(game: Endgame, bracket: Bracket) -> bool:
    """Caches the strategies if they are worth it, and says whether the advice will play them."""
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
    size = show_sizes(dice)
    if rules == Rules():
        return SHIPPED / f"{size}.json.xz"
    return users_folder("cache") / f"{size}-{_key(rules):08x}.json"


@lru_cache(maxsize=32)
def _key(rules: Rules) -> int:
    return zlib.crc32(" ".join(RULEBOOK.words(rules)).encode())


@lru_cache(maxsize=32)
def _read_kept(path: Path, _changed: int, dice: Sizes, rules: Rules) -> Stored | None:
    """The time when the file changed is an argument so that a new file is read afresh."""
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
    """Whether the file holds strategies for this round that prove more."""
    if not path.is_file():
        return False
    try:
        _, kept = load(path, game.dice, game.rules)
    except DiceError:
        return False
    return kept.high - kept.low < bracket.high - bracket.low


def _written(strategy: Strategy) -> dict[str, object]:
    tree = strategy.tree
    weights = strategy.weights
    if weights.dtype == object:
        kept: object = weights.tolist()
    else:
        packed = zlib.compress(weights.astype(_PACKED).tobytes(), zlib.Z_BEST_COMPRESSION)
        kept = base64.b64encode(packed).decode()
    return {
        "floor": tree.floor,
        "parent": tree.parent.tolist(),
        "bid": tree.bid.tolist(),
        "weights": kept,
    }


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
        plans = enumerate(whole["plans"])
        opening, responding = (_read_strategy(game.duel, owner, plan) for owner, plan in plans)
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
    """The round that the file solves, if it is the one that was asked for."""
    try:
        saved = Rules(**RULEBOOK.read(whole["rules"]))
        sizes = read_sizes(whole["dice"])
    except DiceError as error:
        raise Unreadable(f"{path}: {error}") from None
    if dice not in (None, sizes):
        raise Impossible(f"{path} solves {show_sizes(sizes)}. Ask for that, or leave the size out.")
    if rules.calza and "calza" not in whole["rules"] and saved.exact_call:
        rules = replace(rules, calza=False)  # it came with the preset perudo, which has changed
        note_older(path, ["calza"])
    theirs = RULEBOOK.values(saved)
    ours = RULEBOOK.values(rules)
    # Who sheds a die changes nothing within a round, and nor does a call that two may not make.
    idle = ["shed"]
    if saved.challenges(2) == rules.challenges(2):
        idle += ["exact_call", "calza"]
    differing = [key for key in theirs if theirs[key] != ours[key] and key not in idle]
    if differing:
        flags = " ".join(RULEBOOK.flag(key, theirs[key]) for key in differing)
        raise Impossible(f"{path} was solved under other rules. Add: {flags}", rules=differing)
    return endgame(sizes, rules)


def _read_strategy(duel: Duel, owner: int, saved: Any) -> Strategy:
    """Checks all that the best response takes for granted."""
    tree = _read_tree(duel, owner, saved)
    cells = len(tree.node) * max(map(len, duel.ways))
    limits.STRATEGY_CELLS.check(cells)
    own_moves = int(tree.owned[tree.node].sum())
    hands = len(duel.ways[owner])
    weights: Array
    if isinstance(saved["weights"], str):
        most = _PACKED.itemsize * own_moves * hands + 1  # a small file can unpack to a huge one
        packed = zlib.decompressobj().decompress(base64.b64decode(saved["weights"]), most)
        weights = np.frombuffer(packed, _PACKED).reshape(own_moves, hands)
    else:
        _require(cells <= best_response.MOST_EXACT_CELLS)
        weights = np.array(saved["weights"], object).reshape(own_moves, hands)
        _require(all(type(each) is int and 0 <= each < _WEIGHT_LIMIT for each in weights.flat))
    strategy = Strategy(tree, weights)
    _require((strategy.totals() > 0).all())
    return strategy


def _read_tree(duel: Duel, owner: int, saved: Any) -> RestrictedGame:
    floor = saved["floor"]
    _require(all(type(number) is int for number in (floor, *saved["parent"], *saved["bid"])))
    parent = np.array(saved["parent"], np.int64)
    bid = np.array(saved["bid"], np.int64)
    limits.STRATEGY_NODES.check(len(parent))
    _require(len(bid) == len(parent))
    _require(is_fair_floor(duel, floor))
    # The root has no parent and no bid. Every other node has a bid, and comes after its parent.
    _require(parent[0] == -1 and bid[0] == duel.bids)
    follows_its_parent = (parent >= 0) & (parent < np.arange(len(parent)))
    has_a_bid = (bid >= 0) & (bid < duel.bids)
    _require((follows_its_parent & has_a_bid)[1:].all())
    # The nodes are in order of parent and then of bid, and none comes twice.
    _require((np.diff(parent * (duel.bids + 1) + bid) > 0).all())
    tree = RestrictedGame(duel, owner, floor, parent, bid)
    # Every bid is legal, and every node has a move.
    _require(tree.legal[parent[1:], bid[1:]].all())
    _require(np.diff(tree.first_slot).all())
    if floor:
        _require(owner == RESPONDER and tree.children[0, floor - 1] > 0)
    return tree


def _require(condition: object) -> None:
    """`read` reports a file that fails this as damaged."""
    if not condition:
        raise ValueError
