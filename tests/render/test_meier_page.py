"""Reads Meier's phone page in a real browser as a player would, beside the card."""

import re
from random import Random

import pytest
from render.phone import Screen, reopened, tap

from dicecalc.meier.notation import CONCEDE, LIFT, PASS, PAY, PEEK, RETHROW, ROLL, ROLL_BLIND
from dicecalc.meier.play.card import by_card, turn
from dicecalc.meier.play.contest import MeierContest
from dicecalc.meier.rules import RULEBOOK

HOUSE_RULES = ["", "--killing-spree", "--concede"]
TABLES = [
    "meier",
    "meyer",
    "maxchen",
    "meier --concede",
    "meier --killing-spree",
    "meier --ranking meyer",
    *(f"{game} {rule}" for game in ("meyer", "maxchen") for rule in HOUSE_RULES[1:]),
    *(
        f"{game} {rule}".strip()
        for game in (
            "meier --must-beat",
            "meier --must-beat --repeat-unshaken",
            "meyer --must-beat",
            "maxchen --no-must-beat",
        )
        for rule in HOUSE_RULES
    ),
]
SIZES = (2, 3, 4, 6)
ROUNDS = 250
READ = """screens => screens.map(names => {
    for (const name of names) {
        const key = document.querySelector(`[data-key="${name}"]`);
        if (key.getAttribute("aria-pressed") == "false") key.click();
    }
    return [...document.querySelectorAll(".way")].map(
        way => [...way.children].map(part => part.textContent.replace(/\\s/g, " ")));
})"""
MOVES = {
    "lift": LIFT,
    "peek": PEEK,
    "trust and roll": ROLL,
    "shake and look": ROLL,
    "roll again blind": RETHROW,
    "pay a life": PAY,
    "concede a life": CONCEDE,
}
ONE_IN = {"four": 4, "five": 5}
LOT = "Lift one time in four: if a clock shows under 15 seconds. Otherwise"


def rules_of(table):
    game, *flags = table.replace("--ranking ", "--ranking=").split()
    options = {"rules": game}
    for flag in flags:
        name, _, value = flag.removeprefix("--").removeprefix("no-").partition("=")
        options[name.replace("-", "_")] = value or not flag.startswith("--no-")
    return RULEBOOK.resolve(options)


def played_turns(rules):
    """Each turn of some rounds among players who mostly follow the card, and now and then stray."""
    dice = Random(0)
    for size in SIZES:
        for _ in range(ROUNDS):
            contest = MeierContest(rules, dice.choices((1, 3), k=size), whole_game=True)
            round = contest.deal(contest.start, 0, dice)
            strays = dice.choice((0.1, 0.5, 0.9))
            while not round.is_over:
                seat = contest.view(round)
                # The card makes a call at once after a move that shows nothing.
                is_the_cards = round.done in (None, ROLL, PEEK)
                if is_the_cards:
                    yield round, seat
                if is_the_cards and dice.random() > strays:
                    round = contest.play(round, turn(seat)[0], dice)
                else:
                    round = round.play(stray_move(round, dice), dice.choice(rules.calls))


def stray_move(round, dice):
    """Anything but a lift, so that rounds go on, with the least call or the top one favoured."""
    legal = round.legal_moves()
    calls = [move for move in legal if isinstance(move, int)]
    if calls:
        return dice.choice([calls[0], calls[0], calls[-1], dice.choice(calls)])
    return dice.choice([move for move in legal if move != LIFT] or legal)


def taps(seat):
    dice = seat.have or seat.peek
    call = seat.last.call if seat.last else 0
    return (f"{seat.players} players", f"call {call}", *([f"dice {dice}"] if dice else []))


def read(page, screens):
    """The rows on each screen. In this order, the dice never have to be cleared."""
    screens = sorted(set(screens))
    page.evaluate("() => document.body.style.display = 'none'")  # laying each one out is slow
    return dict(zip(screens, page.evaluate(READ, screens), strict=True))


