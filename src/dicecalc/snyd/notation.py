"""Bids, as people type and say them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar, cast

from dicecalc.core import dice, limits
from dicecalc.core.errors import DiceError, Garbled, Impossible, Unreadable
from dicecalc.core.phrases import of_a_kind, read_phrase
from dicecalc.core.words import (
    ENGLISH,
    FRENCH,
    nearest,
    plain_name,
    quoted,
    read_count,
    read_items,
    spelled_number,
    tidy,
    unwrapped,
)

K = TypeVar("K")
V = TypeVar("V")
_LONGEST_BID = 100  # characters
_MOST_WORDS = 4  # in a bid
_NEAR_ENOUGH = 0.7  # how like a call a word must be to pass for a misspelling of it
# The x in 'six', 'dix', 'deux' and 'sexta' is no times sign.
_TIMES = r"(.+?) ?(?:(?<!si|di|eu|se)x|[×*个個]) ?(.+)"
_SIDE_BY_SIDE = rf"(.+?) ?([{dice.PIPS}]s?)|(.+) (\S+)|(.+)-(.+)"
_CUP_PATTERNS = "pair|house|suite|straight|trappe|stair|ladder|escalera|stra(?:ss|ß)e"


class Bid(NamedTuple):
    """At least `quantity` dice on the table show `face`."""

    quantity: int
    face: int

    def __str__(self) -> str:
        return f"{self.quantity}x{self.face}"

    def spoken(self) -> str:
        """
        >>> Bid(7, 4).spoken(), Bid(1, 6).spoken()
        ('seven 4s', 'one 6')
        """
        if self.quantity >= len(ENGLISH):
            return str(self)
        plural = "" if self.quantity == 1 else "s"
        return f"{ENGLISH[self.quantity]} {self.face}{plural}"


class Challenge(StrEnum):
    BLUFF = "bluff"
    EXACT = "exact"


BLUFF = Challenge.BLUFF
EXACT = Challenge.EXACT
Move = Bid | Challenge
Mix = Mapping[Move, float]  # how often to make each
_CHALLENGES = {
    **dict.fromkeys(("bluff", "call", "liar", "lift", "dudo", "snyd", "challenge"), BLUFF),
    **dict.fromkeys(("exact", "calza", "spot-on"), EXACT),
}


def read_bid(value: object) -> Bid:
    """
    >>> read_bid("five fours") == read_bid("5x4") == read_bid((5, 4))
    True
    """
    value = unwrapped(value)
    if isinstance(value, tuple | list) and len(value) == 2:
        return Bid(read_count(value[0], "A bid's quantity"), dice.read_face(value[1]))
    text = tidy(value)
    numbers = _numbers(text)
    if numbers is None:
        raise Garbled(f"Can't read the bid {quoted(value)}. {_how_to_write(text)}")
    quantity, face = numbers
    if face not in dice.FACES:
        turned = f" Did you mean {face}x{quantity}?" if face and quantity in dice.FACES else ""
        raise Impossible(f"A die has no {face}. A bid is quantity first, then face.{turned}")
    if quantity == 0:
        raise Impossible(f"A bid names at least one die. For none at all, ask for: no {face}s")
    return Bid(quantity, face)


def _how_to_write(text: str) -> str:
    """The fix for words that are no bid, by what they seem to mean."""
    if re.search(_CUP_PATTERNS, text):
        return "For the patterns of one cup, see: dicecalc snyd hands"
    digits = re.sub("[a-z]+", lambda word: str(spelled_number(word[0]) or word[0]), text)
    if pair := re.fullmatch(r"([1-9][0-9]?)\D{0,3}([1-6])", digits):
        meant = Bid(int(pair[1]), int(pair[2]))
        return f"For {meant.spoken()}, write {meant}."
    return "Write it like 5x4, or five 4s."


def read_moves(words: Sequence[str]) -> list[Move]:
    """Bids, and perhaps the call that ended them."""
    calls = "|".join(_CHALLENGES).replace("-", "[ -]")
    text = tidy(" ".join(words))
    if call := re.search(rf"\b(?:call )?({calls})[!.]*$", text):
        return [*read_bids(text[: call.start()]), read_move(call[1])]
    return [*read_bids(text)]


def read_move(value: object) -> Move:
    """
    >>> read_move("Liar!"), read_move("spot on"), read_move("5x4")
    (<Challenge.BLUFF: 'bluff'>, <Challenge.EXACT: 'exact'>, Bid(quantity=5, face=4))
    """
    if isinstance(value, str):
        word = plain_name(value).removeprefix("call-").rstrip("!.")
        if word in _CHALLENGES:
            return _CHALLENGES[word]
        if word.isalpha() and (near := nearest(word, _CHALLENGES, _NEAR_ENOUGH)):
            raise Unreadable(f"Can't read {quoted(value)}. Did you mean {near}?")
    return read_bid(value)


class ByBid(dict[K, V]):
    """A dict whose bids can be looked up in any spelling."""

    def __missing__(self, key: object) -> V:
        with suppress(DiceError):
            bid = read_bid(key)
            for spelled in (bid, str(bid)):
                if super().__contains__(spelled):
                    return self[cast(K, spelled)]
        raise KeyError(key)

    def __contains__(self, key: object) -> bool:
        return self.get(key) is not None

    def copy(self) -> "ByBid[K, V]":
        return ByBid(self)

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default


def read_bids(value: object) -> list[Bid]:
    """Bids in a row: '5x4 6x2', '1x4,2x3', 'five fours six twos', or a list of them."""
    if (items := read_items(value, "the bids")) is not None:
        return [value] if isinstance(value, Bid) else list(map(read_bid, items))
    words = re.sub("[,;]|-?>", " ", tidy(value)).split()
    bids = []
    while words:
        length = _bid_length(words)
        bids.append(read_bid(" ".join(words[:length])))
        words = words[length:]
    return bids


def read_showdown(arguments: Sequence[str]) -> tuple[Bid, list[tuple[int, ...]]]:
    """A bid, and then each cup. Single dice in one argument, '1 4 4 6', are one cup."""
    words = [(place, word) for place, text in enumerate(arguments) for word in tidy(text).split()]
    length = _bid_length([word for _, word in words])
    bid = read_bid(" ".join(word for _, word in words[:length]))
    last = words[length - 1][0]
    beside_bid = [word for place, word in words[length:] if place == last]
    return bid, read_cups([*beside_bid, *arguments[last + 1 :]])


def read_cups(hands: Sequence[object]) -> list[tuple[int, ...]]:
    cups: list[dice.Hand] = []
    for given in hands:
        several = dice.several_hands(given) if isinstance(given, str) else [given]
        cups += map(dice.read_hand, several)
    if not cups or not all(cups):
        raise Unreadable("List every cup's dice after the bid, such as: 5x4 1446 2345 1234")
    if any(None in cup for cup in cups):
        raise Impossible("The cups are up, so no die is unknown. Replace each _ with its face.")
    limits.DICE.check(sum(map(len, cups)))
    return [tuple(filter(None, cup)) for cup in cups]


def _bid_length(words: Sequence[str]) -> int:
    """How many of the words make the first bid; if none do, those that a message should quote."""
    for length in range(1, _MOST_WORDS + 1):
        if _numbers(" ".join(words[:length])):
            # In 'twenty one 4s' and '5x4 s' the bid is not over yet.
            goes_on = len(words) > length and _numbers(" ".join(words[: length + 1]))
            return length + 1 if goes_on else length
    starts_with_a_quantity = words and len(words[0]) == 1
    return 2 if starts_with_a_quantity else 1


def _numbers(text: str) -> tuple[int, int] | None:
    """The quantity and the face that the text names, whether or not they make a bid."""
    text = text.rstrip(".!?\ufe0e\ufe0f")
    if len(text) > _LONGEST_BID:
        return None
    if match := re.fullmatch(_TIMES, text):
        quantity = spelled_number(match[1])
        face = dice.any_face(match[2])
    elif match := re.fullmatch(_SIDE_BY_SIDE, text):
        first, word = filter(None, match.groups())
        quantity = spelled_number(first)
        face = dice.any_face(word) if _is_quantity_first(first, word) else dice.named_face(word)
    else:
        return None
    return None if quantity is None or face is None else (quantity, face)


def _is_quantity_first(first: str, last: str) -> bool:
    """Whether two plain numbers can only be a quantity and then a face.

    'five four' and '5 4' could be meant either way round, and 'twenty four' is one number.
    """
    if spelled_number(f"{first} {last}") is not None:
        return False
    quantity = spelled_number(first)
    if quantity not in dice.FACES or quantity == dice.any_face(last):  # '9 four', '4 4'
        return True
    if first.isdigit():
        return last.isalpha()  # '5 six'
    # French numbers have no plural, so 'trois cinq' is the only way to say it.
    in_french = first in FRENCH and last in FRENCH
    return quantity == 1 or in_french


def phrase_event(value: object) -> str | None:
    """The event, if these words are one phrase, and more than a bid.

    >>> [phrase_event(text) for text in ("no more than five 4s", "8 of a kind", "no 1s", "7x4")]
    ['count(4) <= 5', 'best >= 8', 'count(1) == 0', None]
    """
    if not isinstance(value, str):
        return None
    sign, thing, denied = read_phrase(value)
    comparison = sign or ("<" if denied else ">=")
    if (alike := of_a_kind(thing)) is not None:
        return f"best {comparison} {alike}"
    if denied and not sign and (face := dice.named_face(thing)):
        return f"count({dice.read_face(face)}) == 0"
    if (sign or denied) and (numbers := _numbers(thing)):
        quantity, face = numbers
        return f"count({dice.read_face(face)}) {comparison} {quantity}"
    return None
