"""dicecalc meier ..."""

from typing import Annotated

from dicecalc.cli.command import Shared, drawn
from dicecalc.cli.compare import Tried
from dicecalc.cli.declare import Text, Words, argument, needed, option
from dicecalc.cli.options import EventWords, Explain, Given, Proved, as_phrase, rule_reader
from dicecalc.core.errors import Unreadable
from dicecalc.core.evidence import Proof
from dicecalc.document.compare import compared
from dicecalc.document.model import Document, backed
from dicecalc.meier.answers.disputes import legality, verdict
from dicecalc.meier.answers.odds import call_odds, every_call
from dicecalc.meier.notation import ROLL, read_call, read_history
from dicecalc.meier.phrases import phrase_event
from dicecalc.meier.read import read_table_size
from dicecalc.meier.rules import RULEBOOK, Rules

HouseRules = Annotated[Rules, Shared(rule_reader(RULEBOOK))]
BothRules = Annotated[tuple[Rules, Rules], Shared(rule_reader(RULEBOOK, both="--killing-spree"))]
Call = Annotated[list[str], needed("CALL", "Such as 62, par 6 or meier.")]


@drawn
def odds(
    call: Call,
    throws: Text = option("N", "This call or better at least once, in so many throws."),
    *,
    house: HouseRules,
    proof: Proved,
) -> Document:
    """The chance of a call: exactly, at least, or better.

    The word odds may be left out. In place of a call, try better than 62, 65 or worse, or pair.

    dicecalc meier 62
    dicecalc meyer odds par 6 --explain
    """
    words = as_phrase(call)
    event = phrase_event(words, house.ranking)
    if not event:
        asked = read_call(words, house.ranking)
        if throws is None:
            return backed(call_odds(asked, house), proof)
        event = f"throw >= {asked}"
        words = f"{asked} or better"
    from dicecalc.meier.answers.events import phrase_answer

    return phrase_answer(house, words, event, throws, proof)


@drawn
def chance(
    event: EventWords,
    given: Given = None,
    throws: Text = option("N", "How many throws. Usually 1."),
    *,
    house: HouseRules,
    proof: Proved,
) -> Document:
    """The chance of any event, or the spread of any number.

    Use a call such as 62 (that or better), throw (compared with calls by the ranking), pair,
    count(6), alike, and throws(...) for in how many throws something is true; with and, or, not,
    comparisons and arithmetic.

    dicecalc meier chance "throws(throw == 21) >= 1" --throws 3
    dicecalc meier chance pair --given "throw >= 62"
    """
    from dicecalc.meier.answers.events import any_event

    return any_event(house, " ".join(event), given, throws, proof)


@drawn
def ranks(house: HouseRules, proof: Proved) -> Document:
    """All 21 calls with their odds, and both middles.

    dicecalc meier ranks --ranking meyer
    """
    return backed(every_call(house), proof)


@drawn
def compare(
    call: Words = argument("[CALL]", "A call or a phrase whose chance you want on both sides."),
    players: Text = option("N", "At the table. Usually 4."),
    *,
    sides: BothRules,
    effort: Tried,
) -> Document:
    """What a house rule changes, in the odds and in whole games.

    Before is the game's preset with your saved rules; after adds the rules that you give here.
    Programs play under both.

    dicecalc meier compare 62 --ranking meyer
    dicecalc meyer compare --killing-spree --players 4
    """
    from dicecalc.meier.answers.compare import comparison

    asked = as_phrase(call) if call else None
    found = comparison(sides, read_table_size(players, ()), effort.trial, asked)
    return compared(found, RULEBOOK, sides, effort.rolls)


def legal(
    words: Annotated[list[str], needed("CALL CALL", "The last call, and the next.")],
    house: HouseRules,
    explain: Explain = False,
) -> Document:
    """May the second call follow the first, and why.

    The exit code is 1 if it may not.

    dicecalc meier legal 62 65
    """
    last, call = _two_calls(words, house, "the last call and the next one, such as: legal 62 65")
    return backed(legality(last, call, house), Proof(explain=explain))


def judge(
    words: Annotated[list[str], needed("CALL DICE", "The call, then what the dice show.")],
    house: HouseRules,
    explain: Explain = False,
) -> Document:
    """The cup is up: who loses, and how much.

    dicecalc meier judge 65 43
    """
    call, throw = _two_calls(words, house, "the call and then the dice, such as: judge 65 43")
    return backed(verdict(call, throw, house), Proof(explain=explain))


def _two_calls(words: list[str], house: Rules, wanted: str) -> list[int]:
    said = read_history(" ".join(words), house.ranking)
    if len(said) != 2 or any(each.after != ROLL for each in said):
        raise Unreadable(f"Give just {wanted}")
    return [each.call for each in said]
