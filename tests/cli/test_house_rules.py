from pathlib import Path

import pytest

from dicecalc import meier, snyd
from dicecalc.checks.houses import BOOKS, PRESETS
from dicecalc.core.rulebook import saved_path
from dicecalc.meier.rules import RuleOptions as MeierOptions
from dicecalc.snyd.rules import RuleOptions as SnydOptions

from terminal import answer, refusal, run

CLEAN = """# Blå Kro
[snyd]
suites = true
raising = "one-number"

[meier]
preset = "meyer"
killing-spree = true
"""
SNYD = "snyd 3x4 --players 2"


def save(text):
    saved_path().parent.mkdir(parents=True)
    saved_path().write_text(text, "utf-8")


@pytest.mark.parametrize(
    "data",
    [
        *(
            CLEAN.encode(e)
            for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")
        ),
        CLEAN.replace("\n", "\r\n").encode("utf-16-le"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.upper().encode(),
        CLEAN.title().encode(),
        CLEAN.replace('"one-number"', "“one-number”").encode("cp1252"),
        CLEAN.replace('"', "").replace("true", "yes").encode(),
        CLEAN.replace("-", "_").replace(" = ", "\u00a0=\t").encode(),
        CLEAN.replace("-", " ").replace("suites", "trappe").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    Path("house.toml").write_bytes(data)
    assert answer(f"{SNYD} --rules house.toml") == answer(f"{SNYD} --suites --raising one-number")
    assert answer("meier 62 --rules house.toml") == answer("meyer 62 --killing-spree")


def test_flags_beat_the_file_and_the_file_beats_saved_rules_key_by_key():
    save('[snyd]\nsuites = true\nraising = "one-number"\nones = "high"')
    Path("bar.toml").write_text('[snyd]\nraising = "no-lower-face"\nones = "barred"')
    rules = answer(f"{SNYD} --rules bar.toml --ones low")["rules"]
    assert (rules["suites"], rules["raising"], rules["ones"]) == (True, "no-lower-face", "low")


def test_a_preset_sets_only_its_own_options():
    save('[snyd]\nsuites = true\n[meier]\npreset = "maxchen"\nkilling-spree = true')
    assert answer("perudo 3x4 --players 2")["rules"]["suites"]
    assert answer("meier 62")["rules"]["must_beat"]
    rules = answer("meyer 62")["rules"]
    assert (rules["ranking"], rules["must_beat"], rules["killing_spree"]) == ("meyer", False, True)


def test_a_refusal_names_the_saved_file_and_the_flag_that_undoes_it():
    save('[snyd]\nsuites = true\nones = "high"')
    message = refusal("snyd 7x4 --dice 16")
    assert str(saved_path()) in message and "--no-suites undoes it" in message
    assert "--ones low undoes it" in refusal("perudo 7x4 --players 4")
    assert run("perudo 7x4 --dice 16 --ones low --no-suites").code == 0
    assert str(saved_path()) not in refusal("snyd 7x4 --dice 16 --suites")


def test_the_library_and_verify_never_read_the_saved_file():
    save("not even TOML")
    assert str(saved_path()) in refusal("meier 62")
    assert meier.position(62) == 11 and snyd.at_least(1, 4, dice=1).denominator == 3
    assert run("verify --simulate 10 --seed 1").code == 0


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("[snyd]\nsuits = true", "Did you mean 'suites'"),
        ("[snyd]\nsuites = maybe", "true or false"),
        ("[snyd]\nraising = 'one-numbr'", "'one-number'"),
        ("[snyd]\npreset = 'meyer'", "perudo"),
        ("[snyd]\nsuites = true\nSuites = false", "line 3"),
        ("[snyd]\nsuites = true\ntrappe = false", "twice"),
        ("[snyd]\nshortest-suite = 7", "6 dice"),
        ("[snid]\nsuites = true", "[snyd]"),
        ("[perudo]\nsuites = true", 'preset = "perudo"'),
        ("suites = true", "under a line [snyd]"),
        ("[meier]\nmust-beat = true", "no [snyd] rules"),
        ("[snyd\n", "line 1"),
    ],
)
def test_a_bad_file_is_named_with_the_fix(text, hint):
    Path("house.toml").write_text(text)
    message = refusal(f"{SNYD} --rules house.toml")
    assert "house.toml" in message and hint in message


def test_a_missing_file_or_preset():
    assert "no such file" in refusal(f"{SNYD} --rules nowhere.toml")
    assert "snyd, perudo and liars-dice" in refusal(f"{SNYD} --rules meyer")
    assert "'perudo'" in refusal("rules perduo")


@pytest.mark.parametrize("preset", PRESETS)
def test_rules_prints_a_file_that_reads_back_as_the_preset(preset):
    Path("start.toml").write_text(run(f"rules {preset}").out)
    line = SNYD if PRESETS[preset].game == "snyd" else "meier 62"
    assert answer(f"{line} --rules start.toml") == answer(f"{line} --rules {preset.upper()}")


def test_rules_shows_the_path_and_what_is_in_force():
    assert "No house rules" in run("rules").out
    save(CLEAN)
    assert str(saved_path()) in run("rules").out
    assert answer("rules")["rules"]["snyd"]["raising"] == "one-number"


def test_the_typed_keywords_are_the_rules():
    for book, keywords in zip(BOOKS.values(), (SnydOptions, MeierOptions), strict=True):
        assert set(keywords.__annotations__) == {"rules", *book.rules}


@pytest.mark.parametrize("line", ["snyd 3x4 --dice 6 --rules=~/bar", "rules '~/bar'"])
def test_a_tilde_that_the_shell_left_alone_is_the_home_folder(line, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(Path.cwd()))
    Path("bar").write_text("[snyd]\njokers = false\n")
    rules = answer(line)["rules"]
    assert rules.get("snyd", rules)["jokers"] is False
