"""Searches for the numbers on the Meier card, for each kind of table.

A card's score is what a best response gains on it: the mean over the seats, and a little of the
worst. From several starts, each number is moved a step or two for as long as that helps.
"""

from fractions import Fraction
from functools import partial
from itertools import product
from random import Random

from dicecalc.meier.odds import exact
from dicecalc.meier.play.card import PLAYERS, THRESHOLDS, Card, kind
from dicecalc.meier.rules import RULEBOOK, Rules
from dicecalc.meier.solved.equilibrium import table_of
from dicecalc.solve.passing.best_response import gains
from dicecalc.solve.passing.game import OPENING

from tools.kept import Recipe, Replay

EASY = sorted(map(Fraction, "0 1/20 1/10 1/6 1/4 1/3 1/2 2/3 3/4 5/6 1".split()))  # noqa: SIM905
CHOICES = {
    key: EASY if kind is Fraction else range(key == "lies_among", 21)
    for key, kind in list(Card.__annotations__.items())[1:]
}
TOGETHER = [(key,) for key in CHOICES] + [
    THRESHOLDS[:3],
    THRESHOLDS[1:3],
    ("early_liars", "lies_among"),
    ("doubts", "doubts_more"),
]
TARGET = 0.025


def search(rules: Rules, players: int, seed: int, starts: int) -> Card:
    table, random, scores = table_of(rules, players), Random(seed), {}

    def score(card: Card) -> float:
        if card not in scores:
            gained = gains(table, card.as_strategy(), 1e-4)[OPENING]
            scores[card] = 0.8 * gained.mean() + 0.2 * gained.max()
        return scores[card]

    def moved(card: Card, keys: tuple[str, ...], step: int) -> Card:
        places = {key: CHOICES[key].index(getattr(card, key)) + step for key in keys}
        if not all(0 <= places[key] < len(CHOICES[key]) for key in keys):
            return card
        card = card._replace(**{key: CHOICES[key][places[key]] for key in keys})
        return card._replace(doubts_more_from=max(card.doubts_more_from, card.doubts_from))

    def descend(card: Card) -> Card:
        before = None
        while card != before:
            before = card
            for keys, step in product(TOGETHER, (1, -1, 2, -2)):
                if score(other := moved(card, keys, step)) < score(card) - 2e-4:
                    card = other
        return card

    # Near the equilibrium, in which an early call is lifted about as often as the last seat loses.
    early = min(EASY, key=lambda easy: abs(easy - 2.4 / 2**players))
    best = Card(rules, 12, 2, 1, 12, 8, 12, early, 20, early, EASY[-1], EASY[3])
    if not rules.moves.rethrow:
        best = Card(rules, 7, 4, 2, 6, 9, 12, EASY[0], 19, EASY[-1], EASY[-1], EASY[6])
    best = descend(best)
    for _ in range(starts):
        if score(best) < TARGET:
            break
        card = best
        for keys in random.sample(TOGETHER, 5):
            card = moved(card, keys, random.choice((-3, -2, -1, 1, 2, 3)))
        best = min(best, descend(card), key=score)
    print(f"{kind(rules, players)}: {100 * score(best):.1f} points", flush=True)
    return best


def kept(card: Card) -> list[object]:
    def reach(rank: int) -> int:
        return int(exact.at_least(card.rules.calls[rank], card.rules) * exact.THROWS)

    return [
        reach(value) if key in THRESHOLDS else str(value) if CHOICES[key] is EASY else value
        for key, value in list(card._asdict().items())[1:]
    ]


def numbers(rules: Rules, players: int, seed: int, starts: int) -> list[object]:
    return kept(search(rules, players, seed, starts))


def recipe(options: dict[str, object], players: int) -> Recipe:
    rules = RULEBOOK.resolve(options)
    is_preset = rules == RULEBOOK.resolve({"rules": options["rules"]})
    replay = Replay("meier", options, [1] * players, ["card", "card", "jumper"], 30)
    return Recipe(partial(numbers, rules, players), 1, 40 if is_preset else 4, [replay])


TABLES = [
    ({"rules": name, "must_beat": beat} | way, players)
    for name in ("meyer", "maxchen")
    for beat in (False, True)
    for way in ({}, {"killing_spree": True}, {"concede": True})
    for players in PLAYERS
]
RECIPES = {kind(RULEBOOK.resolve(table[0]), table[1]): recipe(*table) for table in TABLES}
