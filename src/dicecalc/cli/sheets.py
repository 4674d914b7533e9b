"""dicecalc sheet ..."""

from typing import Annotated

import typer

from dicecalc.cli.command import Shared, drawn
from dicecalc.cli.declare import Text, option
from dicecalc.cli.meier import odds as meier_commands
from dicecalc.cli.output import Output, read_output, read_title
from dicecalc.cli.snyd import options
from dicecalc.core.errors import Impossible
from dicecalc.core.words import read_choice, read_count
from dicecalc.document.model import Document
from dicecalc.meier.read import read_table_size
from dicecalc.meier.seat import USUAL_PLAYERS
from dicecalc.render import PICTURES
from dicecalc.reports.sheets import PLAYERS, Layout, meier_page, snyd_page
from dicecalc.snyd.situation import USUAL_CUP

_PAPERS = ("a4", "letter")


def _read_paper(
    output: Annotated[Output, Shared(read_output)],
    title: Annotated[Text, Shared(read_title)],
    paper: Text = option("a4|letter", "Usually a4.", offers=_PAPERS),
) -> Layout:
    if paper is not None and output.format not in (*PICTURES, "html"):
        raise Impossible("--paper only matters on paper. Write a .pdf, or leave it out.")
    return Layout(title, read_choice(paper or "a4", "--paper", _PAPERS))


OnPaper = Annotated[Layout, Shared(_read_paper)]


def _read_layout(
    output: Annotated[Output, Shared(read_output)],
    layout: OnPaper,
    pocket: Annotated[
        bool, typer.Option("--pocket", help="Four small cards to a page, to cut out.")
    ] = False,
) -> Layout:
    if pocket and output.format not in PICTURES:
        raise Impossible("--pocket makes cards to cut out. Add -o cards.pdf, or leave it out.")
    return layout._replace(is_pocket=pocket)


Laid = Annotated[Layout, Shared(_read_layout)]


def _read_cups(
    players: Text = option("N", f"The most players. Usually {PLAYERS}."),
    each: Text = option("N", f"Dice in each cup. Usually {USUAL_CUP}."),
    dice: Text = option("N", "All the dice, in place of --players or --each."),
) -> tuple[int, int]:
    """The players, and the dice that each has."""
    count = None if players is None else read_count(players, "--players", least=2)
    size = None if each is None else read_count(each, "--each")
    if dice is not None:
        return _share_out(read_count(dice, "--dice", least=2), count, size)
    return count or PLAYERS, size or USUAL_CUP


def _share_out(dice: int, players: int | None, each: int | None) -> tuple[int, int]:
    """Two or more equal cups that hold all the dice, and agree with whatever else was given."""
    if players and not each:
        each = dice // players
    if each and not players:
        players = dice // each
    if not players or not each or players < 2 or players * each != dice:
        raise Impossible("This needs equal cups. Give them as --players 4 --each 4.")
    return players, each


EqualCups = Annotated[tuple[int, int], Shared(_read_cups)]


@drawn
def snyd(cups: EqualCups, layout: Laid, house: options.HouseRules) -> Document:
    """How to play well, and one grid of odds for every hand.

    dicecalc sheet snyd --players 4 --each 4 -o snyd.pdf
    dicecalc sheet snyd --pocket -o cards.pdf
    dicecalc sheet perudo -o perudo.html
    """
    return snyd_page(*cups, house, layout)


@drawn
def meier(
    players: Text = option("N", f"At the table. Usually {USUAL_PLAYERS}."),
    *,
    layout: Laid,
    house: meier_commands.HouseRules,
) -> Document:
    """How to play well, and the odds of the 21 calls.

    dicecalc sheet meyer --killing-spree -o meyer.pdf
    """
    return meier_page(house, layout, read_table_size(players, ()))
