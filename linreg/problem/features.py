"""How one column becomes terms of the model: itself, its powers, or indicators."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.errors import InputError
from linreg.tables import Kind, kind_of, level_key
from linreg.wording import listing, superscript

EPOCH = np.datetime64("1970-01-01")
_PLURAL = {Kind.NUMBER: "numbers", Kind.DATE: "dates", Kind.TEXT: "text"}


@dataclass(frozen=True)
class Feature:
    name: str
    kind: Kind
    degree: int = 1
    levels: tuple[str, ...] = ()  # of a text feature, the baseline first

    @property
    def terms(self) -> tuple[str, ...]:
        if self.kind is Kind.TEXT:
            return tuple(f"[{self.name} = {level}]" for level in self.levels[1:])
        return (self.name, *(self.name + superscript(p) for p in range(2, self.degree + 1)))

    def encode(self, column: pd.Series) -> Floats:
        """The column as numbers: itself, days since 1970, or each level's position. NaN is a gap."""
        if self.kind is Kind.TEXT:
            return self._level_positions(column)
        found = kind_of(column)
        if found is not self.kind and column.notna().any():
            raise InputError(
                f"“{self.name}” holds {_PLURAL[found]}, but the model was fitted to "
                f"{_PLURAL[self.kind]}. Correct that column."
            )
        return as_numbers(column) if found is self.kind else np.full(len(column), np.nan)

    def expand(self, values: Floats) -> Iterator[Floats]:
        """Each term's values, from encoded values."""
        if self.kind is Kind.TEXT:
            for position in range(1, len(self.levels)):
                yield (values == position).astype(np.float64)
        else:
            yield values
            for power in range(2, self.degree + 1):
                yield values**power

    def _level_positions(self, column: pd.Series) -> Floats:
        codes, found = pd.factorize(column)
        names = [f"{level:.15g}" if isinstance(level, float) else str(level) for level in found]
        known = {level_key(level): position for position, level in enumerate(self.levels)}
        if unseen := [name for name in names if level_key(name) not in known]:
            raise InputError(
                f"The model has never seen {listing(unseen)} in “{self.name}”. "
                f"Use one of {listing(self.levels, most=10)}."
            )
        # A gap has code -1, which picks the NaN at the end.
        return np.array([*(known[level_key(name)] for name in names), np.nan])[codes]


def as_numbers(column: pd.Series) -> Floats:
    """A column of numbers or dates, without a copy where none is needed."""
    values = column.to_numpy()
    if values.dtype.kind == "M":
        values = (values - EPOCH) / np.timedelta64(1, "D")
    return np.ascontiguousarray(values, dtype=np.float64)


def describe_feature(name: str, column: pd.Series, degree: int) -> Feature:
    """The feature for a column that has no gaps."""
    kind = kind_of(column)
    if kind is Kind.TEXT:
        return Feature(name, kind, levels=tuple(sorted(map(str, column.unique()), key=level_key)))
    if degree > 1:
        # A curve through k distinct values is fixed by degree k - 1: more powers only repeat it.
        distinct = column.iloc[:1000].nunique()
        if distinct <= degree:
            degree = min(degree, max(column.nunique() - 1, 1))
    return Feature(name, kind, degree)
