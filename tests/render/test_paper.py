"""Reads sheets back out of the PDF."""

import io
import re
import shlex
from collections import defaultdict
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import NamedTuple

import pypdf
import pytest

from dicecalc import meier, snyd
from dicecalc.reports.folder import FILES
from dicecalc.snyd.odds import exact as exact_odds
from dicecalc.snyd.rules import Rules
from dicecalc.snyd.situation import Cup

import manual
import oracle
from terminal import answer, exact, refusal, run

BACKWARDS = ",".join(map(str, meier.calls()))
TITLES = ["<b>bold</b>", "# #emph[x] $y$", "a | b", "=1+1", "Blå Kro"]


class Piece(NamedTuple):
    text: str
    x: float
    y: float
    size: float


def pdf(line):
    assert run(f"sheet {line} -o sheet.pdf").code == 0
    return pypdf.PdfReader(io.BytesIO(Path("sheet.pdf").read_bytes()))


def pieces(page):
    found = []

    def visit(text, page_matrix, text_matrix, _font, size):
        matrix = pypdf.mult(text_matrix, page_matrix)
        if text.strip():
            found.append(Piece(text.strip(), matrix[4], matrix[5], size * abs(matrix[0])))

    page.extract_text(visitor_text=visit)
    return found


def lines(page):
    """The words at each height, left to right."""
    rows = defaultdict(list)
    for piece in sorted(pieces(page), key=lambda piece: piece.x):
        rows[round(piece.y)] += piece.text.split()
    return list(rows.values())


def whole(chance):
    return str(int(chance * 100 + Fraction(1, 2)))


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"{game} --players {n} --each {each}"
            for game in ("snyd", "perudo")
            for n, each in ((2, 4), (5, 4), (8, 5))
        ),
        "snyd --players 8 --no-jokers",
        f"perudo --raising one-number --paper letter --title {'W' * 80}",
        "meier --paper letter",
        "maxchen --killing-spree",
        f"meyer --must-beat --killing-spree --paper letter --ranking {BACKWARDS}",
    ],
)
@pytest.mark.slow("^line", "--players [25]", "no-jokers", "maxchen")
def test_one_page_with_nothing_small_or_off_the_edge(line):
    (page,) = pdf(line).pages
    width, height = map(float, page.mediabox[2:])
    assert (round(width), round(height)) == ((612, 792) if "letter" in line else (595, 842))
    for piece in pieces(page):
        assert piece.size > 8.99, piece
        assert 20 < piece.x < width - 25 and 20 < piece.y < height - 20, piece


@pytest.mark.parametrize("line", ["perudo --players 8 --paper letter", "snyd --suites --each 4"])
def test_odds_that_do_not_fit_go_on_the_back_and_the_strip_stays_readable(line):
    front, back = (page.extract_text() for page in pdf(line).pages)
    assert "No rival’s latest bid names the face" in front and "To open" in front
    assert back.startswith("How often is a bid true?")


@pytest.mark.slow
def test_a_large_table_runs_on_and_loses_no_row():
    pages = pdf("snyd --players 12 --each 6 --no-jokers").pages
    assert len(pages) > 1
    assert {str(n) for n in range(1, 67)} <= {row[0] for page in pages for row in lines(page)}


def test_a_picture_of_a_large_table_is_one_tall_page():
    assert run("sheet snyd --players 14 --no-jokers -o sheet.svg").code == 0
    width, height = re.search(r'viewBox="0 0 (\S+) (\S+)"', Path("sheet.svg").read_text()).groups()
    assert float(height) > 1.5 * float(width)


@pytest.mark.parametrize(
    ("line", "most_words"),
    [
        ("snyd", 160),
        ("snyd --suites --each 4", 220),
        ("perudo", 220),
        ("meyer", 190),
        ("meyer --killing-spree", 190),
        ("maxchen", 190),
        ("meier", 260),
    ],
)
def test_a_ready_sheet_has_few_words_and_large_steps(line, most_words):
    pages = pdf(line).pages
    text = " ".join(page.extract_text() for page in pages)
    assert len(re.findall(r"[^\W\d_]{2,}", text)) <= most_words
    large = " ".join(piece.text for piece in pieces(pages[0]) if piece.size > 9.99)
    for step in answer(f"sheet {line}")["card"]["steps"]:
        assert set(re.findall(r"\w+", step)) <= set(re.findall(r"\w+", large)), step


