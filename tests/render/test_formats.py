import csv
import io
import json
from fractions import Fraction

from dicecalc.document.blocks import Chance, Table
from dicecalc.document.model import Document, RulesUsed
from dicecalc.render import render, text

RULES = RulesUsed("house rules", {"jokers": True})


def test_markdown_keeps_text_as_text():
    table = Table([["a|b", "99.99999"], ["<b>", Chance(Fraction(1, 3))]], ["#", "*"])
    page = render(Document("# <b>_x_", RULES, "- 1", [table]), "markdown")
    assert page.startswith("# \\# &lt;b>\\_x\\_\n\n\\- 1\n")
    assert "a\\|b" in page and "99.99999" in page and "33.3%" in page and "<b>" not in page


def test_csv_is_one_rectangle_that_a_spreadsheet_will_not_run():
    data = {"rows": [{"name": "=1+1", "p": Fraction(1, 4)}, {"name": "-1/9"}], "note": "@x"}
    rows = list(
        csv.reader(io.StringIO(render(Document("", RULES, data=data, records="rows"), "csv")))
    )
    assert rows == [
        ["name", "p", "p_fraction", "note", "rules"],
        ["'=1+1", "0.25", "1/4", "'@x", "house rules"],
        ["-1/9", "", "", "'@x", "house rules"],
    ]


def test_json_has_the_schema_the_rules_and_exact_chances():
    whole = json.loads(render(Document("", RULES, data={"p": Fraction(8, 18)}), "json"))
    assert whole == {"schema": 1, "p": {"fraction": "4/9", "value": 4 / 9}, "rules": RULES.values}


def test_a_wide_table_continues_below_and_loses_no_cell():
    cells = [f"cell{n:02}" for n in range(20)]
    page = text.render(Document("Wide", RULES, blocks=[Table([["row", *cells]])]), 40)
    assert max(map(len, page.splitlines())) <= 40
    assert [word for word in page.split() if word.startswith("cell")] == cells
    assert page.count("row") == 5
