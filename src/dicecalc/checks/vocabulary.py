"""The games' words in a claim, and what using them rests on."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

from dicecalc import meier, snyd
from dicecalc.checks.houses import BOOKS, PRESETS, House
from dicecalc.core.words import OTHER_NAMES, game_name, plain_name, read_choice, read_switch
from dicecalc.language.functions import Label, Vocabulary
from dicecalc.meier.notation import read_call
from dicecalc.meier.notation import read_move as read_meier_move
from dicecalc.snyd.notation import read_move as read_snyd_move

_GAMES = {"meier": meier, "snyd": snyd}
_NOT_EXACT = ("solve", "strategy", "arena")
_FUNCTIONS = {
    game: [name for name in module.__all__ if name.islower() and name not in _NOT_EXACT]
    for game, module in _GAMES.items()
}
GAME_NAMES = [name.replace("-", "_") for name in dict.fromkeys([*_GAMES, *PRESETS, *OTHER_NAMES])]
# Every list has a count, so that word alone is no sign of a game.
FUNCTION_NAMES = {name for names in _FUNCTIONS.values() for name in names} - {"count", "mean"}

_WORD_KEYWORDS = {"rules", "preset", "ranking", "bidder", "next_player"} | {
    key for book in BOOKS.values() for key, rule in book.rules.items() if rule.choices
}
_BEFORE_A_FUNCTION = re.compile(r"(?i)\b([a-z'’]+[ -]dice|[^\W\d]\w*)(?=\.\w+ ?\()")

_HONEST = (
    "This takes the caller to be honest: they looked, told the truth if they could, and otherwise "
    "said the lowest call allowed."
)
_OR_BLIND = "This takes the caller to be honest, except for the share of blind calls that is given."
_NEXT_LIFTS = "This assumes that the next player lifts."
_TOSS_UPS = "This takes each round as a toss-up."
_LATER_TOSS_UPS = "This takes each later round as a toss-up."
_CUPS_COME_UP = "This assumes that the cups come up right after the move."
_BIDDERS = {
    "best-face": "This assumes that each bidder named their best face.",
    "read": "This assumes that the others bid as the programs that the advice learnt from.",
}


@dataclass
class Grounds:
    """What the figures so far rest on, in the order of first use."""

    rules: dict[tuple[str, Any], None] = field(default_factory=dict)  # each with its game
    assumptions: dict[str, None] = field(default_factory=dict)


def vocabulary(house: House, grounds: Grounds) -> Vocabulary:
    """As on the command line, a preset's name stands for its game with that preset."""
    functions = {}
    for word in GAME_NAMES:
        preset = game_name(word)
        for name in _FUNCTIONS[PRESETS[preset].game]:
            functions[f"{word}.{name}"] = _under(preset, name, house, grounds)
    return Vocabulary(
        functions,
        word_keywords=_WORD_KEYWORDS,
        take_events=[name for name in functions if name.endswith(".chance")],
        readers=[_read_preset, read_snyd_move, read_call, read_meier_move],
    )


def respelled(claim: str) -> str:
    """With each game's name as one plain word.

    >>> respelled("Mäxchen.calls() == liar's dice.mean(4)")
    'maxchen.calls() == liars_dice.mean(4)'
    """

    def known_name(typed: re.Match[str]) -> str:
        preset = game_name(typed[0])
        if typed[0].lower() in GAME_NAMES or preset not in PRESETS:
            return typed[0]
        return preset.replace("-", "_")

    return _BEFORE_A_FUNCTION.sub(known_name, claim)


def _read_preset(word: object) -> str:
    return read_choice(game_name(word), "A game", list(PRESETS))


def _under(preset: str, name: str, house: House, grounds: Grounds) -> Callable[..., object]:
    """A game's function under the preset, then --rules and --ranking, then its own keywords."""
    book = PRESETS[preset]
    function = getattr(_GAMES[book.game], name)
    takes_rules = "options" in inspect.signature(function).parameters

    def settings_from(named: dict[str, object]) -> dict[str, object]:
        own = {key: named.pop(key) for key in list(named) if book.takes(key)}
        settings = {} if preset == book.game else dict(book.presets[preset])
        if "rules" in named:  # a preset only: an expression reads no file
            settings |= book.read({"preset": str(named.pop("rules"))})
        else:
            settings |= house[book.game]
        if function is snyd.convert:
            settings["perudo"] = True
        settings |= book.read(own)
        grounds.rules[book.game, book.kind(**settings)] = None
        return settings

    @wraps(function)
    def with_rules(*given: object, **named: object) -> object:
        settings = settings_from(named) if takes_rules else {}
        result = function(*given, **named, **settings)
        grounds.assumptions |= dict.fromkeys(_assumed(function, given, named))
        if function is meier.calls:
            return type(result)(map(Label, result))
        return result

    return with_rules


def _assumed(function: object, given: Sequence[object], named: Mapping[str, object]) -> list[str]:
    """How a figure takes people to play."""
    if function in (meier.game_chances, meier.game_length, snyd.game_chances, snyd.game_length):
        return [_TOSS_UPS]
    if function is meier.break_even:
        return [_LATER_TOSS_UPS]
    if function is meier.is_true:
        return _of_the_caller(named)
    if function is meier.advise:
        later = [_LATER_TOSS_UPS] if named.get("lives") else []
        return [*_of_the_caller(named), _NEXT_LIFTS, *later]
    if function is snyd.advise:
        has_last_bid = any(given) or bool(named.get("last"))
        has_cups = "others" in named or "players" in named
        usual = "best-face" if has_last_bid and has_cups else "blind"
        return [_CUPS_COME_UP, *_of_the_bidders(named, usual)]
    return _of_the_bidders(named, "blind")


def _of_the_caller(named: Mapping[str, object]) -> list[str]:
    if read_switch(named.get("blind", False), "blind"):
        return []
    return [_OR_BLIND if named.get("bluff_rate") else _HONEST]


def _of_the_bidders(named: Mapping[str, object], usual: str) -> list[str]:
    if named.get("bidder"):
        model = plain_name(named["bidder"])
    elif named.get("history"):
        model = "read"
    elif "bidder_has" in named:
        model = "blind"
    else:
        model = usual
    return [_BIDDERS[model]] if model in _BIDDERS else []
