"""Strategy files. docs/solving.md describes the format.

A file holds two strategies and no bounds: whatever it is said to prove is proved again on loading.
"""

import base64
import json
import re
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from dicecalc.core import limits
from dicecalc.core.errors import DiceError, Impossible, Unreadable
from dicecalc.core.files import read_text, write_whole
from dicecalc.core.rolling import Array
from dicecalc.core.rulebook import note_older
from dicecalc.snyd.rules import RULEBOOK, Rules
from dicecalc.snyd.solved import read_sizes
from dicecalc.snyd.solved.endgame import Endgame, endgame
from dicecalc.solve.bidding import best_response
from dicecalc.solve.bidding.bracket import Bracket, Stop
from dicecalc.solve.bidding.game import RESPONDER, Duel
from dicecalc.solve.bidding.restricted import RestrictedGame, Strategy, is_fair_floor

FORMAT, VERSION = "dicecalc snyd strategy", 1
_PACKED = np.dtype("<u2")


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


def is_strategy(text: str) -> bool:
    return bool(re.search(f'"format": ?"{FORMAT}"', text))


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
    return {
        "floor": tree.floor,
        "parent": tree.parent.tolist(),
        "bid": tree.bid.tolist(),
        "weights": kept,
    }


def load(path: Path, dice: tuple[int, int] | None, rules: Rules) -> tuple[Endgame, Bracket]:
    game, strategies = read(read_text(path, limits.STRATEGY_BYTES), path, dice, rules)
    return game, proved(strategies)


def read(
    text: str, path: Path, dice: tuple[int, int] | None, rules: Rules
) -> tuple[Endgame, tuple[Strategy, Strategy]]:
    try:
        whole = json.loads(text)
        _require(whole["format"] == FORMAT and type(whole["version"]) is int)
        if whole["version"] > VERSION:
            raise Impossible(f"{path} was saved by a newer dicecalc. Upgrade to open it.")
        game = _same_game(path, whole, dice, rules)
        _require(whole["bids"] == list(map(str, game.bids)))
        opening, responding = (
            _read(game.duel, n, strategy) for n, strategy in enumerate(whole["plans"])
        )
    except DiceError:
        raise
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        OverflowError,
        RecursionError,
        zlib.error,
    ):
        raise Unreadable(
            f"{path} is not a whole strategy file. Make one with: snyd solve 2v2 --save FILE"
        ) from None
    return game, (opening, responding)


def proved(strategies: tuple[Strategy, Strategy]) -> Bracket:
    low, high = (
        best_response.exact_guarantee(strategy)
        if strategy.weights.dtype == object
        else best_response.guarantee(strategy)
        for strategy in strategies
    )
    return Bracket.of(low, -high, strategies, Stop.LOADED, 0)


def _same_game(path: Path, whole: Any, dice: tuple[int, int] | None, rules: Rules) -> Endgame:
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
    idle = (
        ["shed"] if saved.challenges(2) != rules.challenges(2) else ["shed", "exact_call", "calza"]
    )
    if differing := [key for key in theirs if theirs[key] != ours[key] and key not in idle]:
        flags = " ".join(RULEBOOK.flag(key, theirs[key]) for key in differing)
        raise Impossible(f"{path} was solved under other rules. Add: {flags}", rules=differing)
    return endgame(sizes, rules)


def _read(duel: Duel, owner: int, saved: Any) -> Strategy:
    """Checks all that the judge takes for granted."""
    floor, hands = saved["floor"], len(duel.ways[owner])
    _require(all(type(n) is int for n in (floor, *saved["parent"], *saved["bid"])))
    parent, bid = np.array(saved["parent"], np.int64), np.array(saved["bid"], np.int64)
    limits.STRATEGY_NODES.check(len(parent))
    _require(
        len(bid) == len(parent)
        and (parent[0], bid[0]) == (-1, duel.bids)
        and is_fair_floor(duel, floor)
    )
    _require(
        ((parent >= 0) & (parent < np.arange(len(parent))) & (bid >= 0) & (bid < duel.bids))[
            1:
        ].all()
    )
    _require((np.diff(parent * (duel.bids + 1) + bid) > 0).all())
    tree = RestrictedGame(duel, owner, floor, parent, bid)
    _require(tree.legal[parent[1:], bid[1:]].all() and np.diff(tree.first_slot).all())
    _require(floor == 0 or (owner == RESPONDER and tree.children[0, floor - 1] > 0))
    limits.STRATEGY_CELLS.check(len(tree.node) * max(map(len, duel.ways)))
    shape = int(tree.owned[tree.node].sum()), hands
    weights: Array
    if isinstance(saved["weights"], str):
        packed = zlib.decompressobj().decompress(
            base64.b64decode(saved["weights"]), 2 * shape[0] * hands + 1
        )
        weights = np.frombuffer(packed, _PACKED).reshape(shape)
    else:
        _require(len(tree.node) * max(map(len, duel.ways)) <= best_response.MOST_EXACT_CELLS)
        weights = np.array(saved["weights"], object).reshape(shape)
        _require(
            all(
                type(weight) is int and 0 <= weight < 10**200 for weight in weights.ravel().tolist()
            )
        )
    strategy = Strategy(tree, weights)
    _require((strategy.totals() > 0).all())
    return strategy


def _require(condition: object) -> None:
    if not condition:
        raise ValueError
