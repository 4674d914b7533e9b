"""Finds the claims in a file: one to a line, or wherever they stand in a page."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dicecalc.checks import page, shapes, shorthand
from dicecalc.checks.page import Passage
from dicecalc.checks.vocabulary import respelled
from dicecalc.core.files import read_text
from dicecalc.core.words import PLAIN_MARKS, printable

PAGES = {
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd"], page.read_markdown),
    **dict.fromkeys([".html", ".htm"], page.read_html),
    ".mdx": page.read_mdx,
}

# A bullet, a number or a tick box. A dash is a bullet only with a space after it.
_LIST_MARK = re.compile(r"^([-+*>] |[•◦▪‣·∙●○■\uf0b7] ?|[0-9]+[.)] |\[[ xX]\] )+")
# "Rule #3:" is words, and no comment.
_BEFORE_COMMENT = re.compile(r"[^\W\d][^#=<>(]*#[0-9][^#]*:[^#]*|[^#]*")
_IN_BACKTICKS = re.compile("`([^`]*[(<>=][^`]*)`")

# In a block of code: a prompt, a line that is unfinished, and one that carries on the last.
_PROMPT = re.compile(r"^(?:>>>|\$|In \[\d+\]:)\s+")
_GOES_ON = re.compile(r"[-+*/=<>,(\\]$|\b(?:and|or|not)$")
_CARRIES_ON = re.compile(r"[=!<>]=|[=<>] |\)")
# Python: an assertion with any message, and a figure as a session shows it.
_ASSERTION = re.compile(r"""^assert (.*?)(?:, f?(?:"[^"]*"|'[^']*'))?$""")
_PYTHON_FIGURE = re.compile(r"Fraction\((\d+), (\d+)\)|(\d+)")
# A table is often typed as a block of code: "Pair   6/36 = 1/6".
_WORDS_FIRST = re.compile(r"(?!(?:not|about) )[^\W\d]+ [^=:]*(?:[=≈<>]|$)")

_GAME_NAME_REACH = 40  # letters before a claim, in which its game may be named
_CLAIM = "\0"  # stands for a claim in its sentence
# A claim in brackets, or at either end of its sentence, can be left out of the words.
_ASIDE = re.compile(rf" ?\({_CLAIM}\)|^{_CLAIM}(?=\W*$|[:,] | [—–-])|[\s:,—–-]*{_CLAIM}(?=\W*$)")
_FOOTNOTE_MARK = re.compile(rf"\[\^[^\]{_CLAIM}]+\]")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\.\w\.)(?<!approx\.)(?<!\b(?:ca|vs)\.)\s+(?![a-z])")
# A claim that ends a line ends its sentence, unless the next line goes on in lower case.
_CLAIM_ENDS_LINE = re.compile(rf"(?<={_CLAIM}) *(?:#[^\n{_CLAIM}]*)?(?:\n(?![a-z])|$)")


class Written(NamedTuple):
    line: int
    claim: str
    words: str | None = None
    # It compares nothing, so if it cannot be worked out, it is just an example of code.
    may_be_example: bool = False


class Found(NamedTuple):
    claims: list[Written]
    unchecked: list[int]  # the lines that state a chance and hold no claim


def claims_in(path: Path) -> Found:
    text = read_text(path)
    if read_page := PAGES.get(path.suffix.lower()):
        return _in_page(read_page(text.replace(_CLAIM, "?")))
    lines = enumerate(map(_claim_on, text.split("\n")), start=1)
    return Found([Written(number, claim) for number, claim in lines if claim], [])


def _claim_on(line: str) -> str:
    """The claim on a line of a plain file, without any bullet, comment or backticks."""
    between_backticks = (part.translate(PLAIN_MARKS) for part in line.split("`"))
    line = _tidy("`".join(between_backticks))
    line = _LIST_MARK.sub("", f"{line} ")
    return _IN_BACKTICKS.sub(r"\1", printable(_without_comment(line)))


def _without_comment(line: str) -> str:
    before = _BEFORE_COMMENT.match(line)
    assert before
    return before[0].strip()


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _in_page(passages: list[Passage]) -> Found:
    claims: list[Written] = []
    stating_a_chance = set()
    holding_a_claim = set()
    for passage in passages:
        if passage.is_code_block:
            in_block = _in_code_block(passage)
            claims += in_block.claims
            stating_a_chance |= set(in_block.unchecked)
            continue
        places = _places_of_claims(passage)
        for place, words in zip(places, _words_for(passage, places), strict=True):
            claim, *restated = _claims_at(passage.text, place)
            is_example = not shapes.is_claim(claim) and place in passage.spans
            line = passage.line_at(place.start)
            claims.append(Written(line, claim, words, is_example))
            claims += [Written(line, again, words) for again in restated]
            if not is_example:
                holding_a_claim |= set(range(line, passage.line_at(place.stop) + 1))
        stating_a_chance |= set(map(passage.line_at, shapes.chances_in(passage.text)))
    return Found(claims, sorted(stating_a_chance - holding_a_claim))


