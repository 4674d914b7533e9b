"""Sets counted figures beside rolled ones."""

from dicecalc.core.evidence import Figure, Rolls, Simulation
from dicecalc.meier import odds
from dicecalc.meier.rules import Rules


def roll_calls(headline: int, rules: Rules, rolls: Rolls) -> Simulation:
    """Compares every call: one call alone can hide a fault."""
    rolls.check(4)

    from dicecalc.meier.simulate import roll_throws

    first, made = roll_throws(rules, rolls)
    figures = []
    for call in sorted(rules.calls, key=lambda call: call != headline):
        rank, chance = rules.rank(call), odds.at_least(call, rules)
        figures += [
            Figure(f"{call} or better", chance, sum(first[rank:])),
            Figure(f"exactly {call}", odds.exactly(call, rules), first[rank]),
            Figure(f"better than {call}", odds.better(call, rules), sum(first[rank + 1 :])),
            Figure(f"{call} with a rethrow", odds.with_rethrow(chance), made[rank]),
        ]
    return Simulation(rolls, figures)
