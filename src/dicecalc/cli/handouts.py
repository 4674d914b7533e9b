"""dicecalc handout ..."""

import re
import shlex
from typing import Annotated

from dicecalc.checks.houses import USUAL
from dicecalc.cli.asking import answer_to
from dicecalc.cli.command import Asked, Shared, drawn
from dicecalc.cli.declare import Text, option
from dicecalc.cli.meier import odds as meier_commands
from dicecalc.cli.options import Force
from dicecalc.cli.output import Output, read_output
from dicecalc.cli.sheets import EqualCups, OnPaper
from dicecalc.cli.snyd import options
from dicecalc.core.errors import DiceError, Impossible
from dicecalc.core.files import spare_users_work
from dicecalc.document.model import MADE_WITH, Document
from dicecalc.meier.read import read_table_size
from dicecalc.meier.seat import USUAL_PLAYERS
from dicecalc.render import render
from dicecalc.reports.sheets import meier_rules_page, snyd_rules_page

_LAST_LINE = re.compile(rf"{MADE_WITH} (handout [^\n]*)\n\Z")


def _spare_additions(output: Annotated[Output, Shared(read_output)], force: Force = False) -> None:
    """A table adds its own rules and claims to a handout in Markdown."""
    is_editable = output.path and output.format == "markdown"
    if force and not is_editable:
        raise Impossible("--force only matters for a page that you may have added to: -o house.md")
    if output.path and is_editable and not force:
        spare_users_work(output.path, _is_as_written)


def _is_as_written(data: bytes) -> bool:
    """Whether the command in its last line makes just this page."""
    text = data.decode(errors="replace")
    if not (command := _LAST_LINE.search(text)):
        return False
    try:
        words = shlex.split(command[1])
        again = answer_to(words, Asked(USUAL, _refuse_files))
    except (DiceError, ValueError):
        return False
    return render(again, "markdown") == text


def _refuse_files(command: str, given: dict[str, object]) -> None:
    if given["rules"] or given["output"]:
        raise Impossible("No handout ends like that.")


Spared = Annotated[None, Shared(_spare_additions)]


@drawn
def snyd(cups: EqualCups, layout: OnPaper, house: options.HouseRules, _: Spared) -> Document:
    """The rules of your table, on one page for a guest.

    In Markdown each figure carries its claim, so check --file keeps the page true.

    dicecalc handout snyd --suites --players 5 --each 4 -o house.pdf
    """
    return snyd_rules_page(*cups, house, layout)


@drawn
def meier(
    players: Text = option("N", f"At the table. Usually {USUAL_PLAYERS}."),
    *,
    layout: OnPaper,
    house: meier_commands.HouseRules,
    _: Spared,
) -> Document:
    """The rules of your table, on one page for a guest.

    In Markdown each figure carries its claim, so check --file keeps the page true.

    dicecalc handout meyer --killing-spree -o house.pdf
    """
    return meier_rules_page(house, layout, read_table_size(players, ()))
