"""Reading what people type: numbers, lists, choices and near misses."""

import operator
import re
import shlex
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from difflib import get_close_matches
from fractions import Fraction
from typing import Any

from dicecalc.core import limits
from dicecalc.core.errors import Impossible, Unreadable

# What phones and word processors put in place of plain punctuation.
PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‘’‚‛´`′", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\u00a0\u2009\u202f", " ")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff", "")
)

OTHER_NAMES = {"mia": "meier", "meiern": "meier", "maxle": "maxchen", "liarsdice": "liars-dice"}
OTHER_NAMES |= dict.fromkeys(["dudo", "cacho", "cachito"], "perudo")

ENGLISH = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
).split()
_DANISH = (  # noqa: SIM905
    "nul en to tre fire fem seks syv otte ni ti elleve tolv tretten fjorten femten seksten "
    "sytten atten nitten tyve"
).split()
FRENCH = (  # noqa: SIM905
    "zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
).split()
_SPANISH = (  # noqa: SIM905
    "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince"
).split()
_TENS = {20: ("twenty", "tyve"), 30: ("thirty", "tredive"), 40: ("forty", "fyrre")}
_YES = ("true", "yes", "on", "1")
_NO = ("false", "no", "off", "0")
_LONGEST_QUOTE = 40
_LONGEST_MATCHED = 60  # letters of a mistyped word, since matching a long one is slow
_TOO_MANY_DIGITS = 10**limits.DIGITS.most


def _number_words() -> dict[str, int]:
    numbers: dict[str, int] = {}
    for language in (ENGLISH, _DANISH, FRENCH, _SPANISH):
        numbers |= {word: number for number, word in enumerate(language)}
    numbers |= dict.fromkeys(["a", "an", "et", "én", "ét", "une", "una"], 1)
    numbers |= dict.fromkeys(["vingt", "veinte"], 20)
    for tens, (english, danish) in _TENS.items():
        numbers[english] = numbers[danish] = tens
        for ones in range(1, 10):
            numbers[f"{english} {ENGLISH[ones]}"] = tens + ones
            numbers[f"{_DANISH[ones]}og{danish}"] = tens + ones
    return numbers


_NUMBERS = _number_words()


def as_text(value: object) -> str:
    try:
        return str(value)
    except ValueError:  # Python will not print a number of thousands of digits
        return "that number"


def tidy(value: object) -> str:
    """Lower case, plain punctuation, single spaces, and no quotes around it."""
    text = unicodedata.normalize("NFC", as_text(value)).translate(PLAIN_MARKS).lower()
    return " ".join(text.split()).strip("\"' ")


def quoted(value: object) -> str:
    """A user's words, short and harmless enough to repeat in a message."""
    text = printable(as_text(value)).replace("\n", "?")
    if len(text) > _LONGEST_QUOTE:
        text = text[: _LONGEST_QUOTE - len("...")] + "..."
    return f"'{text}'"


def printable(text: str) -> str:
    """With ? for each control character, which a terminal or a page might obey."""
    return re.sub(r"[^ -~\n]", lambda odd: odd[0] if is_harmless(odd[0]) else "?", text)


def is_harmless(char: str) -> bool:
    # Joiners are part of some scripts and emoji.
    return char.isprintable() or char in "\u200c\u200d"


def shell_word(text: str) -> str:
    """In double quotes where those will do, since Windows knows no single ones."""
    word = shlex.quote(text)
    return word if word == text or re.search(r'["$`\\!]', text) else f'"{text}"'


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """
    >>> listed([1, 2, 3], "or")
    '1, 2 or 3'
    """
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def counted(number: int, one: str, many: str = "") -> str:
    """
    >>> counted(1, "die", "dice"), counted(1200, "roll")
    ('1 die', '1,200 rolls')
    """
    plural = many or f"{one}s"
    return f"{number:,} {one if number == 1 else plural}"


