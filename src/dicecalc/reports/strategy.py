"""The league table, and what it teaches."""

from collections.abc import Mapping, Sequence
from typing import Any

from dicecalc import kept
from dicecalc.core.evidence import Estimate
from dicecalc.document import numbers
from dicecalc.document.arena import PROGRAMS
from dicecalc.document.blocks import Block, Cell, Heading, Table
from dicecalc.document.model import Document, RulesUsed
from dicecalc.reports.league import league_table, margin
from dicecalc.reports.meier import meier_findings
from dicecalc.snyd.answers import rules_used
from dicecalc.snyd.rules import Rules

_USUAL_COUNT = 4 / 3  # of a face other than 1s, in a cup of four


def strategy(found: Mapping[str, Any] | None = None) -> Document:
    found = found or kept.figures("snyd-league")
    league, hunter = found["league"], found["hunter"]
    advice, safest = (_share(league[name]["mean"]) for name in ("advice", "safest"))
    return Document(
        f"At four cups of four, the advice loses {advice} of Snyd's rounds, where an even share "
        "is 25%",
        RulesUsed(
            "each report names its own, and this one has the presets", rules_used(Rules()).values
        ),
        f"Always making the safest move loses {safest}. {PROGRAMS} docs/strategy.md says how each "
        "of them plays, and how the advice was trained.",
        [
            Heading("Snyd: the league"),
            "The share of rounds that each row loses among three copies of each column, over "
            f"{kept.size('snyd-league', 'league'):,} rounds a cell. "
            f"{margin(league)}",
            league_table("Player", league),
            "In whole games among three of safest, the advice loses "
            f"{_with_range(found['games']['advice'])}, and the card "
            f"{_with_range(found['games']['card'])}.",
            "The advice was trained among rivals of the same two kinds as those five. These four "
            f"are of other kinds. {margin(found['strangers'])}",
            league_table("Player", found["strangers"]),
            Heading("Other tables"),
            *_tables(found["tables"]),
            Heading("Against someone who knows your strategy"),
            "At three cups of two, a player who answers two copies of the advice as well as a "
            f"search can still loses {numbers.percent(hunter['advice'])} of rounds, where an even "
            f"share is 33.3%. Against two of safest it loses {numbers.percent(hunter['safest'])}. "
            "Heads-up with equal cups, opening in turn, the advice is proved to win at least "
            f"{numbers.percent(found['heads_up'])} of rounds against anyone.",
            Heading("Is the belief about the cups right?"),
            *_calibration("the five rivals", found["listening"]["calibration"]),
            *_calibration(
                "the four others and the advice", found["listening elsewhere"]["calibration"]
            ),
            *_lessons(found),
            *meier_findings(),
        ],
    )


def _share(share: Sequence[float]) -> str:
    return numbers.percent(share[0])


def _with_range(share: Sequence[float]) -> str:
    return f"{_share(share)} ({numbers.span(*share[1:3], most=1)})"


def _tables(tables: Mapping[str, Any]) -> list[Block]:
    rows = {f"{name} (even: {numbers.percent(t['par'])})": t["loses"] for name, t in tables.items()}
    cells = [(share, t["par"]) for t in tables.values() for share in list(t["loses"].values())[:-1]]
    under = sum(high < par for (_, _, high), par in cells)
    return [
        f"The advice is clearly under an even share in {under} of these {len(cells)} matches. With "
        f"uneven cups it holds each in turn. {margin(rows)}",
        league_table("Table", rows),
    ]


def _calibration(rivals: str, bins: Sequence[Mapping[str, Any]]) -> list[Block]:
    bids = sum(each["bids"] for each in bins)
    misses = [(each["true"][0] - each["said"]) * each["bids"] / bids for each in bins]
    rows: list[list[Cell]] = [
        [numbers.percent(each["said"], 0), _with_range(each["true"]), each["bids"]] for each in bins
    ]
    return [
        f"Over {bids:,} bids by {rivals}, what --bidder read said is on average "
        f"{numbers.decimal(100 * sum(map(abs, misses)), 1)} points from how often they were true, "
        f"and mostly too {'low' if sum(misses) > 0 else 'high'}.",
        Table(rows, ["It said", "They were true", "Bids"], "r"),
    ]


def _lessons(found: Mapping[str, Any]) -> list[Block]:
    habits = {name: Estimate(*share) for name, share in found["habits"].items()}
    held = {
        kind: numbers.decimal(mean, 1) for kind, (mean, _) in found["listening"]["held"].items()
    }
    dice = {own: Estimate(*share) for own, share in found["dice"].items()}
    plain, lies = (numbers.percent(found["hunter"][name]) for name in ("plain", "lies"))

    def effect(habit: str) -> str:
        return _change(habits["plain"], habits[habit])

    return [
        Heading("What Snyd's league teaches"),
        "Each habit is tried on the card of the league's columns, among the five rivals.",
        f"What does a bid reveal? A cup of four usually counts {numbers.decimal(_USUAL_COUNT, 1)} "
        f"for a face. A rival who opened on it had {held['opening']}, one who switched to it "
        f"{held['new face']}, and one who raised the same face {held['same face']}. Ignoring the "
        f"bids {effect('deaf')}.",
        f"Does it pay to open low? Opening just under your guess, in place of 3 under, "
        f"{effect('opens high')}.",
        f"Does it pay to follow the face? Always doing so, whatever you hold, {effect('follows')}.",
        f"Does it pay to bluff? A random face on one raise in five {effect('lies')}. A player who "
        f"knows your habits loses {plain} of rounds at three cups of two if you never do, and "
        f"{lies} if you do.",
        f"What is an extra die worth? To the advice among cups of four, a fifth die "
        f"{_change(dice['4'], dice['5'])}. Having only three {_change(dice['4'], dice['3'])}.",
    ]


def _change(before: Estimate, after: Estimate) -> str:
    points = numbers.decimal(100 * abs(after.estimate - before.estimate), 1)
    shares = f"{_share(before)} of rounds lost becomes {_share(after)}"
    if after.low > before.high or after.high < before.low:
        return f"{'costs' if after > before else 'gains'} {points} points: {shares}"
    return f"makes no clear difference: {shares}"
