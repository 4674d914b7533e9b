"""The house rules of both games at once."""

from collections.abc import Mapping
from typing import Any

from dicecalc.core.errors import Unreadable
from dicecalc.core.rulebook import Rulebook, Settings, file_named, preset_name
from dicecalc.core.words import quoted, suggestion
from dicecalc.document.model import RulesUsed
from dicecalc.meier.rules import RULEBOOK as MEIER
from dicecalc.snyd.rules import RULEBOOK as SNYD

BOOKS: dict[str, Rulebook[Any]] = {"snyd": SNYD, "meier": MEIER}
PRESETS = {name: book for book in BOOKS.values() for name in book.presets}

# What is set for each game.
House = Mapping[str, Settings]
USUAL: House = {game: {} for game in BOOKS}


def named_house(name: str) -> House:
    """What a preset of either game, or a file, sets for each game that it mentions."""
    if book := PRESETS.get(preset_name(name)):
        return {book.game: book.load(name)}
    path = file_named(name)
    if not path:
        raise Unreadable(
            f"{quoted(name)} is neither a preset nor a file. {suggestion(name.lower(), PRESETS)}"
        )
    read = {game: book.read_file(path) for game, book in BOOKS.items()}
    found = {game: settings for game, settings in read.items() if settings is not None}
    if not found:
        raise Unreadable(f"{name} has no rules. Put them under a line [snyd] or [meier].")
    return found


def rules_of(house: House, game: str) -> Any:
    return BOOKS[game].kind(**house[game])


def rules_used(house: House) -> RulesUsed:
    rules = {game: rules_of(house, game) for game in house}
    return RulesUsed(
        "; ".join(f"in {game.title()}, {rules[game].describe()}" for game in rules),
        {game: BOOKS[game].values(rules[game]) for game in rules},
    )
