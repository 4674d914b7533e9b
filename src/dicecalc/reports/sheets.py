"""Either game's sheet, with its title and the command that makes it again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dicecalc.core.words import shell_word
from dicecalc.document.model import Document
from dicecalc.meier import rules as meier
from dicecalc.meier.sheet import meier_sheet
from dicecalc.snyd import rules as snyd
from dicecalc.snyd.sheet import snyd_sheet

PLAYERS = 6


class Layout(NamedTuple):
    title: str | None = None
    paper: str = "a4"


def snyd_page(players: int, each: int, rules: snyd.Rules, layout: Layout) -> Document:
    preset, *flags = snyd.RULEBOOK.words(rules)
    words = [preset, f"--players {players} --each {each}", *flags]
    return _laid_out(snyd_sheet(players, each, rules), words, layout)


def meier_page(rules: meier.Rules, layout: Layout) -> Document:
    return _laid_out(meier_sheet(rules), meier.RULEBOOK.words(rules), layout)


def _laid_out(document: Document, words: Sequence[str], layout: Layout) -> Document:
    assert document.sheet
    paper = [f"--paper {layout.paper}"] if layout.paper != Layout().paper else []
    title = [f"--title {shell_word(layout.title)}"] if layout.title else []
    command = " ".join(["dicecalc sheet", *words, *paper, *title])
    headline = layout.title or document.headline
    return replace(
        document,
        headline=headline,
        data={"title": headline, **document.data, "command": command},
        sheet=document.sheet._replace(command=command, paper=layout.paper),
    )
