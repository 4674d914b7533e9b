"""Turns presets, files and flags into a game's frozen rules.

A game declares each house rule once, as a field made by `rule`. Its flag, its key in a file, its
help, its place in JSON and its line in a handout all follow from that field.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import field, fields
from itertools import chain
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from dicecalc.core import words, work
from dicecalc.core.errors import DiceError, Unreadable
from dicecalc.core.files import read_path, read_text, users_folder
from dicecalc.core.rulefile import sections_of
from dicecalc.core.words import flag_name, game_name, plain_name, read_choice, read_switch

T = TypeVar("T")
R = TypeVar("R")
Settings = dict[str, Any]


class Says(NamedTuple):
    """What a handout says of a rule.

    `words` is a sentence for each value that needs one, or one sentence for any value but the
    usual. `{rules.name}` in it stands for that attribute of the table's rules.
    """

    words: str | Mapping[Any, str]
    part: str = ""  # of the handout, if not its list of further rules
    only_if: Callable[[Any], object] = bool  # where other rules may leave it with no effect
    least_players: int = 2


class Sentence(NamedTuple):
    words: str
    part: str
    is_house_rule: bool  # whether the nearest preset has it otherwise


class Rule(NamedTuple):
    default: Any
    help: str
    choices: Sequence[str]
    reader: Callable[[object], Any] | None
    metavar: str
    says: Says
    key: str = ""  # the field's name, which the rulebook fills in

    def read(self, value: object) -> Any:
        if self.reader:
            return self.reader(value)
        if self.choices:
            return read_choice(value, flag_name(self.key), self.choices)
        return read_switch(value, flag_name(self.key))

    def wording(self, value: object) -> str:
        """What a handout says of this value; empty if it needs no sentence."""
        if isinstance(self.says.words, str):
            return "" if value == self.default else self.says.words
        return self.says.words.get(value, "")


def rule(
    default: T,
    help: str,
    *,
    choices: Sequence[str] = (),
    read: Callable[[object], T] | None = None,
    metavar: str = "",
    says: Says | None = None,
) -> T:
    """A house rule: a switch, one of `choices`, or whatever `read` accepts.

    Unless it `says` otherwise, a handout gives its help wherever it is not as usual.
    """
    declared = Rule(default, help, choices, read, metavar or "|".join(choices), says or Says(help))
    return field(default=default, metadata={"rule": declared})


def saved_path() -> Path:
    """Where the command line keeps the house rules that always apply."""
    return users_folder("config") / "rules.toml"


def file_named(name: str) -> Path | None:
    """None for a bare word that names no file, which is rather a mistyped preset."""
    path = read_path(name)
    return path if path.suffix or os.sep in name or os.path.exists(path) else None  # noqa: PTH110


def preset_name(typed: str) -> str:
    """A file of just this name beats a game's other names, such as mia, but no preset's own."""
    return plain_name(typed) if os.path.isfile(typed) else game_name(typed)  # noqa: PTH113


def note_older(path: Path, lacking: Iterable[str]) -> None:
    """Tells the user that a file is older than some rules, and is followed as it stands."""
    names = words.listed(map(flag_name, lacking))
    work.note(f"{path} was saved before dicecalc knew {names}, so its own rules apply.")


class Rulebook(Generic[R]):
    """All the house rules of one game, whose frozen rules are of the class `kind`."""

    def __init__(
        self,
        game: str,
        kind: type[R],
        presets: Mapping[str, Settings],
        aliases: Mapping[str, str] | None = None,
        needs: Mapping[str, str] | None = None,
        later: Sequence[Sequence[str]] = (),
    ) -> None:
        """A switch turns on the one that it `needs`. `later` has each release's new rules."""
        self.game = game
        self.kind = kind
        self.presets = presets
        self.aliases = aliases or {}
        self.needs = needs or {}
        self.later = later
        self.default = kind()
        self.rules: dict[str, Rule] = {
            each.name: each.metadata["rule"]._replace(key=each.name)
            for each in fields(kind)  # type: ignore[arg-type]
        }

    def resolve(self, options: Mapping[str, object], others: Iterable[str] = ()) -> R:
        """The rules that a library call asks for: keywords on top of a preset or file in `rules`.

        `others` are the call's further keywords, to suggest for a mistyped one.
        """
        if not options:
            return self.default
        rest = dict(options)
        source = rest.pop("rules", None)
        below = {} if source is None else self.load(source)
        return self.kind(**below | self.read(rest, others))

    def split(self, options: Mapping[str, Any], keywords: type) -> tuple[R, dict[str, Any]]:
        """A library call's rules, and its other `keywords`."""
        known = keywords.__annotations__
        rest = dict(options)
        own = {}
        for key in options:
            if key in known and key not in self.rules and key != "rules":
                own[key] = rest.pop(key)
        return self.resolve(rest, known), own

    def load(self, source: object) -> Settings:
        """What a preset or a file sets."""
        if isinstance(source, str) and preset_name(source) in self.presets:
            return self.read({"preset": source})
        name = os.fspath(source) if isinstance(source, os.PathLike) else words.as_text(source)
        path = file_named(name)
        if not path:
            raise Unreadable(
                f"{words.quoted(name)} is neither a file nor a {self.game} preset. "
                f"The presets are {words.listed(self.presets)}."
            )
        settings = self.read_file(path)
        if settings is None:
            raise Unreadable(f"{name} has no [{self.game}] rules. Add them, or leave --rules out.")
        return settings

    def read_file(self, path: Path) -> Settings | None:
        """What a file sets for this game; None if it does not mention the game."""
        section = sections_of(read_text(path), path).get(self.game)
        if section is None:
            return None
        try:
            settings = self.read(section)
        except DiceError as error:
            raise Unreadable(f"{path}, [{self.game}]: {error}") from None
        return self._with_later_rules(settings, path)

    def _with_later_rules(self, settings: Settings, path: Path) -> Settings:
        """A file that names every rule of its day is whole, whatever a preset has gained since."""
        lacking = [key for key in self.rules if key not in settings]
        new_since = [set(chain(*self.later[release:])) for release in range(len(self.later))]
        if set(lacking) not in new_since:
            return settings
        for preset in self.presets.values():
            gained = [key for key in lacking if preset.get(key) is True]
            up_to_date = settings | dict.fromkeys(gained, True)
            if gained and preset.items() <= up_to_date.items():
                note_older(path, gained)
        return {key: self.rules[key].default for key in lacking} | settings

    def read(self, given: Mapping[str, object], others: Iterable[str] = ()) -> Settings:
        """Checked settings from loosely typed ones. Other keys beat a `preset` among them."""
        preset: Settings = {}
        settings: Settings = {}
        for typed, value in given.items():
            key = self.key_of(typed)
            if value is None:
                continue
            if key == "preset":
                preset = self.presets[read_choice(game_name(value), "preset", list(self.presets))]
            elif key not in self.rules:
                keywords = [other for other in others if other != typed]
                known = keywords or ["preset", *map(flag_name, self.rules)]
                hint = words.suggestion(plain_name(typed), known)
                raise Unreadable(f"There is no option {words.quoted(typed)} here. {hint}")
            elif key in settings:
                raise Unreadable(f"{flag_name(key)} is set twice. Keep one.")
            else:
                settings[key] = self.rules[key].read(value)
        return preset | self.implied(settings) | settings

    def implied(self, settings: Settings) -> Settings:
        """The switches that these settings need, turned on."""
        return {needed: True for key, needed in self.needs.items() if settings.get(key)}

    def takes(self, typed: str) -> bool:
        """Whether `read` knows this key."""
        return self.key_of(typed) in ("preset", *self.rules)

    def key_of(self, typed: str) -> str:
        """The name of the field, however a rule's name was typed."""
        name = plain_name(typed)
        return self.aliases.get(name, name).replace("-", "_")

    def values(self, rules: R) -> dict[str, bool | int | str]:
        """The rules as JSON, a file or a flag gives them."""
        return {
            key: value if isinstance(value, int) else str(value)
            for key, value in vars(rules).items()
        }

    def flag(self, key: str, value: object) -> str:
        """The flag that sets a rule to this value."""
        if isinstance(value, bool):
            return f"--{'' if value else 'no-'}{flag_name(key)}"
        return f"--{flag_name(key)} {words.shell_word(str(value))}"

    def words(self, rules: R) -> list[str]:
        """The nearest preset, and the flags that take it to these rules."""
        wanted = self.values(rules)

        def starting_from(preset: str) -> list[str]:
            given = self.values(self.kind(**self.presets[preset]))
            rest = [self.flag(key, wanted[key]) for key in wanted if wanted[key] != given[key]]
            return [preset, *rest]

        # A preset of one rule is only another name for its flag.
        whole = [preset for preset, settings in self.presets.items() if len(settings) > 1]
        return min(map(starting_from, whole), key=len)

    def sentences(self, rules: R, players: int) -> Iterator[Sentence]:
        """One for each rule in force that a newcomer has to be told."""
        preset = self.kind(**self.presets[self.words(rules)[0]])
        for key, declared in self.rules.items():
            value = getattr(rules, key)
            wording = declared.wording(value)
            is_in_force = declared.says.only_if(rules) and players >= declared.says.least_players
            if wording and is_in_force:
                is_house_rule = value != getattr(preset, key)
                yield Sentence(wording.format(rules=rules), declared.says.part, is_house_rule)

    def question(self, rules: R, words: str) -> str:
        """The words to type after `dicecalc`, to ask something under these rules."""
        preset, *flags = self.words(rules)
        return " ".join([preset, words, *flags])

    def command(self, rules: R, words: str) -> str:
        """The same, as a whole command line."""
        return f"dicecalc {self.question(rules, words)}"
