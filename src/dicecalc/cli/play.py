"""dicecalc play and review, for both games: practice, with a coach."""

from typing import Annotated

from dicecalc.cli import console
from dicecalc.cli.declare import Text, needed, option
from dicecalc.cli.meier import odds as meier_commands
from dicecalc.cli.practice import Practice, Seated
from dicecalc.cli.snyd import options
from dicecalc.document.model import Document


def snyd(
    sitting: Seated,
    each: Text = option("N", "Dice in each cup. Usually 5."),
    cups: Text = option("4,3,4", "Each seat's dice, yours first."),
    *,
    house: options.HouseRules,
) -> Document:
    """Practise a game against the computer, with a coach.

    You can play against advice, card, safest, odds, thirds or liar; or against
    bot.py:function, which runs that file.

    dicecalc snyd play --players 3 --each 4 --against card --seed 1
    """
    from dicecalc.snyd.answers import rules_used
    from dicecalc.snyd.answers.coach import SnydTutor
    from dicecalc.snyd.play.contest import read_contest

    rounds = sitting.match._replace(whole_games=False)  # so that palifico can be practised too
    contest, entrants = read_contest(house, sitting.players, rounds, cups, each)
    return Practice(SnydTutor(contest), entrants, sitting).play(rules_used(house, bidding=True))


def meier(
    sitting: Seated,
    lives: Text = option("3,3,3", "Each seat's lives, yours first."),
    *,
    house: meier_commands.HouseRules,
) -> Document:
    """Practise a game against the computer, with a coach.

    You can play against advice, card, safest, honest, jumper, blind, modest or bluffer; or against
    bot.py:function, which runs that file.

    dicecalc meyer play --players 3 --against card --seed 1
    """
    from dicecalc.meier.answers import rules_used
    from dicecalc.meier.answers.coach import MeierTutor
    from dicecalc.meier.play.contest import read_contest

    contest, entrants = read_contest(house, sitting.players, sitting.match, lives)
    with console.progress_line():
        tutor = MeierTutor(contest)
        tutor.get_ready()
    return Practice(tutor, entrants, sitting).play(rules_used(house))


def snyd_review(
    bids: Annotated[list[str], needed("BID...", "Every bid in order, then any bluff or exact.")],
    seat: Text = option("N", "Your place: 1 if you opened, 2 if you were next."),
    *,
    seats: options.Seats,
    house: options.HouseRules,
) -> Document:
    """Have the coach mark your moves in a real round.

    dicecalc snyd review 3x4 4x4 5x4 6x4 7x6 bluff --seat 1 --hand 1446 --players 4
    """
    from dicecalc.snyd.answers import coach
    from dicecalc.snyd.notation import read_moves
    from dicecalc.snyd.read import read_situation

    return coach.review(read_situation(house, **seats), read_moves(bids), seat)


def meier_review(
    calls: Annotated[list[str], needed("CALL...", "Every call in order, then any lift.")],
    seat: Text = option("N", "Your place: 1 if you opened, 2 if you were next."),
    have: Text = option("41,65", "The dice that you saw, each time that you looked."),
    players: Text = option("N", "Everyone still in. Usually 4."),
    *,
    house: meier_commands.HouseRules,
) -> Document:
    """Have the coach mark your moves in a real round.

    Mark any call blind, passed or peeked.

    dicecalc meier review "54, 65, 65 passed, lift" --seat 2 --have 41 --players 4
    """
    from dicecalc.meier.answers import coach

    return coach.review(house, " ".join(calls), seat, have, players)
