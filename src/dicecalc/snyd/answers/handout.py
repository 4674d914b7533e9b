"""How to play Snyd. The referee works every example."""

from collections.abc import Iterator, Sequence

from dicecalc.core import limits
from dicecalc.core.dice import FACES, show_hand
from dicecalc.core.errors import Impossible
from dicecalc.core.tally import Tally
from dicecalc.core.words import counted
from dicecalc.document.blocks import Cell, Claimed, Dice, Line
from dicecalc.document.handout import Handout, Worked, handout_answer, worth_knowing, yes_or_no
from dicecalc.document.model import Document
from dicecalc.snyd.notation import Bid
from dicecalc.snyd.odds import exact, patterns
from dicecalc.snyd.rules import ONES, RULEBOOK, Rules
from dicecalc.snyd.situation import Cup

_FACE = 4
_HANDS = ((4, 1, 6, 4, 2, 5, 3, 6, 2, 5), (5, 4, 2, 3, 6, 6, 1, 2, 3, 5))
_LONGEST_DRAWN = 5  # dice in a cup
_USUAL_QUANTITY = 5  # of the bid in an example
_A_STRETCH = 2  # more than an even bet


def snyd_handout(players: int, each: int, rules: Rules, game: str) -> Document:
    limits.SHEET_CUP.check(each)
    limits.SHEET_DICE.check(players * each)
    if rules.palifico:
        raise Impossible("Palifico lasts one round. Leave --palifico out.", rules=["palifico"])
    cups = [each] * players
    dice = counted(each, "die", "dice")
    handout = Handout(
        game=game,
        table=f"For {players} players",
        need=[
            f"Each player has a cup and {dice}. To start a round, everyone shakes, and looks only "
            "under their own cup."
        ],
        turn=[
            "A bid, such as “three 4s”, says that at least so many dice show that face, under all "
            "the cups together. It need not be true.",
            "Anyone opens the first round with a bid. After that the last loser opens, or if they "
            "are out, the next player.",
            "Then each player in turn must raise the last bid, or call “bluff”.",
        ],
        challenge=[
            "When you call bluff, all the cups come up, and you count the face that was bid. If "
            "there are that many or more, you lose the round. If there are fewer, the bidder does."
        ],
        winning=[],
        sentences=list(RULEBOOK.sentences(rules, players)),
        examples=[*_raises(cups, rules), *_counts(each, rules)],
        about_the_odds="These are for the first round, before you look at your dice.",
        odds=_odds(cups, rules),
    )
    return handout_answer(handout, RULEBOOK.values(rules))


def _raises(cups: Sequence[int], rules: Rules) -> Iterator[Worked]:
    """A raise and a bid that may be none, and the way to 1s and back where that has rules."""
    highest = rules.highest_count(cups)
    last = Bid(min(_USUAL_QUANTITY, highest - 1), _FACE)
    higher_face = Bid(last.quantity, _FACE + 2)
    more_of_a_lower_face = Bid(last.quantity + 1, _FACE - 2)
    pairs = [(last, higher_face), (last, more_of_a_lower_face)]
    if rules.perudo:
        ones = rules.converted(last)
        pairs += [(last, ones), (ones, Bid(2 * ones.quantity, _FACE))]
    elif rules.ones != "low":
        pairs.append((last, Bid(last.quantity, ONES)))
    else:
        pairs.append((last, Bid(last.quantity, _FACE - 1)))
    for before, bid in pairs:
        words = f"After {before.spoken()}, may you bid {bid.spoken()}?"
        question = RULEBOOK.question(rules, f"legal {before} {bid}")
        if bid.quantity <= highest:
            yield yes_or_no(words, question, rules.ruling(before, bid).legal)


def _counts(each: int, rules: Rules) -> Iterator[Worked]:
    """What a cup counts, what a suite does, and a challenge."""
    size = min(each, _LONGEST_DRAWN)
    hands = [tuple(sorted(hand[:size])) for hand in _HANDS]
    yield _count(hands[0], "the cup", rules)
    if rules.suites:
        suite = FACES[: max(size, rules.shortest_suite)]
        if len(suite) <= each:
            yield _count(suite, "the suite", rules)
    one_more = rules.count(hands[0], _FACE) + 1
    bid = Bid(one_more, _FACE)
    holds = rules.showdown(bid, hands).holds
    cups: list[Cell] = [_drawn(hands[0]), " and ", _drawn(hands[1])]
    words = Line(["With just ", *cups, f", is a bid of {bid.spoken()} true?"])
    question = RULEBOOK.question(rules, f"judge {bid} {' '.join(map(show_hand, hands))}")
    yield yes_or_no(words, question, holds)


def _count(hand: Sequence[int], name: str, rules: Rules) -> Worked:
    """The example of what one hand counts."""
    count = rules.count(hand, _FACE)
    preset = RULEBOOK.words(rules)[0]
    usual = vars(RULEBOOK.resolve({"rules": preset}))
    changed = [f"{key}={value}" for key, value in vars(rules).items() if value != usual[key]]
    arguments = ", ".join([str(_FACE), f"[{show_hand(hand)}]", *changed])
    words = Line([f"How many {_FACE}s does {name} ", _drawn(hand), " count?"])
    return Worked(words, Claimed(str(count), f"{preset}.count({arguments}) == {count}"))


def _drawn(hand: Sequence[int]) -> Dice:
    return Dice(hand, "-".join(map(str, hand)), is_captioned=False)


def _odds(cups: Sequence[int], rules: Rules) -> Iterator[Worked | None]:
    """The odds of the first round, before anyone has looked."""
    table = f"--players {len(cups)} --each {cups[0]}"

    def of_a_bid(bid: Bid) -> Worked | None:
        chance = _tally(cups, bid.face, rules).at_least(bid.quantity)
        words = f"A bid of {bid.spoken()} is true"
        return worth_knowing(words, RULEBOOK.question(rules, f"{bid} {table}"), chance)

    even = _even_bet(cups, _FACE, rules)
    yield of_a_bid(even)
    yield of_a_bid(Bid(even.quantity + _A_STRETCH, _FACE))
    if rules.allows_suite(cups[0]):
        question = RULEBOOK.question(rules, f"chance 'cups(suite) >= 1' {table}")
        one_cup, *_ = patterns.chances(cups[0], rules)["a suite"]
        yield worth_knowing("Someone holds a suite", question, patterns.anyone(one_cup, len(cups)))
    for wild in set(rules.wilds) & set(rules.faces):
        yield of_a_bid(_even_bet(cups, wild, rules))
    exactly = _tally(cups, _FACE, rules).exactly(even.quantity)
    question = RULEBOOK.question(rules, f"exactly {even} {table}")
    yield worth_knowing(f"The count is exactly {even.spoken()}", question, exactly)
    yield of_a_bid(Bid(even.quantity + 1, _FACE))


def _tally(cups: Sequence[int], face: int, rules: Rules) -> Tally:
    return exact.cups_tally([Cup(size) for size in cups], face, rules)


def _even_bet(cups: Sequence[int], face: int, rules: Rules) -> Bid:
    """The highest bid on a face that is true at least half the time, or else the lowest."""
    tally = _tally(cups, face, rules)
    quantities = range(1, rules.highest_count(cups) + 1)
    even = (quantity for quantity in quantities if 2 * tally.at_least(quantity) >= 1)
    return Bid(max(even, default=1), face)
