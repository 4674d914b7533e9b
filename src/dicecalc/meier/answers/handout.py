"""How to play Meier. The referee works every example."""

from collections.abc import Iterator

from dicecalc.core import limits
from dicecalc.core.words import counted
from dicecalc.document.blocks import Block, Cell, Dice, Line
from dicecalc.document.handout import Handout, Worked, handout_answer, worth_knowing, yes_or_no
from dicecalc.document.model import Document
from dicecalc.meier.notation import MEIER
from dicecalc.meier.odds import exact
from dicecalc.meier.rules import RULEBOOK, Rules

_CALL = 62
_A_PAIR = 11
_THROW = 54
_HIGH_RANK = 14  # the lowest pair, in the usual order


def meier_handout(rules: Rules, players: int) -> Document:
    limits.SOLVED_PLAYERS.check(players)
    lives = counted(rules.moves.lives, "life", "lives")
    handout = Handout(
        game=rules.name(MEIER),
        table=f"For {players} players",
        need=[
            "Two dice under one cup, which goes round the table. Read a throw with the higher die "
            "first, so that a 2 and a 6 are 62. The throws rank like this, from the best down:",
            _ranking(rules),
            _names(rules),
        ],
        turn=list(_turn(rules)),
        challenge=list(_challenge(rules)),
        winning=[
            f"Everyone starts with {lives}, and is out when none is left. The last player in wins."
        ],
        sentences=list(RULEBOOK.sentences(rules, players)),
        examples=list(_examples(rules)),
        about_the_odds="These are for what the dice show, whatever people call.",
        odds=_odds(rules),
    )
    return handout_answer(handout, RULEBOOK.values(rules))


def _drawn(call: int) -> Dice:
    return Dice(divmod(call, 10), str(call))


def _ranking(rules: Rules) -> Line:
    parts: list[Cell] = []
    for call in reversed(rules.calls):
        parts += [_drawn(call), " "]
    return Line(parts[:-1])


def _names(rules: Rules) -> str:
    named = [call for call in reversed(rules.calls) if rules.name(call)]
    return " ".join(f"{call} is called “{rules.name(call)}”." for call in named)


def _turn(rules: Rules) -> Iterator[Block]:
    moves = rules.moves
    call = "any throw, true or not" if moves.open_low else "that throw or a higher one"
    yield f"The opener shakes, looks in secret, and calls {call}. The cup goes to the next player."
    yield "When the cup reaches you, challenge the call by lifting the cup, or trust it."
    yield "If you trust it, shake, look, and make a call of your own. You may lie."
    if moves.rethrow:
        yield f"If you do not like your throw, you may shake once more and {_blind_call(rules)}."
    if moves.pass_unshaken:
        own = " You may not pass your own call on unraised." if rules.pass_may_repeat else ""
        yield (
            "You may also peek before you decide whether to shake, call without looking, or pass "
            f"the cup on unshaken with a call. After a peek you may not lift.{own}"
        )


def _blind_call(rules: Rules) -> str:
    if rules.moves.pass_unshaken:
        return "call without looking"
    least = "say the next call up" if rules.must_beat else "repeat the last call"
    return f"{least}, without looking"


def _challenge(rules: Rules) -> Iterator[Block]:
    top = rules.top
    yield (
        "If the dice rank at least as high as the call, whoever lifted loses a life. If they rank "
        "lower, the caller does. The loser opens the next round, or the next player still in."
    )
    if rules.stake(top) > 1:
        yield f"Lifting a call of {top} costs the loser {rules.stake(top)} lives."
    may_accept = rules.rolls_after(top) or rules.passes_after(top)
    if may_accept and rules.moves.last_to_accept_loses:
        yield f"If a call of {top} goes all the way round, the last player to trust it loses."
    if not may_accept:
        otherwise = "lift or give up a life" if rules.way_out else "lift"
        yield f"Nobody may trust a call of {top}: whoever is handed it must {otherwise}."


def _examples(rules: Rules) -> Iterator[Worked]:
    below_the_top = [call for call in (_CALL, _A_PAIR, _THROW) if call != rules.top]
    last, other = below_the_top[:2]
    for before, call in [(last, last), (last, other), (other, last)]:
        is_passed = call == before and rules.repeat_unshaken
        how = "pass the cup on unshaken as" if is_passed else "shake and call"
        question = RULEBOOK.question(rules, f"legal {before} {call}")
        is_legal = rules.may_follow(before, call, unshaken=is_passed)
        yield yes_or_no(f"After {before}, may you {how} {call}?", question, is_legal)
    shown = Dice(divmod(_THROW, 10), str(_THROW), is_captioned=False)
    lifted = Line(["If the dice show ", shown, f", is a call of {_CALL} true?"])
    yield yes_or_no(
        lifted, RULEBOOK.question(rules, f"judge {_CALL} {_THROW}"), rules.stands(_CALL, _THROW)
    )


def _odds(rules: Rules) -> Iterator[Worked | None]:
    def at_least(call: int) -> Worked | None:
        words = f"A throw is {call} or better"
        return worth_knowing(
            words, RULEBOOK.question(rules, str(call)), exact.at_least(call, rules)
        )

    middle = exact.middle_by_chance(rules)
    yield at_least(middle)
    if rules.moves.rethrow:
        words = f"One of two throws is {middle} or better"
        chance = exact.with_rethrow(exact.at_least(middle, rules))
        yield worth_knowing(words, RULEBOOK.question(rules, f"{middle} --throws 2"), chance)
    yield at_least(rules.calls[_HIGH_RANK])
    top = rules.top
    yield worth_knowing(
        f"A throw is {top}", RULEBOOK.question(rules, str(top)), exact.at_least(top, rules)
    )
