"""What a release answered, it still answers; and the files that it wrote still open."""

import json
import lzma
import re
import shutil
from pathlib import Path

import pytest

from released.record import HERE, ask
from terminal import answer

RECORDED = [
    pytest.param(question, answer, id=question)
    for path in sorted(HERE.glob("*.json.xz"))
    for question, answer in json.loads(lzma.decompress(path.read_bytes())).items()
]
# Sentences may be reworded, and a seed need not roll the same dice in another release.
FREE = re.compile(
    r"\.(assumption|reason|finding|summary|reading|working|caveat|meaning|command|path|file)$"
    r"|\.(steps|when|why|habit)$|\.steps\[\d+\]$"
    r"|(simulation|estimates\[\d+\])\.(estimate|low|high)$"
)
GROWING = re.compile(r"\.(claims|readings|formulas)$")  # at the end
# Results that were wrong, by a pattern for the question and one for the place in its answer.
CORRECTED = {
    # The boxed game has calza, in which nobody loses to a right call, and none for two.
    r"judge .*--rules (perudo|preset-perudo.toml)$": r"exact_call_loser",
    r"^snyd advise 2x3 .* --rules perudo$": r"moves|by_bluff_rate",
    # Good play is a further reading of this claim, and under Maxchen's turns it disagrees.
    r"^claims --rules maxchen": r"claims\[3\]\.verdict",
    # The grids left out the suites in the other cups.
    r"^sheet snyd .*--suites": r"grids",
    # A chance of 1 was written as true.
    r"--caller jumper.*--concede": r"if_noticed",
    # The name is Mäxchen.
    r"^sheet maxchen": r"title",
    # Meier was refused, and is now solved.
    r"^meier solve --after 62(?!.*--(rules|turn))": r"^\.(code|json)$",
    # There is more to verify.
    r"^verify": r"groups",
    # Any of several equally good strategies may be found.
    r"^snyd solve 1v1 --no-jokers": r"strategy",
}
# Figures that rest on the trained advice, on a card, or on which of equal moves is made. A better
# player may change them, so only their keys and types are held.
PLAYED = {
    r" advise ": r"\.(play|other_moves|suggests|solved|true_in_play|usual_loses|if_noticed)$",
    r"^snyd advise \w+ \w+x|^snyd advise 1x4|--history 4x5": r"^\.json$",
    r"^snyd advise.* --hand": r"\.true$",
    r" (arena|play|review) ": r"^\.json$",
    r"^sheet": r"\.card$",
    r"^(meier|meyer|maxchen) solve": r"\.strategy$",
    r"^meier advise": r"\.best_play$",
}


def changes_of_shape(old, new, place):
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key not in new:
                yield f"{place}.{key} is gone"
            else:
                yield from changes_of_shape(old[key], new[key], f"{place}.{key}")
    elif isinstance(old, list) and isinstance(new, list):
        for item in new if old else []:
            yield from min((list(changes_of_shape(o, item, f"{place}[]")) for o in old), key=len)
    elif None not in (old, new) and _kind(old) != _kind(new):
        yield f"{place} was {old!r:.200}, and is {new!r:.200}"


def _kind(value):
    if isinstance(value, str) and value.startswith("P "):
        return "exact chance"
    return "number" if type(value) in (int, float) else type(value)


def differences(old, new, place, skipped, played=()):
    if any(re.search(pattern, place) for pattern in skipped):
        return
    if FREE.search(place) and type(old) is type(new) and new != "(gone)":
        return
    if any(re.search(pattern, place) for pattern in played) and new != "(gone)":
        yield from changes_of_shape(old, new, place)
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            pair = old[key], new.get(key, "(gone)")
            yield from differences(*pair, f"{place}.{key}", skipped, played)
    elif isinstance(old, list) and isinstance(new, list) and _keeps_its_places(old, new, place):
        for number, pair in enumerate(zip(old, new, strict=False)):
            yield from differences(*pair, f"{place}[{number}]", skipped, played)
    elif new != (pytest.approx(old, abs=_slack(place)) if isinstance(old, float) else old):
        yield f"{place} was {old!r:.200}, and is {new!r:.200}"


def _keeps_its_places(old, new, place):
    return len(old) == len(new) or (len(old) < len(new) and GROWING.search(place))


def _slack(place):
    """A solved Snyd strategy is given to six places, and the last may round either way."""
    return 1.1e-6 if re.search(r"strategy\[\d+\]\.moves", place) else 1e-9


@pytest.mark.parametrize(("question", "recorded"), RECORDED)
@pytest.mark.slow("^meier game .*(spree|ranking|by-hand)", "^meyer solve --lives 2,1 --killing")
def test_every_figure_key_and_exit_code_stays(question, recorded):
    shutil.copytree(HERE / "files", Path(), dirs_exist_ok=True)
    skipped, played = (
        [place for asked, place in patterns.items() if re.search(asked, question)]
        for patterns in (CORRECTED, PLAYED)
    )
    assert list(differences(recorded, ask(question), "", skipped, played)) == []


def test_a_cached_strategy_is_still_played():
    shutil.copytree(HERE / "files", Path(), dirs_exist_ok=True)
    assert answer("snyd advise --hand 3 --others 1, --no-jokers")["solved"]


def test_saved_rules_are_still_in_force():
    Path("config/dicecalc").mkdir(parents=True)
    shutil.copy(HERE / "files/saved.toml", "config/dicecalc/rules.toml")
    rules = answer("snyd legal 1x2")["rules"]
    assert (rules["calza"], rules["suites"], rules["halving"]) == (True, True, "plus-one")


def test_a_played_figure_may_change_but_not_its_key_or_type():
    old = {"play": [{"move": "8x5", "often": 1.0}]}
    for play, found in (([{"move": "7x6", "often": 0.5}] * 2, 0), ([{"often": "all"}], 2)):
        assert len(list(differences(old, {"play": play}, "", [], ["play$"]))) == found


def test_a_changed_figure_or_a_lost_key_is_noticed():
    old = {"moves": [{"chance": "P 4/9"}], "reason": "so", "legal": True}
    assert not list(differences(old, old | {"reason": "thus", "new": 1}, "", []))
    assert len(list(differences(old, {"moves": [{"chance": "P 1/2"}]}, "", []))) == 3


def test_a_report_may_replace_the_last_release_s(monkeypatch):
    shutil.unpack_archive(HERE / "reports-eae68b5.tar.xz", "released", filter="data")
    monkeypatch.setattr("dicecalc.reports.folder._files", lambda: pytest.fail("got to work"))
    with pytest.raises(pytest.fail.Exception, match="got to work"):
        answer("report released")