def _claims_at(prose: str, place: slice) -> Iterator[str]:
    """The claim there, read with the words around it, and then any that restates its figure."""
    before = prose[max(place.start - _GAME_NAME_REACH, 0) : place.start]
    claim = _claim_in_code(prose[place], before)
    yield claim
    if again := shorthand.restated(claim, after=prose[place.stop :]):
        yield again


def _claim_in_code(code: str, before: str = "") -> str:
    """The claim as the language reads it, without any prompt, bullet, comment or `assert`."""
    code = _LIST_MARK.sub("", _PROMPT.sub("", _tidy(code)))
    code = _ASSERTION.sub(r"\1", _without_comment(code).rstrip(";"))
    return shorthand.by_rank(shorthand.as_a_sum(respelled(printable(code))), before)


def _places_of_claims(passage: Passage) -> list[slice]:
    """Whole spans of code come first. What is left is read as prose, its spans included."""
    codes = [(span, _claim_in_code(passage.text[span])) for span in passage.spans]
    whole = [span for span, code in codes if shapes.is_claim(code)]
    examples = [span for span, code in codes if shapes.is_example(code)]
    prose = _blanked(passage.text, whole + examples)
    bare = list(shapes.claims_in_prose(prose))
    prose = _blanked(prose, bare)
    sums = [span for span, code in codes if _CLAIM not in prose[span] and shapes.uses_a_game(code)]
    return sorted(whole + bare + sums, key=lambda place: place.start)


def _blanked(text: str, places: list[slice]) -> str:
    letters = list(text)
    for place in places:
        letters[place] = _CLAIM * len(text[place])
    return "".join(letters)


def _words_for(passage: Passage, places: list[slice]) -> Iterator[str | None]:
    """Each claim's sentence. One that stands alone takes the sentence or the cells before it."""
    if not places:
        return
    prose = passage.text
    for place in reversed(places):
        prose = prose[: place.start] + _CLAIM + prose[place.stop :]
    cells = [_tidy(cell.text) for cell in passage.cells_before if not _places_of_claims(cell)]
    words = ", ".join(cells)
    for sentence in _sentences(_FOOTNOTE_MARK.sub("", prose)):
        said = _ASIDE.sub("", sentence).replace(_CLAIM, "...")
        if re.search(r"\w", said):
            words = _LIST_MARK.sub("", _tidy(said).lstrip(":,—–- "))
        for _ in range(sentence.count(_CLAIM)):
            yield printable(words) or None


def _sentences(prose: str) -> Iterator[str]:
    for lines in _CLAIM_ENDS_LINE.split(prose):
        yield from _SENTENCE_END.split(_tidy(lines))


def _in_code_block(passage: Passage) -> Found:
    found = Found([], [])
    statements = list(_statements(passage))
    answers = [text for _, text in statements[1:]] + [""]
    command = ""
    for (line, text), answer in zip(statements, answers, strict=True):
        if "dicecalc check" in text:
            command = text
        elif any(f"{quote}{text}{quote}" in command for quote in "'\""):
            continue  # the command's answer repeats what it was asked
        claims = list(_claims_on_line_of_code(text))
        if claims:
            if _PROMPT.match(text) and answer == "False":
                claims[0] = f"not ({claims[0]})"
            found.claims.extend(Written(line, claim) for claim in claims)
            continue
        if shown := _shown_answer(text, answer):
            found.claims.append(Written(line, shown, may_be_example=True))
        if "dicecalc" not in text and list(shapes.chances_in(text)):
            found.unchecked.append(line)
    return found


def _shown_answer(text: str, answer: str) -> str | None:
    """The claim that a Python session makes, by showing a figure under a question."""
    asked = _claim_in_code(text)
    figure = _PYTHON_FIGURE.fullmatch(answer)
    if not (figure and text.startswith(">>>") and shapes.uses_a_game(asked)):
        return None
    return f"{asked} == {'/'.join(filter(None, figure.groups()))}"


def _claims_on_line_of_code(text: str) -> Iterator[str]:
    code = _without_comment(text)
    prose = [text.removeprefix(code)]
    for claim in map(_claim_in_code, code.split("; ")):
        of_a_game = shapes.uses_a_game(claim) or shapes.asks_a_question(claim)
        is_row = _WORDS_FIRST.match(claim) and not of_a_game
        if is_row and " for " not in claim and not shapes.is_example(claim):
            prose.append(claim)
        elif shapes.is_claim(claim):
            yield claim
    for words in prose:
        for place in shapes.claims_in_prose(words):
            yield from _claims_at(words, place)


def _statements(passage: Passage) -> Iterator[tuple[int, str]]:
    """Each line of a block of code, joined with those that plainly carry it on."""
    first_line = passage.line
    statement = ""
    for number, line in enumerate(map(_tidy, passage.text.split("\n")), start=passage.line):
        is_unfinished = shapes.uses_a_game(statement) and _GOES_ON.search(statement)
        if statement and "#" not in statement and (is_unfinished or _CARRIES_ON.match(line)):
            statement = " ".join([statement.rstrip("\\ "), line])
            continue
        yield first_line, statement
        first_line = number
        statement = line
    yield first_line, statement
