"""The one reader of a Meier question, for the command line, Python and `check`."""

import re
from collections.abc import Sequence
from fractions import Fraction

from dicecalc.core import limits
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.core.race import read_players
from dicecalc.core.words import read_chance, read_count, read_switch, tidy
from dicecalc.meier.notation import (
    PEEK,
    ROLL,
    ROLL_BLIND,
    Choice,
    Said,
    read_call,
    read_history,
    read_move,
    read_said,
)
from dicecalc.meier.rules import Rules
from dicecalc.meier.seat import USUAL_PLAYERS, Seat
from dicecalc.meier.situation import Situation


def read_calls(
    rules: Rules, call: Sequence[str] | None, after: object, history: object, blind: bool
) -> list[Said]:
    """The round's calls, from the words of the command and its --after or --history."""
    if history is not None and after is not None:
        raise Impossible("--history and --after both give the earlier calls. Keep one.")
    latest = read_history(" ".join(call), rules.ranking) if call else []
    calls = [] if history is None else read_history(history, rules.ranking)
    if len(latest) > 1 and (after is not None or calls):
        raise Impossible("The earlier calls are given twice. Leave --after and --history out.")
    if after is not None:
        calls = [read_said(after, rules.ranking), *latest]
    elif not _ends_with(calls, latest):
        calls += latest
    if (after is not None and not latest) or (blind and not calls):
        raise Impossible("Give the call that reached you too, such as: advise 65 --after 62")
    if blind and calls[-1].is_unshaken:
        raise Impossible(f"{calls[-1]} was not shaken, so it was not --blind. Keep one.")
    return [*calls[:-1], calls[-1]._replace(after=ROLL_BLIND)] if blind else calls


def _ends_with(history: Sequence[Said], latest: Sequence[Said]) -> bool:
    """Whether the history already has the call that reached you, with or without its mark."""
    if not history or not latest:
        return False
    return latest[0] in (history[-1], Said(history[-1].call))


def as_shaken(calls: Sequence[Said]) -> tuple[Said, ...]:
    """For a what-if: up to the call that the dice were thrown for. A pass is taken as unseen."""
    shaken = max(n for n, said in enumerate(calls) if not said.is_unshaken)
    if calls[shaken].call != calls[-1].call:
        raise Impossible("The what-if has no figure for a raise on unshaken dice. Ask the advice.")
    return tuple(calls[: shaken + 1])


def read_seat(
    rules: Rules,
    history: Sequence[Said],
    players: object = None,
    have: object = None,
    peek: object = None,
    saw: object = None,
    lives: object = None,
) -> Seat:
    left = () if lives is None else read_players(lives, "--lives")
    count = read_table_size(players, left)
    limits.PLAYERS.check(count)
    limits.BIDS.check(len(history))
    for moved, said in enumerate(history):
        _check_said(Seat(rules, count, tuple(history[:moved])), said)
    seat = Seat(
        rules,
        count,
        tuple(history),
        have=_read_if_given(have, rules),
        peek=_read_if_given(peek, rules),
        saw=_read_if_given(saw, rules),
        lives=left,
    )
    _check_dice(seat)
    return seat


def _read_if_given(call: object, rules: Rules) -> int | None:
    return None if call is None else read_call(call, rules.ranking)


def _check_dice(seat: Seat) -> None:
    """Refuses dice that you cannot have seen after these calls."""
    rules = seat.rules
    if sum(dice is not None for dice in (seat.have, seat.peek, seat.saw)) > 1:
        raise Impossible("--have, --peek and --saw each say what is under the cup. Keep one.")
    if seat.saw and 0 not in seat.knowers:
        raise Impossible(
            "These calls do not bring dice that you saw back to you unshaken. Leave --saw out."
        )
    if seat.peek and not rules.moves.pass_unshaken:
        raise Impossible(
            "At this table the cup is never passed on unshaken. For your own throw: --have"
        )
    if seat.have and seat.last and not rules.rolls_after(seat.last.call):
        raise _nobody_rolls_after(seat.last.call)
    if seat.have or seat.peek:
        before_looking = Seat(rules, seat.players, seat.history).round()
        if before_looking.play(ROLL if seat.have else PEEK, rules.top).is_over:
            raise Impossible(f"The last to accept {rules.top} loses, so there is no call to make.")


