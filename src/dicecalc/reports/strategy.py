"""The league table, and what it teaches."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from dicecalc import kept
from dicecalc.core.evidence import Estimate
from dicecalc.core.words import listed
from dicecalc.document import numbers
from dicecalc.document.arena import PROGRAMS
from dicecalc.document.blocks import Block, Cell, Heading, Table
from dicecalc.document.coach import ERROR
from dicecalc.document.model import Document, RulesUsed
from dicecalc.reports.league import change, league_table, margin
from dicecalc.reports.meier import meier_findings
from dicecalc.snyd.answers import rules_used
from dicecalc.snyd.rules import Rules

_USUAL_COUNT = 4 / 3  # of a face other than 1s, in a cup of four
_STORE = "snyd-league"
_CARDS = "card-games"
_group = partial(kept.group, _STORE)


def strategy() -> Document:
    found = kept.figures(_STORE)
    league = _group("league")
    strangers = _group("strangers")
    games = _group("games")
    heads_up = _group("5v5")
    return Document(
        f"At four cups of four, the Snyd advice loses {_share(strangers['advice']['mean'])} of "
        f"rounds among rivals that it never met, and a hunter that has studied it loses "
        f"{_share(found['hunter: 4 cups of 4']['loses'])}",
        RulesUsed(
            "each report names its own, and this one has the presets", rules_used(Rules()).values
        ),
        f"There, an even share is 25%. {PROGRAMS} docs/strategy.md says how each of them plays.",
        [
            *_sheets(kept.group(_CARDS, "sheet")),
            Heading("Snyd: the league"),
            "The share of rounds that each row loses among three copies of each column, over "
            f"{kept.size(_STORE, 'league: advice'):,} rounds a cell. {margin(league)}",
            league_table("Player", league),
            f"In whole games among three of safest, the advice loses {_range(games['advice'])}, "
            f"and the card {_range(games['card'])}.",
            "The advice was trained among rivals of the same two kinds as those five. These four "
            f"are of other kinds. {margin(strangers)}",
            league_table("Player", strangers),
            Heading("Other tables"),
            *_tables(_group("table")),
            Heading("Against someone who has studied you"),
            *_studied(_group("hunter"), _group("trick")),
            "So the advice is harder to read than the card, but it can be read. Among three who "
            f"play the card at four cups of four, the hunter loses {_range(found['hunted card'])}.",
            "Heads-up with equal cups, opening in turn, the advice is proved to win at least "
            f"{numbers.percent(found['heads-up'])} of rounds against anyone. That has a price. At "
            f"5v5 against the five rivals it loses {_range(heads_up['advice']['mean'])}, and the "
            f"card {_range(heads_up['card']['mean'])}.",
            Heading("Are the advice's figures true?"),
            *_foretold(_group("you lose")),
            *_costs(found["costs"]),
            *_belief("the five rivals", found["listening"]["calibration"]),
            *_belief("the four others and the advice", found["listening elsewhere"]["calibration"]),
            *_lessons(found),
            *_seats(_group("seats")),
            *meier_findings(),
        ],
    )


def _share(share: Sequence[float]) -> str:
    return numbers.percent(share[0])


def _range(share: Sequence[float]) -> str:
    return f"{_share(share)} ({numbers.span(*share[1:3], most=1)})"


def _points(share: float) -> str:
    return numbers.decimal(100 * share, 1)


def _sheets(sheets: Mapping[str, Any]) -> list[Block]:
    rows: list[list[Cell]] = []
    for name, found in sheets.items():
        among = found["among"]
        worst = max(among, key=among.get)
        even = numbers.percent(found["par"])
        rows.append(
            [name, found["players"], even, _range(found["mean"]), worst, _range(among[worst])]
        )
    return [
        Heading("The cards, in whole games"),
        "The share of whole games that each ready sheet's card loses among copies of one rival: "
        f"{kept.size(_CARDS, 'sheet: Snyd'):,} games for each of {_rivals(sheets['Snyd'])} in Snyd "
        f"and Perudo, and {kept.size(_CARDS, 'sheet: Meier'):,} for each of "
        f"{_rivals(sheets['Meier'])} in Meier and Meyer. In Perudo, Meier and Meyer, all but one "
        "player lose. No game switches to palifico. Each range holds the true share 95 times in "
        "100.",
        Table(rows, ["Sheet", "Players", "Even", "Mean", "Worst rival", "Among those"]),
    ]


def _rivals(found: Mapping[str, Any]) -> str:
    return listed(list(found["among"]))


def _tables(tables: Mapping[str, Any]) -> list[Block]:
    rows = {}
    is_under = []
    for name, table in tables.items():
        rows[f"{name} (even: {numbers.percent(table['par'])})"] = table["loses"]
        *matches, _mean = table["loses"].values()
        is_under += [high < table["par"] for _, _, high in matches]
    return [
        f"The advice is clearly under an even share in {sum(is_under)} of these {len(is_under)} "
        f"matches. With uneven cups it holds each in turn. {margin(rows)}",
        league_table("Table", rows),
    ]


def _studied(hunted: Mapping[str, Any], tricked: Mapping[str, Any]) -> list[Block]:
    rows: list[list[Cell]] = [
        [
            name,
            numbers.percent(table["par"]),
            _range(table["loses"]),
            _range(tricked[name]["loses"]) if name in tricked else "",
        ]
        for name, table in hunted.items()
    ]
    return [
        "Among copies of the advice: the losses of a hunter that starts afresh and learns for "
        f"{kept.size(_STORE, 'hunter: 4 cups of 4'):,} rounds at that table, and of the best trick "
        "that a search finds. A better hunter may lose less.",
        Table(rows, ["Table", "Even", "The hunter", "The best trick"]),
    ]


def miss(bands: Sequence[Mapping[str, Any]]) -> float:
    """How far what was said is from what happened, on average over bands of what was said."""
    misses = (abs(band["true"][0] - band["said"]) * band["times"] for band in bands)
    return float(sum(misses) / sum(band["times"] for band in bands))


def _foretold(companies: Mapping[str, Any]) -> list[Block]:
    rows: list[list[Cell]] = [
        [company, numbers.percent(band["said"]), _range(band["true"]), band["times"]]
        for company, bands in companies.items()
        for band in bands
    ]
    misses = listed([f"{_points(miss(companies[name]))} among {name}" for name in companies])
    return [
        "What 'You lose' said at four cups of four, and how often the advice then lost. At a mixed "
        "table, each other seat is as likely to hold the advice as one of the five rivals. In "
        f"points, it is off on average by {misses}.",
        Table(rows, ["Among", "It said", "It lost", "Turns"]),
    ]


def _costs(bands: Sequence[Mapping[str, float]]) -> list[Block]:
    rows: list[list[Cell]] = [
        [_points(band[key]) for key in ("from", "said", "found", "margin")] for band in bands
    ]
    return [
        "What the coach says that another move costs, in points, and what it cost when the round "
        "was played out both ways among copies of the advice. It calls a Snyd move an error from "
        f"{_points(ERROR)} points.",
        Table(rows, ["From", "It said", "It cost", "Give or take"], "r"),
    ]


def _belief(rivals: str, bins: Sequence[Mapping[str, Any]]) -> list[Block]:
    bids = sum(each["times"] for each in bins)
    too_low = sum((each["true"][0] - each["said"]) * each["times"] for each in bins) > 0
    rows: list[list[Cell]] = [
        [numbers.percent(each["said"], 0), _range(each["true"]), each["times"]] for each in bins
    ]
    return [
        f"Over {bids:,} bids by {rivals}, what --bidder read said is on average "
        f"{_points(miss(bins))} points from how often they were true, and mostly too "
        f"{'low' if too_low else 'high'}.",
        Table(rows, ["It said", "They were true", "Bids"], "r"),
    ]


def _seats(tables: Mapping[str, Sequence[Sequence[float]]]) -> list[Block]:
    rows: list[list[Cell]] = []
    for players, seats in tables.items():
        opener, *others = seats
        verdict = _against_even(Estimate(*opener), 1 / len(seats))
        rows.append([players, _range(opener), ", ".join(map(_share, others)), verdict])
    return [
        Heading("Is it better to open?"),
        "The share of rounds that each seat loses, if all have five dice and play the advice.",
        Table(rows, ["Players", "The opener", "The others, in turn", "Opening is"], "rl"),
    ]


def _against_even(lost: Estimate, even: float) -> str:
    if lost.high < even:
        return "better"
    return "worse" if lost.low > even else "no clear difference"


def _lessons(found: Mapping[str, Any]) -> list[Block]:
    held = {kind: numbers.decimal(n, 1) for kind, (n, _) in found["listening"]["held"].items()}
    dice = {own: Estimate(*share) for own, share in found["dice"].items()}

    def between(kind: str, before: str, after: str) -> str:
        lost_before = Estimate(*found[f"{kind}: {before}"]["mean"])
        lost_after = Estimate(*found[f"{kind}: {after}"]["mean"])
        return change(lost_before, lost_after)

    effect = partial(between, "habit", "plain")

    return [
        Heading("What Snyd's league teaches"),
        "Each habit is tried on the listener, among the five rivals.",
        f"What does a bid reveal? A cup of four usually counts {numbers.decimal(_USUAL_COUNT, 1)} "
        f"for a face. A rival who opened on it had {held['opening']}, one who switched to it "
        f"{held['new face']}, and one who raised the same face {held['same face']}. Ignoring the "
        f"bids {effect('deaf')}.",
        f"Does it pay to open low? Opening just under your guess, in place of 3 under, "
        f"{effect('opens high')}.",
        f"Does it pay to follow the face? Always doing so, whatever you hold, {effect('follows')}.",
        f"Does it pay to bluff? A random face on one raise in five {effect('lies')}.",
        "Perudo's publisher gives a tip: count two of a face for each rival. At four cups of five, "
        f"doing so in place of counting a third {between('tip', 'thirds', 'two each')}.",
        f"What is an extra die worth? To the advice among cups of four, a fifth die "
        f"{change(dice['4'], dice['5'])}. Having only three {change(dice['4'], dice['3'])}.",
    ]
