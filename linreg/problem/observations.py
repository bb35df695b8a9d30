"""The complete rows of the chosen columns, encoded as numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg.arrays import Floats, Ints
from linreg.problem.features import Feature

ALL_ROWS = slice(None)
_BLOCK_VALUES = 2**18  # a block stays in the processor's cache while it is worked on


@dataclass(frozen=True, eq=False)
class Observations:
    frame: pd.DataFrame  # the rows used, under their own row numbers
    features: tuple[Feature, ...]
    values: tuple[Floats, ...]  # each feature, encoded
    y: Floats

    def terms(self, rows: slice | Ints = ALL_ROWS) -> Iterator[Floats]:
        """Each term's values in `rows`, in the data's own units, the intercept left out."""
        return expand(self.features, [values[rows] for values in self.values])

    def blocks(self) -> Iterator[slice]:
        return blocks(self.features, len(self.y))

    def take(self, rows: Ints) -> "Observations":
        values = tuple(values[rows] for values in self.values)
        return Observations(self.frame.take(rows), self.features, values, self.y[rows])


def blocks(features: Sequence[Feature], rows: int) -> Iterator[slice]:
    """The rows in pieces, so that no step needs the whole design matrix at once."""
    width = sum(len(feature.terms) for feature in features) + 2
    height = max(_BLOCK_VALUES // width, 8 * width)
    return (slice(first, first + height) for first in range(0, rows, height))


def expand(features: Sequence[Feature], values: Sequence[Floats]) -> Iterator[Floats]:
    for feature, encoded in zip(features, values, strict=True):
        yield from feature.expand(encoded)


def find_gaps(frame: pd.DataFrame) -> dict[str, np.ndarray]:
    """For each column with missing or infinite cells, where they are."""
    gaps = {}
    for name, column in frame.items():
        if column.dtype != np.float64:
            mask = column.isna().to_numpy()
        elif _is_surely_finite(values := column.to_numpy()):
            continue
        else:
            mask = ~np.isfinite(values)
        if mask.any():
            gaps[str(name)] = mask
    return gaps


def _is_surely_finite(values: Floats) -> bool:
    """Any gap spoils the sum of squares, which takes half the time of looking at each value."""
    with np.errstate(over="ignore", invalid="ignore"):
        return bool(np.isfinite(values @ values))
