"""What is said about Meier, judged under any rules."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from dicecalc.core.words import listed
from dicecalc.document.claim import Case, Reading, registry
from dicecalc.document.numbers import in_full, percent
from dicecalc.meier.notation import LIFT, RETHROW, ROLL
from dicecalc.meier.odds import exact
from dicecalc.meier.odds.crosscheck import roll_calls, roll_what_if
from dicecalc.meier.play import what_if
from dicecalc.meier.rules import RULEBOOK, Rules
from dicecalc.meier.situation import Situation

CLAIMS, claim = registry("meier")
_EXAMPLE = 62
_LITTLE = Fraction(5, 100)


@claim("62-middle", "62 is the middle of the ranking.")
def _middle(rules: Rules) -> Case:
    middle, place = exact.middle_by_position(rules), rules.rank(_EXAMPLE) + 1
    even, chance = exact.middle_by_chance(rules), exact.at_least(_EXAMPLE, rules)
    return f"the middle of the list is {middle}, and the highest even bet is {even}", [
        Reading(
            "By position",
            middle == _EXAMPLE,
            f"62 is number {place} of the 21 calls. The one with 10 on either side is {middle}.",
            "meier.position(62) == 11",
            {"position": Fraction(place)},
        ),
        Reading(
            "By chance",
            even == _EXAMPLE,
            f"62 or better is {in_full(chance)}. The highest call that you make at least half the "
            f"time is {even}, at {in_full(exact.at_least(even, rules))}.",
            "meier.at_least(62) >= 1/2 > meier.better(62)",
            {"at_least": chance},
            partial(roll_calls, _EXAMPLE, rules),
            {"at_least": "62 or better"},
        ),
    ]


@claim("ranking-complete", "The ranking lists every throw once.")
def _complete(rules: Rules) -> Case:
    chances = [exact.exactly(call, rules) for call in rules.calls]
    calls, throws = len(set(rules.calls)), sum(chances) * exact.THROWS
    rarer = [call for call in rules.calls if exact.exactly(call, rules) < chances[-1]]
    covered = f"{calls} calls cover {throws} of the 36 throws"
    finding = f"Its {covered}."
    if rarer:
        times = f"{rules.top} is {chances[-1] / min(chances)} times as likely as {rarer[-1]}"
        finding += f" It is not in order of rarity: {times}."
    reading = Reading(
        "Every throw, and none twice",
        calls == len(rules.calls) and throws == exact.THROWS,
        finding,
        f"{' + '.join(f'meier.exactly({call})' for call in rules.calls)} == 1",
        {"covered": sum(chances, Fraction(0))},
        partial(roll_calls, rules.calls[0], rules),
        {"covered": f"{rules.calls[0]} or better"},
    )
    return f"its {covered}", [reading]


@claim("equal-or-better", "A call has to beat the last one; elsewhere, it may equal it.")
def _equal_or_better(rules: Rules) -> Case:
    chances = {True: exact.better(_EXAMPLE, rules), False: exact.at_least(_EXAMPLE, rules)}
    beat, match = (percent(chance, 0) for chance in chances.values())
    return f"{beat} of throws beat 62, and {match} at least match it", [
        Reading(
            "Beat it" if must_beat else "Equal it",
            rules.must_beat == must_beat,
            f"After 62, one throw is then enough {in_full(chance)} of the time. The rules in force "
            f"{'do' if rules.must_beat == must_beat else 'do not'} read it this way.",
            f"meier.legal(62, 62{', repeat_unshaken=False' * rules.repeat_unshaken}) "
            f"== {not must_beat}",
            {"follow_62": chance},
            partial(roll_calls, _EXAMPLE, rules),
            {"follow_62": "better than 62" if must_beat else "62 or better"},
        )
        for must_beat, chance in chances.items()
    ]


@claim("play-along", "It often pays to accept a call that is unlikely to be true.")
def _play_along(rules: Rules) -> Case:
    from dicecalc.meier.solved import habits  # loads the solver

    readings, ways = [], {RETHROW: "With a look and a rethrow", ROLL: "With one throw"}
    for move in list(ways)[not rules.moves.rethrow :]:
        lift_from = what_if.lift_from(rules, move)
        below, true = rules.calls[: rules.rank(lift_from)], exact.at_least(lift_from, rules)
        unlikely = [call for call in below if exact.at_least(call, rules) < Fraction(1, 2)]
        above_even = rules.calls[rules.rank(exact.middle_by_chance(rules)) + 1]
        moves = f"meier.advise({max([above_even, *unlikely], key=rules.rank)}, blind=True)"
        reading = Reading(
            ways[move],
            bool(unlikely),
            f"Against a blind call, if the next player always lifts: accept up to {below[-1]}, and "
            f"lift from {lift_from}, which is true {in_full(true)} of the time. Calls worth "
            f"accepting though they are probably false: {listed(unlikely or ['none'])}.",
            f"{moves}['{move}'] >= {moves}['{LIFT}']",
            {"true_when_lifting": true},
            partial(roll_what_if, Situation(rules, lift_from, bluff_rate=Fraction(1)), []),
            {"true_when_lifting": f"a true {lift_from}"},
        )
        readings.append(reading)
    for game in habits.ways_to_judge(rules):
        accepted = 1 - habits.share_lifted(game, unlikely=True)
        finding = (
            f"{percent(accepted)} of the calls that are true less than half the time are accepted. "
            "One in four would count as often."
        )
        readings.append(_solved_reading("", accepted >= 0.25, finding, game))
    good_play = f"four good players accept {percent(accepted, 0)} of unlikely calls"
    return f"{good_play}; with one throw against a blind call, lift from {lift_from} up", readings


@claim("blind-rethrow", "A look and a blind rethrow gain little over one throw.", "implied")
def _rethrow(rules: Rules) -> Case:
    calls = {"At 62": _EXAMPLE, "At the even call": exact.middle_by_chance(rules)}
    readings = [_look(f"{at}, 5 points at most", calls[at], rules, _LITTLE) for at in calls]
    unseen, seen = (percent(chance, 0) for chance in readings[0].figures.values())
    gain = f"they take your chance of 62 or better from {unseen} to {seen}"
    return gain if rules.moves.rethrow else "these rules allow no rethrow", readings


@claim("no-point-looking", "There is no point in looking, since everyone thinks you lie.")
def _no_point(rules: Rules) -> Case:
    from dicecalc.meier.solved import habits

    readings = []
    for game in habits.ways_to_judge(rules):
        lifted = habits.share_lifted(game)
        finding = f"{percent(lifted)} of the calls made after a look are lifted."
        readings.append(_solved_reading(", most calls are lifted", lifted > 0.5, finding, game))
    readings.append(_look("If everyone did lift, a look would be no use", _EXAMPLE, rules))
    use = "buys a second throw" if rules.moves.rethrow else "changes no odds"
    share = f"{percent(lifted, 0)} of the calls made after a look"
    return f"four good players lift {share}, and a look {use}", readings


def _look(name: str, call: int, rules: Rules, little: Fraction = Fraction(0)) -> Reading:
    """Whether a look adds little to the chance of making a call."""
    unseen, rethrow = exact.at_least(call, rules), rules.moves.rethrow
    seen = exact.with_rethrow(unseen) if rethrow else unseen
    one_throw = f"{call} or better"
    return Reading(
        name,
        seen - unseen <= little,
        f"A look and a blind rethrow take {one_throw} from {in_full(unseen)} to {in_full(seen)}."
        if rethrow
        else f"With no rethrow, {one_throw} is {in_full(unseen)}, look or not.",
        f"meier.{'with_rethrow' if rethrow else 'at_least'}({call}) - meier.at_least({call}) "
        f"<= {percent(little, 0)}",
        {"unseen": unseen, "seen": seen},
        partial(roll_calls, call, rules),
        {"seen": f"{call} with a rethrow" if rethrow else one_throw, "unseen": one_throw},
    )


@claim("spree-challenge", "In a killing spree, the safe answer to Meyer is to pay.", "implied")
def _spree(rules: Rules) -> Case:
    rules, lives, readings = replace(rules, killing_spree=True, concede=False), (6, 6), []
    for caller, rate in (("a caller who looked and had no need to lie", 0), ("a blind call", 1)):
        situation = Situation(rules, rules.top, bluff_rate=Fraction(rate), lives=lives)
        games = what_if.game_stakes(situation)
        true = what_if.dice_reach(situation, rules.top).chance(situation.bluff_rate)
        in_lives, in_games = Fraction(1, rules.stake(rules.top)), what_if.break_even(*games)
        reading = Reading(
            f"Against {caller}",
            true >= in_games,
            f"The call is true with chance {in_full(true)}. Counting your own lives, challenge "
            f"below {in_lives}. To win the game, with two players on 6 lives each and later "
            f"rounds even, challenge below {in_games}.",
            f"meier.is_true({rules.top}, blind={bool(rate)}) >= meier.break_even({lives})",
            {"true": true, "break_even_lives": in_lives, "break_even_game": in_games},
            partial(roll_what_if, situation, games),
            {"true": f"a true {rules.top}"},
        )
        readings.append(reading)
    saves = f"paying saves lives only if the call is over {percent(in_lives, 0)} likely"
    return f"{saves}; to win a game of two on 6 lives, over {percent(in_games, 0)}", readings


def _solved_reading(name: str, holds: bool, finding: str, rules: Rules) -> Reading:
    how = "may pass unshaken" if rules.moves.pass_unshaken else "always shake"
    name, command = f"Among four good players who {how}{name}", "solve --players 4"
    return Reading(name, holds, finding, "", shown_by=RULEBOOK.command(rules, command))
