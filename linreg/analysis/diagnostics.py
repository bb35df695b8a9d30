"""What the plots of a fit need, at a size that does not grow with the rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg.analysis.prediction import Estimates, estimate
from linreg.analysis.sample import sample_rows
from linreg.analysis.summary import Summary
from linreg.arrays import Floats, Ints
from linreg.checks import check_choice
from linreg.problem import Feature
from linreg.tables import Kind

MOST_POINTS = 2000
MOST_INFLUENTIAL = 5
_BAND_POINTS = 200
_MOST_QUANTILES = 500
_PINNED = 1 - 1e-9  # with a leverage of 1, the fit passes through the row wherever it is


@dataclass(frozen=True, eq=False)
class Band(Estimates):
    """The fit along one feature. Values are encoded: days for a date, positions for a category."""

    feature: Feature
    values: Floats
    held: dict[str, float]  # each other feature, at its mean or its commonest category


@dataclass(frozen=True, eq=False)
class Diagnostics:
    """Tables indexed by row number, with the columns actual, fitted, residual and leverage.

    Unless `withheld` says why not, they also have "standardised" and "cook" (Cook's distance),
    which are NaN for a row of leverage 1.
    """

    rows: int  # in the fit; `points` is a sample if it has fewer
    points: pd.DataFrame  # with the outliers and every influential row
    influential: pd.DataFrame  # those past `cook_threshold`, greatest first
    quantiles: pd.DataFrame  # for a Q-Q plot: "normal" against "standardised"
    cook_threshold: float
    withheld: str | None


def band(summary: Summary, feature: str) -> Band:
    """The fit with its confidence and prediction bands, across the range of one feature."""
    used = summary.problem.observations
    names = tuple(each.name for each in used.features)
    check_choice("The feature", feature, names)
    position = names.index(feature)
    chosen, seen = used.features[position], used.values[position]
    points = len(chosen.levels) or _BAND_POINTS
    along = np.linspace(seen.min(), seen.max(), points)
    held = {
        other.name: typical_value(other, values)
        for other, values in zip(used.features, used.values, strict=True)
        if other is not chosen
    }
    found = estimate(summary, [np.full(points, held[n]) if n in held else along for n in names])
    return Band(**vars(found), feature=chosen, values=along, held=held)


def diagnose(summary: Summary) -> Diagnostics:
    """Residuals, their quantiles, and each row's pull on the fit."""
    used, rank = summary.problem.observations, summary.basis.whitener.shape[1]
    residuals, leverage = summary.residuals(), np.minimum(summary.basis.leverage(used.values), 1)
    fitted = used.y - residuals
    columns = {"actual": used.y, "fitted": fitted, "residual": residuals, "leverage": leverage}
    threshold = 4 / len(fitted)
    influential, ranked, normal = np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0)
    standardised = np.empty(0)
    if deviation := summary.residual_deviation:
        free = np.where(leverage < _PINNED, 1 - leverage, np.nan)
        standardised = residuals / (deviation * np.sqrt(free))
        cook = standardised**2 * leverage / (rank * free)
        columns |= {"standardised": standardised, "cook": cook}
        past = np.flatnonzero(cook > threshold)
        influential = past[np.argsort(-cook[past], kind="stable")[:MOST_INFLUENTIAL]]
        ranked, normal = _normal_quantiles(standardised)

    def table(rows: Ints) -> pd.DataFrame:
        chosen = {name: values[rows] for name, values in columns.items()}
        return pd.DataFrame(chosen, index=used.frame.index[rows])

    drawn = np.union1d(sample_rows(fitted, residuals, MOST_POINTS), influential)
    quantiles = pd.DataFrame(
        {"normal": normal, "standardised": standardised[ranked]}, index=used.frame.index[ranked]
    )
    withheld = None if deviation else _why_no_influence(summary)
    return Diagnostics(
        len(fitted), table(drawn), table(influential), quantiles, threshold, withheld
    )


def _why_no_influence(summary: Summary) -> str:
    if summary.problem.ridge:
        return "Standardised residuals and Cook's distance do not hold with a ridge penalty."
    return "The fit passes through every row, so there are no residuals to examine."


def _normal_quantiles(standardised: Floats) -> tuple[Ints, Floats]:
    """Rows in rising order, and where a normal sample would have each (Blom's positions)."""
    from scipy.special import ndtr, ndtri

    order = np.argsort(standardised)[: np.isfinite(standardised).sum()]
    span = len(order) + 0.25
    ranks = np.arange(len(order))
    if len(order) > _MOST_QUANTILES:
        # Even steps along the plot's axis keep every row of the tails.
        end = ndtri(0.625 / span)
        wanted = ndtr(np.linspace(end, -end, _MOST_QUANTILES)) * span - 0.625
        ranks = np.unique(wanted.round().astype(np.intp))
    return order[ranks], ndtri((ranks + 0.625) / span)


def typical_value(feature: Feature, values: Floats) -> float:
    if feature.kind is Kind.TEXT:
        return float(np.bincount(values.astype(np.intp)).argmax())
    return float(values.mean())
