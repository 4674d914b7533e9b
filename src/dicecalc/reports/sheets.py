"""Either game's sheet or handout, with its title and the command that makes it again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from dicecalc.core.words import shell_word
from dicecalc.document.model import Document
from dicecalc.meier import rules as meier
from dicecalc.meier.answers.handout import meier_handout
from dicecalc.meier.answers.sheet import meier_sheet
from dicecalc.meier.seat import USUAL_PLAYERS
from dicecalc.snyd import rules as snyd
from dicecalc.snyd.answers.handout import snyd_handout
from dicecalc.snyd.answers.sheet import snyd_sheet

PLAYERS = 6
_MOST_NAMED = 3


class Layout(NamedTuple):
    title: str | None = None
    paper: str = "a4"
    is_pocket: bool = False

    def flags(self) -> Iterator[str]:
        """The options that ask for this layout."""
        if self.is_pocket:
            yield "--pocket"
        if self.paper != Layout().paper:
            yield f"--paper {self.paper}"
        if self.title:
            yield f"--title {shell_word(self.title)}"


def snyd_page(players: int, each: int, rules: snyd.Rules, layout: Layout) -> Document:
    game = _snyd_name(rules)
    usual = snyd.RULEBOOK.resolve({"rules": game})
    apart = _apart(rules.describe(bidding=True), usual.describe(bidding=True))
    sheet = snyd_sheet(players, each, rules, game.title())
    return _laid_out(sheet, ["sheet", *_snyd_words(players, each, rules)], layout, apart)


def meier_page(rules: meier.Rules, layout: Layout, players: int = USUAL_PLAYERS) -> Document:
    usual = meier.RULEBOOK.resolve({"rules": rules.turn})
    apart = _apart(rules.describe(), usual.describe())
    sheet = meier_sheet(rules, players)
    return _laid_out(sheet, ["sheet", *_meier_words(players, rules)], layout, apart)


def snyd_rules_page(players: int, each: int, rules: snyd.Rules, layout: Layout) -> Document:
    handout = snyd_handout(players, each, rules, _snyd_name(rules).title())
    return _laid_out(handout, ["handout", *_snyd_words(players, each, rules)], layout)


def meier_rules_page(rules: meier.Rules, layout: Layout, players: int) -> Document:
    handout = meier_handout(rules, players)
    return _laid_out(handout, ["handout", *_meier_words(players, rules)], layout)


def _snyd_name(rules: snyd.Rules) -> str:
    preset = snyd.RULEBOOK.words(rules)[0]
    return preset if rules.shed == "loser" else "snyd"


def _snyd_words(players: int, each: int, rules: snyd.Rules) -> list[str]:
    preset, *flags = snyd.RULEBOOK.words(rules)
    return [preset, f"--players {players} --each {each}", *flags]


def _meier_words(players: int, rules: meier.Rules) -> list[str]:
    preset, *flags = meier.RULEBOOK.words(rules)
    return [preset, f"--players {players}", *flags]


def _apart(rules: str, usual: str) -> str:
    """The rules that set this table apart from the usual game, as far as a heading has room."""
    own = [words for words in rules.split(", ") if words not in usual.split(", ")]
    own = ["own ranking" if words.startswith("ranking") else words for words in own]
    named = [words for words in own if not words.endswith(" turns")]
    if len(named) > _MOST_NAMED:
        named[_MOST_NAMED - 1 :] = ["and more"]
    return ", ".join(named)


def _laid_out(
    document: Document, words: Sequence[str], layout: Layout, apart: str = ""
) -> Document:
    """The page under its title and on its paper. `words` begin the command that makes it."""
    assert document.sheet
    command = " ".join([*words, *layout.flags()])
    heading = document.headline
    if apart:
        heading += f" ({apart})"
    title = document.headline
    if layout.title:
        title = layout.title
        heading = f"{title}: {heading}"
    elif document.sheet.layout == "sheet":
        title += " odds"
    sheet = document.sheet._replace(paper=layout.paper)
    if layout.is_pocket:
        sheet = sheet._replace(layout="pocket")
    return replace(
        document,
        headline=heading,
        data={
            "title": title,
            "heading": heading,
            **document.data,
            "command": f"dicecalc {command}",
        },
        command=command,
        sheet=sheet,
    )
