"""For a question that was refused: the one whole command that answers it. It is never run."""

import re
from collections.abc import Sequence
from contextlib import suppress

from dicecalc.checks.houses import PRESETS
from dicecalc.core.errors import DiceError
from dicecalc.core.words import game_name, nearest, shell_word, tidy

_CALL = r"\b([1-6][1-6]|mia|meier|meyer|m[aä]xchen)\b"
_BID = r"\b(\d+x[1-6])\b"
_COUNTS = r"(\d+(?:[ ,]+\d+)+)"
_OVER = r"(?:beats?|(?:better|higher|more) than|over|above)"
_ASKS = r"\b(?:should|advi[cs]e|what now|what do i|call or|lift)\b"
# The first that fits is taken: the games, a pattern of the words, and the command's own words,
# in which _ is a space.
_SUGGESTIONS = [
    ("meier snyd", r"^(?!chance)(?:odds )?(.*[|&<>(].*)", "chance {0}"),
    ("meier snyd", r"\b(?:cheat|sheet|print)", "sheet"),
    ("meier snyd", r"\b(?:practi[cs]e|train)", "play"),
    (
        "meier snyd",
        r"\bopen(?:ing|er)?\b.*\bbetter|\bbetter\b.*\bopen|\bgo(?:ing)? first",
        "arena advice advice advice advice --opener 1",
    ),
    ("meier", rf"(?:^game|\bwins?\b|\bloses?\b)\D*{_COUNTS}\D*$", "game --lives {all}"),
    ("snyd", rf"(?:^game|\bwins?\b|\bloses?\b)\D*{_COUNTS}\D*$", "game --cups {all}"),
    ("meier", rf"{_CALL}.*\b(?:{_OVER}|after|follows?)\b.*?{_CALL}", "legal {1} {0}"),
    (
        "meier",
        rf"\b(?:threw|rolled|have|got|with)\b.*?{_CALL}.*?\b(?:after|said|says?|needs?)\b.*?{_CALL}",
        "advise {1} --have {0}",
    ),
    ("meier", rf"{_CALL}.*\b(?:threw|rolled|have|got)\b.*?{_CALL}", "advise {0} --have {1}"),
    ("meier", rf"(?=.*{_ASKS}).*\b(?:threw|rolled|have|got|with)\b.*?{_CALL}", "advise --have {0}"),
    ("meier", rf"(?=.*{_ASKS}).*?{_CALL}", "advise {0}"),
    ("meier", rf"{_CALL}.*\btwice\b", "chance throws(throw_==_{0})_==_2 --throws 2"),
    ("meier", rf"{_CALL}.*?\b(\d+) (?:throws|rolls|tries)", "chance {0} --throws {1}"),
    ("meier", r"\b(?:order|rank)|\bwhat beats\b", "ranks"),
    ("meier", rf"\b{_OVER}\b.*?{_CALL}", "chance throw_>_{0}"),
    ("meier", rf"\b(?:(?:worse|lower|less) than|under|below)\b.*?{_CALL}", "chance throw_<_{0}"),
    ("meier", r"\b(?:pairs?|doubles?|pasch)\b(?! of)", "chance pair"),
    ("meier", rf"^\D*{_CALL}\D*$", "odds {0}"),
    ("snyd", r"\b(?:stair|straight|suite|trappe|full house)", "hands"),
    ("snyd", r"^table (\d+)$", "table --dice {0}"),
    ("snyd", rf"{_BID}.*\b(?:{_OVER}|after|follows?)\b.*?{_BID}", "legal {1} {0}"),
    ("snyd", rf"{_BID}.*\b(?:to|in|into) (?:1s|ones|aces|pacos)\b", "convert {0}"),
    ("snyd", rf"(?=.*{_ASKS}).*?\b(\d+x[1-6](?:,? \d+x[1-6])*)", "advise {0}"),
    ("snyd", rf"\b(?:raises?|after|follows?|beats?)\b.*?{_BID}", "raises {0}"),
    ("snyd", r"\b(?:how many|expect|average)\b.*?\b([1-6])s\b", "chance count({0})"),
    ("snyd", rf"\b(exactly|at most|more than|fewer than|less than) {_BID}", "chance {0}_{1}"),
    ("snyd", r"\b(\w+ of a kind|no (?:[1-6]s|ones|twos|threes|fours|fives|sixes))\b", "chance {0}"),
    ("snyd", rf"^\D*{_BID}\D*$", "odds {0}"),
]
# What the words may say of a Snyd table, and the option for it.
_TABLE = {
    r"\b(\d+) (?:players|people|of us)\b": "--players",
    r"\b(\d+) (?:dice )?each\b": "--each",
    r"\b(\d+) dice\b": "--dice",
    r"\b(?:i have|i hold|holding|my hand is|my dice are|hand) ([1-6]{3,})\b": "--hand",
}
# How a refusal of the question's own words starts. The last quotes an event in plain words.
_UNREAD = (
    r"Can't read the (bid|call)|There is no command|Got unexpected|There is no claim.* Use "
    r"|[a-z][a-z0-9 ]*\n *\^ (Expected an operator|There is no(?!.*Did you mean))"
)
_USUAL_TABLE = ["--players", "4"]


