"""Each game's commonest questions, for whoever asked in words that cannot be read."""

from dicecalc.checks.houses import PRESETS

_COMMONEST = {
    "snyd": {
        "Does a bid hold?": "7x4 --hand 1446 --dice 16",
        "How likely is a count?": "at most three 4s --dice 12",
        "Raise or call bluff?": "advise 4x5 5x5 --hand 2346 --players 4",
        "What do I open with?": "advise --hand 1446 --players 4",
        "Was that raise legal?": "legal 5x4 6x2",
    },
    "meier": {
        "Will I make a call?": "62",
        "Will I beat it?": "better than 62",
        "Lift or trust?": "advise 62 65 --players 4",
        "What do I say?": "advise 65 --have 54 --players 4",
        "May one call follow another?": "legal 65 11",
    },
}


def commonest(preset: str) -> str:
    asked = _COMMONEST[PRESETS[preset].game]
    lines = (f"{question}\n  dicecalc {preset} {asked[question]}" for question in asked)
    return "\n".join(["", "Some questions, and how to ask them:", *lines])
