"""The verdicts on the built-in claims."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from dicecalc.checks.houses import House, rules_of, rules_used
from dicecalc.core.errors import Unreadable
from dicecalc.core.evidence import Rolls, Simulation
from dicecalc.core.words import counted, listed, plain_name, quoted, shell_word, suggestion
from dicecalc.document.blocks import Block, Cell, Code, Heading, Table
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
_TALLIED = {"true": "true", "false": "false", "depends": "that depend"}
_MOST_DICE = 124  # in a trial of any one reading: the killing spree plays whole games


class Hearing(NamedTuple):
    """One claim, with what was found for each way to read it."""

    claim: Claim
    summary: str
    readings: Sequence[Reading]
    simulations: Sequence[Simulation | None]
    flags: Sequence[str]  # what a command needs to use the same rules

    def source(self) -> str:
        return _SOURCES[self.claim.source].format(self.claim.game.title())

    def verdict(self) -> str:
        return verdict(self.readings)

    def stated(self) -> str:
        return f"{self.source()}: {self.claim.words}"

    def row(self) -> list[Cell]:
        return [self.claim.id, f"{self.claim.words} {self.verdict().capitalize()}: {self.summary}."]

    def command(self, reading: Reading) -> str:
        words = ["dicecalc", "check", reading.check, *self.flags]
        return reading.shown_by or " ".join(map(shell_word, words))

    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        for reading, rolled in zip(self.readings, self.simulations, strict=True):
            found = "true for any number of dice" if reading.proved else str(reading.holds).lower()
            blocks.append(f"{reading.name}: {found}. {reading.finding}")
            if rolled:
                blocks.append(simulation_words(rolled, len(rolled.figures)))
            blocks.append(Code([self.command(reading)]))
        return blocks

    def record(self) -> dict[str, object]:
        return {
            "id": self.claim.id,
            "claim": self.claim.words,
            "source": self.claim.source,
            "verdict": self.verdict(),
            "summary": self.summary,
            "readings": list(map(self._reading_record, self.readings, self.simulations)),
        }

    def _reading_record(self, reading: Reading, rolled: Simulation | None) -> dict[str, object]:
        record: dict[str, object] = {
            "reading": reading.name,
            "verdict": verdict([reading]),
            "proved": reading.proved,
            "finding": reading.finding,
            "figures": reading.figures,
            "command": self.command(reading),
        }
        if rolled:
            record["simulation"] = simulation_data(rolled)
        return record


def try_claims(
    ids: Sequence[str], house: House, rolls: Rolls | None, flags: Sequence[str] = ()
) -> list[Hearing]:
    """Hears the claims with these ids, or all of them if there are none."""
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
    verdicts = [hearing.verdict() for hearing in hearings]
    tally = [
        f"{verdicts.count(each)} {words}" for each, words in _TALLIED.items() if each in verdicts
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
            rows = [hearing.row() for hearing in group]
            answer.blocks += [Heading(source), Table(rows, align="l")]
        answer.blocks.append(f"For a full case: dicecalc claims {hearings[0].claim.id}")
    elif len(hearings) == 1:
        (hearing,) = hearings
        answer.headline = f"{hearing.verdict().capitalize()}: {hearing.summary}"
        answer.reading = hearing.stated()
        answer.blocks = hearing.blocks()
    else:
        for hearing in hearings:
            heading = Heading(f"{hearing.claim.id}: {hearing.verdict()}")
            answer.blocks += [heading, hearing.stated(), *hearing.blocks()]
    return answer


def _known(typed: str) -> str:
    id = plain_name(typed).strip(",")
    if id not in CLAIMS:
        raise Unreadable(f"There is no claim {quoted(typed)}. {suggestion(id, CLAIMS)}")
    return id
