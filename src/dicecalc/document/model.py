"""A document: the answer, the blocks that back it, and the same facts as data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from dicecalc.core.evidence import Rolls, Simulation
from dicecalc.document.blocks import Band, Block, Heading, in_order

if TYPE_CHECKING:
    from dicecalc.document.charts import Chart
    from dicecalc.document.page import Lookup


class RulesUsed(NamedTuple):
    words: str
    values: Mapping[str, object]


class Sheet(NamedTuple):
    """What a document has when it is meant for paper, or for a phone."""

    bands: Sequence[Band]
    lookup: Callable[[], "Lookup"]
    command: str = ""
    paper: str = "a4"


@dataclass
class Document:
    headline: str
    rules: RulesUsed
    # How the input was read: shown right under the headline.
    reading: str = ""
    blocks: list[Block] = field(default_factory=list)
    working: list[Block] = field(default_factory=list)
    # For JSON and CSV. A Fraction stays exact.
    data: dict[str, object] = field(default_factory=dict)
    # The key in `data` whose items are the rows of the CSV form.
    records: str = ""
    # The CSV header, where there may be no rows to take it from.
    columns: Sequence[str] = ()
    # Whether the headline is a move to make, which JSON and CSV then carry too.
    recommends: bool = False
    # False when the thing checked is false.
    holds: bool = True
    # Bad input that spoiled only part of the answer.
    complaint: str = ""
    # An answer that is itself a file to be saved is printed as just that.
    source: str = ""
    # Each is called only if it is asked for.
    explain: Callable[[], list[Block]] | None = None
    roll: Callable[[Rolls], Simulation] | None = None
    chart: Callable[[], "Chart"] | None = None
    sheet: Sheet | None = None

    def keeping(self, other: "Document") -> "Document":
        """With another answer's data too, as it stands, for the programs that read that one."""
        if "simulation" in self.data:
            self.data["play_simulation"] = self.data["simulation"]
        self.data |= other.data
        self.records, self.holds = other.records, self.holds and other.holds
        return self

    def body(self) -> list[Block]:
        """All that a reader sees under the headline and the reading."""
        panels = in_order(self.sheet.bands if self.sheet else [])
        working = [Heading("Working"), *self.working] if self.working else []
        return [*panels, *self.blocks, *working, *self.footer()]

    def footer(self) -> list[str]:
        made = [f"Made with: {self.sheet.command}"] if self.sheet else []
        return [f"Rules: {self.rules.words}.", *made]
