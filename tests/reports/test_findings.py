"""A report's verdicts follow its figures."""

import json
from importlib.resources import files

from dicecalc.reports import findings


def test_the_endgames_verdicts_turn_with_the_data():
    kept = json.loads(files("dicecalc.reports").joinpath("endgames.json").read_text())
    usual = findings.endgames(kept)
    assert "worth little in Snyd (1s are jokers" in usual.headline
    assert usual.blocks[1].startswith("More dice win rounds. In 10 of the 10")
    assert usual.blocks[2].startswith("Fewer dice win games.")

    for each in kept["endgames"]:
        each["value"] |= {"low": -each["value"]["high"], "high": -each["value"]["low"]}
    assert findings.endgames(kept).blocks[1].startswith("Fewer dice win rounds. In 10 of the 10")

    for each in kept["endgames"]:
        each["value"] |= {"low": 0.5, "high": 0.6}
    openers_win = findings.endgames(kept)
    assert "a real edge in Snyd" in openers_win.headline
    assert openers_win.blocks[1].startswith("The size of the cups does not decide rounds.")
