"""A feature along the bottom of a figure, whether it holds numbers, dates or categories."""

from typing import Any

import numpy as np

from linreg.arrays import Floats
from linreg.figures import style
from linreg.problem import Feature
from linreg.tables import Kind
from linreg.wording import shortened

_DAY = 86_400_000  # Plotly places dates by the millisecond
_CURVE_POINTS = 72


def feature_axis(feature: Feature, values: Floats) -> dict[str, Any]:
    title = style.literal(feature.name)
    if feature.kind is Kind.TEXT:
        names = [style.literal(shortened(level, 14)) for level in feature.levels]
        ticks = list(range(0, len(names), len(names) // 16 + 1))
        span = [-0.5, len(names) - 0.5]
        return style.axis(title, span, tickvals=ticks, ticktext=[names[tick] for tick in ticks])
    span = style.padded(values.min(), values.max())
    if feature.kind is Kind.DATE:
        return style.axis(title, as_dates(np.array(span) * _DAY), type="date")
    return style.axis(title, span)


def for_trace(feature: Feature, values: Floats) -> Any:
    """Encoded values as a Plotly trace takes them."""
    return as_dates(values * _DAY) if feature.kind is Kind.DATE else values


def for_mark(feature: Feature, values: Floats) -> Floats:
    """Encoded values as the player's overlay takes them."""
    return values * _DAY if feature.kind is Kind.DATE else values


def spread_out(feature: Feature, values: Floats) -> Floats:
    """The rows of a category side by side, so that they do not hide each other."""
    if feature.kind is not Kind.TEXT:
        return values
    return values + np.random.default_rng(0).uniform(-0.18, 0.18, len(values))


def grid(feature: Feature, values: Floats) -> Floats:
    """Where to work out the fit, to draw it across this feature."""
    if feature.kind is Kind.TEXT:
        return np.arange(len(feature.levels), dtype=np.float64)
    if feature.degree == 1:
        return np.array(style.padded(values.min(), values.max()))
    low, high = style.padded(values.min(), values.max(), 0.02)
    return np.linspace(low, high, _CURVE_POINTS)


def as_dates(milliseconds: Floats) -> list[str]:
    # As text, because Plotly would shift plain numbers into the browser's time zone.
    return list(np.datetime_as_string(np.rint(milliseconds).astype("datetime64[ms]")).tolist())