@pytest.mark.parametrize(
    "line",
    [
        "snyd",
        "perudo --suites --players 8 --paper letter",
        "snyd --jokers-until-bid",
        "meier --paper letter",
        "meier --concede --repeat-unshaken --paper letter",
        "meyer --killing-spree",
        "maxchen",
    ],
)
@pytest.mark.slow("until", "maxchen", "spree")
def test_pocket_cards_are_four_alike_in_large_type(line):
    (page,) = pdf(f"{line} --pocket").pages
    width, height = map(float, page.mediabox[2:])
    cards = defaultdict(list)
    for piece in pieces(page):
        assert piece.size > 10.99, piece
        cards[piece.x > width / 2, piece.y > height / 2].append(piece.text)
    first, *others = cards.values()
    assert others == [first] * 3
    said = " ".join(first)
    if "Lift" in said:
        assert {str(call) for call in meier.calls()} <= set(said.split()) and "100%" in said
    else:
        assert "unseen" in said and "Call bluff" in said


def rounds_by_row(players, each, rules):
    """How many rounds a player expects at each (rivals, unseen), when each round is a toss-up."""
    met = defaultdict(float)
    tables = {(each,) * players: 1.0}
    while tables:
        later = defaultdict(float)
        for cups, chance in tables.items():
            for seat, own in enumerate(cups):
                met[len(cups) - 1, sum(cups) - own] += chance / len(cups)
                if rules == "perudo":
                    left = [dice - (other == seat) for other, dice in enumerate(cups)]
                else:
                    left = [dice - (other != seat) for other, dice in enumerate(cups)]
                left = tuple(sorted(filter(None, left)))
                if len(left) > 1:
                    later[left] += chance / len(cups)
        tables = later
    return met


@pytest.mark.parametrize(
    ("rules", "most", "each"), [("snyd", 6, 4), ("snyd", 8, 5), ("perudo", 6, 5), ("perudo", 8, 5)]
)
@pytest.mark.slow("8-5")
def test_with_suites_nearly_every_round_has_its_row(rules, most, each):
    sheet = answer(f"sheet {rules} --suites --players {most} --each {each}")
    rows = {(cell["rivals"], cell["unseen"]) for cell in sheet["grids"]}
    for players in range(2, most + 1):
        met = rounds_by_row(players, each, rules)
        assert sum(met[row] for row in rows) >= 0.98 * sum(met.values()), players


def test_the_snyd_grids_are_the_engines():
    text = " ".join(pdf("snyd --players 8").pages[0].extract_text().split())
    for face in (4, 1):
        grid = []
        for unseen in range(1, 36):
            chances = [snyd.at_least(need, face, dice=unseen) for need in range(1, unseen + 1)]
            grid += [str(unseen), *(whole(c) for c in chances if 1 <= c * 100 <= 99)]
        assert "".join(grid) in text.replace(" ", "")


def test_the_meier_rows_are_the_engines():
    text = " ".join(pdf("meyer").pages[0].extract_text().split())
    for call in meier.calls(rules="meyer"):
        assert re.search(rf"{call} ?{whole(meier.at_least(call, rules='meyer'))}%", text), call


@pytest.mark.parametrize("line", ["snyd --players 5 --each 5", "liars-dice --players 6 --each 4"])
@pytest.mark.slow("liars")
def test_with_suites_every_figure_is_as_near_as_the_page_says(line):
    sheet, worst = answer(f"sheet {line} --suites"), 0
    rows = defaultdict(dict)
    for cell in sheet["grids"]:
        rows[cell["grid"][-2:], cell["rivals"], cell["unseen"]][cell["need"]] = exact(
            cell["at_least"]
        )
    for (faces, rivals, unseen), row in rows.items():
        splits = (s for s in oracle.splits(unseen, sheet["each"]) if len(s) == rivals)
        for split, face in product(splits, [1] if faces == "1s" else range(2, 7)):
            true = exact_odds.cups_tally(list(map(Cup, split)), face, Rules(suites=True))
            worst = max(
                worst, *(abs(int(whole(p)) - 100 * true.at_least(n)) for n, p in row.items())
            )
    stated = int(re.search(r"within (\d) points", run(f"sheet {line} --suites").words)[1])
    assert stated - 1.5 < worst <= stated <= 6
    assert "liars" in line or rows["1s", 1, 4][2] == Fraction(65, 432)


def test_a_sheet_speaks_only_of_rules_in_force():
    topics = ["Bids on 1s", "A suite", "On 1s", "palifico:", "Once 1s", "and jokers"]

    def shown(line):
        said = run(f"sheet {line} --players 3 --each 3").words
        return {topic for topic in topics if topic in said}

    assert shown("snyd") == {"Bids on 1s", "and jokers"}
    assert shown("snyd --ones barred --suites") == {"A suite", "and jokers"}
    assert shown("snyd --no-jokers") == set()
    assert shown("perudo") == {"Bids on 1s", "On 1s", "palifico:", "and jokers"}
    assert not re.search("palifico|calza", run("sheet snyd --perudo").out, re.IGNORECASE)
    assert "rethrow" not in run("sheet maxchen").out
    assert "unshaken" in run("sheet meier").out and "unshaken" not in run("sheet meyer").out
    assert run("sheet snyd --perudo").out.startswith("Snyd (half as many")
    assert run("sheet meyer --killing-spree").out.startswith("Meyer (killing spree)")


