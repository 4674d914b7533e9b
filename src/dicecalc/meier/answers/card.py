"""The card, in words."""

from fractions import Fraction

from dicecalc.core.words import listed
from dicecalc.document import numbers
from dicecalc.document.blocks import Panel
from dicecalc.document.card import HowToPlay, how_often
from dicecalc.meier.answers import move_words
from dicecalc.meier.notation import LIFT, PASS, Said
from dicecalc.meier.play.card import Card, card_for
from dicecalc.meier.play.contest import best_response_gain, worth
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import Seat


def how_to_play(rules: Rules, players: int) -> HowToPlay:
    card, caveat = card_for(rules, players), "With the unshaken pass, best play is not known."
    if not rules.moves.pass_unshaken:
        points = numbers.decimal(100 * best_response_gain(rules, players) + 0.05, 1)
        unit = "points" if rules.stake(rules.top) == 1 else "lives in 100 rounds"
        caveat = f"Where all play this way, the best reply gains at most {points} {unit}."
    steps = [*_calling(card), *_lifting(card), *filter(None, [" ".join(_extras(card))])]
    return HowToPlay(steps, _example(card, players), players, worth(rules, players), caveat)


def late_after(card: Card) -> int:
    """The lowest call after which a turn is late."""
    return card.rules.calls[max(card.late - card.rules.must_beat, 0)]


def _calling(card: Card) -> list[str]:
    rules, early, late = card.rules, card.liars(late=False), card.liars(late=True)
    short = "rethrow blind" if rules.moves.rethrow else "lie"
    lying = [f"But with {_throws(early)}, always lie."] if early else []
    if late != early and rules.moves.rethrow:
        which = (
            f"{'only ' if len(late) < len(early) else ''}with {_throws(late)}"
            if late
            else "no more"
        )
        lying.append(f"Once {late_after(card)} or more has been said, lie {which}.")
    among = f"the {card.lies_among} lowest calls" if card.lies_among > 1 else "the lowest call"
    but = f", and {rules.top} only if you must" if rules.stake(rules.top) > 1 else ""
    how = f"To lie, pick at random from {among} allowed from {rules.calls[card.lies_from]} up{but}."
    return [
        f"Roll and look. If your throw is high enough, say it. If not, {short}.",
        " ".join([*lying, how]),
    ]


def _throws(throws: tuple[int, ...]) -> str:
    return listed(throws, "or") if len(throws) < 4 else f"{throws[0]} to {throws[-1]}"


def _lifting(card: Card) -> list[str]:
    rules, late = card.rules, late_after(card)
    bands: list[tuple[int, Fraction]] = []
    for call in rules.calls[: -1 if rules.way_out or rules.must_beat else None]:
        if (often := card.lifts(0, Said(call))) != (bands[-1][1] if bands else 0):
            bands.append((call, often))
    lifts = listed([f"{call} or more {how_often(often)}" for call, often in bands])
    early = f"lift {lifts}. Trust anything lower" if bands else "trust"
    blind = f" Lift a blind call if it is {rules.calls[card.late]} or more, and else trust it."
    return [
        f"Handed an opening, or a call that follows one below {late}: {early}.",
        f"Handed a call that follows {late} or more: lift {how_often(card.doubts_late)}."
        + (blind if rules.moves.rethrow else ""),
    ]


def _extras(card: Card) -> list[str]:
    rules, said = card.rules, []
    if rules.way_out:
        seen = " that was not blind" if rules.moves.rethrow else ""
        said.append(
            f"But lift a {rules.top}{seen} {how_often(card.doubts_top)}, and otherwise pay a life."
        )
    elif rules.must_beat:
        said.append(f"Always lift {rules.top}.")
    if rules.moves.pass_unshaken and not rules.must_beat:
        said.append(
            f"If you trust {rules.calls[card.passes_from]} or more, pass it on unshaken, unless "
            "you said it first. Judge a call that was passed to you as when it was made. Never be "
            f"the last to accept {rules.top}."
        )
    return said


def _example(card: Card, players: int) -> Panel:
    rules = card.rules
    before, call = rules.calls[max(card.late - 3, 0)], rules.calls[min(card.doubts_from, 18)]
    calls = [Said(before), Said(call)] if rules.rank(before) < rules.rank(call) else [Said(call)]
    seat = Seat(rules, players, tuple(calls))
    mix, often = card.mix(seat), card.lifts(0, calls[-1])
    said = [f"{call} reaches you{f' after {before}' if calls[1:] else ''}."]
    said.append(f"You lift {how_often(often)}; this time you trust." if often else "You trust.")
    if Said(call, PASS) in mix:
        said.append(f"You pass it on unshaken, still as {call}.")
    elif LIFT not in mix or len(mix) > 1:
        seat = seat._replace(have=rules.calls[max(rules.rank(call) - 4, 0)])
        move = next(iter(card.mix(seat)))
        words = f"lie, perhaps with {move}" if isinstance(move, int) else move_words(move, seat)
        said.append(f"You throw {seat.have}, which is too low, so you {words}.")
    return Panel("One turn", [" ".join(said)])
