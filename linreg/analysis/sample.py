"""Which rows and steps to draw, when there are too many to draw them all."""

import numpy as np

from linreg.arrays import Floats, Ints

_GRID = 48


def sample_rows(x: Floats, y: Floats, most: int) -> Ints:
    """At most `most` row positions, in order: a fixed random sample, plus the outliers."""
    rows = len(x)
    if rows <= most:
        return np.arange(rows)
    typical = np.random.default_rng(0).choice(rows, most, replace=False)
    # Counting rows on a coarse grid finds the lonely ones, wherever in the picture they are.
    cells = _bins(x) * _GRID + _bins(y)
    crowd = np.bincount(cells)
    by_loneliness = np.argsort(crowd, kind="stable")
    lonely = np.zeros(len(crowd), dtype=bool)
    lonely[by_loneliness[np.cumsum(crowd[by_loneliness]) <= most // 10]] = True
    kept = np.concatenate(
        [[x.argmin(), x.argmax(), y.argmin(), y.argmax()], np.flatnonzero(lonely[cells])]
    )
    return np.union1d(kept, typical[: max(most - len(kept), 0)])


def sample_steps(last: int, most: int) -> Ints:
    """At most `most` of the steps 0 to `last`: all the first ones, then ever sparser pairs.

    Neighbouring steps come in pairs because a zig-zag vanishes if only even steps are kept.
    """
    if last < most:
        return np.arange(last + 1)
    first, pairs = most // 4, 3 * most // 8
    spread = (np.geomspace(first, last - 1, pairs) + np.linspace(first, last - 1, pairs)) / 2
    later = np.rint(spread).astype(np.intp)
    return np.unique(np.concatenate([np.arange(first), later, later + 1]))


def _bins(values: Floats) -> Ints:
    low, span = values.min(), np.ptp(values) or 1.0
    return np.asarray(((values - low) * ((_GRID - 0.5) / span)).astype(np.intp))