def capital(words: str) -> str:
    """With a capital first. Unlike str.capitalize, it leaves the other letters as they are."""
    return words[0].upper() + words[1:]


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    matches = get_close_matches(word[:_LONGEST_MATCHED], list(known), n=1, cutoff=likeness)
    return matches[0] if matches else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or failing that all of them."""
    names = list(known)
    near = nearest(word, names)
    return f"Did you mean '{near}'?" if near else f"Use {listed(names, 'or')}."


def check_digits(text: str) -> None:
    """Refuses a text with too long a number in it."""
    for digits in re.findall("[0-9]+", text):
        limits.DIGITS.check(len(digits))


def spelled_number(text: str) -> int | None:
    """Tidy digits, or a number in words; None if it is neither."""
    if text.isascii() and text.isdigit():
        limits.DIGITS.check(len(text))
        return int(text)
    return _NUMBERS.get(text.replace("-", " "))


def read_count(value: object, what: str, least: int = 1) -> int:
    """A whole number: 16, '16', 'sixteen', '1e6', '1_000_000' or '1,000,000'."""
    number = value if type(value) is int else _whole_number(value)
    if number is None:
        raise Unreadable(f"{what} must be a whole number, such as 4, not {quoted(value)}.")
    if number < least:
        raise Impossible(f"{what} must be at least {least}, not {quoted(value)}.")
    if number >= _TOO_MANY_DIGITS:
        limits.DIGITS.check(limits.DIGITS.most + 1)
    return number


def _whole_number(value: Any) -> int | None:
    value = unwrapped(value)
    if isinstance(value, bool):
        return None
    if isinstance(value, Fraction | float):
        return int(value) if value % 1 == 0 else None
    if not isinstance(value, str):
        return operator.index(value) if hasattr(value, "__index__") else None
    text = tidy(value)
    # '1.000' is a thousand in Denmark, so a lone point is read only beside an exponent.
    in_thousands = r"[1-9][0-9]{0,2}(([,_ '][0-9]{3})+|(\.[0-9]{3}){2,})"
    with_exponent = r"[0-9]{1,20}(\.[0-9]{1,20})?e\+?[0-9]{1,3}"
    if re.fullmatch(in_thousands, text):
        text = re.sub(r"\D", "", text)
    if re.fullmatch("-?[0-9]{1,40}|" + with_exponent, text):
        return _whole_number(Fraction(text))
    return spelled_number(text)


def unwrapped(value: Any) -> Any:
    """An array or a number of numpy's, as plain lists and numbers."""
    return value.tolist() if hasattr(value, "tolist") else value


def read_items(value: object, what: str) -> list[Any] | None:
    """What a collection holds, in order; None for text or a single thing."""
    value = unwrapped(value)
    if isinstance(value, Counter):
        counts = [read_count(count, f"Each count in {what}", least=0) for count in value.values()]
        limits.DICE.check(sum(counts))
        return [item for item, count in zip(value, counts, strict=True) for _ in range(count)]
    if isinstance(value, Mapping | Set):
        raise Unreadable(f"A {type(value).__name__} drops repeats, so give {what} as a list.")
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else None


def read_counts(value: object, what: str, least: int = 1) -> tuple[int, ...]:
    """Several whole numbers: (4, 4, 3), '4,4,3' or '4 4 3'."""
    if isinstance(value, str):
        value = re.split(r" ?[,;+] ?| |(?<=[0-9])-", tidy(value).strip("()[], "))
    items = read_items(value, what)
    if items is None:
        items = [value]
    if not items or (len(items) == 1 and as_text(items[0]) == ""):
        raise Unreadable(f"{what} is empty. List one number for each, such as 4,4,3.")
    return tuple(read_count(item, f"Each number in {what}", least) for item in items)


def read_chance(value: object, what: str, kind: str = "a chance") -> Fraction:
    """A chance, exactly as written: 0.2, '0,2', '20%' or '1/5'."""
    text = tidy(value).replace(" ", "").replace(",", ".")
    check_digits(text)
    decimal = r"([0-9]+\.?|[0-9]*\.[0-9]+)(e-[0-9]{1,2})?"
    if re.fullmatch(rf"-?({decimal}%?|[0-9]+/0*[1-9][0-9]*)", text):
        chance = Fraction(text.rstrip("%")) / (100 if text.endswith("%") else 1)
        if 0 <= chance <= 1:
            return chance
    raise Unreadable(f"{what} is {kind} from 0 to 1, such as 0.2 or 20%, not {quoted(value)}.")


def read_choice(value: object, what: str, choices: Sequence[str]) -> str:
    word = plain_name(value)
    if word not in choices:
        raise Unreadable(f"{what} cannot be {quoted(value)}. {suggestion(word, choices)}")
    return word


def read_switch(value: object, what: str) -> bool:
    word = tidy(value)
    if word not in _YES + _NO:
        raise Unreadable(f"{what} is true or false, not {quoted(value)}.")
    return word in _YES


def plain_name(text: object) -> str:
    """
    >>> plain_name("One Number"), plain_name("Mäxchen")
    ('one-number', 'maxchen')
    """
    return re.sub("[ _]", "-", tidy(text)).replace("ä", "a").replace("maex", "max").lstrip("-")


def flag_name(key: str) -> str:
    return key.replace("_", "-")


def game_name(text: object) -> str:
    """
    >>> game_name("Liar's dice"), game_name("MIA"), game_name("Maexchen")
    ('liars-dice', 'meier', 'maxchen')
    """
    name = plain_name(text)
    return OTHER_NAMES.get(name.replace("'", "").replace("-", ""), name)
