"""A report's verdicts follow its figures."""

from dicecalc.core.evidence import Estimate
from dicecalc.reports import findings
from dicecalc.reports.league import change
from dicecalc.snyd.solved.games import shipped_values


def test_the_endgames_verdicts_turn_with_the_data():
    kept = shipped_values()[0]
    usual = findings.endgames(kept)
    assert "worth little in Snyd (1s are jokers" in usual.headline
    assert usual.blocks[1].startswith("More dice win rounds. In 10 of the 10")
    assert usual.blocks[2].startswith("Fewer dice win games.")

    kept = {size: (-high, -low) for size, (low, high) in kept.items()}
    assert findings.endgames(kept).blocks[1].startswith("Fewer dice win rounds. In 10 of the 10")

    openers_win = findings.endgames(dict.fromkeys(kept, (0.5, 0.6)))
    assert "a real edge in Snyd" in openers_win.headline
    assert openers_win.blocks[1].startswith("The size of the cups does not decide rounds.")


def test_the_lessons_turn_with_the_data():
    for share, verdict in ((0.3, "costs 10.0"), (0.1, "gains 10.0"), (0.21, "makes no clear")):
        found = change(Estimate(0.2, 0.19, 0.21), Estimate(share, share - 0.01, share + 0.01))
        assert found.startswith(verdict)
