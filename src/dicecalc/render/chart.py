"""Charts, through matplotlib. Blue and orange stay apart for colour-blind readers, and whatever
they mark is also hatched or labelled."""

import io
import logging
import textwrap
import warnings

import numpy as np

# A home folder that cannot hold the font cache is no concern of the user's.
logging.getLogger("matplotlib").setLevel(logging.ERROR)

import matplotlib.style  # noqa: E402
from matplotlib.axes import Axes  # noqa: E402
from matplotlib.figure import Figure  # noqa: E402
from matplotlib.patches import Patch  # noqa: E402
from matplotlib.ticker import MaxNLocator, MultipleLocator, PercentFormatter  # noqa: E402

from dicecalc.document import blocks, numbers  # noqa: E402

_BLUE, _ORANGE, _PALE = "#0072b2", "#e69f00", "#a9cfe6"
_COLOURS = (_BLUE, _ORANGE, "#009e73", "#cc79a7", "black", "#56b4e9")
_STYLES = ("o-", "s--", "^-.", "D:", "v-", "x--")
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
_MOST_LABELS, _MOST_FIGURES = 45, 14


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
        axes.set(xlabel=textwrap.fill(chart.axes[0], 80), ylabel=chart.axes[1])
        figure.suptitle(textwrap.fill(chart.title, 64), x=0.01, ha="left", weight="bold")
        small_print = "\n".join(textwrap.fill(line, 115) for line in footer)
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
    axes.set(ylim=(len(labels) - 0.4, -0.6), xlim=(0, 1.12 * float(max(chart.chances.values()))))
    axes.xaxis.set_major_locator(MultipleLocator(0.25))
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _distribution(axes: Axes, chart: blocks.Distribution) -> None:
    visible = [n for n, chance in enumerate(chart.chances) if chance > max(chart.chances) / 2000]
    mark = min(chart.mark, len(chart.chances))
    looks = ({"facecolor": _ORANGE, "hatch": "///"}, {"facecolor": _BLUE})
    sides = [n for n in visible if n < mark], [n for n in visible if n >= mark]
    for counts, look in zip(sides, looks, strict=True):
        axes.bar(counts, [chart.chances[n] for n in counts], width=0.9, **look)  # type: ignore[arg-type]
    axes.axvline(mark - 0.5, color="black", linewidth=1.2)
    keys = [Patch(label=label, **look) for label, look in zip(chart.legend, looks, strict=True)]  # type: ignore[arg-type]
    axes.legend(handles=keys, frameon=False, ncols=2, loc="lower left", bbox_to_anchor=(0, 1))
    axes.xaxis.set_major_locator(MaxNLocator(14, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _bars(axes: Axes, chart: blocks.Bars) -> None:
    bars = axes.bar(list(chart.chances), list(map(float, chart.chances.values())), color=_BLUE)
    if len(bars) <= _MOST_FIGURES:
        axes.bar_label(bars, list(map(numbers.percent, chart.chances.values())), size=8)
    axes.xaxis.set_major_locator(MaxNLocator(24, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _curve(axes: Axes, chart: blocks.Curve) -> None:
    for (label, values), colour, style in zip(chart.lines.items(), _COLOURS, _STYLES, strict=False):
        heights = list(map(float, values))
        axes.plot(list(chart.across), heights, style, color=colour, markersize=4, label=label)
    if len(chart.lines) > 1:
        axes.legend(frameon=False)
    axes.grid(color="0.9")
    most = 24 if isinstance(chart.across[0], str) else 14  # all 21 calls are named
    axes.xaxis.set_major_locator(MaxNLocator(most, integer=True, min_n_ticks=2))
    if chart.are_chances:
        axes.yaxis.set_major_formatter(PercentFormatter(1))


def _heat_map(axes: Axes, chart: blocks.HeatMap) -> None:
    width, values = len(chart.columns), np.array(chart.values, float)
    shades = values.reshape(-1, width)
    image = axes.imshow(shades, "Blues", aspect="auto", interpolation="none")
    every = 1 + len(shades) // (_MOST_LABELS + 1)
    axes.set_xticks(range(width), chart.columns)
    axes.set_yticks(range(0, len(shades), every), [row[0] for row in chart.rows[::every]])
    if chart.marks_even:
        even, edges = (shades >= 0.5).sum(axis=0) - 0.5, np.arange(width + 1) - 0.5
        axes.stairs(even, edges, baseline=None, color=_ORANGE, linewidth=3, label="Even odds")
        axes.legend(frameon=False, loc="lower left", bbox_to_anchor=(0, 1))
    if width > _MOST_FIGURES or every > 1:
        axes.figure.colorbar(image)
        return
    for y, x in np.ndindex(shades.shape):
        colour = "white" if shades[y, x] > 0.4 * values.min() + 0.6 * values.max() else "black"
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
    axes.legend(frameon=False, ncols=3, loc="lower left", bbox_to_anchor=(0, 1))
