"""Columns two at a time: the points to draw, and how closely they follow a line."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from linreg import limits
from linreg.analysis.column_profile import profile_columns, unit_sized
from linreg.analysis.sample import sample_rows
from linreg.arrays import Floats, Ints
from linreg.memo import remembered
from linreg.problem import Feature
from linreg.problem.columns import is_identifier
from linreg.problem.features import as_numbers, describe_feature
from linreg.tables import Kind, Table

_POINTS = 3000  # shared between the pairs
_MOST_IN_ONE = 1500


@dataclass(frozen=True, eq=False)
class Pair:
    """The target against one column, on the rows that have both."""

    feature: Feature
    target: str
    x: Floats  # encoded as the feature encodes it
    y: Floats
    rows: Ints  # the row number of each point
    complete: int  # how many rows have both
    correlation: float  # over all of those; NaN for categories, or if either is constant

    @property
    def is_sample(self) -> bool:
        return len(self.rows) < self.complete


@remembered
def plottable(table: Table) -> Mapping[str, Kind]:
    """The columns that vary, other than text that names the rows."""
    rows = len(table.frame)
    return {
        column.name: column.kind
        for column in profile_columns(table)
        if column.varies
        and column.levels <= limits.MAX_TERMS + 1
        and not is_identifier(column.levels, rows)
    }


@remembered
def pairs(table: Table, target: str, names: tuple[str, ...]) -> tuple[Pair, ...]:
    most = min(_POINTS // len(names), _MOST_IN_ONE)
    return tuple(_pair(table, target, name, most) for name in names)


@remembered
def correlations(table: Table, names: tuple[str, ...]) -> Floats:
    """Pearson's r between columns of numbers or dates, each pair on the rows that have both."""
    columns = [as_numbers(table.frame[name]) for name in names]
    whole = {j: _direction(c) for j, c in enumerate(columns) if np.isfinite(c).all()}
    matrix = np.empty((len(names), len(names)))
    for i, j in combinations_with_replacement(range(len(names)), 2):
        if i in whole and j in whole:
            matrix[i, j] = matrix[j, i] = whole[i] @ whole[j]
        else:
            both = np.isfinite(columns[i]) & np.isfinite(columns[j])
            matrix[i, j] = matrix[j, i] = _correlation(columns[i][both], columns[j][both])
    return matrix


def _pair(table: Table, target: str, name: str, most: int) -> Pair:
    column = table.frame[name]
    feature = describe_feature(name, column.dropna(), degree=1)
    x, y = feature.encode(column), as_numbers(table.frame[target])
    both = np.flatnonzero(np.isfinite(x) & np.isfinite(y))
    x, y = x[both], y[both]
    r = math.nan if feature.kind is Kind.TEXT else _correlation(x, y)
    drawn = sample_rows(unit_sized(x), unit_sized(y), most) if len(both) else both
    rows = table.frame.index[both[drawn]].to_numpy()
    return Pair(feature, target, x[drawn], y[drawn], rows, len(both), r)


def _correlation(x: Floats, y: Floats) -> float:
    return float(_direction(x) @ _direction(y)) if len(x) else math.nan


def _direction(values: Floats) -> Floats:
    """Centred and of length 1, so that r is a dot product. NaN if the values do not vary."""
    if values.min() == values.max():
        return np.full(len(values), np.nan)
    centred = unit_sized(values)
    centred -= centred[0]  # exact for values close together, whose mean is not
    centred -= centred.mean()
    centred /= np.linalg.norm(centred)
    return centred