def true_at_the_table(round, seat):
    """Each thing that a row may say, and whether the player would agree."""
    said = {"you open": not round.calls, f"you threw {seat.have}": True}
    said |= {"you peeked": bool(seat.peek), "any other peek": bool(seat.peek)}
    if not round.calls:
        return said
    rank = round.rules.rank
    top = round.rules.top
    last = round.calls[-1]
    step = rank(last.call) - rank(round.calls[-2].call) if round.calls[1:] else None
    is_shaken = last.after not in (PASS, PEEK)
    sayers = [called.seat for called in round.calls if called.call == last.call]
    following = (round.turn + 1) % seat.players
    shakes = [n for n, called in enumerate(round.calls) if called.after not in (PASS, PEEK)]
    lookers = {called.seat for called in round.calls[shakes[-1] :] if called.after in (ROLL, PEEK)}
    passed_as = last.call if round.rules.pass_may_repeat else seat.least
    first_to_say = sayers[0] if passed_as == last.call else round.turn
    next_is_last = passed_as == top and (following + 1) % seat.players == first_to_say
    return said | {
        "any other time": True,
        "however it came": True,
        f"all the others accepted {top}": last.call == top and following == sayers[0],
        "you saw that it is false": seat.saw and rank(seat.saw) < rank(last.call),
        "you saw that it is true": seat.saw and rank(seat.saw) >= rank(last.call),
        "it was said blind": last.after in (RETHROW, ROLL_BLIND),
        "it is a repeat": step == 0,
        "it is a repeat after a shake": step == 0 and is_shaken,
        "it is a raise of one step": step == 1,
        "it is a raise of one step after a shake": step == 1 and is_shaken,
        "it is the same call, passed unshaken": step == 0 and not is_shaken,
        "you are on your last life": round.lives[round.turn] == 1,
        "the call began with you": sayers[0] == round.turn,
        "the next player has seen the dice": following in lookers,
        f"the next player would be last to accept {top}": next_is_last,
    }


def fits(when, truths):
    when = when.lower()
    if when.startswith("you threw"):
        return when in truths
    if when.startswith("you peeked, and "):
        return truths["you peeked"] and any(fits(case, truths) for case in cases_in(when))
    return any(all(truths[fact] for fact in case.split(" and ")) for case in when.split(", or "))


def understood(words):
    """How often the words say to make each move."""
    words = words.lower()
    lot = re.fullmatch(r"lift one time in (\w+): .* under (\d+) seconds\. otherwise (.*)", words)
    if lot:
        often = int(lot[2]) / 60
        assert often == 1 / ONE_IN[lot[1]]
        return {LIFT: often} | dict.fromkeys(understood(lot[3]), 1 - often)
    if call := re.match(r"(?:say|pass it on as) (\d\d)", words):
        return {int(call[1]): 1}
    return {MOVES[re.split(r"[.,]", words)[0]]: 1}


def misled(turns, screens):
    """The turns in which the first row that fits is not the card's move."""
    for round, seat in turns:
        truths = true_at_the_table(round, seat)
        words = next(move for when, move in screens[taps(seat)] if fits(when, truths))
        names_another_call = "blind" in words and f"say {seat.least}." not in words
        if understood(words) != by_card(seat) or names_another_call:
            yield seat, words


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.slow("--", "meyer")
def test_whoever_follows_the_first_row_that_fits_makes_the_cards_move(any_phone, table):
    turns = list(played_turns(rules_of(table)))
    screens = read(any_phone(f"sheet {table}"), (taps(seat) for _, seat in turns))
    assert list(misled(turns, screens)) == []


