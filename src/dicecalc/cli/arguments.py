"""Tidies a command's arguments, as people type them, before typer reads them."""

import re
from collections.abc import Sequence
from typing import Any

from dicecalc.core.errors import Unreadable

# Typed twice, these were most likely meant to make one list, with this between its items.
_LISTS = {"hand": "", "others": ",", "cups": ",", "lives": ",", "mats": ",", "history": ","}
# What may continue an option's value as a further argument: --hand 1 4 4 6, --after par 6.
_CONTINUES = {"hand": r"[0-9_⚀-⚅],?", "against": r"[A-Za-z,]+|.+\.py:.+"}
_CONTINUES |= dict.fromkeys(["others", "cups", "lives", "mats", "ranking"], r"[0-9,]+")
_CONTINUES |= dict.fromkeys(["after", "have", "peek", "saw", "history"], r".+")


def tidied(args: Sequence[str], params: Sequence[Any]) -> list[str]:
    """Joins values that were typed as several arguments, and refuses two of one option."""
    by_flag = {flag: param for param in params for flag in (*param.opts, *param.secondary_opts)}
    leading, *runs = _runs(args)
    # If the command's own words do not come first, they may stand after any option's value.
    needs_words = not leading and any(param.required for param in params)
    result = leading
    given: dict[Any, list[str]] = {}
    for flag, *words in runs:
        if param := by_flag.get(flag.lower()):
            if not needs_words:
                words = _as_one_value(param.name, words)
            is_switch = getattr(param, "is_flag", False)
            said = [str(flag.lower() in param.opts)] if is_switch else words[:1]
            given.setdefault(param, []).extend(said)
        result += [flag, *words]
    for param, said in given.items():
        if len(said) > 1 and not param.multiple:
            _refuse_repeats(param, said)
    return result


def _runs(args: Sequence[str]) -> list[list[str]]:
    """The words before any option, and then each option with the words after it."""
    runs: list[list[str]] = [[]]
    for word in args:
        if _is_flag(word):
            runs.append(word.split("=", 1))
        elif word.startswith("-") and len(word) > 1:
            runs[-1].append(f" {word}")  # so that typer takes '-2^2' for no option
        else:
            runs[-1].append(word)
    return runs


def _is_flag(word: str) -> bool:
    """A mistyped flag counts too, so that typer refuses it."""
    name = word.partition("=")[0]
    return name.startswith("--") or name in ("-o", "-h") or bool(re.fullmatch("-[a-z]{2,}", name))


def _as_one_value(option: str, words: list[str]) -> list[str]:
    """The words joined, if all after the first can continue this option's value."""
    more = _CONTINUES.get(option)
    if more and len(words) > 1 and all(re.fullmatch(more, word) for word in words[1:]):
        joiner = "," if option == "against" else " "
        return [joiner.join(words)]
    return words


def _refuse_repeats(param: Any, said: Sequence[str]) -> None:
    flag = param.opts[0]
    if param.name in _LISTS:
        whole = _LISTS[param.name].join(said)
        raise Unreadable(f"{flag} is given twice or more. Give it once, as a list: {flag} {whole}")
    if len(set(said)) > 1:
        raise Unreadable(f"{flag} is given twice, in two ways. Keep one.")
