"""The plots that show whether the exact fit can be trusted."""

from typing import Any

import numpy as np
import pandas as pd

from linreg.analysis.diagnostics import Band, Diagnostics
from linreg.analysis.summary import Summary
from linreg.arrays import Floats
from linreg.figures import style
from linreg.figures.data_view import sampled_note, scatter_along, subject_of
from linreg.figures.feature_axis import feature_axis, for_trace
from linreg.figures.scene import Option, View
from linreg.tables import Kind
from linreg.wording import shortened


def fit_view(summary: Summary, band: Band) -> View:
    problem, feature = summary.problem, band.feature
    shown = problem.features.index(feature)
    points, values, y = scatter_along(problem, shown)
    x, apart = band.values, feature.kind is Kind.TEXT

    def drawn(heights: Floats) -> Floats:
        """A category's estimate is a level stretch of its own, not a point on a line."""
        return np.repeat(heights, 2) if apart else heights

    if apart:
        x = (x[:, None] + [-0.5, 0.5]).ravel()
    outline, heights, traces = for_trace(feature, np.append(x, x[::-1])), [y], []
    for limits in (band.prediction, band.confidence):
        if limits is not None:
            edge = np.append(drawn(limits[:, 0]), drawn(limits[:, 1])[::-1])
            traces.append(
                style.line(outline, edge, width=0) | {"fill": "toself", "fillcolor": style.BAND}
            )
            heights.append(edge)
    traces += [points, style.line(for_trace(feature, x), drawn(band.fitted), style.INK, 2)]
    y_axis = _axis(problem.target, np.concatenate([*heights, band.fitted]))

    caption = (
        "" if band.confidence is None else "95% bands: inner for the mean, outer for a new row."
    )
    caption += " Other features are at typical values." * bool(band.held)
    choices = tuple((j, shortened(each.name, 24)) for j, each in enumerate(problem.features))
    return View(
        "fit",
        "The exact fit",
        style.flat_figure(traces, feature_axis(feature, values), y_axis),
        caption=caption + sampled_note(problem, len(y)),
        options=(Option("data_view", "Feature", shown, choices),) * bool(band.held),
        subject=f"{shown} {subject_of(problem)}",
    )


def residual_views(summary: Summary, found: Diagnostics) -> list[View]:
    problem, target = summary.problem, summary.problem.target
    sampled, subject = sampled_note(problem, len(found.points)), subject_of(problem)
    marked = " Ringed: influential rows, by number." * bool(len(found.influential))
    fitted = f"fitted {target}"
    views = [
        View(
            "residuals",
            "Residuals against fitted values",
            _scatter(
                found.points, {"fitted": fitted, "residual": "residual"}, found.influential, 0
            ),
            caption=f"A shapeless cloud is a good sign.{marked}{sampled}",
            subject=subject,
        ),
        View(
            "predicted",
            "Predicted against actual",
            _scatter(
                found.points, {"actual": f"actual {target}", "fitted": fitted}, found.influential
            ),
            caption=f"Dotted: where a perfect prediction lies.{sampled}",
            subject=subject,
        ),
    ]
    if len(found.quantiles):
        titles = {"normal": "normal quantile", "standardised": "standardised residual"}
        caption = "Normal noise lies along the dotted line. The intervals assume that it does."
        figure = _scatter(found.quantiles, titles, found.quantiles[:0])
        views.insert(1, View("quantiles", "Q-Q plot", figure, caption=caption, subject=subject))
    return views


def _scatter(
    points: pd.DataFrame, titles: dict[str, str], marked: pd.DataFrame, slope: float = 1
) -> style.Figure:
    """Two columns, a dotted line of this slope through the origin, and some rows marked."""
    (across, x_title), (up, y_title) = titles.items()
    x, y = points[across].to_numpy(), points[up].to_numpy()
    x_axis, y_axis = _axis(x_title, x), _axis(y_title, y, 0.12)
    ends = np.array(x_axis["range"])
    rings = {
        "type": "scatter",
        "mode": "markers+text",
        "x": marked[across].to_numpy(),
        "y": marked[up].to_numpy(),
        "marker": {"symbol": "circle-open", "size": 13, "color": style.ACCENT},
        "text": [str(row) for row in marked.index],
        "textposition": _apart(marked[across].to_numpy()),
        "textfont": {"color": style.INK},
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    dots = style.dots(x, y, points.index.to_numpy(), x_title, y_title)
    return style.flat_figure(
        [style.line(ends, slope * ends, dash="dot"), dots, rings], x_axis, y_axis
    )


def _apart(x: Floats) -> list[str]:
    """Neighbours' labels go to different sides."""
    sides = ("top center", "bottom center", "middle left")
    return [sides[rank % len(sides)] for rank in np.argsort(np.argsort(x))]


def _axis(title: str, values: Floats, share: float = 0.06) -> dict[str, Any]:
    return style.axis(style.literal(title), style.padded(values.min(), values.max(), share))
