"""How one column becomes terms of the model: itself, its powers, or indicators."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from linreg.arrays import Floats, Ints
from linreg.errors import InputError
from linreg.tables import Kind, kind_of, level_key
from linreg.wording import listing, superscript

EPOCH = np.datetime64("1970-01-01")
_PLURAL = {Kind.NUMBER: "numbers", Kind.DATE: "dates"}
_EXAMPLE = {Kind.NUMBER: "a number such as 1234.5", Kind.DATE: "a date such as 2024-03-31"}
# Powers that differ by less than this share of their size leave too few digits to fit with.
_LEAST_DIFFERENCE = 1e-10


@dataclass(frozen=True)
class Feature:
    name: str
    kind: Kind
    degree: int = 1
    levels: tuple[str, ...] = ()  # of a text feature
    baselines: int = 1  # levels without a term: the first, unless these terms carry the constant
    origin: float = 0.0  # subtracted before powers are taken

    @property
    def terms(self) -> tuple[str, ...]:
        if self.kind is Kind.TEXT:
            return tuple(f"[{self.name} = {level}]" for level in self.levels[self.baselines :])
        base = self.name
        if self.origin:
            sign = "+" if self.origin < 0 and self.kind is Kind.NUMBER else "−"
            base = f"({self.name} {sign} {self._origin_text()})"
        return (base, *(base + superscript(p) for p in range(2, self.degree + 1)))

    def encode(self, column: pd.Series) -> Floats:
        """The column as numbers, days since 1970 or the levels' positions. NaN is a gap."""
        if self.kind is Kind.TEXT:
            return self._level_positions(column)
        found = kind_of(column)
        if found is Kind.TEXT:
            return self._typed_values(column)
        if found is not self.kind and column.notna().any():
            raise InputError(
                f"“{self.name}” holds {_PLURAL[found]}, but the model was fitted to "
                f"{_PLURAL[self.kind]}. Correct that column."
            )
        return as_numbers(column) if found is self.kind else np.full(len(column), np.nan)

    def expand(self, values: Floats) -> Iterator[Floats]:
        """Each term's values, from encoded values."""
        if self.kind is Kind.TEXT:
            for position in range(self.baselines, len(self.levels)):
                yield (values == position).astype(np.float64)
        else:
            power = base = values - self.origin if self.origin else values
            yield base
            for _ in range(1, self.degree):
                power = power * base  # many times faster than **
                yield power

    def centred(self, values: Floats) -> "Feature":
        """The same curves, as powers of the distance from a round number amid `values`."""
        mean, deviation = _mean_and_deviation(values)
        if not 0 < deviation < abs(mean):
            return self
        return replace(self, origin=round(mean, -math.floor(math.log10(deviation))))

    def powers_blur(self, values: Floats) -> bool:
        """Whether `values` are so far from zero that rounding hides how their powers differ."""
        if self.degree == 1:
            return False
        mean, deviation = _mean_and_deviation(values)
        # Over c ± h, lower powers mimic the power d to within about (h / 4c)^d of its size.
        half_width = math.sqrt(3) * deviation
        return 0 < half_width < 4 * abs(mean) * math.pow(_LEAST_DIFFERENCE, 1 / self.degree)

    def _origin_text(self) -> str:
        if self.kind is Kind.NUMBER:
            return f"{abs(self.origin):.15g}"
        moment = EPOCH + np.timedelta64(round(self.origin * 86_400e6), "us")
        return str(np.datetime_as_string(moment, unit="auto")).replace("T", " ")

    def _typed_values(self, column: pd.Series) -> Floats:
        """Numbers or dates that were given as text."""
        codes, found = pd.factorize(column)
        texts = pd.Series(found.astype(str))
        if self.kind is Kind.DATE:
            dates = pd.to_datetime(texts, format="ISO8601", errors="coerce", utc=True)
            values = as_numbers(dates.dt.tz_localize(None))
        else:
            values = as_numbers(pd.to_numeric(texts, errors="coerce"))
        if unread := texts[np.isnan(values)].tolist():
            raise InputError(
                f"“{self.name}” holds {listing(unread)}, where the model needs "
                f"{_EXAMPLE[self.kind]}. Correct that column."
            )
        return _spread(values, codes)

    def _level_positions(self, column: pd.Series) -> Floats:
        codes, found = pd.factorize(column)
        names = [self._spelling(level) for level in found]
        known = {level_key(level): position for position, level in enumerate(self.levels)}
        if unseen := [name for name in names if level_key(name) not in known]:
            raise InputError(
                f"The model has never seen {listing(unseen)} in “{self.name}”. "
                f"Use one of {listing(self.levels, most=10)}."
            )
        return _spread(np.array([known[level_key(name)] for name in names]), codes)

    def _spelling(self, level: object) -> str:
        """In a few new rows, a category such as “01” or “true” may have been read as a number."""
        if not isinstance(level, float):
            return str(level)
        numbers = pd.to_numeric(
            pd.Series(self.levels).map(level_key).replace({"false": "0", "true": "1"}),
            errors="coerce",
        )
        matches = np.flatnonzero(numbers == level)
        return self.levels[matches[0]] if len(matches) == 1 else f"{level:.15g}"


def _spread(distinct: Floats, codes: Ints) -> Floats:
    """A gap has code -1, which picks the NaN at the end."""
    return np.append(distinct, np.nan)[codes]


def _mean_and_deviation(values: Floats) -> tuple[float, float]:
    with np.errstate(over="ignore", invalid="ignore"):  # such values are refused later
        return float(values.mean()), float(values.std())


def as_numbers(column: pd.Series) -> Floats:
    """A column of numbers or dates, without a copy where none is needed."""
    values = column.to_numpy()
    if values.dtype.kind == "M":
        values = (values - EPOCH) / np.timedelta64(1, "D")
    return np.ascontiguousarray(values, dtype=np.float64)


def describe_feature(name: str, column: pd.Series, degree: int, constant: bool = True) -> Feature:
    """The feature for a column that has no gaps, in a model with or without a constant."""
    kind = kind_of(column)
    if kind is Kind.TEXT:
        return Feature(name, kind, levels=tuple(sorted(map(str, column.unique()), key=level_key)))
    if degree > 1:
        # A curve through k distinct values is fixed by degree k - 1: more powers only repeat it.
        distinct = column.iloc[:1000].nunique()
        if distinct <= degree:
            spent = constant or (column == 0).any()  # without a constant, 0 gives 0 anyway
            degree = min(degree, max(column.nunique() - int(spent), 1))
    return Feature(name, kind, degree)
