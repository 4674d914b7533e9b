"""The commands that span both games. None of them reads the saved house rules."""

import re
from typing import Annotated, NamedTuple

import typer

from dicecalc.checks.houses import BOOKS, USUAL, House, named_house, rules_used
from dicecalc.cli.command import Shared, drawn
from dicecalc.cli.declare import Text, Words, argument, option
from dicecalc.cli.options import SEED, Force, read_rolls, rolls_of
from dicecalc.cli.output import Output, read_output
from dicecalc.core.errors import Impossible, Unreadable
from dicecalc.core.files import read_path, spare
from dicecalc.document.model import Document

_TRIALS = 200_000
_FILE_NAME = re.compile(r"(?i)[^()]+\.(mdx?|markdown|[qr]md|html|txt)")
ROLLS_EACH = option("N", f"Rolls for each cross-check. Usually {_TRIALS:,}.")


class Chosen(NamedTuple):
    house: House
    flags: list[str]  # as they were typed


def _read_house(
    rules: Text = option("NAME|FILE", "A preset of either game, or a TOML file."),
    ranking: Text = option("NAME|21,31,...", "meier, meyer, or all 21 calls in order."),
) -> Chosen:
    house = dict(USUAL)
    if rules is not None:
        house |= named_house(rules)
    house["meier"] = house["meier"] | BOOKS["meier"].read({"ranking": ranking})
    rules_used(house)  # refuses rules that contradict each other
    flags = []
    if rules:
        flags += ["--rules", rules]
    if ranking:
        flags += ["--ranking", ranking]
    return Chosen(house, flags)


HouseRules = Annotated[Chosen, Shared(_read_house)]


def claims(
    ids: Words = argument("[ID ...]", "The claims to see in full."),
    *,
    chosen: HouseRules,
    simulate: Text = ROLLS_EACH,
    seed: Text = SEED,
) -> Document:
    """What rules and players claim, and whether it is true.

    With an id, or with --simulate, it gives the full case, cross-checked by rolling.

    dicecalc claims
    dicecalc claims 62-middle --rules meyer
    """
    rolls = read_rolls(str(_TRIALS) if ids and simulate is None else simulate, seed)

    from dicecalc.checks.claims import claims_answer, try_claims

    hearings = try_claims(ids or [], chosen.house, rolls, chosen.flags)
    is_rolled = any(any(hearing.simulations) for hearing in hearings)
    if (simulate or seed) and not is_rolled:
        raise Impossible("No chance is involved in that claim. Leave --simulate and --seed out.")
    return claims_answer(hearings, chosen.house, in_full=rolls is not None)


@drawn
def check(
    expression: Words = argument("[EXPRESSION]", "Your claim, in quotes."),
    ranges: Words = option("n=3..30", "Try a range or a list. May be repeated.", "--for"),
    file: Text = option("FILE", "A file of claims, one a line, or a Markdown page.", "--file"),
    *,
    chosen: HouseRules,
) -> Document:
    """Judge a claim of your own, in exact arithmetic.

    Write the question as you would type it, and then its figure. Or write a sum.

    A sum knows + - * / // % **, percentages, comparisons, and, or, not, and abs, floor, ceil,
    round, min, max, sum, len and comb. The exit code is 1 if the claim is false. A number over one
    --for range can be drawn as a curve, and over two as a grid.

    After meier. come chance, at_least, exactly, better, with_rethrow, position, calls, legal,
    is_true, advise, break_even, game_chances and game_length.

    After snyd. come chance, at_least, exactly, mean, raises, legal, convert, count, advise,
    game_chances and game_length.

    dicecalc check "snyd 7x4 --hand 1446 --dice 16 == 60.7%"
    dicecalc check "meier pair < 1/5"
    dicecalc check "snyd.at_least(n // 3, 4, dice=n) >= 1/2" --for n=3..60
    dicecalc check "snyd.chance(best >= 8, dice=n)" --for n=8..30 -o curve.png
    """
    from dicecalc.checks.verdicts import check_claim, check_file
    from dicecalc.cli.asking import ask
    from dicecalc.language.trial import read_ranges

    if bool(expression) == (file is not None):
        raise Unreadable('Give one claim, such as "meier.at_least(62) == 1/2", or else --file.')
    if file is not None:
        return check_file(read_path(file), read_ranges(ranges or []), chosen.house, ask)
    typed = " ".join(expression or [])
    if _FILE_NAME.fullmatch(typed):
        raise Unreadable(f"To check a file, write: dicecalc check --file {typed}")
    return check_claim(typed, read_ranges(ranges or []), chosen.house, ask)


def verify(simulate: Text = ROLLS_EACH, seed: Text = SEED) -> Document:
    """Check the exact odds against rolling and closed forms.

    Whole distributions are compared over a grid of tables and rules. The exit code is 1 if the
    three disagree anywhere.

    dicecalc verify
    """
    rolls = rolls_of(_TRIALS if simulate is None else simulate, seed)

    from dicecalc.checks import verify

    return verify.verify(rolls)


def report(
    folder: Annotated[
        str, typer.Argument(metavar="[DIR]", help="Where to write. Usually reports.")
    ] = "reports",
    *,
    force: Force = False,
    output: Annotated[Output, Shared(read_output)],
) -> Document:
    """Write the reports: findings, charts and sheets.

    dicecalc report
    """
    from dicecalc.reports.folder import FILES, write_reports

    if output.path:
        spare(output.path, [read_path(folder) / name for name in FILES], "-o")
    return write_reports(read_path(folder), force=force)
