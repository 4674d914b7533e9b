"""House-rule files: TOML, read as forgivingly as it can be without guessing."""

import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from dicecalc.core.errors import Unreadable
from dicecalc.core.files import read_text
from dicecalc.core.words import PLAIN_MARKS, flag_name, game_name, quoted, tidy

SECTIONS = ("snyd", "meier")
_PRESET_SECTIONS = {"perudo": "snyd", "meyer": "meier", "maxchen": "meier"}


def read_sections(path: Path) -> dict[str, dict[str, Any]]:
    return sections_of(read_text(path), path)


def sections_of(text: str, path: Path) -> dict[str, dict[str, Any]]:
    import tomllib  # slow to load, and most questions read no file

    # No key or value in these files depends on its letter case.
    lines = text.translate(PLAIN_MARKS).lower().split("\n")
    try:
        sections = tomllib.loads("".join(f"{_with_quotes(line)}\n" for line in lines))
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


def _with_quotes(line: str) -> str:
    """Adds the quotes that TOML wants and people leave out: killing spree = yes."""
    key, equals, value = (part.strip() for part in line.partition("#")[0].partition("="))
    if not (equals and re.fullmatch(r"[\w -]+", key)):
        return line
    return f'"{key}" = ' + (f'"{value}"' if re.fullmatch(r"\w[\w ,-]*", value) else value)


def write_section(game: str, values: Mapping[str, object]) -> list[str]:
    return [f"[{game}]", *(f"{flag_name(key)} = {json.dumps(values[key])}" for key in values)]


def with_rules(
    text: str, game: str, values: Mapping[str, object], key_of: Callable[[str], str]
) -> str:
    """A file's text with some of a game's rules set, and every other line and comment kept."""
    heading, *written = write_section(game, values)
    new, lines = dict(zip(values, written, strict=True)), text.splitlines()
    section, end = "", None
    for number, line in enumerate(lines):
        rule, hash, comment = line.partition("#")
        if opening := re.fullmatch(r"\[(.*)\]", rule.strip()):
            section = tidy(opening[1])
        if section == game and rule.strip():
            end = number + 1
            if (key := key_of(rule.partition("=")[0])) in new:
                lines[number] = f"{new.pop(key)}  {hash}{comment}".rstrip()
    if end is None:
        lines += ["", heading] if lines and lines[-1] else [heading]
        end = len(lines)
    return "\n".join([*lines[:end], *new.values(), *lines[end:], ""])
