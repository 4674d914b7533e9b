"""What is said about Meier, judged under any rules."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from dicecalc.core.words import listed
from dicecalc.document.claim import Case, Reading, registry
from dicecalc.document.numbers import in_full, percent
from dicecalc.meier.notation import LIFT, RETHROW, ROLL, Act
from dicecalc.meier.odds import exact
from dicecalc.meier.odds.crosscheck import roll_calls, roll_what_if
from dicecalc.meier.play import what_if
from dicecalc.meier.rules import RULEBOOK, Rules
from dicecalc.meier.situation import Situation

CLAIMS, claim = registry("meier")
_EXAMPLE = 62
_LITTLE = Fraction(5, 100)
_OFTEN = 0.25
_MOST = 0.5
_SPREE_LIVES = (6, 6)


@claim("62-middle", "62 is the middle of the ranking.")
def _middle(rules: Rules) -> Case:
    middle = exact.middle_by_position(rules)
    even = exact.middle_by_chance(rules)
    place = rules.rank(_EXAMPLE) + 1
    chance = exact.at_least(_EXAMPLE, rules)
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
    calls = len(set(rules.calls))
    throws = sum(chances) * exact.THROWS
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
    beat = exact.better(_EXAMPLE, rules)
    match = exact.at_least(_EXAMPLE, rules)
    return f"{percent(beat, 0)} of throws beat 62, and {percent(match, 0)} at least match it", [
        _following(rules, beat, must_beat=True),
        _following(rules, match, must_beat=False),
    ]


def _following(rules: Rules, chance: Fraction, *, must_beat: bool) -> Reading:
    """One reading of what may follow 62, with the chance of a throw that does."""
    holds = rules.must_beat == must_beat
    shaken = ", repeat_unshaken=False" if rules.repeat_unshaken else ""
    return Reading(
        "Beat it" if must_beat else "Equal it",
        holds,
        f"After 62, one throw is then enough {in_full(chance)} of the time. The rules in force "
        f"{'do' if holds else 'do not'} read it this way.",
        f"meier.legal(62, 62{shaken}) == {not must_beat}",
        {"follow_62": chance},
        partial(roll_calls, _EXAMPLE, rules),
        {"follow_62": "better than 62" if must_beat else "62 or better"},
    )


@claim("play-along", "It often pays to accept a call that is unlikely to be true.")
def _play_along(rules: Rules) -> Case:
    from dicecalc.meier.solved import habits  # loads the solver

    readings = []
    if rules.moves.rethrow:
        readings.append(_against_a_blind_call("With a look and a rethrow", RETHROW, rules))
    readings.append(_against_a_blind_call("With one throw", ROLL, rules))
    for game in habits.ways_to_judge(rules):
        accepted = 1 - habits.share_lifted(game, unlikely=True)
        finding = (
            f"{percent(accepted)} of the calls that are true less than half the time are accepted. "
            "One in four would count as often."
        )
        readings.append(_solved_reading("", accepted >= _OFTEN, finding, game))
    lift_from = what_if.lift_from(rules, ROLL)
    good_play = f"four good players accept {percent(accepted, 0)} of unlikely calls"
    return f"{good_play}; with one throw against a blind call, lift from {lift_from} up", readings


def _against_a_blind_call(name: str, move: Act, rules: Rules) -> Reading:
    """Whether this way to accept beats lifting, for some call that is probably false."""
    lift_from = what_if.lift_from(rules, move)
    true = exact.at_least(lift_from, rules)
    accepted = rules.calls[: rules.rank(lift_from)]
    unlikely = [call for call in accepted if exact.at_least(call, rules) < Fraction(1, 2)]
    above_even = rules.calls[rules.rank(exact.middle_by_chance(rules)) + 1]
    example = max([above_even, *unlikely], key=rules.rank)
    moves = f"meier.advise({example}, blind=True)"
    return Reading(
        name,
        bool(unlikely),
        f"Against a blind call, if the next player always lifts: accept up to {accepted[-1]}, and "
        f"lift from {lift_from}, which is true {in_full(true)} of the time. Calls worth "
        f"accepting though they are probably false: {listed(unlikely or ['none'])}.",
        f"{moves}['{move}'] >= {moves}['{LIFT}']",
        {"true_when_lifting": true},
        partial(roll_what_if, Situation(rules, lift_from, bluff_rate=Fraction(1)), []),
        {"true_when_lifting": f"a true {lift_from}"},
    )


@claim("blind-rethrow", "A look and a blind rethrow gain little over one throw.", "implied")
def _rethrow(rules: Rules) -> Case:
    readings = [
        _look("At 62, 5 points at most", _EXAMPLE, rules, _LITTLE),
        _look("At the even call, 5 points at most", exact.middle_by_chance(rules), rules, _LITTLE),
    ]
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
        readings.append(_solved_reading(", most calls are lifted", lifted > _MOST, finding, game))
    readings.append(_look("If everyone did lift, a look would be no use", _EXAMPLE, rules))
    use = "buys a second throw" if rules.moves.rethrow else "changes no odds"
    share = f"{percent(lifted, 0)} of the calls made after a look"
    return f"four good players lift {share}, and a look {use}", readings


def _look(name: str, call: int, rules: Rules, little: Fraction = Fraction(0)) -> Reading:
    """Whether a look adds little to the chance of making a call."""
    rethrow = rules.moves.rethrow
    unseen = exact.at_least(call, rules)
    one_throw = f"{call} or better"
    if rethrow:
        seen = exact.with_rethrow(unseen)
        gain = f"from {in_full(unseen)} to {in_full(seen)}"
        finding = f"A look and a blind rethrow take {one_throw} {gain}."
    else:
        seen = unseen
        finding = f"With no rethrow, {one_throw} is {in_full(unseen)}, look or not."
    return Reading(
        name,
        seen - unseen <= little,
        finding,
        f"meier.{'with_rethrow' if rethrow else 'at_least'}({call}) - meier.at_least({call}) "
        f"<= {percent(little, 0)}",
        {"unseen": unseen, "seen": seen},
        partial(roll_calls, call, rules),
        {"seen": f"{call} with a rethrow" if rethrow else one_throw, "unseen": one_throw},
    )


@claim("spree-challenge", "In a killing spree, the safe answer to Meyer is to pay.", "implied")
def _spree(rules: Rules) -> Case:
    rules = replace(rules, killing_spree=True, concede=False)
    in_lives = Fraction(1, rules.stake(rules.top))
    readings = []
    for caller, rate in (("a caller who looked and had no need to lie", 0), ("a blind call", 1)):
        situation = Situation(rules, rules.top, bluff_rate=Fraction(rate), lives=_SPREE_LIVES)
        games = what_if.game_stakes(situation)
        true = what_if.dice_reach(situation, rules.top).chance(situation.bluff_rate)
        in_games = what_if.break_even(*games)
        reading = Reading(
            f"Against {caller}",
            true >= in_games,
            f"The call is true with chance {in_full(true)}. Counting your own lives, challenge "
            f"below {in_lives}. To win the game, with two players on 6 lives each and later "
            f"rounds even, challenge below {in_games}.",
            f"meier.is_true({rules.top}, blind={bool(rate)}) >= meier.break_even({_SPREE_LIVES})",
            {"true": true, "break_even_lives": in_lives, "break_even_game": in_games},
            partial(roll_what_if, situation, games),
            {"true": f"a true {rules.top}"},
        )
        readings.append(reading)
    saves = f"paying saves lives only if the call is over {percent(in_lives, 0)} likely"
    return f"{saves}; to win a game of two on 6 lives, over {percent(in_games, 0)}", readings


def _solved_reading(name: str, holds: bool, finding: str, rules: Rules) -> Reading:
    how = "may pass unshaken" if rules.moves.pass_unshaken else "always shake"
    command = RULEBOOK.command(rules, "solve --players 4")
    return Reading(f"Among four good players who {how}{name}", holds, finding, "", shown_by=command)
