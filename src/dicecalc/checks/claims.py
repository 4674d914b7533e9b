"""The verdicts on the rule texts' claims."""

from collections.abc import Sequence
from typing import NamedTuple

from dicecalc.checks.houses import House, rules_of, rules_used
from dicecalc.core.errors import Unreadable
from dicecalc.core.evidence import Rolls, Simulation
from dicecalc.core.words import counted, listed, plain_name, quoted, shell_word, suggestion
from dicecalc.document.blocks import Block, Code, Heading, Table
from dicecalc.document.claim import Reading, verdict
from dicecalc.document.model import Document, simulation_data, simulation_words
from dicecalc.meier.claims import CLAIMS as MEIER_CLAIMS
from dicecalc.snyd.claims import CLAIMS as SNYD_CLAIMS

CLAIMS = {claim.id: claim for claim in (*MEIER_CLAIMS, *SNYD_CLAIMS)}
_MOST_DICE = 124  # in a trial of any one reading: the killing spree plays whole games


class Hearing(NamedTuple):
    id: str
    words: str
    readings: Sequence[Reading]
    simulations: Sequence[Simulation | None]
    flags: Sequence[str]  # what a command needs to use the same rules

    def summary(self) -> str:
        return ", ".join(dict.fromkeys(reading.brief for reading in self.readings))

    def command(self, reading: Reading) -> str:
        words = ["dicecalc", "check", reading.check, *self.flags]
        return reading.shown_by or " ".join(map(shell_word, words))

    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        for reading, rolled in zip(self.readings, self.simulations, strict=True):
            found = "true for any number of dice" if reading.proved else str(reading.holds).lower()
            blocks.append(f"{reading.name}: {found}. {reading.finding}")
            blocks += [simulation_words(rolled)] if rolled else []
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
        said = {"id": self.id, "claim": self.words, "verdict": verdict(self.readings)}
        return said | {"summary": self.summary(), "readings": readings}


def try_claims(
    ids: Sequence[str], house: House, rolls: Rolls | None, flags: Sequence[str] = ()
) -> list[Hearing]:
    chosen = list(dict.fromkeys(map(_known, ids))) or list(CLAIMS)
    heard = {id: list(CLAIMS[id].readings(rules_of(house, CLAIMS[id].game))) for id in chosen}
    runs = sum(bool(reading.roll) for readings in heard.values() for reading in readings)
    if rolls:
        rolls.check(runs * _MOST_DICE)
    hearings = []
    for id, readings in heard.items():
        simulations = [
            reading.roll(rolls._replace(stream=n))._replace(runs=runs)
            if rolls and reading.roll
            else None
            for n, reading in enumerate(readings)
        ]
        hearings.append(Hearing(id, CLAIMS[id].words, readings, simulations, flags))
    return hearings


def claims_answer(hearings: Sequence[Hearing], house: House, *, in_full: bool) -> Document:
    verdicts = [verdict(hearing.readings) for hearing in hearings]
    tally = [
        f"{verdicts.count(each)} {each.replace('depends', 'that depend')}"
        for each in ("true", "false", "depends")
        if each in verdicts
    ]
    games = {CLAIMS[hearing.id].game for hearing in hearings}
    answer = Document(
        f"{counted(len(hearings), 'claim')} from the rules: {listed(tally)}",
        rules_used({game: house[game] for game in house if game in games or house[game]}),
        data={"claims": [hearing.record() for hearing in hearings]},
        records="claims",
        holds=not any(
            rolled and rolled.strays() for hearing in hearings for rolled in hearing.simulations
        ),
    )
    if not in_full:
        rows = [
            [each.id, f"{each.words} {verdict(each.readings).capitalize()}: {each.summary()}."]
            for each in hearings
        ]
        answer.blocks = [
            Table(rows, align="l"),
            f"For a full case: dicecalc claims {hearings[0].id}",
        ]
    elif len(hearings) == 1:
        answer.headline = f"{verdicts[0].capitalize()}: {hearings[0].summary()}"
        answer.reading = f"The claim: {hearings[0].words}"
        answer.blocks = hearings[0].blocks()
    else:
        for hearing, found in zip(hearings, verdicts, strict=True):
            answer.blocks += [
                Heading(f"{hearing.id}: {found}"),
                f"The claim: {hearing.words}",
                *hearing.blocks(),
            ]
    return answer


def _known(typed: str) -> str:
    if (id := plain_name(typed).strip(",")) not in CLAIMS:
        raise Unreadable(f"There is no claim {quoted(typed)}. {suggestion(id, CLAIMS)}")
    return id
