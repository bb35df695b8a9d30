"""The exact fit at new rows, with intervals and a flag on extrapolation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from linreg.analysis.summary import Summary
from linreg.arrays import Floats
from linreg.tables import Table
from linreg.tables.frames import unique_names

UNUSUAL = "unusual combination"
_ROUNDING = 1 + 1e-6  # so that the furthest row used is not itself unusual


@dataclass(frozen=True, eq=False)
class Estimates:
    """Intervals have shape (k, 2), and are None where `Summary.withheld` says why."""

    fitted: Floats
    confidence: Floats | None  # for the mean of the target
    prediction: Floats | None  # for one new row
    leverage: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Predictions(Estimates):
    """A row with a gap has NaN throughout, and no flag."""

    summary: Summary
    inputs: pd.DataFrame  # the features' columns, under the rows' own numbers
    reasons: "pd.Categorical[str]"  # why each row is an extrapolation; missing if it is not

    def __repr__(self) -> str:
        return repr(self.table())

    @property
    def extrapolated(self) -> np.ndarray:
        return np.asarray(self.reasons.codes >= 0)

    def table(self) -> pd.DataFrame:
        """The features, the prediction, any intervals, and the reason for any flag."""
        results: dict[str, Any] = {
            f"predicted {self.summary.problem.target}": self.fitted,
            **self.summary.limit_columns(self.confidence, "confidence"),
            **self.summary.limit_columns(self.prediction, "prediction"),
            "extrapolation": self.reasons,
        }
        names = unique_names([*self.inputs.columns, *results])[-len(results) :]
        table = self.inputs.copy(deep=False)
        for name, column in zip(names, results.values(), strict=True):
            table[name] = column
        return table


def estimate(summary: Summary, values: Sequence[Floats]) -> Estimates:
    """The fit and its intervals at each feature's encoded values."""
    fitted, leverage = summary.fitted_at(values), summary.basis.leverage(values)
    confidence = summary.intervals(fitted, leverage)
    return Estimates(fitted, confidence, summary.intervals(fitted, 1 + leverage), leverage)


def predict(summary: Summary, data: Table | pd.DataFrame) -> Predictions:
    """Predict the target for new rows, given in the data's own units."""
    inputs = summary.problem.inputs(data)
    values = summary.problem.encode(inputs)
    found = estimate(summary, values)
    reasons = _extrapolations(summary, values, found.leverage)
    return Predictions(**vars(found), summary=summary, inputs=inputs, reasons=reasons)


def _extrapolations(
    summary: Summary, values: Sequence[Floats], leverage: Floats
) -> "pd.Categorical[str]":
    """The first feature that is out of range, or else a row unlike any that was used."""
    basis, used = summary.basis, summary.problem.observations
    reasons = [f"“{feature.name}” is outside the data's range" for feature in used.features]
    codes = np.full(len(leverage), -1)
    if len(values) > 1:
        too_far = leverage > basis.greatest_leverage * _ROUNDING
        codes[too_far | basis.breaks_collinearity(values)] = len(reasons)
    for position in reversed(range(len(values))):
        new, seen = values[position], used.values[position]
        codes[(new < seen.min()) | (new > seen.max())] = position
    codes[~np.isfinite(values).all(axis=0)] = -1
    return pd.Categorical.from_codes(codes, pd.Index([*reasons, UNUSUAL]))
