"""House-rule files: TOML, read as forgivingly as it can be without guessing."""

import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from dicecalc.core.errors import Unreadable
from dicecalc.core.words import PLAIN_MARKS, flag_name, game_name, quoted

SECTIONS = ("snyd", "meier")
_PRESET_SECTIONS = {"perudo": "snyd", "liars-dice": "snyd", "meyer": "meier", "maxchen": "meier"}


def sections_of(text: str, path: Path) -> dict[str, dict[str, Any]]:
    """Each game's rules in a file's text, as they were typed."""
    try:
        sections = _parsed(text)
    except (ValueError, RecursionError) as error:
        raise Unreadable(
            f"Can't read {path}: {error}. Write one rule a line, and each once: suites = true"
        ) from None
    for name, section in sections.items():
        if not isinstance(section, dict):
            raise Unreadable(f"{path}: put {quoted(name)} under a line [snyd] or [meier].")
        if game := _PRESET_SECTIONS.get(game_name(name)):
            raise Unreadable(f'{path}: write [{game}], and under it preset = "{game_name(name)}".')
        if name not in SECTIONS:
            raise Unreadable(f"{path}: there is no game {quoted(name)}. Use [snyd] or [meier].")
    return sections


def _parsed(text: str) -> dict[str, Any]:
    import tomllib  # slow to load, and most questions read no file

    lines = [_forgiven(_without_comment(line)) for line in text.split("\n")]
    return tomllib.loads("\n".join(lines) + "\n")


def _without_comment(line: str) -> str:
    return line.partition("#")[0]


def _forgiven(line: str) -> str:
    """In lower case, and with the quotes that TOML wants and people leave out: spot on = yes."""
    code, mark, comment = line.partition("#")
    code = code.translate(PLAIN_MARKS).lower()
    key, equals, value = (part.strip() for part in code.partition("="))
    if equals and re.fullmatch(r"[\w -]+", key):
        is_toml = re.fullmatch("true|false|[0-9]", value)
        if re.fullmatch(r"\w[\w ,-]*", value) and not is_toml:
            code = f'{key} = "{value}"' + ("  " if mark else "")
        if not re.fullmatch("[a-z_-]+", key):
            code = code.replace(key, f'"{key}"', 1)
    return code + mark + comment


def write_section(game: str, values: Mapping[str, object]) -> list[str]:
    rules = (f"{flag_name(key)} = {json.dumps(values[key], default=str)}" for key in values)
    return [f"[{game}]", *rules]


def with_rules(
    text: str, game: str, values: Mapping[str, object], key_of: Callable[[str], str]
) -> str:
    """A file's text with some of a game's rules set, or taken out by None, and the rest kept."""
    text = "\n".join(map(_forgiven, text.split("\n")))
    for key, value in values.items():
        text = _with_rule(text, game, key, value, key_of)
    return text


def _with_rule(text: str, game: str, key: str, value: object, key_of: Callable[[str], str]) -> str:
    import tomlkit

    document = tomlkit.parse(text)
    if game not in document:
        # The blank line keeps a comment at the file's end from reading as this table's.
        text = f"{text.rstrip()}\n\n[{game}]\n".lstrip("\n")
        document = tomlkit.parse(text)
    section: Any = document[game]
    typed = {key_of(name): name for name in section}
    if value is not None:
        section[typed.get(key, flag_name(key))] = value if isinstance(value, int) else str(value)
    elif key in typed:
        del section[typed[key]]
    edited = _with_comments_in_place(_lines(text), _lines(tomlkit.dumps(document)))
    return "\n".join([*edited, ""])


def _lines(text: str) -> list[str]:
    return text.rstrip("\n").split("\n")


def _with_comments_in_place(old: list[str], new: list[str]) -> list[str]:
    """Mends one edit by tomlkit, which drops a rule's comments with it, and adds below comments."""
    start = _lines_in_common(old, new)
    ending = _lines_in_common(old[start:][::-1], new[start:][::-1])
    removed = old[start : len(old) - ending]
    added = new[start : len(new) - ending]
    above = new[:start]
    below = new[len(new) - ending :]
    # Comments after a table's last rule may be about the next table.
    while not removed and above and not _without_comment(above[-1]).strip():
        below.insert(0, above.pop())
    lost = _comments(removed)
    for comment in _comments(added):
        if comment in lost:
            lost.remove(comment)
    return [*above, *lost, *added, *below]


def _lines_in_common(one: list[str], other: list[str]) -> int:
    """How many lines two texts begin with alike."""
    for count, (line, counterpart) in enumerate(zip(one, other, strict=False)):
        if line != counterpart:
            return count
    return min(len(one), len(other))


def _comments(lines: list[str]) -> list[str]:
    return re.findall("#.*", "\n".join(lines))