@pytest.mark.parametrize("table", ["meier", "meyer --concede"])
@pytest.mark.slow("meier")
def test_a_reader_is_misled_if_any_exception_is_dropped(phone, table):
    turns = [(round, seat) for round, seat in played_turns(rules_of(table)) if not seat.have]
    screens = read(phone(f"sheet {table}"), (taps(seat) for _, seat in turns))
    whens = {when for rows in screens.values() for when, _ in rows[:-1]}
    whens -= {"You peeked", "Any other peek"}
    cases = {case for when in whens for case in cases_in(when)}
    assert len(cases) >= 3
    for dropped in cases:
        without = {
            screen: [kept for row in rows for kept in row_without(dropped, *row)]
            for screen, rows in screens.items()
        }
        assert any(misled(turns, without)), dropped


def cases_in(when):
    return re.sub("^you peeked, and (either )?", "", when.lower()).split(", or ")


def row_without(dropped, when, move):
    peeked = "you peeked, and " if when.startswith("You peeked, and ") else ""
    return [(peeked + case, move) for case in cases_in(when) if case != dropped]


@pytest.mark.parametrize(
    ("table", "tapped", "case", "move"),
    [
        ("meier", "call 21", "all the others accepted 21", "LIFT"),
        ("meier", "call 64, dice 64", "the call began with you", "Shake and look."),
        ("meier", "call 65, dice 41", "the next player has seen the dice", "Shake and look."),
        (
            "meier",
            "call 21, dice 41",
            "the next player would be last to accept 21",
            "Shake and look.",
        ),
        ("meier", "call 65", "you saw that it is false", "LIFT"),
        ("meyer --killing-spree", "call 21", "it was said blind", "LIFT"),
        ("meyer --concede", "call 21", "it was said blind", "LIFT"),
        ("meier", "call 66", "it is the same call, passed unshaken", "Peek."),
        ("meier", "call 66", "any other time", f"{LOT} peek."),  # such as a pass with a raise
        ("maxchen", "call 62", "it is a raise of one step", "LIFT"),
        ("maxchen", "call 62", "any other time", "Trust and roll."),
    ],
)
def test_an_exception_stands_beside_its_move(phone, table, tapped, case, move):
    page = phone(f"sheet {table}")
    (rows,) = page.evaluate(READ, [tapped.split(", ")])
    assert [words for when, words in rows if case in cases_in(when)] == [move]
    assert rows[-1][0] == ("Any other time" if "dice" not in tapped else f"You threw {tapped[-2:]}")


@pytest.mark.parametrize(
    ("table", "call", "line"),
    [
        ("meier", 62, "A throw makes 62: 44%. With a rethrow: 69%."),
        ("meyer --must-beat", 62, "A throw beats 62: 44%. With a rethrow: 69%."),
        ("maxchen", 62, "A throw beats 62: 39%."),
        ("meier --must-beat", 21, "You cannot roll after 21 (Meier)."),
    ],
)
def test_the_chance_is_that_of_the_throws_that_you_may_make(phone, table, call, line):
    assert tap(phone(f"sheet {table}"), f"call {call}").lines[0] == line


def test_a_second_tap_clears_a_throw(phone):
    page = phone("sheet meier")
    heard = tap(page, "call 65")
    assert tap(page, "dice 41").lines != heard.lines
    assert vars(tap(page, "dice 41")) == vars(heard)


def test_every_answer_at_a_usual_table_stays_pinned_on_a_small_phone(phone):
    page = phone("sheet meier")
    page.set_viewport_size({"width": 360, "height": 640})
    for name in ("call 65", "dice 41", "call 66", "call 21", "dice 41", "dice 21"):
        tap(page, name)
        assert page.locator(".pinned").count(), name


@pytest.mark.parametrize(
    ("file", "line", "dice"),
    [
        ("pages.json", "sheet meyer", []),
        ("pages-c7f92ef.json", "sheet meier", []),
        ("pages-89ad1e1.json", "sheet meier", ["dice 41"]),
    ],
)
def test_what_a_released_meier_page_stored_opens_as_its_call_and_table(phone, file, line, dice):
    assert Screen(reopened(phone, file, line)).pressed == ["call 65", *dice, "3 players"]
