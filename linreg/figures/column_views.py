"""The data before any fit: the target against a column, and the correlations."""

import math
from collections.abc import Sequence

import numpy as np

from linreg.analysis.column_pairs import Pair
from linreg.arrays import Floats
from linreg.figures import style
from linreg.figures.feature_axis import feature_axis, for_trace, spread_out
from linreg.figures.scene import View
from linreg.tables import Kind
from linreg.wording import shortened

_LARGEST_DRAWN = 1e300  # beyond this, the length of an axis overflows
# Translucent, so that the same ink can be read on it on a light or a dark page.
_NEGATIVE_TO_POSITIVE = [
    [0, "rgba(228,87,30,0.65)"],
    [0.5, "rgba(228,87,30,0.03)"],
    [0.5, "rgba(72,118,190,0.03)"],
    [1, "rgba(72,118,190,0.7)"],
]
# Leaning the usual way, the last label would run off the edge and be hidden.
_SLANT = {"autotickangles": [0, -40, -90]}
_FEW_STEPS = 5
_ROOMY = 6  # columns whose correlations have room for larger type


def pair_view(pair: Pair, in_model: bool, roomy: bool) -> View:
    """Unless it is `roomy`, the target is left for a heading over all the plots to name."""
    feature, title = pair.feature, shortened(pair.feature.name)
    if not pair.complete:
        return _blank(title, "No row has both.")
    if max(np.abs(pair.x).max(), np.abs(pair.y).max()) > _LARGEST_DRAWN:
        return _blank(title, "Too large to draw.")
    x = for_trace(feature, spread_out(feature, pair.x))
    points = style.dots(x, pair.y, pair.rows, feature.name, pair.target)
    points["marker"]["size"] *= 1 if roomy else 0.75
    if feature.kind is Kind.TEXT:
        points["text"] = [style.literal(feature.levels[int(level)]) for level in pair.x]
        points["hovertemplate"] = points["hovertemplate"].replace("%{x}", "%{text}")
    x_axis = feature_axis(feature, pair.x) | _SLANT | {"title": None}  # the heading names it
    if feature.kind is Kind.NUMBER and np.ptp(pair.x) <= _FEW_STEPS and not (pair.x % 1).any():
        x_axis["dtick"] = 1  # no half years or half bedrooms
    y_axis = style.axis(style.literal(pair.target), style.padded(pair.y.min(), pair.y.max()))
    if not roomy:
        y_axis["title"] = None
    figure = style.flat_figure([points], x_axis, y_axis)
    figure["layout"]["margin"] = {"l": 64 if roomy else 24, "r": 4, "t": 4, "b": 22}
    figure["layout"]["font"]["size"] = 11
    caption = "Feature" if in_model else "Not in the model"
    if not math.isnan(pair.correlation):
        caption += f" · r = {_r(pair.correlation, 3)}"
    subject = repr((feature.name, x_axis["range"], y_axis["range"]))
    return View("pair", title, figure, caption=caption, subject=subject)


def correlation_view(names: Sequence[str], matrix: Floats, of: int) -> View:
    """`of` is how many columns could have been shown."""
    roomy, cells = len(names) <= _ROOMY, matrix.tolist()
    full = [style.literal(name) for name in names]
    shades = np.nan_to_num(matrix)
    np.fill_diagonal(shades, 0)  # which says nothing, and would be the loudest part
    heatmap = {
        "type": "heatmap",
        "z": shades.tolist(),
        "text": [[_r(r) if roomy else _short_r(r) for r in row] for row in cells],
        "texttemplate": "%{text}",
        "textfont": {"color": style.INK, "size": 13 if roomy else 10},
        "hovertext": [
            [f"{down}<br>{across}<br>r = {_r(r, 4)}" for across, r in zip(full, row, strict=True)]
            for down, row in zip(full, cells, strict=True)
        ],
        "hovertemplate": "%{hovertext}<extra></extra>",
        "colorscale": _NEGATIVE_TO_POSITIVE,
        "zmin": -1,
        "zmax": 1,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    ticks = {
        "tickvals": list(range(len(names))),
        "ticktext": [style.literal(shortened(name, 14)) for name in names],
        "tickfont": {"size": 11},
        "showgrid": False,
        "ticks": "",
    }
    span = [-0.5, len(names) - 0.5]
    figure = style.flat_figure(
        [heatmap], style.axis("", span, **ticks, **_SLANT), style.axis("", span[::-1], **ticks)
    )
    figure["layout"]["margin"] = {"l": 8, "r": 4, "t": 4, "b": 22}
    caption = "Pearson's r: 1 or −1 is a perfect line."
    if len(names) < of:
        caption += f" {len(names)} of {of:,} columns."
    return View("correlations", "Correlations", figure, caption=caption, subject=repr(names))


def _blank(title: str, reason: str) -> View:
    hidden = style.axis("", [0, 1], visible=False)
    return View("pair", title, style.flat_figure([], hidden, hidden), caption=reason)


def _r(value: float, places: int = 2) -> str:
    return "–" if math.isnan(value) else f"{value:z.{places}f}".replace("-", "−")


def _short_r(value: float) -> str:
    return _r(value).replace("0.", ".").replace("1.00", "1")
