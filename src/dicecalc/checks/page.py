"""What a reader sees of a page: its passages of prose and code, each with its line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, backtick
from markdown_it.token import Token

_NOT_READ = {"s", "del", "strike", "script", "style", "template"}
_CODE = {"code", "kbd", "samp", "tt"}
_CELLS = {"td", "th"}
# These start a new passage. Any other tag leaves its text in the sentence around it.
_BLOCKS = {"p", "div", "pre", "li", "dt", "dd", "tr", "details", "summary", "blockquote", "hr"}
_BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "caption", "figcaption", *_CELLS}
# The library knows no footnotes, and would hide a short one as the address of a link.
_FOOTNOTE = re.compile(r"^( *)\[\^[^\]\n]+\]:", re.MULTILINE)
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}")


@dataclass
class Passage:
    """A paragraph, heading, list item, table cell or block of code."""

    line: int
    text: str = ""
    spans: list[slice] = field(default_factory=list)  # where its text is set as code
    is_code_block: bool = False
    cells_before: Sequence["Passage"] = ()

    def line_at(self, place: int) -> int:
        return self.line + self.text.count("\n", 0, place)


def read_html(html: str) -> list[Passage]:
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return [passage for passage in reader.passages if passage.text.strip()]


def read_markdown(text: str) -> list[Passage]:
    return read_html(_as_html(text))


def read_mdx(text: str) -> list[Passage]:
    return read_markdown(text.replace("{/*", "<!--").replace("*/}", "-->"))


def _as_html(markdown: str) -> str:
    """The page as HTML, with every piece of text on the line that it came from."""
    parser = MarkdownIt(options_update={"maxNesting": 100}).enable(["table", "strikethrough"])
    parser.inline.ruler.at("backticks", _span_with_its_line_breaks)
    pieces = []
    line = 0
    markdown = _LATEX_FRACTION.sub(r"\1/\2", _FOOTNOTE.sub(r"\1", markdown))
    for token in parser.parse(markdown):
        first_line = token.map[0] if token.map else line
        piece = "\n" * (first_line - line) + _block_as_html(token)
        pieces.append(piece)
        line += piece.count("\n")
    return "".join(pieces)


def _span_with_its_line_breaks(state: StateInline, silent: bool) -> bool:
    """The library's rule for backticks, but it keeps the line breaks, so that lines count true."""
    start = state.pos
    tokens_before = len(state.tokens)
    found = backtick(state, silent)
    if len(state.tokens) > tokens_before:
        state.tokens[-1].content = state.src[start : state.pos].strip("`")
    return found


def _block_as_html(token: Token) -> str:
    match token.type:
        case "fence":
            return f"<pre>\n{escape(token.content)}</pre>"
        case "code_block":
            return f"<pre>{escape(token.content)}</pre>"
        case "html_block":
            return token.content
        case "inline":
            return "".join(_inline_as_html(token.children or []))
    return _tag(token)


def _tag(token: Token) -> str:
    return f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}>"


def _inline_as_html(parts: Sequence[Token]) -> Iterator[str]:
    before = ""
    times_signs = []  # for each open emphasis, whether its stars are rather those of 6*6*6
    for part in parts:
        match part.type:
            case "code_inline":
                yield f"<code>{escape(part.content)}</code>"
            case "html_inline":
                yield part.content
            case "softbreak" | "hardbreak":
                yield "\n"
            case "s_open" | "s_close":
                yield _tag(part)
            case "em_open" | "strong_open":
                times_signs.append(before[-1:].isdigit() or before.endswith(")"))
                yield part.markup if times_signs[-1] else ""
            case "em_close" | "strong_close":
                yield part.markup if times_signs.pop() else ""
            case _:
                yield escape(part.content)
        before = part.content


class _Reader(HTMLParser):
    """Gathers a page's passages as it is fed."""

    def __init__(self) -> None:
        super().__init__()
        self.passages = [Passage(1)]
        self._open: list[str] = []
        self._row: list[Passage] = []
        self._starts_span = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "br":
            self.handle_data("; " if "pre" in self._open else " ")
            return
        if tag == "sup" and self._ends_in_a_bare_number():
            self.handle_data("^")
        if tag in _CODE and not _CODE.intersection(self._open):
            self._starts_span = True
        self._open.append(tag)
        if tag in _BLOCKS:
            self._start_passage()
        if tag == "tr":
            self._row = []
        if tag in _CELLS:
            self.passages[-1].cells_before = list(self._row) if tag == "td" else ()
            self._row.append(self.passages[-1])

    def handle_endtag(self, tag: str) -> None:
        # As in a browser, this also closes whatever was left open inside it.
        while tag in self._open and self._open.pop() != tag:
            pass
        if tag in _BLOCKS:
            self._start_passage()

    def handle_data(self, data: str) -> None:
        if _NOT_READ.intersection(self._open):
            return
        passage = self.passages[-1]
        lines_unseen = self._line() - passage.line_at(len(passage.text))
        passage.text += "\n" * lines_unseen
        start = len(passage.text)
        passage.text += data
        if _CODE.intersection(self._open):
            if passage.spans and not self._starts_span:
                start = passage.spans.pop().start
            passage.spans.append(slice(start, len(passage.text)))
            self._starts_span = False

    def _ends_in_a_bare_number(self) -> bool:
        passage = self.passages[-1]
        ends_in_code = any(span.stop == len(passage.text) for span in passage.spans)
        is_after_code = ends_in_code and not _CODE.intersection(self._open)
        return bool(re.search(r"[\d)]$", passage.text)) and not is_after_code

    def _line(self) -> int:
        return self.getpos()[0]

    def _start_passage(self) -> None:
        self.passages.append(Passage(self._line(), is_code_block="pre" in self._open))
