"""The one reader of a Snyd question, for the command line, Python and `check`."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import TypedDict

from dicecalc.core import limits, work
from dicecalc.core.dice import read_hand
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.core.words import counted, read_chance, read_choice, read_count, read_counts, tidy
from dicecalc.snyd.notation import Bid, read_bids
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import USUAL_CUP, Clue, Cup, Situation

MODELS = ("blind", "best-face", "read")
_USUAL_TABLE = 16  # dice
_USUAL_PLAYERS = 4
_WORK_PER_CUP = 4
_OR_MORE = re.compile(r"^(at least|>=|≥) ?| ?(\+|or more)$")


class TableOptions(TypedDict, total=False):
    hand: Sequence[int | None] | str | int | None
    dice: int | str | None
    others: Sequence[int] | str | int | None
    players: int | str | None
    each: int | str | None


class BidderOptions(TypedDict, total=False):
    history: Sequence[Bid | tuple[int, int] | str] | str | None
    bidder: str | None
    bidder_has: int | str | None
    bluff_rate: Fraction | float | str | None


def read_situation(
    rules: Rules,
    last: Bid | None = None,
    about: Bid | int | None = None,
    *,
    advising: bool = False,
    have: object = None,
    history: object = None,
    bidder: object = None,
    bidder_has: object = None,
    bluff_rate: object = None,
    **table: object,
) -> Situation:
    """`last` is the bid that stands, and `about` the bid or face that is asked about."""
    face = about.face if isinstance(about, Bid) else about
    assumes = any(told is not None for told in (bidder, bidder_has, bluff_rate))
    has_history = history is not None
    situation = _read_table(rules, have, assumes, **table)
    if has_history and bidder is None and not advising:
        situation = _with_cups_to_read(situation)
    if has_history or last:
        situation = situation._replace(bids=read_round(rules, history, last, situation.highest))
    if have is not None:
        situation = _with_own_count(situation, face, have)

    bids_tell = situation.bidder is not None and (advising or has_history)
    if not assumes and not (bids_tell and situation.bids):
        return situation
    if advising and not situation.bids:
        raise Impossible("An opening has no bidder before it. Give their bid, such as 7x4.")
    if bidder is not None and bidder_has is not None and len(situation.bids) < 2:
        raise Impossible("--bidder and --bidder-has both describe the bidder's cup. Keep one.")

    if bidder is not None:
        model = read_choice(bidder, "--bidder", MODELS)
    elif not bids_tell:
        model = "blind"
    elif has_history and situation.is_advised:
        model = "read"
    else:
        model = "best-face"
    if model == "read" and isinstance(about, Bid) and about.quantity and not situation.bids:
        situation = situation._replace(bids=(about,))
    rate = None if bluff_rate is None else read_chance(bluff_rate, "--bluff-rate")
    return _with_clues(situation, model, face, bidder_has, rate)


def _with_cups_to_read(situation: Situation) -> Situation:
    """Bids tell something only of cups whose sizes are known, so those are guessed if need be."""
    if situation.split_known:
        return situation
    guessed = situation.with_usual_cups()
    if guessed.is_advised:
        work.note("To read the bids, the cups had to be guessed. Give them with --others.")
        return guessed
    work.note("Without the cups, the bids tell nothing. Give them with --others.")
    return situation


def _with_own_count(situation: Situation, face: int | None, have: object) -> Situation:
    """Your cup counts so many of the face that is asked about, or else of the last bid's."""
    if not face and situation.last:
        face = situation.last.face
    clue = Clue(situation.counting, face, read_count(have, "--have", least=0))
    return situation._replace(own=situation.own._replace(clue=clue))


def read_round(
    rules: Rules, history: object, last: Bid | None, highest: int | None
) -> tuple[Bid, ...]:
    """The bids so far. The last is added to the history, unless that ends in it already."""
    bids = [] if history is None else read_bids(history)
    limits.BIDS.check(len(bids))
    whole = bool(bids)
    if last and bids[-1:] != [last]:
        bids.append(last)
    if whole:  # a last bid alone may have had any before it
        rules.check_bids(bids, highest)
    return tuple(bids)


def _with_clues(
    situation: Situation, model: str, about: int | None, has: object, rate: Fraction | None
) -> Situation:
    """With a clue to the cup of everyone who has bid."""
    bids = situation.bids
    if has is None and model == "blind":
        if rate is not None:
            cups = "" if situation.bidder else ", and give the cups with --others"
            raise Impossible(
                "These odds ignore what the bidder saw, so --bluff-rate changes nothing. "
                f"Use --bidder best-face{cups}."
            )
        return situation
    if not situation.bidder:
        others = _some_cups(situation.rules, situation.own.size, situation.dice)
        raise Impossible(
            f"That needs the size of the bidder's cup, which comes first: add {others}"
        )
    named = bids[-1].face if bids else about
    rate = rate or Fraction(0)
    if has is None and named is None:
        raise Impossible("Which face did the bidder name? Add the bids so far, with --history.")
    clues = {} if model == "blind" else situation.best_faces(rate)
    if model == "read":
        from dicecalc.snyd.play.advice import believed  # loads numpy

        if not bids:
            raise Impossible("--bidder read goes by the bids. Give them with --history.")
        clues = believed(situation, rate)
    if has is not None:
        count, or_more = _read_bidder_has(has)
        clues[0] = Clue(situation.counting, named, count, rate, or_more=or_more)
    elif not bids:
        clues[0] = Clue(situation.counting, named, None, rate)
    return situation.with_clues(clues)


def _read_bidder_has(has: object) -> tuple[int, bool]:
    """The count, and whether it is only the least."""
    marks = 0
    if isinstance(has, str):
        has, marks = _OR_MORE.subn("", tidy(has))
    return read_count(has, "--bidder-has, with a + for 'or more',", least=0), marks > 0


