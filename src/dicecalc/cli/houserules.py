"""dicecalc rules."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from dicecalc.checks.houses import BOOKS, PRESETS, House, named_house, rules_of, rules_used
from dicecalc.cli.command import Shared
from dicecalc.cli.declare import Text, argument
from dicecalc.cli.options import Force, flag_annotations, saved_settings, with_options
from dicecalc.cli.output import Output, read_output
from dicecalc.core import files
from dicecalc.core.errors import DiceError, Impossible, Unreadable
from dicecalc.core.rulebook import saved_path
from dicecalc.core.rulefile import sections_of, with_rules, write_section
from dicecalc.document.blocks import Code, Heading, Table
from dicecalc.document.model import Document

_PATIENCE = 30  # seconds to wait for another save
_NAME_HELP = "save, or a preset or file to print as a house-rule file."
_HEADER = "# House rules for dicecalc. `dicecalc rules` says where to save them."


def _flags(**flags: object) -> House:
    """Only the rules that were typed, with none that they imply."""
    house: dict[str, dict[str, object]] = {}
    for game, book in BOOKS.items():
        for key, rule in book.rules.items():
            if flags[key] is not None:
                house.setdefault(game, {})[key] = rule.read(flags[key])
    return house


with_options(_flags, flag_annotations(BOOKS["snyd"]) | flag_annotations(BOOKS["meier"]))


def rules(
    name: Text = argument("[save|NAME|FILE]", _NAME_HELP, offers=["save", *PRESETS]),
    rules: Text = argument("[NAME|FILE]", "After save: a preset or file."),
    *,
    flags: Annotated[House, Shared(_flags)],
    force: Force = False,
    output: Annotated[Output, Shared(read_output)],
) -> Document:
    """The presets, and your saved house rules.

    'rules save' makes the rules that you give apply from now on. With another name, it prints a
    house-rule file to start from.

    dicecalc rules
    dicecalc rules save --trappe --killing-spree
    dicecalc rules perudo
    """
    if force and not output.path:
        raise Impossible("--force only matters when a file is written. Add -o bar.toml.")
    saving = name is not None and name.lower() == "save"
    if output.path and saving:
        files.spare(output.path, [saved_path()], "-o")
    if rules is not None and not saving:
        raise Unreadable(f"Give one preset or file. To keep it: dicecalc rules save {name}")
    if name is None and flags:
        raise Unreadable("To keep these rules, put save before them: dicecalc rules save ...")
    if saving:
        if not force:
            _spare_changed_file(output, None)
        named = {} if rules is None else _unimplied(named_house(rules))
        _save(_on_top(named, flags))
        return _in_force(_overridden(flags))
    flags = {game: BOOKS[game].read(flags[game]) for game in flags}
    answer = _in_force() if name is None else _as_file(_on_top(named_house(name), flags))
    if not force:
        _spare_changed_file(output, answer)
    return answer


def _spare_changed_file(output: Output, answer: Document | None) -> None:
    """A file to start from is the user's once they have changed it."""
    if not output.path:
        return
    ours = [_as_file(named_house(preset)).source for preset in PRESETS]
    if answer:
        ours.append(str(output.render(answer)))
    files.spare_users_work(output.path, lambda data: data.decode(errors="replace") in ours)


def _saved() -> House:
    return {game: saved_settings(book) for game, book in BOOKS.items()}


def _on_top(below: House, above: House) -> House:
    return {game: {**below.get(game, {}), **above.get(game, {})} for game in {**below, **above}}


def _unimplied(house: House) -> House:
    """Without the rules that others turn on anyway, which would outlast them in the file."""
    return {
        game: dict(item for item in own.items() if item not in BOOKS[game].implied(own).items())
        for game, own in house.items()
    }


def _save(changes: House) -> None:
    from filelock import FileLock, Timeout

    if not changes:
        raise Unreadable("Which rules? For instance: dicecalc rules save --trappe --killing-spree")
    path = saved_path()
    files.make_folder(path.parent, parents=True)
    files.check_writable(path)
    try:
        with FileLock(f"{path}.lock", timeout=_PATIENCE):
            files.write_whole(path, _edited(path, changes))
    except Timeout:
        raise DiceError(f"Another dicecalc is saving {path}. Try again when it ends.") from None


def _edited(path: Path, changes: House) -> bytes:
    """The saved file with these changes, in its own encoding and with its own line ends."""
    saved = _saved()
    old, encoding = files.read_verbatim(path) if path.exists() else ("", "utf-8")
    text = files.read_text(path) if old else ""
    for game, settings in changes.items():
        # A line that turns off what a new rule needs has to go.
        in_the_way = [key for key in BOOKS[game].implied(settings) if not saved[game].get(key)]
        text = with_rules(text, game, dict.fromkeys(in_the_way) | settings, BOOKS[game].key_of)
    # Refuses rules that contradict each other.
    rules_used({game: BOOKS[game].read(own) for game, own in sections_of(text, path).items()})
    mark = "\ufeff" if old.startswith("\ufeff") else ""
    line_end = "\r\n" if "\r\n" in old else "\n"
    return (mark + text.replace("\n", line_end)).encode(encoding)


def _overridden(saved: House) -> Iterator[str]:
    """A preset that is typed as the game beats the saved file."""
    for preset, book in PRESETS.items():
        if preset == book.game:
            continue
        own = book.presets[preset]
        rules = saved.get(book.game, {})
        beaten = [key for key in rules if key in own and own[key] != rules[key]]
        if beaten:
            flags = [book.flag(key, rules[key]) for key in beaten]
            yield f"'dicecalc {preset}' has its own rule, so there add {' '.join(flags)} each time."


def _in_force(exceptions: Iterable[str] = ()) -> Document:
    path = saved_path()
    saved = _saved()
    try:
        used = rules_used(saved)
    except DiceError as error:
        raise DiceError(f"{path}: {error}") from None
    presets = {name: book.kind(**book.presets[name]) for name, book in PRESETS.items()}
    has_any = any(saved.values())
    notes = list(exceptions)
    return Document(
        "Your saved house rules are in force" if has_any else "No house rules are saved",
        used,
        f"They are read from {path}",
        [
            *(Code(write_section(game, saved[game])) for game in saved if saved[game]),
            *notes,
            Heading("Presets"),
            Table([[name, preset.describe()] for name, preset in presets.items()], align="l"),
            "To save a rule: dicecalc rules save --suites",
        ],
        data={
            "path": str(path),
            "saved": has_any,
            "overridden": notes,
            "presets": [
                {"preset": name, "game": PRESETS[name].game, **PRESETS[name].values(preset)}
                for name, preset in presets.items()
            ],
        },
        records="presets",
    )


def _as_file(named: House) -> Document:
    lines = []
    for game in named:
        lines += [*write_section(game, vars(rules_of(named, game))), ""]
    source = "\n".join([_HEADER, *lines])
    return Document(
        "A house-rule file to start from",
        rules_used(named),
        blocks=[Code(lines[:-1])],
        data={"file": source},
        source=source,
    )
