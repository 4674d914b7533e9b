"""Charts, through matplotlib. Blue and orange stay apart for colour-blind readers, and whatever
they mark is also hatched or labelled."""

import io
import logging
import textwrap
import warnings
from typing import Any

import numpy as np

# A home folder that cannot hold the font cache is no concern of the user's.
logging.getLogger("matplotlib").setLevel(logging.ERROR)

import matplotlib.style  # noqa: E402
from matplotlib.axes import Axes  # noqa: E402
from matplotlib.figure import Figure  # noqa: E402
from matplotlib.patches import Patch  # noqa: E402
from matplotlib.ticker import MaxNLocator, MultipleLocator, PercentFormatter  # noqa: E402

from dicecalc.document import blocks, numbers  # noqa: E402

_BLUE = "#0072b2"
_ORANGE = "#e69f00"
_PALE = "#a9cfe6"
_COLOURS = (_BLUE, _ORANGE, "#009e73", "#cc79a7", "black", "#56b4e9")
_LINES = ("o-", "s--", "^-.", "D:", "v-", "x--")
_STYLE = {
    "svg.hashsalt": "dicecalc",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "text.parse_math": False,
    "figure.constrained_layout.w_pad": 0.12,
    "figure.constrained_layout.h_pad": 0.07,
    "hatch.color": "white",
}
_NO_DATE = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_MOST_LABELS = 45  # down the side
_MOST_FIGURES = 14  # side by side
_MOST_NAMES = 24  # side by side, which is room for all 21 calls
_FAINTEST_BAR = 2000  # a bar so many times lower than the highest is left out
_DARK_FROM = 0.6  # of the way from the lightest cell to the darkest
# Letters to a line.
_TITLE_WIDTH = 64
_LABEL_WIDTH = 80
_FOOTER_WIDTH = 115
_KEY_ABOVE: dict[str, Any] = {"frameon": False, "loc": "lower left", "bbox_to_anchor": (0, 1)}


def render(chart: blocks.Chart, footer: list[str], format: str) -> bytes:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # a letter that the font lacks shows as a box
        figure = Figure(figsize=(7.2, 4.6), layout="constrained")
        axes = figure.subplots()
        match chart:
            case blocks.Ladder():
                figure.set_figheight(1.8 + 0.22 * len(chart.chances))
                _ladder(axes, chart)
            case blocks.Distribution():
                _distribution(axes, chart)
            case blocks.Convergence():
                _convergence(axes, chart)
            case blocks.Bars():
                _bars(axes, chart)
            case blocks.Curve():
                _curve(axes, chart)
            case blocks.HeatMap():
                figure.set_figheight(2 + 0.24 * min(len(chart.rows), _MOST_LABELS))
                _heat_map(axes, chart)
        across, up = chart.axes
        axes.set(xlabel=textwrap.fill(across, _LABEL_WIDTH), ylabel=up)
        figure.suptitle(textwrap.fill(chart.title, _TITLE_WIDTH), x=0.01, ha="left", weight="bold")
        small_print = "\n".join(textwrap.fill(line, _FOOTER_WIDTH) for line in footer)
        figure.supxlabel(small_print, x=0.01, ha="left", size=8, color="0.3")
        file = io.BytesIO()
        figure.savefig(file, format=format, dpi=150, metadata=_NO_DATE[format])
    return file.getvalue()


