"""What a release answered, it still answers; and the files that it wrote still open."""

import json
import lzma
import re
import shutil
from pathlib import Path

import pytest

from released.record import HERE, ask

RECORDED = [
    pytest.param(question, answer, id=question)
    for path in sorted(HERE.glob("*.json.xz"))
    for question, answer in json.loads(lzma.decompress(path.read_bytes())).items()
]
# Sentences may be reworded, and a seed need not roll the same dice in another release.
FREE = re.compile(
    r"\.(assumption|reason|finding|summary|reading|working|caveat|meaning|command|path|file)$"
    r"|(simulation|estimates\[\d+\])\.(estimate|low|high)$"
)
GROWING = re.compile(r"\.(claims|readings)$")  # at the end
# Results that were wrong, by a pattern for the question and one for the place in its answer.
CORRECTED = {
    # The boxed game has calza, in which nobody loses to a right call, and none for two.
    r"judge .*--rules (perudo|preset-perudo.toml)$": r"exact_call_loser",
    r"^snyd advise 2x3 .* --rules perudo$": r"moves|by_bluff_rate",
    # Good play is a further reading of this claim, and under Maxchen's turns it disagrees.
    r"^claims --rules maxchen": r"claims\[3\]\.verdict",
    # The grids left out the suites in the other cups.
    r"^sheet snyd .*--suites": r"grids",
    # There is more to verify.
    r"^verify": r"groups",
    # Any of several equally good strategies may be found.
    r"^snyd solve 1v1 --no-jokers": r"strategy",
}


def differences(old, new, place, skipped):
    if any(re.search(pattern, place) for pattern in skipped):
        return
    if FREE.search(place) and type(old) is type(new) and new != "(gone)":
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            yield from differences(old[key], new.get(key, "(gone)"), f"{place}.{key}", skipped)
    elif isinstance(old, list) and isinstance(new, list) and _keeps_its_places(old, new, place):
        for number, pair in enumerate(zip(old, new, strict=False)):
            yield from differences(*pair, f"{place}[{number}]", skipped)
    elif new != (pytest.approx(old, abs=_slack(place)) if isinstance(old, float) else old):
        yield f"{place} was {old!r:.200}, and is {new!r:.200}"


def _keeps_its_places(old, new, place):
    return len(old) == len(new) or (len(old) < len(new) and GROWING.search(place))


def _slack(place):
    """A solved Snyd strategy is given to six places, and the last may round either way."""
    return 1.1e-6 if re.search(r"strategy\[\d+\]\.moves", place) else 1e-9


@pytest.mark.parametrize(("question", "recorded"), RECORDED)
@pytest.mark.slow("^meier game .*(spree|ranking|by-hand)")
def test_every_figure_key_and_exit_code_stays(question, recorded):
    shutil.copytree(HERE / "files", Path(), dirs_exist_ok=True)
    skipped = [place for asked, place in CORRECTED.items() if re.search(asked, question)]
    assert list(differences(recorded, ask(question), "", skipped)) == []


def test_a_changed_figure_or_a_lost_key_is_noticed():
    old = {"moves": [{"chance": "P 4/9"}], "reason": "so", "legal": True}
    assert not list(differences(old, old | {"reason": "thus", "new": 1}, "", []))
    assert len(list(differences(old, {"moves": [{"chance": "P 1/2"}]}, "", []))) == 3
