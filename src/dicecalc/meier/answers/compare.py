"""What a change of house rules does to a Meier table. Nothing here knows which rule it was."""

from collections.abc import Sequence

from dicecalc.arena.replay import Trial
from dicecalc.document.compare import Asked, Comparison, asked_phrase, curve
from dicecalc.meier.notation import read_call
from dicecalc.meier.odds import exact
from dicecalc.meier.odds.crosscheck import roll_calls
from dicecalc.meier.phrases import phrase_event
from dicecalc.meier.play.trial import try_rules
from dicecalc.meier.rules import Rules


def comparison(
    sides: Sequence[Rules], players: int, trial: Trial, words: str | None = None
) -> Comparison:
    """The `words` are a call or a phrase."""
    before, after = sides
    evens = [exact.middle_by_chance(rules) for rules in sides]
    if words is None:
        asked = _call(sides, evens[0])
    elif phrase_event(words, after.ranking):
        from dicecalc.meier.odds.events import read_question  # loads numpy

        questions = [read_question(rules, phrase_event(words, rules.ranking)) for rules in sides]
        asked = asked_phrase(words, questions)
    else:
        asked = _call(sides, read_call(words, after.ranking))
    played = try_rules(before, after, players, trial)
    reading = f"There are {players} players."
    return Comparison(reading, asked, words is not None, list(map(str, evens)), played)


def _call(sides: Sequence[Rules], call: int) -> Asked:
    calls = sides[0].calls
    lines = [[exact.at_least(each, rules) for each in calls] for rules in sides]
    return Asked(
        "at_least",
        f"the chance of {call} or better",
        [exact.at_least(call, rules) for rules in sides],
        lambda side, rolls: roll_calls(call, sides[side], rolls),
        curve("The chance of each call or better", "Call", list(map(str, calls)), lines),
    )
