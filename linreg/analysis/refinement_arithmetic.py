"""Double-double arithmetic: about 32 digits from pairs of ordinary floats, on any platform."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats

_SPLITTER = 2.0**27 + 1


@dataclass(frozen=True, eq=False)
class Wide:
    """Each number is high + low, where `low` holds what rounding would have lost."""

    high: Floats
    low: Floats

    @classmethod
    def of(cls, values: Floats | float) -> "Wide":
        return cls(np.asarray(values), np.zeros(np.shape(values)))

    @classmethod
    def stacked(cls, rows: Sequence["Wide"]) -> "Wide":
        return cls(np.array([row.high for row in rows]), np.array([row.low for row in rows]))

    def __getitem__(self, index: tuple[slice, slice | None]) -> "Wide":
        return Wide(self.high[index], self.low[index])

    def __neg__(self) -> "Wide":
        return Wide(-self.high, -self.low)

    def __add__(self, other: "Wide") -> "Wide":
        total, lost = _two_sum(self.high, other.high)
        return Wide(total, lost + self.low + other.low)

    def __mul__(self, other: "Wide") -> "Wide":
        """Dekker's product: halves of 26 bits multiply without rounding."""
        product = self.high * other.high
        (a, b), (c, d) = _halves(self.high), _halves(other.high)
        lost = a * c - product + a * d + b * c + b * d
        return Wide(product, lost + self.high * other.low + self.low * other.high)

    def tidied(self) -> "Wide":
        """The same numbers with `high` correctly rounded, as it is not after a cancellation."""
        return Wide(*_two_sum(self.high, self.low))

    def transposed(self) -> "Wide":
        return Wide(self.high.T, self.low.T)

    def total(self) -> "Wide":
        """The sum along the first axis, taken in pairs."""
        high, low = self.high, self.low.sum(axis=0)
        while len(high) > 1:
            half = len(high) // 2
            pairs, lost = _two_sum(high[:half], high[half : 2 * half])
            low = low + lost.sum(axis=0)
            if len(high) % 2:
                pairs[0], lost = _two_sum(pairs[0], high[-1])
                low = low + lost
            high = pairs
        return Wide(high[0], low).tidied()


def _two_sum(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """Knuth's sum: a + b as rounded, and exactly what the rounding lost."""
    total = a + b
    part = total - a
    return total, (a - (total - part)) + (b - part)


def _halves(values: Floats) -> tuple[Floats, Floats]:
    scaled = values * _SPLITTER
    upper = scaled - (scaled - values)
    return upper, values - upper
