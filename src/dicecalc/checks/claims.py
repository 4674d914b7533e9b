"""The verdicts on the built-in claims."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from dicecalc.checks.houses import House, rules_of, rules_used
from dicecalc.core.errors import Unreadable
from dicecalc.core.evidence import Rolls, Simulation
from dicecalc.core.words import counted, listed, plain_name, quoted, shell_word, suggestion
from dicecalc.document.blocks import Block, Code, Heading, Table
from dicecalc.document.claim import Claim, Reading, verdict
from dicecalc.document.model import Document, simulation_data, simulation_words
from dicecalc.meier.claims import CLAIMS as MEIER_CLAIMS
from dicecalc.snyd.claims import CLAIMS as SNYD_CLAIMS

_SOURCES = {
    "stated": "Stated in the {} rules",
    "implied": "Implied by the rules",
    "folklore": "Folklore",
}
CLAIMS = {
    claim.id: claim
    for source in _SOURCES
    for claim in (*MEIER_CLAIMS, *SNYD_CLAIMS)
    if claim.source == source
}
_MOST_DICE = 124  # in a trial of any one reading: the killing spree plays whole games


class Hearing(NamedTuple):
    claim: Claim
    summary: str
    readings: Sequence[Reading]
    simulations: Sequence[Simulation | None]
    flags: Sequence[str]  # what a command needs to use the same rules

    def source(self) -> str:
        return _SOURCES[self.claim.source].format(self.claim.game.title())

    def command(self, reading: Reading) -> str:
        words = ["dicecalc", "check", reading.check, *self.flags]
        return reading.shown_by or " ".join(map(shell_word, words))

    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        for reading, rolled in zip(self.readings, self.simulations, strict=True):
            found = "true for any number of dice" if reading.proved else str(reading.holds).lower()
            blocks.append(f"{reading.name}: {found}. {reading.finding}")
            blocks += [simulation_words(rolled, len(rolled.figures))] if rolled else []
            blocks.append(Code([self.command(reading)]))
        return blocks

    def record(self) -> dict[str, object]:
        readings = [
            {
                "reading": reading.name,
                "verdict": verdict([reading]),
                "proved": reading.proved,
                "finding": reading.finding,
                "figures": reading.figures,
                "command": self.command(reading),
            }
            | ({"simulation": simulation_data(rolled)} if rolled else {})
            for reading, rolled in zip(self.readings, self.simulations, strict=True)
        ]
        said = {"id": self.claim.id, "claim": self.claim.words, "source": self.claim.source}
        found = {"verdict": verdict(self.readings), "summary": self.summary}
        return said | found | {"readings": readings}


def try_claims(
    ids: Sequence[str], house: House, rolls: Rolls | None, flags: Sequence[str] = ()
) -> list[Hearing]:
    chosen = [CLAIMS[id] for id in dict.fromkeys(map(_known, ids)) or CLAIMS]
    cases = {claim: claim.judge(rules_of(house, claim.game)) for claim in chosen}
    runs = sum(bool(reading.roll) for _, readings in cases.values() for reading in readings)
    if rolls:
        rolls.check(runs * _MOST_DICE)
    hearings = []
    for claim, (summary, readings) in cases.items():
        rolled = [
            reading.cross_check(rolls._replace(stream=n), runs) if rolls else None
            for n, reading in enumerate(readings)
        ]
        hearings.append(Hearing(claim, summary, readings, rolled, flags))
    return hearings


def claims_answer(hearings: Sequence[Hearing], house: House, *, in_full: bool) -> Document:
    verdicts = [verdict(hearing.readings) for hearing in hearings]
    tally = [
        f"{verdicts.count(each)} {each.replace('depends', 'that depend')}"
        for each in ("true", "false", "depends")
        if each in verdicts
    ]
    games = {hearing.claim.game for hearing in hearings}
    answer = Document(
        f"{counted(len(hearings), 'claim')}: {listed(tally)}",
        rules_used({game: house[game] for game in house if game in games or house[game]}),
        data={"claims": [hearing.record() for hearing in hearings]},
        records="claims",
        holds=not any(
            rolled and rolled.strays() for hearing in hearings for rolled in hearing.simulations
        ),
    )
    if not in_full:
        for source, group in groupby(hearings, Hearing.source):
            rows = [
                [claim.id, f"{claim.words} {verdict(readings).capitalize()}: {summary}."]
                for claim, summary, readings, *_ in group
            ]
            answer.blocks += [Heading(source), Table(rows, align="l")]
        answer.blocks.append(f"For a full case: dicecalc claims {hearings[0].claim.id}")
    elif len(hearings) == 1:
        answer.headline = f"{verdicts[0].capitalize()}: {hearings[0].summary}"
        answer.reading = f"{hearings[0].source()}: {hearings[0].claim.words}"
        answer.blocks = hearings[0].blocks()
    else:
        for hearing, found in zip(hearings, verdicts, strict=True):
            said = f"{hearing.source()}: {hearing.claim.words}"
            answer.blocks += [Heading(f"{hearing.claim.id}: {found}"), said, *hearing.blocks()]
    return answer


def _known(typed: str) -> str:
    if (id := plain_name(typed).strip(",")) not in CLAIMS:
        raise Unreadable(f"There is no claim {quoted(typed)}. {suggestion(id, CLAIMS)}")
    return id