def _ladder(axes: Axes, chart: blocks.Ladder) -> None:
    colours = [_ORANGE if rung in chart.notes else _PALE for rung in chart.chances]
    bars = axes.barh(list(chart.chances), list(map(float, chart.chances.values())), color=colours)
    labels = [
        f"{numbers.percent(chance)}  {chart.notes.get(rung, '')}".strip()
        for rung, chance in chart.chances.items()
    ]
    # Even odds are marked only on the bars that reach them: elsewhere the line would cross a label.
    for row, chance in enumerate(chart.chances.values()):
        if 2 * chance >= 1:
            axes.vlines(0.5, row - 0.4, row + 0.4, color="0.3", linewidth=1)
    texts = axes.bar_label(bars, labels, padding=4, size=9)
    for text, rung in zip(texts, chart.chances, strict=True):
        text.set_fontweight("bold" if rung in chart.notes else "normal")
    longest = float(max(chart.chances.values()))
    axes.set_xlim(0, 1.12 * longest)  # with room for its label
    axes.set_ylim(len(labels) - 0.4, -0.6)  # the first rung on top
    axes.xaxis.set_major_locator(MultipleLocator(0.25))
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _distribution(axes: Axes, chart: blocks.Distribution) -> None:
    faintest = max(chart.chances) / _FAINTEST_BAR
    visible = [count for count, chance in enumerate(chart.chances) if chance > faintest]
    mark = min(chart.mark, len(chart.chances))

    def draw(counts: list[int], label: str, **look: Any) -> Patch:
        axes.bar(counts, [chart.chances[count] for count in counts], width=0.9, **look)
        return Patch(label=label, **look)

    below = [count for count in visible if count < mark]
    reached = [count for count in visible if count >= mark]
    keys = [
        draw(below, chart.legend[0], facecolor=_ORANGE, hatch="///"),
        draw(reached, chart.legend[1], facecolor=_BLUE),
    ]
    axes.axvline(mark - 0.5, color="black", linewidth=1.2)
    axes.legend(handles=keys, ncols=2, **_KEY_ABOVE)
    axes.xaxis.set_major_locator(MaxNLocator(_MOST_FIGURES, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _bars(axes: Axes, chart: blocks.Bars) -> None:
    bars = axes.bar(list(chart.chances), list(map(float, chart.chances.values())), color=_BLUE)
    if len(bars) <= _MOST_FIGURES:
        axes.bar_label(bars, list(map(numbers.percent, chart.chances.values())), size=8)
    axes.xaxis.set_major_locator(MaxNLocator(_MOST_NAMES, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _curve(axes: Axes, chart: blocks.Curve) -> None:
    for (label, values), colour, style in zip(chart.lines.items(), _COLOURS, _LINES, strict=False):
        heights = list(map(float, values))
        axes.plot(list(chart.across), heights, style, color=colour, markersize=4, label=label)
    if len(chart.lines) > 1:
        axes.legend(frameon=False)
    axes.grid(color="0.9")
    most = _MOST_NAMES if isinstance(chart.across[0], str) else _MOST_FIGURES
    axes.xaxis.set_major_locator(MaxNLocator(most, integer=True, min_n_ticks=2))
    if chart.are_chances:
        axes.yaxis.set_major_formatter(PercentFormatter(1))


def _heat_map(axes: Axes, chart: blocks.HeatMap) -> None:
    width = len(chart.columns)
    shades = np.array(chart.values, float).reshape(-1, width)
    image = axes.imshow(shades, "Blues", aspect="auto", interpolation="none")
    every = 1 + len(shades) // (_MOST_LABELS + 1)
    axes.set_xticks(range(width), chart.columns)
    axes.set_yticks(range(0, len(shades), every), [row[0] for row in chart.rows[::every]])
    if chart.marks_even:
        # A cell's edges lie half a step from its place.
        even = (shades >= 0.5).sum(axis=0) - 0.5
        edges = np.arange(width + 1) - 0.5
        axes.stairs(even, edges, baseline=None, color=_ORANGE, linewidth=3, label="Even odds")
        axes.legend(**_KEY_ABOVE)
    if width > _MOST_FIGURES or every > 1:
        axes.figure.colorbar(image)
        return
    dark = (1 - _DARK_FROM) * shades.min() + _DARK_FROM * shades.max()
    for y, x in np.ndindex(shades.shape):
        colour = "white" if shades[y, x] > dark else "black"
        axes.text(x, y, chart.rows[y][x + 1], ha="center", va="center", size=8, color=colour)


def _convergence(axes: Axes, chart: blocks.Convergence) -> None:
    trials = list(chart.runs)
    middle, low, high = zip(*chart.runs.values(), strict=True)
    axes.fill_between(trials, low, high, color=_PALE, alpha=0.6, linewidth=0, label="Not ruled out")
    axes.plot(trials, middle, "o-", color=_BLUE, markersize=4, label="Rolled")
    if chart.bracket:
        label = f"Proved: {numbers.span(*chart.bracket, most=2)}"
        axes.axhspan(*chart.bracket, color=_ORANGE, alpha=0.4, linewidth=2, label=label)
    elif chart.exact is not None:
        label = f"Exact: {numbers.percent(chart.exact, 2)}"
        axes.axhline(float(chart.exact), color=_ORANGE, linestyle="--", linewidth=2, label=label)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.tick_params(which="minor", labelbottom=False)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(ncols=3, **_KEY_ABOVE)
