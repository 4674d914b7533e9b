"""The reports' texts. Each opens with its finding, and every figure in it is computed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from dicecalc import snyd
from dicecalc.checks.claims import claims_answer, try_claims
from dicecalc.checks.houses import USUAL, rules_used
from dicecalc.checks.verify import verify
from dicecalc.core.evidence import Proof, Rolls
from dicecalc.document import numbers
from dicecalc.document.blocks import Cell, Chance, Heading, Ladder, Link, Table
from dicecalc.document.model import Document, backed
from dicecalc.meier.answers.odds import ladder
from dicecalc.meier.answers.solved import solved
from dicecalc.meier.odds import exact as meier_odds
from dicecalc.meier.rules import RULEBOOK as MEIER
from dicecalc.meier.solved import equilibrium
from dicecalc.reports.strategy import strategy
from dicecalc.snyd.answers.odds import one_bid
from dicecalc.snyd.answers.solved import endgames_answer
from dicecalc.snyd.odds.bids import bid_odds
from dicecalc.snyd.read import read_situation
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.solved.games import DICE, Sizes, Span, game_chances, shipped_values

_ROLLS = Rolls(200_000, seed=62)
_SMALL_EDGE = 0.03


def claims() -> Document:
    rules, cases = MEIER.default, try_claims([], USUAL, _ROLLS)
    (usual,) = try_claims(["62-middle"], USUAL, None)
    (danish,) = try_claims(["62-middle"], {**USUAL, "meier": MEIER.presets["meyer"]}, None)
    summary, full = (claims_answer(cases, USUAL, in_full=in_full) for in_full in (False, True))
    return replace(
        full,
        headline=f"Is 62 the middle? In the Meier ranking, {usual.summary()}",
        reading=f"The chance of 62 or better is {numbers.in_full(meier_odds.at_least(62, rules))}. "
        f"In the Danish ranking, {danish.summary()}.",
        blocks=[
            Link("The chance of each call or better, with both middles marked", "claims.svg", True),
            Heading(summary.headline),
            summary.blocks[0],
            *full.blocks,
        ],
        chart=partial(ladder, rules),
    )


def house_rules() -> Document:
    """What suites and Perudo conversion change."""
    gains: dict[str, Fraction] = {}
    rows: list[list[Cell]] = []
    for size in range(1, 6):
        cups = [size] * 4
        pairs = {
            quantity: [snyd.at_least(quantity, 6, others=cups, suites=on) for on in (False, True)]
            for quantity in range(1, 4 * size + 5)
        }
        most = max(pairs, key=lambda quantity: pairs[quantity][1] - pairs[quantity][0])
        gains[f"4 cups of {size}"] = pairs[most][1] - pairs[most][0]
        suite = snyd.exactly(size + 1, 6, others=[size], suites=True)
        rows.append([size, numbers.in_full(suite), f"{most}x6", *map(Chance, pairs[most])])
    ladder_rows: list[list[Cell]] = []
    safer, gains_by_halving = 0, {}
    for quantity in range(3, 11):
        down = snyd.convert((quantity, 4))
        up = down and snyd.convert(down)
        assert down and up
        bids = [snyd.Bid(quantity, 4), down, up]
        chances = [snyd.at_least(*bid, dice=16) for bid in bids]
        safer += chances[1] > snyd.at_least(quantity + 1, 4, dice=16)
        gains_by_halving[quantity] = chances[1] - chances[0]
        ladder_rows.append([])
        for bid, chance in zip(bids, chances, strict=True):
            ladder_rows[-1] += [str(bid), Chance(chance)]
    # Of each two neighbouring quantities, the one that gains more by halving.
    winners = (max(n + 1, n, key=gains_by_halving.__getitem__) for n in range(3, 10))
    better, *others = {"odd" if quantity % 2 else "even" for quantity in winners}
    parity = "" if others else f" Rounding up makes it a better deal from an {better} quantity."
    points = [numbers.decimal(gain * 100, 0) for gain in gains.values()]
    return Document(
        f"With jokers, suites make a bid up to {points[0]} percentage points likelier "
        f"in cups of one die, and {points[-1]} in cups of five",
        rules_used({"snyd": {}})._replace(
            words="1s are jokers, with and without suites; all dice unseen"
        ),
        f"And in Perudo, going to 1s is safer than adding a die for {safer} of the "
        f"{len(ladder_rows)} bids below.",
        [
            Heading("Suites"),
            "Four unseen cups of equal size, and the bid on 6s that suites help most.",
            Table(rows, ["Cup of", "Is a suite", "Bid", "Without", "With"], "r"),
            Link("The largest gain from suites, by the size of the cups", "house-rules.svg", True),
            Heading("Perudo conversion"),
            "Among 16 unseen dice: a bid, the lowest bid on 1s that may follow it, and the lowest "
            f"way back.{parity}",
            Table(ladder_rows, ["Bid", "Holds", "To 1s", "Holds", "Back", "Holds"], "r"),
        ],
        chart=lambda: Ladder(
            "The most that suites add to a bid on 6s", ("Gain in chance", "Unseen dice"), gains, {}
        ),
    )


def cross_check() -> Document:
    situation = read_situation(Rules(suites=True), hand="1446", others=(4, 4, 4))
    one = backed(one_bid(bid_odds(situation, snyd.Bid(7, 4))), Proof(_ROLLS._replace(trials=10**7)))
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
    (shipped, fractions), rules = shipped_values(), Rules()
    values = values or shipped
    table = endgames_answer(values, fractions, rules)
    games, most = game_chances(values, rules), max(DICE)

    def wins(sizes: tuple[int, int]) -> str:
        return numbers.span(*((1 + end) / 2 for end in values[sizes]), most=1)

    rounds = {sizes: ((1 + low) / 2, (1 + high) / 2) for sizes, (low, high) in values.items()}
    edges = [end - 0.5 for n in DICE for end in rounds[n, n]]
    danish = MEIER.resolve({"rules": "meyer"})
    best = equilibrium.best_play(danish)
    meyer = backed(solved(equilibrium.solve(danish), danish), Proof(_ROLLS))
    even_rounds = 1 - snyd.game_chances([most, 1])[0]
    return replace(
        table,
        headline=f"Heads-up, opening is {_worth(edges)} in Snyd ({rules.describe()}) and "
        f"{_worth([best.low / 2, best.high / 2])} in Meyer",
        reading=f"In Snyd with equal cups, the opener's chance in a round is within "
        f"{numbers.decimal(100 * max(map(abs, edges)) + 0.05, 1)} points of even. "
        f"In Meyer, {meyer.headline.lower()}.",
        blocks=[
            Heading("Snyd: what to learn from it"),
            f"{_favourite(rounds, 'rounds')} Opening with {most} dice against 1 wins "
            f"{wins((most, 1))} of rounds; with 1 against {most}, {wins((1, most))}.",
            f"{_favourite(games, 'games')} Opening with {most} against 1 wins "
            f"{numbers.span(*games[most, 1], most=1)} of games, where even rounds would give "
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


def _worth(edges: Sequence[float]) -> str:
    """In words, what some chances above or below an even one come to."""
    if max(map(abs, edges)) < _SMALL_EDGE:
        return "worth little"
    if min(edges) > 0:
        return "a real edge"
    return "a handicap" if max(edges) < 0 else "a mixed blessing"


def _favourite(opener_wins: Mapping[Sizes, Span], what: str) -> str:
    uneven = [(a, b) for a, b in opener_wins if a > b]
    larger = sum(opener_wins[a, b][0] > 0.5 > opener_wins[b, a][1] for a, b in uneven)
    smaller = sum(opener_wins[a, b][1] < 0.5 < opener_wins[b, a][0] for a, b in uneven)
    if 2 * max(larger, smaller) <= len(uneven):
        return f"The size of the cups does not decide {what}."
    dice, cup = ("More", "larger") if larger > smaller else ("Fewer", "smaller")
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
