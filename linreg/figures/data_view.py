"""The data with the fit on it: a curve, a plane, or predicted against actual."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from linreg.analysis.sample import sample_rows
from linreg.arrays import Floats, Ints
from linreg.figures import style
from linreg.figures.display import PLANE, PREDICTED, Display
from linreg.figures.feature_axis import feature_axis, for_mark, for_trace, grid, spread_out
from linreg.figures.scene import Mark, Option, View
from linreg.figures.tracks import Track
from linreg.memo import remembered
from linreg.problem import Problem
from linreg.tables import Kind
from linreg.wording import shortened

_STILL_POINTS = 1500
_MOVING_POINTS = 150


def data_view(tracks: Sequence[Track], display: Display) -> View:
    problem = tracks[0].run.problem
    shown, choices = _shown(problem, display), _choices(problem)
    if shown == PREDICTED:
        view = _predicted_view(problem, tracks)
    elif shown == PLANE:
        view = _plane_view(problem, tracks)
    else:
        view = _curve_view(problem, tracks, shown, display.residuals)
    if all(track.diverged for track in tracks):
        view = replace(view, caption=f"The fit flies out of the picture. {view.caption}")
    options = []
    if len(problem.features) > 1:
        options.append(Option("data_view", "Show", shown, tuple(choices.items())))
    elif len(tracks) == 1:
        hint = "Join each point to the fit. The cost is half the mean square of these lengths."
        options.append(Option("residuals", "Residuals", display.residuals, help=hint))
    return replace(view, options=tuple(options), subject=f"{shown} {subject_of(problem)}")


def values_per_tick(problem: Problem, display: Display) -> int:
    """How many numbers this view needs to draw one run at one tick."""
    shown = _shown(problem, display)
    if shown < 0:
        return min(problem.rows, _MOVING_POINTS) if shown == PREDICTED else 4
    return len(grid(problem.features[shown], np.array([0.0, 1.0])))


def subject_of(problem: Problem) -> str:
    """Changes when the data or the model does, which is when a zoom stops making sense."""
    return repr((problem.target, problem.terms[:9], problem.reduction.extents.means[:9].tolist()))


def _choices(problem: Problem) -> dict[int, str]:
    choices = {j: shortened(f.name, 24) for j, f in enumerate(problem.features)}
    plain = all(f.kind is Kind.NUMBER and f.degree == 1 for f in problem.features)
    if len(choices) == 2 and plain:
        choices[PLANE] = "The fitted plane"
    if len(choices) > 1:
        choices[PREDICTED] = "Predicted against actual"
    return choices


def _shown(problem: Problem, display: Display) -> int:
    if display.data_view in _choices(problem):
        return display.data_view
    return 0 if len(problem.features) <= 2 else PREDICTED


def scatter_along(problem: Problem, shown: int) -> tuple[dict[str, Any], Floats, Floats]:
    """A trace of the target against one feature, with the values of both in the rows drawn."""
    feature, rows = problem.features[shown], _rows_along(problem, shown)
    values, y = problem.observations.values[shown][rows], problem.observations.y[rows]
    x = for_trace(feature, spread_out(feature, values))
    return style.dots(x, y, _numbers(problem, rows), feature.name, problem.target), values, y


def _curve_view(problem: Problem, tracks: Sequence[Track], shown: int, residuals: bool) -> View:
    feature, (scatter, values, y) = problem.features[shown], scatter_along(problem, shown)
    across = grid(feature, values)
    design = _design_along(problem, shown, across)
    traces = [scatter, style.line(for_trace(feature, across), design @ problem.optimum, dash="dot")]
    y_axis = style.axis(style.literal(problem.target), _target_span(y))
    alone = len(problem.features) == 1
    points = (for_mark(feature, values), y) if residuals and alone and len(tracks) == 1 else None
    along = for_mark(feature, across)
    marks = [
        Mark("line", along, track.thetas @ design.T, runner=track.runner, residuals=points)
        for track in tracks
    ]
    caption = "Dotted: the exact fit." + ("" if alone else " Other features are at their means.")
    figure = style.flat_figure(traces, feature_axis(feature, values), y_axis)
    return View(
        "data", "Data and fit", figure, tuple(marks), caption + sampled_note(problem, len(y))
    )


def _predicted_view(problem: Problem, tracks: Sequence[Track]) -> View:
    rows = _rows_by_fit(problem, _MOVING_POINTS)
    actual, design = problem.observations.y[rows], problem.design(rows)
    exact, span = design @ problem.optimum, style.padded(actual.min(), actual.max())
    target = style.literal(problem.target)
    figure = style.flat_figure(
        [style.line(span, np.array(span), dash="dot")],
        style.axis(f"actual {target}", span),
        style.axis(f"predicted {target}", _target_span(np.append(actual, exact))),
    )
    marks = [Mark("dots", actual, t.thetas @ design.T, runner=t.runner) for t in tracks]
    caption = "Dotted: where a perfect prediction lies." + sampled_note(problem, len(rows))
    return View("data", "Data and fit", figure, tuple(marks), caption)


def _plane_view(problem: Problem, tracks: Sequence[Track]) -> View:
    rows = _rows_by_fit(problem, _STILL_POINTS)
    x, y = (values[rows] for values in problem.observations.values)
    z = problem.observations.y[rows]
    spans = [style.padded(x.min(), x.max()), style.padded(y.min(), y.max()), _target_span(z)]
    corners = [np.array(spans[0])[[0, 1, 1, 0]], np.array(spans[1])[[0, 0, 1, 1]]]
    design = problem.design_at(corners)
    marker = {"color": style.POINTS, "size": style.dot_size(len(z)) / 2}
    points = {"type": "scatter3d", "mode": "markers", "x": x, "y": y, "z": z, "marker": marker}
    titles = (problem.features[0].name, problem.features[1].name, problem.target)
    figure = style.solid_figure([points], titles, spans, eye=(-0.9, -1.85, 0.55))
    marks = [Mark("sheet", corners[0], corners[1], t.thetas @ design.T, t.runner) for t in tracks]
    return View(
        "data",
        "Data and fit",
        figure,
        tuple(marks),
        "Drag to turn." + sampled_note(problem, len(rows)),
    )


def _design_along(problem: Problem, shown: int, values: Floats) -> Floats:
    """Rows of X in which one feature takes `values` and every other term is at its mean."""
    terms = [
        list(f.expand(values)) if j == shown else f.terms for j, f in enumerate(problem.features)
    ]
    first = sum(map(len, terms[:shown]))
    raw = np.tile(problem.reduction.extents.means[:-1], (len(values), 1))
    raw[:, first : first + len(terms[shown])] = np.transpose(terms[shown])
    if problem.intercept:
        raw = np.column_stack([np.ones(len(values)), raw])
    return (raw - problem.scaling.centres) / problem.scaling.spreads


def _target_span(y: Floats) -> list[float]:
    """Zero is included when it is near, because that is where the fit starts."""
    low, high = float(y.min()), float(y.max())
    if min(abs(low), abs(high)) < 0.8 * (high - low):
        low, high = min(low, 0), max(high, 0)
    return style.padded(low, high)


@remembered
def _rows_along(problem: Problem, shown: int) -> Ints:
    return sample_rows(problem.observations.values[shown], problem.observations.y, _STILL_POINTS)


@remembered
def _rows_by_fit(problem: Problem, most: int) -> Ints:
    return sample_rows(problem.observations.y, problem.fitted(problem.optimum), most)


def _numbers(problem: Problem, rows: Ints) -> Any:
    labels = problem.observations.frame.index[rows]
    return (
        labels.to_numpy() if labels.dtype.kind in "iu" else [style.literal(str(r)) for r in labels]
    )


def sampled_note(problem: Problem, drawn: int) -> str:
    if drawn == problem.rows:
        return ""
    return f" {drawn:,} of {problem.rows:,} rows are drawn, outliers too; the fit uses all."
