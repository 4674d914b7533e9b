"""The words that `check` adds to the language: both games' functions, under each preset."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from dicecalc import meier, snyd
from dicecalc.checks.houses import BOOKS, PRESETS, House
from dicecalc.core.words import OTHER_NAMES, game_name
from dicecalc.language.functions import Vocabulary

# Each game and its rules, in the order of their first use.
RulesSeen = dict[tuple[str, Any], None]

_GAMES = {"meier": meier, "snyd": snyd}
_NOT_EXACT = ("solve", "strategy", "arena")
_WORD_KEYWORDS = {"rules", "preset", "ranking", "bidder", "next_player"} | {
    key for book in BOOKS.values() for key, rule in book.rules.items() if rule.choices
}


def vocabulary(house: House, seen: RulesSeen) -> Vocabulary:
    """As on the command line, a preset's name stands for its game with that preset."""
    functions = {
        f"{word}.{name}": _under(game_name(word), getattr(game, name), house, seen)
        for word in dict.fromkeys([*_GAMES, *PRESETS, *OTHER_NAMES])
        for game in [_GAMES[PRESETS[game_name(word)].game]]
        for name in game.__all__
        if name.islower() and name not in _NOT_EXACT
    }
    return Vocabulary(
        functions, _WORD_KEYWORDS, [name for name in functions if name.endswith(".chance")]
    )


def _under(preset: str, function: Callable[..., Any], house: House, seen: RulesSeen) -> Any:
    book = PRESETS[preset]

    @wraps(function)
    def with_rules(*given: object, **named: object) -> object:
        own = {key: named.pop(key) for key in list(named) if book.takes(key)}
        # The preset, then --rules and --ranking, then the call's own keywords.
        settings = {} if preset == book.game else dict(book.presets[preset])
        if "rules" in named:  # a preset only: an expression reads no file
            settings |= book.read({"preset": str(named.pop("rules"))})
        else:
            settings |= house[book.game]
        if function is snyd.convert:
            settings["perudo"] = True
        settings |= book.read(own)
        seen[book.game, book.kind(**settings)] = None
        return function(*given, **named, **settings)

    return with_rules if "options" in inspect.signature(function).parameters else function
