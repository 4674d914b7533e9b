"""The files in reports/. They are seeded, and name no folder, so any two builds are the same."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from dicecalc.checks.houses import USUAL, rules_used
from dicecalc.core import work
from dicecalc.core.files import check_writable, make_folder, spare_users_work, write_whole
from dicecalc.core.words import counted
from dicecalc.document.blocks import Block, Code, Heading, Link
from dicecalc.document.model import MADE_WITH, Document
from dicecalc.meier.rules import RULEBOOK as MEIER
from dicecalc.render import render
from dicecalc.reports import findings
from dicecalc.reports.sheets import PLAYERS, Layout, meier_page, snyd_page
from dicecalc.snyd.rules import RULEBOOK as SNYD

_SHEET_FORMATS = {"pdf": "pdf", "html": "html", "md": "markdown"}
_RULES = rules_used(USUAL)._replace(words="each report names its own")
_CHARTED = ("claims", "house-rules", "cross-check")
_SHEETS = ("snyd", "snyd-suites", "perudo", "meier", "meyer", "meyer-spree")
FILES = (
    "index.md",
    *(f"{name}.md" for name in findings.REPORTS),
    *(f"{name}.svg" for name in _CHARTED),
    *(f"{name}.{ending}" for name in _SHEETS for ending in _SHEET_FORMATS),
)


def write_reports(folder: Path, *, force: bool = False) -> Document:
    make_folder(folder)
    for path in (folder / name for name in FILES):
        check_writable(path)
        if not force:
            spare_users_work(path, lambda data: MADE_WITH.encode() in data)
    files = {}
    holds = True
    # All are made before any is written, so that an interruption leaves the old set as it was.
    for name, document, format in _files():
        work.report(f"Making {name}")
        rendered = render(replace(document, command=document.command or "report"), format)
        files[name] = rendered.encode() if isinstance(rendered, str) else rendered
        holds &= document.holds
    assert files.keys() == set(FILES)
    for name, data in files.items():
        write_whole(folder / name, data)
    return Document(
        f"Wrote {counted(len(files), 'file')} to {folder}",
        _RULES,
        "Start at index.md." if holds else "A cross-check FAILED: see cross-check.md.",
        [Code(sorted(files))],
        data={"holds": holds, "files": [{"file": name} for name in sorted(files)]},
        records="files",
        holds=holds,
    )


def _files() -> Iterator[tuple[str, Document, str]]:
    """Each file's name, document and format."""
    index: list[Block] = [Heading("Findings")]
    for name, report in findings.REPORTS.items():
        document = report()
        index.append(Link(document.headline, f"{name}.md"))
        yield f"{name}.md", document, "markdown"
        if name in _CHARTED:
            yield f"{name}.svg", document, "svg"
    index += [Heading("Cheat-sheets"), "Print the PDF, or send the HTML to a phone."]
    for name, (words, sheet) in _sheets().items():
        for ending, format in _SHEET_FORMATS.items():
            index.append(Link(f"{words} ({ending})", f"{name}.{ending}"))
            yield f"{name}.{ending}", sheet, format
    reading = "'dicecalc report' rebuilds these. It reads the long matches and solves as shipped."
    yield "index.md", Document("dicecalc's reports", _RULES, reading, index), "markdown"


def _sheets() -> dict[str, tuple[str, Document]]:
    """By file name: what the index calls each sheet, and the sheet."""
    sheets = {}
    for name, words, each, options in (
        ("snyd", f"Snyd, up to {PLAYERS} players", 5, {}),
        ("snyd-suites", f"Snyd with suites, up to {PLAYERS}", 4, {"suites": "on"}),
        ("perudo", f"Perudo, up to {PLAYERS}", 5, {"rules": "perudo"}),
    ):
        page = snyd_page(PLAYERS, each, SNYD.resolve(options), Layout())
        sheets[name] = f"{words} with {each} dice", page
    danish = MEIER.resolve({"rules": "meyer"})
    spree = MEIER.resolve({"rules": "meyer", "killing_spree": True})
    sheets["meier"] = "Meier", meier_page(MEIER.default, Layout())
    sheets["meyer"] = "Meyer", meier_page(danish, Layout())
    sheets["meyer-spree"] = "Meyer, with the killing spree", meier_page(spree, Layout())
    return sheets
