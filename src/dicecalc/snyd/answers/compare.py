"""What a change of house rules does to a Snyd table. Nothing here knows which rule it was."""

from collections.abc import Sequence

from dicecalc.arena.replay import Trial
from dicecalc.core import limits
from dicecalc.core.dice import FACES, show_hand
from dicecalc.document import numbers
from dicecalc.document.compare import Asked, Comparison, asked_phrase, curve
from dicecalc.snyd.answers import table_words
from dicecalc.snyd.notation import Bid, phrase_event, read_bid
from dicecalc.snyd.odds import exact
from dicecalc.snyd.odds.bids import Listing, every_bid
from dicecalc.snyd.odds.crosscheck import roll_moves
from dicecalc.snyd.odds.recounted import anyone_recounted, recounted_hands
from dicecalc.snyd.play.trial import starting_cups, try_rules
from dicecalc.snyd.situation import Situation


def comparison(tables: Sequence[Situation], trial: Trial, words: str | None = None) -> Comparison:
    """The `words` are a bid or a phrase."""
    before, after = tables
    listings = [every_bid(table) for table in tables]
    if words is None:
        asked = _bid(tables, listings[0].leading)
    elif event := phrase_event(words):
        from dicecalc.snyd.odds.events import read_question  # loads numpy

        asked = asked_phrase(words, [read_question(table, event) for table in tables])
    else:
        asked = _bid(tables, read_bid(words))
    even_bets = [_even_bet(listing) for listing in listings]
    is_named = words is not None
    found = Comparison(table_words(before), asked, is_named, even_bets, played=None)
    if reason := why_not_played(before):
        return found._replace(note=reason)
    return _with_recounts(found, before, after)._replace(played=try_rules(before, after, trial))


def why_not_played(table: Situation) -> str:
    if not table.split_known:
        return "To have games played, give each player's cup with --others."
    if not table.is_advised:
        return (
            f"To have games played, seat 2 to {limits.ADVISED_PLAYERS.most} players "
            f"with at most {limits.ADVISED_CUP.most} dice each."
        )
    return ""


def _even_bet(listing: Listing) -> str | None:
    """The highest bid that is true at least half the time, if any is."""
    return str(listing.leading) if 2 * listing.chances[listing.leading] >= 1 else None


def _bid(tables: Sequence[Situation], bid: Bid) -> Asked:
    """One bid's chance at each table, with a curve for its face."""
    tallies = [exact.table_tallies(table, FACES) for table in tables]
    quantities = range(1, max(table.highest for table in tables) + 1)
    bids = [Bid(quantity, bid.face) for quantity in quantities]
    lines = [[chance for _, chance in exact.chances(bids, side)] for side in tallies]
    return Asked(
        "at_least",
        f"the chance of {bid}",
        [side[bid.face].at_least(bid.quantity) for side in tallies],
        lambda side, rolls: roll_moves(tables[side], [bid], tallies[side], rolls),
        curve(f"The chance of a bid on {bid.face}s", "Quantity", quantities, lines),
    )


def _with_recounts(found: Comparison, before: Situation, after: Situation) -> Comparison:
    """With how often some cup counts differently, if one can."""
    cups = starting_cups(before)
    rules = before.rules, after.rules
    first_round = anyone_recounted(cups, *rules)
    one_die_each = anyone_recounted([1] * len(cups), *rules)
    if not (first_round or one_die_each):
        return found
    ways: dict[tuple[int, ...], int] = {}
    for size in (*cups, 1):
        ways |= recounted_hands(size, *rules)
    example = show_hand(max(ways, key=lambda hand: ways[hand]))
    note = (
        f"Someone has a hand that counts differently, such as {example}, "
        f"in {numbers.percent(first_round)} of first rounds"
    )
    if max(cups) > 1:
        note += f", and in {numbers.percent(one_die_each)} with one die each"
    recounted = {"first_round": first_round, "one_die_each": one_die_each}
    return found._replace(note=f"{note}.", data={"recounted": recounted})
