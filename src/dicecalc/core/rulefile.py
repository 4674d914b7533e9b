"""House-rule files: TOML, read as forgivingly as it can be without guessing."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from dicecalc.core.errors import Unreadable
from dicecalc.core.words import PLAIN_MARKS, flag_name, game_name, quoted

SECTIONS = ("snyd", "meier")
_PRESET_SECTIONS = {"perudo": "snyd", "liars-dice": "snyd", "meyer": "meier", "maxchen": "meier"}
_LINE_END = r"\r\n|\r|\n"


def sections_of(text: str, path: Path) -> dict[str, dict[str, Any]]:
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

    # No key or value in these files depends on its letter case.
    lines = re.split(_LINE_END, text.rstrip("\x1a").translate(PLAIN_MARKS).lower())
    return tomllib.loads("".join(f"{_with_quotes(line)}\n" for line in lines))


def _with_quotes(line: str) -> str:
    """Adds the quotes that TOML wants and people leave out: killing spree = yes."""
    key, equals, value = (part.strip() for part in line.partition("#")[0].partition("="))
    if not (equals and re.fullmatch(r"[\w -]+", key)):
        return line
    return f'"{key}" = ' + (f'"{value}"' if re.fullmatch(r"\w[\w ,-]*", value) else value)


def write_section(game: str, values: Mapping[str, object]) -> list[str]:
    rules = (f"{flag_name(key)} = {json.dumps(values[key], default=str)}" for key in values)
    return [f"[{game}]", *rules]


def with_rules(
    text: str, game: str, values: Mapping[str, object], key_of: Callable[[str], str]
) -> str:
    """A file's text with some of a game's rules set, or taken out by None, and the rest kept.

    tomlkit would do this, but it refuses what `_with_quotes` forgives, and mixes line ends.
    """
    heading, *written = write_section(game, values)
    new = dict(zip(values, written, strict=True))
    newline = next(iter(re.findall(_LINE_END, text)), "\n")
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    body = text.removeprefix("\ufeff").rstrip("\x1a")
    lines: list[str] = []
    section, prefix, end = "", "", None
    for line, name in _statements(body):
        left = line.translate(PLAIN_MARKS).partition("=")[0].strip()
        section = name if left.startswith("[") else section
        if name and (section or name) == game:
            prefix, end = "" if section else f"{game}.", len(lines) + 1
            if (key := key_of(left.rpartition(".")[2])) in new:
                rule = prefix + new.pop(key)
                line = _in_place_of(line, "" if values[key] is None else rule, newline)
        lines.append(line)
    added = [prefix + new[key] for key in new if values[key] is not None]
    if added and end is None:
        added = ["", heading, *added] if lines and lines[-1].strip() else [heading, *added]
    end = end or len(lines)
    if added and lines and not lines[end - 1].endswith(("\r", "\n")):
        lines[end - 1] += newline
    lines[end:end] = [line + newline for line in added]
    return mark + "".join(lines) + text[len(mark + body) :]


def _statements(text: str) -> Iterator[tuple[str, str]]:
    """Each line, or all the lines of one long value, with the first name in it."""
    statement = ""
    for line in re.findall(rf"[^\r\n]*(?:{_LINE_END})|[^\r\n]+", text):
        statement += line
        try:
            name = next(iter(_parsed(statement)), "")
        except ValueError:
            continue
        yield statement, name
        statement = ""


def _in_place_of(old: str, rule: str, newline: str) -> str:
    """With the old rule's indent, comments and line end."""
    indent, ending = old[: -len(old.lstrip())], old[len(old.rstrip("\r\n")) :]
    comments = newline.join(re.findall(r"#[^\r\n]*", old))
    line = "  ".join(filter(None, [rule, comments]))
    return line and indent + line + ending
