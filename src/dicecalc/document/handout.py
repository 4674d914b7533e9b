"""How to play under a table's own rules, for someone who never has."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from dicecalc.core.rulebook import Sentence
from dicecalc.document import numbers
from dicecalc.document.blocks import Band, Block, Cell, Claimed, Column, Panel, Table, led, show
from dicecalc.document.card import across
from dicecalc.document.model import Document, RulesUsed, Sheet

_MOST_ODDS = 4


class Worked(NamedTuple):
    """An example or a chance, and its answer."""

    words: Cell
    answer: Claimed


class Handout(NamedTuple):
    game: str
    table: str  # who it is for
    need: Sequence[Block]
    turn: Sequence[Block]
    challenge: Sequence[Block]
    winning: Sequence[Block]
    sentences: Sequence[Sentence]
    examples: Sequence[Worked]
    about_the_odds: str
    odds: Iterable[Worked | None]  # the most useful first


def yes_or_no(words: Cell, question: str, is_so: bool) -> Worked:
    """An example, whose answer `check` can hold against the `question`."""
    answer = "Yes" if is_so else "No"
    return Worked(words, Claimed(answer, f"{question} == {answer}"))


def worth_knowing(words: str, question: str, chance: Fraction) -> Worked | None:
    """A chance in whole per cent; None if it is too near to never or always for a figure."""
    figure = numbers.percent(chance, 0)
    if not figure[0].isdigit() or chance in (0, 1):
        return None
    return Worked(words, Claimed(figure, f"{question} == {figure}"))


def handout_answer(handout: Handout, rules: Mapping[str, object]) -> Document:
    def with_its_rules(part: str, blocks: Sequence[Block]) -> list[Block]:
        return [*blocks, *(_shown(each) for each in handout.sentences if each.part == part)]

    further = [each.words for each in handout.sentences if not each.part]
    odds = list(filter(None, handout.odds))[:_MOST_ODDS]
    turn = Panel("A turn", with_its_rules("turn", handout.turn))
    challenge = Panel("A challenge", with_its_rules("challenge", handout.challenge))
    winning = Panel("Who wins", with_its_rules("winning", handout.winning))
    bands: list[Band] = [
        across(Panel("What you need", handout.need)),
        [Column(1, [turn]), Column(1, [challenge, winning])],
    ]
    if further:
        bands.append(across(Panel("Also at this table", further)))
    bands += [
        across(Panel("For example", [_table(handout.examples)])),
        across(Panel("Odds worth knowing", [handout.about_the_odds, _table(odds)])),
    ]
    return Document(
        f"How to play {handout.game}",
        RulesUsed("", rules),  # the page has said them all
        handout.table,
        data={
            "rules_in_words": [each.words for each in handout.sentences],
            "examples": list(map(_record, handout.examples)),
            "odds": list(map(_record, odds)),
        },
        sheet=Sheet(bands, layout="handout"),
    )


def _shown(sentence: Sentence) -> Block:
    return led("House rule:", f" {sentence.words}") if sentence.is_house_rule else sentence.words


def _table(worked: Sequence[Worked]) -> Table:
    return Table([list(each) for each in worked], align="lr")


def _record(worked: Worked) -> dict[str, str]:
    return {"words": show(worked.words), "answer": worked.answer.text, "claim": worked.answer.claim}
