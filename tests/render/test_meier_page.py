"""Taps Meier's phone page in a real browser, beside the card."""

import re

import pytest
from render.phone import Screen, reopened

from dicecalc.meier.answers import move_words
from dicecalc.meier.answers.card import card_turn
from dicecalc.meier.notation import PASS, RETHROW, Said
from dicecalc.meier.play.card import by_card
from dicecalc.meier.rules import RULEBOOK as MEIER
from dicecalc.meier.seat import Seat as MeierSeat

MEIER_RULES = [{}, {"rules": "meyer"}, {"rules": "maxchen"}]
MEIER_RULES += [{"rules": "meyer", "killing_spree": True}, {"must_beat": True, "concede": True}]
EVERY_STATE = """([calls, sizes]) => {
    const tap = name => document.querySelector(`[data-key="${name}"]`).click();
    const text = way => [...way.children].map(part => part.textContent);
    const pressed = () =>
        [...document.querySelectorAll("[aria-pressed=true]")].map(k => k.dataset.key);
    const found = [];
    for (const size of sizes) for (const call of [0, ...calls]) for (const dice of [0, ...calls]) {
        tap(dice ? `dice ${dice}` : `call ${call}`);
        if (!dice) tap(`${size} players`);
        found.push([pressed(), [...document.querySelectorAll(".ways > *")].map(text)]);
    }
    return found;
}"""


@pytest.mark.parametrize("options", MEIER_RULES)
@pytest.mark.slow("options[1-4]")
def test_every_state_of_meiers_page_is_the_cards(any_phone, options):
    rules = MEIER.resolve(options)
    page = any_phone(f"sheet {' '.join(MEIER.words(rules))}")
    for pressed, ways in page.evaluate(EVERY_STATE, [rules.calls, [2, 3, 6]]):
        call, *dice, players = (int(re.search(r"\d+", key)[0]) for key in pressed)
        seat = MeierSeat(rules, players, (Said(call),) if call else ())
        before = Said(rules.calls[rules.rank(call) - rules.must_beat]) if call else None
        seats = {
            "peeked": seat._replace(peek=sum(dice)),
            "threw": seat._replace(have=sum(dice)),
            "a look|to open": seat,
            "repeat|next call up": seat._replace(history=(before, Said(call))),
            "blind": seat._replace(history=(before, Said(call, RETHROW))),
            "unshaken": seat._replace(history=(before, Said(call, PASS))),
        }
        assert ways and ("threw" in ways[-1][0]) == bool(dice)
        for when, move, then in ways:
            for each in (seats[way] for way in seats if re.search(way, when.lower())):
                usual, mix = card_turn(each)[0], by_card(each)
                assert move.lower().endswith(move_words(usual, each)) and "Tap " in then
                assert ("clock" in move) == (len(mix) > 1)


@pytest.mark.parametrize(
    ("file", "line"), [("pages.json", "sheet meyer"), ("pages-c7f92ef.json", "sheet meier")]
)
def test_a_round_that_a_released_meier_page_stored_opens_as_its_call_and_table(phone, file, line):
    assert Screen(reopened(phone, file, line)).pressed == ["call 65", "3 players"]
