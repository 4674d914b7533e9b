"""What the rule texts say about Meier, judged under any rules."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from dicecalc.core.words import listed
from dicecalc.document.claim import Reading, registry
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
def _middle(rules: Rules) -> Iterator[Reading]:
    middle, place = exact.middle_by_position(rules), rules.rank(_EXAMPLE) + 1
    yield Reading(
        "By position",
        middle == _EXAMPLE,
        f"the middle of the list is {middle}",
        f"62 is number {place} of the 21 calls. The one with 10 on either side is {middle}.",
        "meier.position(62) == 11",
        {"position": Fraction(place)},
    )
    even, chance = exact.middle_by_chance(rules), exact.at_least(_EXAMPLE, rules)
    yield Reading(
        "By chance",
        even == _EXAMPLE,
        f"the highest even bet is {even}",
        f"62 or better is {in_full(chance)}. The highest call that you make at least half the "
        f"time is {even}, at {in_full(exact.at_least(even, rules))}.",
        "meier.at_least(62) >= 1/2 > meier.better(62)",
        {"at_least": chance},
        partial(roll_calls, _EXAMPLE, rules),
    )


@claim("ranking-complete", "The ranking lists every throw once.")
def _complete(rules: Rules) -> Iterator[Reading]:
    chances = [exact.exactly(call, rules) for call in rules.calls]
    calls, throws = len(set(rules.calls)), sum(chances) * exact.THROWS
    rarer = [call for call in rules.calls if exact.exactly(call, rules) < chances[-1]]
    covered = f"{calls} calls cover {throws} of the 36 throws"
    finding = f"Its {covered}."
    if rarer:
        times = f"{rules.top} is {chances[-1] / min(chances)} times as likely as {rarer[-1]}"
        finding += f" It is not in order of rarity: {times}."
    yield Reading(
        "Every throw, and none twice",
        calls == len(rules.calls) and throws == exact.THROWS,
        f"its {covered}",
        finding,
        f"{' + '.join(f'meier.exactly({call})' for call in rules.calls)} == 1",
        {"covered": sum(chances, Fraction(0))},
        partial(roll_calls, rules.calls[0], rules),
    )


@claim("equal-or-better", "A call has to beat the last one; elsewhere, it may equal it.")
def _equal_or_better(rules: Rules) -> Iterator[Reading]:
    for name, must_beat in (("Beat it", True), ("Equal it", False)):
        chance = (exact.better if must_beat else exact.at_least)(_EXAMPLE, rules)
        share = percent(chance, 0)
        yield Reading(
            name,
            rules.must_beat == must_beat,
            f"{share} of throws beat 62" if must_beat else f"and {share} at least match it",
            f"After 62, one throw is then enough {in_full(chance)} of the time. The rules in force "
            f"{'do' if rules.must_beat == must_beat else 'do not'} read it this way.",
            f"meier.legal(62, 62) == {not must_beat}",
            {"follow_62": chance},
            partial(roll_calls, _EXAMPLE, rules),
        )


@claim("play-along", "It often pays to accept a call that is unlikely to be true.")
def _play_along(rules: Rules) -> Iterator[Reading]:
    ways = [(RETHROW, "With a look and a rethrow")] if rules.moves.rethrow else []
    ways.append((ROLL, "With one throw"))
    for move, name in ways:
        lift_from = what_if.lift_from(rules, move)
        below = rules.calls[: rules.rank(lift_from)]
        unlikely = [call for call in below if exact.at_least(call, rules) < Fraction(1, 2)]
        above_even = rules.calls[rules.rank(exact.middle_by_chance(rules)) + 1]
        call = max([above_even, *unlikely], key=rules.rank)
        moves = f"meier.advise({call}, blind=True)"
        blind = Situation(rules, lift_from, bluff_rate=Fraction(1))
        yield Reading(
            name,
            bool(unlikely),
            f"lift a blind call from {lift_from} up"
            if move == ways[0][0]
            else f"or from {lift_from} if you will throw only once",
            f"Against a blind call, if the next player always lifts: accept up to {below[-1]}, and "
            f"lift from {lift_from}. Calls worth accepting though they are probably false: "
            f"{listed(unlikely or ['none'])}.",
            f"{moves}['{move}'] >= {moves}['{LIFT}']",
            {"true_when_lifting": exact.at_least(lift_from, rules)},
            partial(roll_what_if, blind, []),
        )
    from dicecalc.meier.solved import habits  # loads the solver

    for game in habits.ways_to_judge(rules):
        accepted = 1 - habits.share_lifted(game, unlikely=True)
        yield _solved_reading(
            "",
            accepted >= 0.25,
            f"and good play accepts {percent(accepted, 0)} of the calls that are probably false",
            f"{percent(accepted)} of the calls that are true less than half the time are accepted. "
            "One in four would count as often.",
            game,
        )


@claim("blind-rethrow", "There is little point in looking at your dice.")
def _looking(rules: Rules) -> Iterator[Reading]:
    brief, best = "", "with_rethrow" if rules.moves.rethrow else "at_least"
    for name, call in (("At 62", _EXAMPLE), ("At the even call", exact.middle_by_chance(rules))):
        seen = unseen = exact.at_least(call, rules)
        finding = f"With no rethrow, {call} or better is {in_full(unseen)}, look or not."
        if rules.moves.rethrow:
            seen = exact.with_rethrow(unseen)
            gain = f"from {percent(unseen, 0)} to {percent(seen, 0)}"
            brief = brief or f"a look and a rethrow take your chance of {call} {gain}"
            gain = f"from {in_full(unseen)} to {in_full(seen)}"
            finding = f"A look and a blind rethrow take {call} or better {gain}."
        yield Reading(
            f"{name}, it gains under 5 points",
            seen - unseen < _LITTLE,
            brief or "with no rethrow, looking changes no odds",
            finding,
            f"meier.{best}({call}) - meier.at_least({call}) < 5%",
            {"unseen": unseen, "seen": seen},
            partial(roll_calls, call, rules),
        )
    from dicecalc.meier.solved import habits

    for game in habits.ways_to_judge(rules):
        call, looked, blind = habits.best_look(game)
        yield _solved_reading(
            ", it never gains 5 points",
            blind - looked < _LITTLE,
            f"and in good play a look is worth up to {percent(blind - looked, 0)[:-1]} points",
            f"it matters most when you need {call}: you lose {percent(looked)} of those rounds if "
            f"you look, and {percent(blind)} if you call blind.",
            game,
        )


@claim("spree-challenge", "In a killing spree, paying one life is the safe answer to Meyer.")
def _spree(rules: Rules) -> Iterator[Reading]:
    rules, lives = replace(rules, killing_spree=True, concede=False), (6, 6)
    for caller, rate in (("a caller who looked and had no need to lie", 0), ("a blind call", 1)):
        situation = Situation(rules, rules.top, bluff_rate=Fraction(rate), lives=lives)
        games = what_if.game_stakes(situation)
        true = what_if.dice_reach(situation, rules.top).chance(situation.bluff_rate)
        in_lives, in_games = Fraction(1, rules.stake(rules.top)), what_if.break_even(*games)
        yield Reading(
            f"Against {caller}",
            true >= in_games,
            f"but for two players on 6 lives it must be {percent(in_games, 0)}"
            if rate
            else f"paying saves lives if Meyer is over {percent(in_lives, 0)} likely",
            f"The call is true with chance {in_full(true)}. Counting your own lives, challenge "
            f"below {in_lives}. To win the game, with two players on 6 lives each and later "
            f"rounds even, challenge below {in_games}.",
            f"meier.is_true({rules.top}, blind={bool(rate)}) >= meier.break_even({lives})",
            {"true": true, "break_even_lives": in_lives, "break_even_game": in_games},
            partial(roll_what_if, situation, games),
        )


@claim("no-point-looking", "There is no point in looking, since everyone thinks you lie.")
def _no_point(rules: Rules) -> Iterator[Reading]:
    from dicecalc.meier.solved import habits

    def among_good_players(game: Rules) -> Reading:
        lifted = habits.share_lifted(game)
        return _solved_reading(
            ", most calls are lifted",
            lifted > 0.5,
            f"good players lift {percent(lifted, 0)} of the calls made after a look",
            f"{percent(lifted)} of the calls made after a look are lifted.",
            game,
        )

    shaken, *with_passes = map(among_good_players, habits.ways_to_judge(rules))
    yield shaken
    unseen = exact.at_least(_EXAMPLE, rules)
    seen = exact.with_rethrow(unseen) if rules.moves.rethrow else unseen
    use = "still buy a second throw" if rules.moves.rethrow else "not help"
    yield Reading(
        "If everyone did lift, a look would be no use",
        seen == unseen,
        f"and if they lifted all, a look would {use}",
        f"Needing 62 and sure to be lifted, you survive {in_full(unseen)} of the time unseen, and "
        f"{in_full(seen)} if you look.",
        f"meier.{'with_rethrow' if rules.moves.rethrow else 'at_least'}(62) == meier.at_least(62)",
        {"unseen": unseen, "seen": seen},
        partial(roll_calls, _EXAMPLE, rules),
    )
    yield from with_passes


def _solved_reading(name: str, holds: bool, brief: str, finding: str, rules: Rules) -> Reading:
    players, how = "four good players", "With the cup always shaken"
    if rules.moves.pass_unshaken:
        players, how = "four good players who may pass", "With the unshaken pass"
        brief = f"with passes, {brief.removeprefix('and ')}"
    shown_by = RULEBOOK.command(rules, "solve --players 4")
    return Reading(
        f"Among {players}{name}", holds, brief, f"{how}, {finding}", "", shown_by=shown_by
    )