@pytest.mark.parametrize(
    "line", ["perudo --dice 12 --each 4 --suites", "meier --ranking meyer --title 'a b'"]
)
@pytest.mark.slow("ranking", "suites")
def test_the_footers_command_makes_the_same_sheet(line):
    sheet = answer(f"sheet {line}")
    assert answer(sheet["command"].removeprefix("dicecalc ")) == sheet


@pytest.mark.parametrize("title", TITLES)
def test_a_title_stays_text(title):
    line = f"meier --title {shlex.quote(title)}"
    assert pdf(line).pages[0].extract_text().startswith(f"{title}: Meier")
    heading = run(f"sheet {line} --format markdown").out.splitlines()[0]
    assert re.sub(r"\\(.)", r"\1", heading).replace("&lt;", "<") == f"# {title}: Meier"
    assert not re.search(r"(?<!\\)[<#|$\[]", heading[1:])
    first = run(f"sheet {line} --format csv").out.removeprefix("\ufeff").split(",")[0]
    assert first == "'" * (title[0] == "=") + f"{title}: Meier"


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("sheet snyd -o nowhere/sheet.pdf", "no folder"),
        ("sheet snyd -o sheet.docx", ".pdf"),
        ("sheet snyd --paper letter", ".pdf"),
        ("sheet snyd --pocket", "-o cards.pdf"),
        ("sheet snyd --pocket --players 20 -o cards.pdf", "fewer players"),
        ("sheet snyd --players 25", "120 dice"),
        ("sheet snyd --dice 17 --players 4", "equal cups"),
        ("sheet meier --players 13", "12 players"),
        ("snyd legal 5x4 6x4 -o legal.png", "no picture"),
        ("meier 62 --explain -o odds.png", "--explain"),
    ],
)
def test_refusals_write_nothing(line, hint):
    assert hint in refusal(line)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("meyer ranks", ["63 is the middle by position and 62", "Chance of this call or better"]),
        ("snyd 7x4 --hand 1446 --dice 16", ["7x4 holds: 60.7%", "Count of 4s"]),
        ("snyd 99x4 --hand 1446 --dice 4", ["holds: 0%"]),
        ("snyd table --hand 1446 --dice 16", ["61%", "At least this many", "Even odds"]),
        ("meier 62 --simulate 1e4 --seed 1", ["Exact: 44.44%", "10,000"]),
        ("snyd game --cups 2,1 --simulate 5 --seed 1", ["Exact: 75.00%"]),
    ],
)
def test_charts_say_what_they_show(line, labels):
    assert run(f"{line} -o chart.svg").code == 0
    drawn = Path("chart.svg").read_text()
    assert all(label in drawn for label in [*labels, "Rules: "])


def test_only_the_call_asked_for_stands_out():
    assert run("meier 65 -o chart.svg").code == 0
    drawn = Path("chart.svg").read_text()
    assert drawn.count("fill: #e69f00") == 1 and "middle" not in drawn


def test_a_row_wider_than_the_page_carries_on_in_the_next_grid():
    line = "sheet snyd --suites --players 70 --each 1"
    cells = [cell for cell in answer(line)["grids"] if cell["unseen"] == 69]
    plain = [cell for cell in cells if cell["grid"] == "Bids on 2s to 6s"]
    in_doubt = [cell["need"] for cell in plain if 0.01 <= cell["at_least"]["value"] <= 0.99]
    rows = re.findall(r"^\| *69 +\|.*", run(f"{line} --format markdown").out, re.MULTILINE)
    first, carried_on, _ones = (re.findall(r"\d+", row)[1:] for row in rows)
    assert len(first) + len(carried_on) == len(in_doubt)


def test_png():
    for line in ("meier ranks", "sheet meier"):
        assert run(f"{line} -o picture.png").code == 0
        assert Path("picture.png").read_bytes().startswith(b"\x89PNG")


def test_the_reports_open_with_a_finding_and_link_to_each_other():
    """CI builds them again, and compares every byte."""
    folder, made = manual.ROOT / "reports", set(FILES)
    assert made == {path.name for path in folder.iterdir()}
    pages = {name: (folder / name).read_text("utf-8") for name in made if name.endswith(".md")}
    links = {link for page in pages.values() for link in re.findall(r"\]\((.*?)\)", page)}
    assert links == made - {"index.md"}
    assert pages["claims.md"].startswith("# Is 62 the middle? In the Meier ranking, the middle of")


def test_a_range_of_few_values_draws_labelled_curves():
    line = "check 'snyd.at_least(5, 4, dice=n, jokers=j)' --for n=5..30 --for j=True,False"
    drawn = run(f"{line} --format svg").out
    assert "j = True" in drawn and "j = False" in drawn