def with_suggestion(why: str, arguments: Sequence[str]) -> str:
    if re.match(r"No such option: --(roll(ed)?|thr[eo]w)\b", why) and arguments[1:2] == ["advise"]:
        own = [re.sub("^--(roll|thr[eo]w)[a-z]*", "--have", word) for word in arguments]
        return f"Your own throw is given with --have:\n{_line(own)}"
    no_table = why.startswith("How many dice")
    if no_table and not re.search(r"\d+ (dice|players|people|of us)", " ".join(arguments)):
        return f"{why} Such as:\n{_line([*arguments, *_USUAL_TABLE])}"
    if (no_table or re.match(_UNREAD, why)) and (command := suggested(arguments)):
        return f"Can't read that as it stands. This answers what it seems to ask:\n{command}"
    return why


def _line(words: Sequence[str]) -> str:
    return " ".join(["dicecalc", *map(shell_word, words)])


def suggested(arguments: Sequence[str]) -> str | None:
    """
    >>> suggested(["meyer", "does", "11", "beat", "65"])
    'dicecalc meyer legal 65 11'
    """
    split = next((n for n, word in enumerate(arguments) if word.startswith("-")), len(arguments))
    words, options = tidy(" ".join(arguments[:split]))[:200].split(), list(arguments[split:])
    words = [word.strip("?!.") for word in words] or [""]
    if game := nearest(game_name(words[0]), PRESETS, 0.7):
        del words[0]
    if claim := _claim(text := " ".join(words)):
        return f"dicecalc claims {claim}"
    named = [name for name in (game, *map(game_name, words)) if name in PRESETS]
    for game in named[:1] or ["snyd", "meier"]:
        if found := _command(game, text, options):
            if " ".join(found).replace(" odds", "") == " ".join(arguments).replace(" odds", ""):
                break  # the fault lies in an option
            return _line(found)
    return None


def _command(game: str, text: str, options: list[str]) -> list[str] | None:
    family = PRESETS[game].game
    for pattern, flag in _TABLE.items():
        if (family == "snyd" or flag == "--players") and (said := re.search(pattern, text)):
            text, options = text.replace(said[0], ""), [*options, flag, said[1]]
    text = _with_plain_bids(text) if family == "snyd" else text.strip()
    for families, pattern, template in _SUGGESTIONS:
        if family in families and (match := re.search(pattern, text)):
            if template == "sheet":
                return ["sheet", game, *options, "-o", "sheet.pdf"]
            parts = [each for each in match.groups() if each]
            every = re.sub("[ ,]+", ",", "".join(parts))
            own = [word.replace("_", " ").format(*parts, all=every) for word in template.split()]
            if own == ["hands"]:
                options = ["--each" if word == "--dice" else word for word in options]
            counts = family == "snyd" and own[0] in ("odds", "chance", "advise")
            if counts and not {"--dice", "--others", "--players"} & {*options}:
                options = [*options, *_USUAL_TABLE]
            return [game, *own, *options]
    return None


def _with_plain_bids(text: str) -> str:
    from dicecalc.snyd.notation import read_bid

    words = text.split()
    for place in range(len(words) - 1):
        with suppress(DiceError):
            if words[place] and not words[place].startswith("a"):  # 'a 6' is seldom a bid
                words[place : place + 2] = [str(read_bid(" ".join(words[place : place + 2]))), ""]
    return " ".join(filter(None, words))


def _claim(text: str) -> str | None:
    """The built-in claim whose name the words spell out."""
    from dicecalc.checks.claims import CLAIMS

    words = set(text.split()) if " " in text else set()
    return next((id for id in CLAIMS if words >= set(id.split("-"))), None)