def _nobody_rolls_after(call: int) -> Impossible:
    return Impossible(
        f"At this table nobody rolls after {call}. Leave --have out.",
        rules=("killing_spree", "must_beat"),
    )


def read_table_size(players: object, lives: Sequence[int]) -> int:
    if players is None:
        return len(lives) or USUAL_PLAYERS
    count = read_count(players, "--players", least=2)
    if lives and len(lives) != count:
        raise Impossible(f"There are {count} players, so give --lives that many numbers.")
    return count


def _check_said(seat: Seat, said: Said) -> None:
    """People do call blind where the rules have them look, so that is let pass."""
    if said.is_unshaken and not seat.history:
        raise Impossible(f"The cup was shaken before {said}. Give the call before it too.")
    act = said.after if said.is_unshaken else ROLL
    passed = said.is_unshaken and seat.last and seat.rules.passes_after(seat.last.call)
    how = " after a shake" if seat.rules.repeat_unshaken else ""
    if seat.last and not (passed or seat.rules.rolls_after(seat.last.call)):
        raise Impossible(
            f"At this table no call follows {seat.last.call}{how}.",
            rules=("killing_spree", "must_beat"),
        )
    done = seat.round().play(act, seat.rules.calls[0])
    if done.is_over:
        raise Impossible(
            f"Among {seat.players} players, everyone has then accepted {seat.rules.top} and the "
            "round is over. Give the number of players with --players."
        )
    done.play(said.call)


def read_situation(
    rules: Rules,
    call: object,
    after: object = None,
    blind: object = False,
    bluff_rate: object = None,
    have: object = None,
    lives: object = None,
) -> Situation:
    blind = read_switch(blind, "--blind")
    if blind and bluff_rate is not None:
        raise Impossible("--blind is a bluff rate of 100%. Give it or --bluff-rate, not both.")
    situation = Situation(
        rules,
        read_call(call, rules.ranking),
        _read_if_given(after, rules),
        Fraction(blind) if bluff_rate is None else read_chance(bluff_rate, "--bluff-rate"),
        _read_if_given(have, rules),
        () if lives is None else read_players(lives, "--lives"),
    )
    comes_back = situation.after == situation.call and len(situation.lives) == 3 and not have
    situation = situation._replace(comes_back=comes_back)
    if not rules.may_follow(situation.after, situation.call, unshaken=not blind):
        raise Impossible(
            f"{situation.call} cannot follow {situation.after}: a call must "
            f"{'beat' if rules.must_beat else 'equal or beat'} the last. "
            "Give the call that reached you first, and the one before it with --after.",
            rules=("must_beat", "ranking"),
        )
    if situation.have and (situation.is_last_to_accept or not rules.rolls_after(situation.call)):
        raise _nobody_rolls_after(situation.call)
    return situation


def read_round(
    rules: Rules, words: str, players: object, dice: object
) -> tuple[Seat, list[Choice], list[int]]:
    """A round's calls, the moves that ended it, and the dice that you saw."""
    calls, *rest = re.split(r"[,;]?\s*\b(lift|bluff|challenge|pay|concede)\b[.!]?", tidy(words))
    ending_words = rest[::2]
    stray_words = [part for part in rest[1::2] if part.strip(", ")]
    if not calls or stray_words:
        raise Unreadable('A round is its calls in order, and then any lift: "54, 65, lift"')
    seat = read_seat(rules, read_history(calls, rules.ranking), players)
    endings = [read_move(word) for word in ending_words]
    round = seat.round()
    for move in endings:  # the referee refuses one that is not legal
        round = round._replace(under=rules.top).choose(move)
    seen = [] if dice is None else read_history(dice, rules.ranking)
    return seat, endings, [said.call for said in seen]
