"""The figures of a Meier table that house rules can change. None knows which rule did."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from dicecalc.core import limits
from dicecalc.document.compare import Comparison, Measure, curve, move_words
from dicecalc.meier.notation import Said
from dicecalc.meier.odds import exact
from dicecalc.meier.odds.crosscheck import roll_calls
from dicecalc.meier.rules import RULEBOOK, Rules
from dicecalc.meier.seat import Seat
from dicecalc.meier.solved import equilibrium, unshaken


def comparison(sides: Sequence[Rules], named: int | None, players: int) -> Comparison:
    limits.SOLVED_PLAYERS.check(players)
    old, new = sides
    shifts = {c: abs(exact.at_least(c, new) - exact.at_least(c, old)) for c in old.calls}
    odds_move = shifts[moved := max(shifts, key=shifts.__getitem__)]
    call = named or exact.middle_by_chance(old)

    def measure(name: str, words: str, of: Callable[[Rules], object], **kind: bool) -> Measure:
        return Measure(name, words, [of(rules) for rules in sides], **kind)

    def holds(name: str, words: str, call: int) -> Measure:
        return measure(name, words, lambda rules: exact.at_least(call, rules), is_chance=True)

    which = f"{moved} or better ({move_words(shifts)})" if odds_move else "every call"
    measures = [holds("at_least", f"the chance of {named} or better", named)] if named else []
    measures += [
        measure("middle", "the middle of the list", lambda r: str(exact.middle_by_position(r))),
        measure("even_bet", "the highest even bet", lambda r: str(exact.middle_by_chance(r))),
        holds("moves_most", f"the chance of {which}", moved),
    ]
    follows = [[_follows(each, rules, players) for each in old.calls] for rules in sides]
    enough = [line[old.rank(call)] for line in follows]
    measures.append(
        Measure("follow", f"the chance that one throw is enough after {call}", enough, True, True)
    )
    for name, words, of in (
        ("pass", f"the lowest unshaken call after {call}", lambda r: _passed(call, r, players)),
        ("stake", "the number of lives staked on the top call", lambda r: r.stake(r.top)),
        ("way_out", "the way to give up one life", lambda r: r.way_out and str(r.way_out)),
        ("lives", "the number of lives in a game", lambda r: r.moves.lives),
    ):
        measures.append(measure(name, words, of, minor=True))

    notes, charts = {}, []
    left_out = ""
    if unsolved := [rules for rules in sides if not _is_solved(rules, players)]:
        left_out = "each seat's losses"
        solve = RULEBOOK.command(unsolved[0], f"solve --players {players}")
        if players <= limits.UNSHAKEN_PLAYERS.most:
            notes[""] = f"To see those too, first run: {solve}"
    else:
        solved = [equilibrium.solve(rules, players=players) for rules in sides]
        seats = [each.seats for each in solved if isinstance(each, equilibrium.Equilibrium)]
        for n, shares in enumerate(zip(*seats, strict=True), start=1):
            words = f"the chance that {'the opener' if n == 1 else f'seat {n}'} loses a life"
            measures.append(Measure(f"seat_{n}_loses", words, [s.loses for s in shares], True))
        losses = [[round(seat.loses, 3) for seat in side] for side in seats]
        charts = [curve("The chance to lose a life", "Seat", range(1, players + 1), losses)]
        notes[""] = "A seat's losses are for one round, if everyone plays as 'solve' says."
    odds = [[exact.at_least(each, rules) for each in old.calls] for rules in sides]
    rolled = [named or moved if odds_move else rules.least_after(call) for rules in sides]
    names = list(map(str, old.calls))
    return Comparison(
        measures,
        f"There are {players} players.",
        notes,
        [
            curve("The chance of each call or better", "Call", names, odds),
            *charts,
            curve("The chance that one throw is enough to follow", "Last call", names, follows),
        ],
        lambda n, rolls: roll_calls(rolled[n] or call, sides[n], rolls),
        left_out,
    )


def _ends(call: int, rules: Rules, players: int) -> bool:
    """Between two, to accept the top call may be to lose."""
    return Seat(rules, players, (Said(call),)).round().is_last_to_accept()


def _follows(call: int, rules: Rules, players: int) -> Fraction:
    least = rules.rolls_after(call) and not _ends(call, rules, players) and rules.least_after(call)
    return exact.at_least(least, rules) if least else Fraction(0)


def _passed(call: int, rules: Rules, players: int) -> str | None:
    may = rules.passes_after(call) and not _ends(call, rules, players)
    return str(rules.least_after(call, unshaken=True)) if may else None


def _is_solved(rules: Rules, players: int) -> bool:
    return not rules.moves.pass_unshaken or bool(unshaken.find(rules, players, leaning=False))
