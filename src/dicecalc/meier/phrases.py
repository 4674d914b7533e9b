"""Phrases such as 'pair or better', as events."""

import re
from contextlib import suppress

from dicecalc.core.dice import any_face, named_face, read_face
from dicecalc.core.errors import Garbled, Unreadable
from dicecalc.core.phrases import Phrase, of_a_kind, read_phrase, speaks_of_rank
from dicecalc.core.words import spelled_number
from dicecalc.meier.notation import PAIRS, Ranking, call_of, read_call


def phrase_event(words: str, ranking: Ranking) -> str | None:
    """The event, if these words are one phrase, and more than a call.

    >>> from dicecalc.meier.notation import read_ranking
    >>> [phrase_event(words, read_ranking("meier")) for words in ("beat 62", "pair or better")]
    ['throw > 62', 'throw >= 11']
    """
    phrase = read_phrase(words)
    if not speaks_of_rank(words) and (count := _count_event(phrase)):
        return count
    sign, thing, denied = phrase
    if dice := _counted_dice(thing):
        quantity, face = dice
        if quantity == 1:
            raise _call_or_count(face)
    if re.fullmatch("(an?y? )?(pair|double|pasch|par)s?", thing) or of_a_kind(thing) == 2:
        return _pair_event(phrase, ranking)
    with suppress(Garbled):
        if sign:
            return f"throw {sign} {read_call(thing, ranking)}"
        if denied and (call := read_call(thing, ranking)):
            raise Unreadable(f"Is that 'not exactly {call}', or 'worse than {call}'? Say which.")
    return None


def _pair_event(phrase: Phrase, ranking: Ranking) -> str:
    if phrase.sign in ("", "==", "!="):
        return "not pair" if phrase.denied else "pair"
    lowest, *_, highest = (call for call in ranking.calls if call in PAIRS)
    bound = lowest if phrase.sign in (">=", "<") else highest
    return f"throw {phrase.sign} {bound}"


def _count_event(phrase: Phrase) -> str | None:
    """The event, if the phrase counts dice.

    >>> [_count_event(read_phrase(words)) for words in ("at least two 6s", "no 6s", "over 62")]
    ['count(6) >= 2', 'count(6) == 0', None]
    """
    sign = phrase.sign or ("<" if phrase.denied else ">=")
    if (alike := of_a_kind(phrase.thing)) is not None:
        is_a_pair = alike == 2 and not phrase.sign
        return None if is_a_pair else f"alike {sign} {alike}"
    if phrase.denied and not phrase.sign and (face := named_face(phrase.thing)):
        return f"count({read_face(face)}) == 0"
    if phrase.sign and re.fullmatch("1 [2-6]", phrase.thing):
        raise _call_or_count(int(phrase.thing[-1]))
    if not (dice := _counted_dice(phrase.thing)):
        return None
    quantity, face = dice
    return f"count({read_face(face)}) {sign} {quantity}"


def _call_or_count(face: int) -> Unreadable:
    call = call_of(1, read_face(face))
    return Unreadable(
        f"Is that the call {call}, or a count of {face}s? "
        f"Write the call as {call}, or ask for: at least one {face}"
    )


def _counted_dice(thing: str) -> tuple[int, int] | None:
    """The quantity and face in 'two 6s', '2x6' or 'one six'. None for a call, such as 'six two'."""
    times = re.fullmatch("([0-9]+) ?[x×] ?(.+)", thing)
    words = times or re.fullmatch(r"(\w+)[ -](\S+)", thing)
    if not words:
        return None
    quantity = spelled_number(words[1])
    face = any_face(words[2])
    if quantity is None or face is None:
        return None
    is_singular = quantity == 1 and not re.fullmatch("[0-9 -]+", thing)
    if times or is_singular or named_face(words[2]):
        return quantity, face
    return None
