"""The reports' texts. Each opens with its finding, and every figure in it is computed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from dicecalc import snyd
from dicecalc.arena.replay import Trial
from dicecalc.checks.claims import claims_answer, try_claims
from dicecalc.checks.houses import USUAL
from dicecalc.checks.verify import verify
from dicecalc.core.evidence import Proof, Rolls
from dicecalc.document import numbers
from dicecalc.document.blocks import Block, Code, Heading, Link
from dicecalc.document.compare import compared
from dicecalc.document.model import Document, backed
from dicecalc.meier.answers.compare import comparison as meier_comparison
from dicecalc.meier.answers.odds import ladder
from dicecalc.meier.answers.solved import solved
from dicecalc.meier.odds import exact as meier_odds
from dicecalc.meier.rules import RULEBOOK as MEIER
from dicecalc.meier.solved import equilibrium
from dicecalc.reports.strategy import strategy
from dicecalc.snyd.answers.compare import comparison as snyd_comparison
from dicecalc.snyd.answers.odds import one_bid
from dicecalc.snyd.answers.solved import endgames_answer
from dicecalc.snyd.odds.bids import bid_odds
from dicecalc.snyd.read import read_situation
from dicecalc.snyd.rules import RULEBOOK as SNYD
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.solved.games import DICE, Sizes, Span, game_chances, round_chance, shipped_values

_ROLLS = Rolls(200_000, seed=62)
_CLOSE_ROLLS = _ROLLS._replace(trials=10**7)
_SMALL_EDGE = 0.03
_ROUND_UP = 0.05  # so that a bound with one decimal still holds


def claims() -> Document:
    rules = MEIER.default
    cases = try_claims([], USUAL, _ROLLS)
    (usual,) = try_claims(["62-middle"], USUAL, None)
    (danish,) = try_claims(["62-middle"], {**USUAL, "meier": MEIER.presets["meyer"]}, None)
    summary = claims_answer(cases, USUAL, in_full=False)
    full = claims_answer(cases, USUAL, in_full=True)
    return replace(
        full,
        headline=f"Is 62 the middle? In the Meier ranking, {usual.summary}",
        reading=f"The chance of 62 or better is {numbers.in_full(meier_odds.at_least(62, rules))}. "
        f"In the Danish ranking, {danish.summary}.",
        blocks=[
            Link("The chance of each call or better, with both middles marked", "claims.svg", True),
            Heading(summary.headline),
            *summary.blocks[:-1],
            *full.blocks,
        ],
        chart=partial(ladder, rules),
    )


def house_rules() -> Document:
    """Each optional rule of the two texts, as `compare` shows it."""
    answers = {}
    for key, on in (("suites", True), ("jokers", False), ("perudo", True), ("exact_call", True)):
        sides = [Rules(), SNYD.resolve({key: on})]
        tables = [read_situation(side, players=5, each=4) for side in sides]
        found = snyd_comparison(tables, Trial())
        command = f"snyd compare {SNYD.flag(key, on)} --players 5 --each 4"
        answers[command] = compared(found, SNYD, sides, None)
    for key in ("killing_spree", "must_beat"):
        both = [MEIER.resolve({"rules": "meyer", key: on}) for on in (False, True)]
        command = f"meyer compare {MEIER.flag(key, True)} --players 5"
        answers[command] = compared(meier_comparison(both, 5, Trial()), MEIER, both, None)
    first = next(iter(answers.values()))
    blocks: list[Block] = [Link("Bids without suites and with them", "house-rules.svg", True)]
    for command, each in answers.items():
        blocks += [Heading(each.headline), Code([f"dicecalc {command}"]), each.reading]
        blocks += each.blocks
    rules = first.rules._replace(words="each preset, without one rule and with it")
    reading = "What each optional rule changes at a table of five, when programs play."
    return replace(first, rules=rules, reading=reading, blocks=blocks)


def cross_check() -> Document:
    situation = read_situation(Rules(suites=True), hand="1446", others=(4, 4, 4))
    one = backed(one_bid(bid_odds(situation, snyd.Bid(7, 4))), Proof(_CLOSE_ROLLS))
    whole = verify(_ROLLS)
    return replace(
        whole,
        blocks=[
            *whole.blocks,
            Heading("One bid, closely"),
            f"With the hand 1446, three other cups of 4, and suites: {one.headline}.",
            one.blocks[-1],
            Link("The rolled share closing in on the exact chance", "cross-check.svg", True),
        ],
        chart=one.chart,
        holds=whole.holds and one.holds,
    )


def endgames(values: Mapping[Sizes, Span] | None = None) -> Document:
    """What the solved rounds for two teach. Without `values`, they are the shipped ones."""
    rules = Rules()
    shipped, fractions = shipped_values()
    values = values or shipped
    table = endgames_answer(values, fractions, rules)
    rounds = {sizes: round_chance(value) for sizes, value in values.items()}
    games = game_chances(values, rules)
    most = max(DICE)
    edges = [end - 0.5 for dice in DICE for end in rounds[dice, dice]]
    danish = MEIER.resolve({"rules": "meyer"})
    best = equilibrium.best_play(danish)
    meyer = backed(solved(equilibrium.solve(danish), danish), Proof(_ROLLS))
    even_rounds = 1 - snyd.game_chances([most, 1])[0]
    return replace(
        table,
        headline=f"Heads-up, opening is {_worth(edges)} in Snyd ({rules.describe()}) and "
        f"{_worth([best.low / 2, best.high / 2])} in Meyer",
        reading=f"In Snyd with equal cups, the opener's chance in a round is within "
        f"{numbers.decimal(100 * max(map(abs, edges)) + _ROUND_UP, 1)} points of even. "
        f"In Meyer, {meyer.headline.lower()}.",
        blocks=[
            Heading("Snyd: what to learn from it"),
            f"{_favourite(rounds, 'rounds')} Opening with {most} dice against 1 wins "
            f"{_span(rounds[most, 1])} of rounds; with 1 against {most}, {_span(rounds[1, most])}.",
            f"{_favourite(games, 'games')} Opening with {most} against 1 wins "
            f"{_span(games[most, 1])} of games, where even rounds would give "
            f"{numbers.percent(even_rounds)}.",
            Heading(table.headline),
            table.reading,
            *table.blocks,
            Heading(f"Meyer: {meyer.headline.lower()}"),
            meyer.reading,
            *meyer.blocks,
        ],
        rules=table.rules._replace(
            words=f"in Snyd, {table.rules.words}; in Meyer, {meyer.rules.words}"
        ),
        holds=meyer.holds,
    )


def _span(chance: Span) -> str:
    return numbers.span(*chance, most=1)


def _worth(edges: Sequence[float]) -> str:
    """In words, what some chances above or below an even one come to."""
    if max(map(abs, edges)) < _SMALL_EDGE:
        return "worth little"
    if min(edges) > 0:
        return "a real edge"
    return "a handicap" if max(edges) < 0 else "a mixed blessing"


def _favourite(opener_wins: Mapping[Sizes, Span], what: str) -> str:
    """Which cup wins more `what` whoever opens, if one does in most uneven match-ups."""

    def is_favourite(cup: int, against: int) -> bool:
        return min(opener_wins[cup, against]) > 0.5 > max(opener_wins[against, cup])

    uneven = [(large, small) for large, small in opener_wins if large > small]
    larger = sum(is_favourite(large, small) for large, small in uneven)
    smaller = sum(is_favourite(small, large) for large, small in uneven)
    if 2 * max(larger, smaller) <= len(uneven):
        return f"The size of the cups does not decide {what}."
    dice = "More" if larger > smaller else "Fewer"
    cup = "larger" if larger > smaller else "smaller"
    return (
        f"{dice} dice win {what}. In {max(larger, smaller)} of the {len(uneven)} uneven "
        f"match-ups, the {cup} cup is the favourite whoever opens."
    )


REPORTS: dict[str, Callable[[], Document]] = {
    "claims": claims,
    "house-rules": house_rules,
    "strategy": strategy,
    "endgames": endgames,
    "cross-check": cross_check,
}