def read_if_given(rules: Rules, **table: object) -> Situation | None:
    """The table, for a question that can do without one."""
    if all(value is None for value in table.values()):
        return None
    return _read_table(rules, have=None, needs_cups=False, **table)


def check_used(situation: Situation) -> None:
    """Refuses a last bid that was given only to be ignored."""
    if situation.counting == situation.rules and not any(cup.clue for cup in situation.others):
        raise Impossible("--after changes nothing for a blind bidder. Add --bidder best-face.")


def _read_table(
    rules: Rules,
    have: object,
    needs_cups: bool,
    hand: object = None,
    dice: object = None,
    others: object = None,
    players: object = None,
    each: object = None,
) -> Situation:
    """The one table that all the options describe."""
    own = () if hand is None else read_hand(hand)
    cups = None if others is None else read_counts(others, "--others")
    total = None if dice is None else read_count(dice, "--dice")
    if have is not None:
        if own:
            raise Impossible("--hand and --have both describe your cup. Keep one.")
        count = read_count(have, "--have", least=0)
        own = (None,) * _own_size(rules, count, cups, total, players, each)
    if players is not None:
        equal = _equal_cups(len(own), players, each)
        if cups not in (None, equal):
            raise Impossible("--players and --others give different cups. Keep one of them.")
        cups = equal
    elif each is not None and have is None:
        raise Unreadable("--each is for equal cups, and needs --players. Add that, or drop --each.")

    if cups is not None:
        if total != len(own) + cups[0]:
            _refuse_run_together(others)
        held = len(own) + sum(cups)
        if total is not None:
            _check_total(total, held, has_hand=bool(own))
        total = held
    elif total is None:
        fixes = "--others 4,4,4 or --players 4"
        if not (needs_cups or have is not None or rules.suites):
            fixes = f"--dice {max(_USUAL_PLAYERS * len(own), _USUAL_TABLE)}, {fixes}"
        raise Unreadable(f"How many dice are in play? Add {fixes}.")
    elif total < len(own):
        raise Impossible(
            f"Your hand has {len(own)} dice, but --dice says {total} in play. "
            "Count all the dice, yours included."
        )
    limits.DICE.check(total)
    split_known = cups is not None or total == len(own)
    if rules.suites:
        limits.SUITE_DICE.check(total, rules=("suites",))
        if not split_known:
            raise Impossible(
                "With suites the odds depend on each cup's size. "
                f"Add the other cups, such as {_some_cups(rules, len(own), total)}",
                rules=("suites",),
            )
    sizes = (cups or ()) if split_known else (total - len(own),)
    work.spend(len(sizes) * _WORK_PER_CUP)
    mine = Cup(own.count(None), tuple(filter(None, own)))
    return Situation(rules, own if have is None else (), tuple(map(Cup, sizes)), mine, split_known)


def _check_total(total: int, held: int, *, has_hand: bool) -> None:
    """Refuses a --dice that is not what the cups hold."""
    if total == held:
        return
    if not has_hand and re.fullmatch("[1-6]{3,6}", str(total)):
        raise Unreadable(f"--dice is how many there are. For your own: --hand {total}")
    yours = "yours included" if has_hand else "and without --hand they are all the cups"
    raise Impossible(
        f"--dice says {total}, but the cups hold {held}, {yours}. "
        "Correct the cups, or leave --dice out."
    )


def _some_cups(rules: Rules, own: int, total: int) -> str:
    """An --others that fits the dice."""
    heap = Situation(rules, (), (Cup(max(total - own, 1)),), Cup(own), split_known=False)
    sizes = heap.with_usual_cups().sizes
    return f"--others {','.join(map(str, sizes))}"


def _own_size(
    rules: Rules,
    have: int,
    cups: Sequence[int] | None,
    total: int | None,
    players: object,
    each: object,
) -> int:
    """How many dice a player holds who says only what they count."""
    if each is not None:
        size = read_count(each, "--each")
    elif cups:
        size = total - sum(cups) if total else max(cups)
    elif total and players is not None:
        size = total // read_count(players, "--players", least=2)
    elif total:
        likely = min(USUAL_CUP, total // 2)
        others = _some_cups(rules, max(likely, have, 1), total)
        raise Unreadable(
            f"How many of the {total} dice are yours? Add the other cups, such as {others}"
        )
    else:
        size = USUAL_CUP
    limits.DICE.check(size)
    return max(size, 1)


def _refuse_run_together(others: object) -> None:
    """A hand is written 444, so cups may well be too. 12 or 25 is rather all the others' dice."""
    if not isinstance(others, str | int):
        return
    typed = tidy(others)
    pattern = "[1-6]{3,}|2[12]|[3-6][1-6]" if isinstance(others, str) else "[1-6]{3,}"
    if re.fullmatch(pattern, typed):
        raise Unreadable(
            f"Did you mean --others {','.join(typed)}? "
            f"For one cup of {typed} dice, end it in a comma: --others {typed}, "
            f"(in Python, [{typed}])"
        )


def _equal_cups(own: int, players: object, each: object) -> tuple[int, ...]:
    """The other players' cups, which without a hand of your own are all the cups."""
    count = read_count(players, "--players", least=2)
    size = own or USUAL_CUP
    if each is not None:
        size = read_count(each, "--each")
    if own and size != own:
        raise Impossible(
            f"--each says {size}, but your hand has {counted(own, 'die', 'dice')}. "
            "For unequal cups, use --others."
        )
    limits.DICE.check(count * size)
    others = count - 1 if own else count
    return (size,) * others
