"""Either game's sheet, with its title and the command that makes it again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dicecalc.core.words import shell_word
from dicecalc.document.model import Document
from dicecalc.meier import rules as meier
from dicecalc.meier.answers.sheet import meier_sheet
from dicecalc.meier.seat import USUAL_PLAYERS
from dicecalc.snyd import rules as snyd
from dicecalc.snyd.answers.sheet import snyd_sheet

PLAYERS = 6
_MOST_NAMED = 3


class Layout(NamedTuple):
    title: str | None = None
    paper: str = "a4"
    is_pocket: bool = False


def snyd_page(players: int, each: int, rules: snyd.Rules, layout: Layout) -> Document:
    preset, *flags = snyd.RULEBOOK.words(rules)
    words = [preset, f"--players {players} --each {each}", *flags]
    game = preset if rules.shed == "loser" else "snyd"
    usual = snyd.RULEBOOK.resolve({"rules": game})
    apart = _apart(rules.describe(bidding=True), usual.describe(bidding=True))
    return _laid_out(snyd_sheet(players, each, rules, game.title()), words, apart, layout)


def meier_page(rules: meier.Rules, layout: Layout, players: int = USUAL_PLAYERS) -> Document:
    preset, *flags = meier.RULEBOOK.words(rules)
    apart = _apart(rules.describe(), meier.RULEBOOK.resolve({"rules": rules.turn}).describe())
    words = [preset, f"--players {players}", *flags]
    return _laid_out(meier_sheet(rules, players), words, apart, layout)


def _apart(rules: str, usual: str) -> str:
    """The rules that set this table apart from the usual game, as far as a heading has room."""
    own = [words for words in rules.split(", ") if words not in usual.split(", ")]
    own = ["own ranking" if words.startswith("ranking") else words for words in own]
    named = [words for words in own if not words.endswith(" turns")]
    if len(named) > _MOST_NAMED:
        named[_MOST_NAMED - 1 :] = ["and more"]
    return ", ".join(named)


def _laid_out(document: Document, words: Sequence[str], apart: str, layout: Layout) -> Document:
    assert document.sheet
    paper = [f"--paper {layout.paper}"] if layout.paper != Layout().paper else []
    title = [f"--title {shell_word(layout.title)}"] if layout.title else []
    pocket = ["--pocket"] if layout.is_pocket else []
    command = " ".join(["sheet", *words, *pocket, *paper, *title])
    game = document.headline + (f" ({apart})" if apart else "")
    heading = f"{layout.title}: {game}" if layout.title else game
    names = {"title": layout.title or f"{document.headline} odds", "heading": heading}
    return replace(
        document,
        headline=heading,
        data={**names, **document.data, "command": f"dicecalc {command}"},
        command=command,
        sheet=document.sheet._replace(paper=layout.paper, is_pocket=layout.is_pocket),
    )
