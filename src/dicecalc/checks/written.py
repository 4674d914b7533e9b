"""Finds the claims in a file: one to a line, or in the code spans of a Markdown page."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from dicecalc.core.files import read_text
from dicecalc.core.words import PLAIN_MARKS, printable
from dicecalc.language.trial import is_words

PAGES = (".md", ".markdown")
# A bullet, a number or a tick box. A dash is a bullet only with a space after it.
_LIST_MARK = re.compile(r"^([-+*>] |[•◦▪‣·∙●○■\uf0b7] ?|[0-9]+[.)] |\[[ xX]\] )+")
# A line up to its comment. "Rule #3:" is words.
_COMMENT = re.compile(r"^([^\W\d][^#=<>(]*#[0-9][^#]*:[^#]*|[^#]*).*")
_TICKED = re.compile("`([^`]*[(<>=][^`]*)`")
_SPAN = "\0"  # stands for a claim in its sentence; the library leaves none in a page
_ASIDE = re.compile(rf" ?\({_SPAN}\)|^{_SPAN}(?=\W*$|[:,] | [—–-])|[\s:,—–-]*{_SPAN}(?=\W*$)")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\.\w\.)(?<!approx\.)(?<!\b(?:ca|vs)\.)\s+(?![a-z])")


class Written(NamedTuple):
    line: int
    claim: str
    words: str | None = None


def claims_in(path: Path, games: Collection[str]) -> list[Written]:
    text = read_text(path)
    lines = {n: claim for n, line in enumerate(text.split("\n"), 1) if (claim := _claim_on(line))}
    is_prose = any("`" in line or is_words(line) for line in lines.values())
    if path.suffix.lower() not in PAGES or (lines and not is_prose):
        return [Written(number, _TICKED.sub(r"\1", line)) for number, line in lines.items()]
    uses = re.compile(rf"(?!\W*dicecalc ).*\b({'|'.join(games)})\.\w+ ?\(", re.IGNORECASE)
    found, row = list[Written](), ""
    for before, token in pairwise(MarkdownIt().enable(["table", "strikethrough"]).parse(text)):
        if token.type == "inline":
            found += _in_passage(token, uses, row if before.type == "td_open" else "")
            row = ", ".join(filter(None, [row, "" if uses.match(token.content) else token.content]))
        elif token.type == "tr_open":
            row = ""
    return found


def _claim_on(line: str) -> str:
    line = " ".join("`".join(part.translate(PLAIN_MARKS) for part in line.split("`")).split())
    line = printable(_COMMENT.sub(r"\1", _LIST_MARK.sub("", f"{line} ")).strip())
    return whole[1] if (whole := _TICKED.fullmatch(line)) else line


def _in_passage(passage: Token, uses: re.Pattern[str], words: str) -> Iterator[Written]:
    """A claim that stands alone takes its words from the sentence or the cells before it."""
    spans, prose, place = [], "", 0
    for part in passage.children or []:
        if part.type == "code_inline" and uses.match(part.content):
            as_typed = re.compile(r"`\s*" + r"\s+".join(map(re.escape, part.content.split())))
            place = span.start() + 1 if (span := as_typed.search(passage.content, place)) else place
            line = (passage.map or [0])[0] + passage.content.count("\n", 0, place) + 1
            spans.append(Written(line, part.content))
            prose += _SPAN
        elif part.type != "html_inline":
            prose += " " if part.type.endswith("break") else part.content
    for sentence in _SENTENCE_END.split(prose):
        said = _ASIDE.sub("", sentence).replace(_SPAN, "...")
        if re.search(r"\w", said):
            words = printable(_LIST_MARK.sub("", " ".join(said.split()).lstrip(":,—–- ")))
        for _ in range(sentence.count(_SPAN)):
            yield spans.pop(0)._replace(words=words or None)
