"""What each column holds: its kind, range, gaps and spread."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.memo import remembered
from linreg.problem.features import as_numbers
from linreg.tables import Kind, Table, kind_of

_BINS = 12
_EXAMPLES = 3


@dataclass(frozen=True)
class ColumnProfile:
    name: str
    kind: Kind
    missing: int
    counts: tuple[int, ...] = ()  # rows in equal bins, or in the commonest categories
    ends: tuple[Any, Any] | None = None  # the least and greatest number or date
    levels: int = 0
    commonest: tuple[str, ...] = ()

    @property
    def varies(self) -> bool:
        return self.levels > 1 or (self.ends is not None and self.ends[0] < self.ends[1])


@remembered
def profile_columns(table: Table) -> tuple[ColumnProfile, ...]:
    return tuple(_profile(str(name), column) for name, column in table.frame.items())


def unit_sized(values: Floats) -> Floats:
    """Scaled to about 1 by a power of two, so that no digit is lost and no square overflows."""
    _, power = np.frexp(max(-values.min(), values.max()))
    return np.asarray(np.ldexp(values, -power))


def _profile(name: str, column: pd.Series) -> ColumnProfile:
    kind = kind_of(column)
    if kind is Kind.TEXT:
        return _categories(name, column)
    values = as_numbers(column)
    values = values[np.isfinite(values)]
    missing = len(column) - len(values)
    if not len(values):
        return ColumnProfile(name, kind, missing)
    held = column if kind is Kind.DATE else values
    sized = unit_sized(values)
    bins = ((sized - sized.min()) * (_BINS / (np.ptp(sized) or 1.0))).astype(np.intp)
    counts = np.bincount(np.minimum(bins, _BINS - 1), minlength=_BINS)
    return ColumnProfile(name, kind, missing, tuple(counts.tolist()), (held.min(), held.max()))


def _categories(name: str, column: pd.Series) -> ColumnProfile:
    codes = column.cat.codes.to_numpy()
    counts = np.bincount(codes[codes >= 0], minlength=_BINS)
    levels = int(np.count_nonzero(counts))
    top = np.argsort(-counts, kind="stable")[:_BINS]
    return ColumnProfile(
        name,
        Kind.TEXT,
        len(column) - int(counts.sum()),
        tuple(counts[top].tolist()),
        levels=levels,
        commonest=tuple(map(str, column.cat.categories[top[: min(levels, _EXAMPLES)]])),
    )
