"""Makes the two synthetic files in data/: python -m scripts.make_datasets

Batch descent depends only on means and covariances. These rows are random, but have the means
and covariances of the files in Andrew Ng's first exercise, and so give its answers.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.datasets import FOLDER

# They sum to 149, and their squares to 499.
_BEDROOMS = np.repeat([1, 2, 3, 4, 5], [1, 6, 25, 14, 1])


def restaurants() -> pd.DataFrame:
    def draw(random: np.random.RandomState) -> pd.DataFrame:
        population = _standard(random.gamma(0.7, size=97))
        profit = _correlated([population], [0.837873232526], random.standard_t(6, size=97))
        columns = {
            "population": 8.1598 + 3.849883995923 * population,
            "profit": 5.839135051546 + 5.481785257078 * profit,
        }
        return pd.DataFrame(columns).round(8)

    return _first_plausible(draw, population=(4.9, 22.5), profit=(-3, 25))


def houses() -> pd.DataFrame:
    def draw(random: np.random.RandomState) -> pd.DataFrame:
        bedrooms = random.permutation(_BEDROOMS)
        rooms = _standard(bedrooms.astype(np.float64))
        size = _correlated([rooms], [0.559967204338], random.gamma(3, size=47))
        price = _correlated([size, rooms], [0.854987592878, 0.442261117049], random.randn(47))
        columns = {
            "size": (2000.68085106383 + 786.202618743047 * size).round(6),
            "bedrooms": bedrooms,
            "price": (340412.6595744681 + 123702.53600614739 * price).round(4),
        }
        return pd.DataFrame(columns)

    return _first_plausible(draw, size=(750, 4600), price=(150_000, 720_000))


def _first_plausible(
    draw: Callable[[np.random.RandomState], pd.DataFrame], **ranges: tuple[float, float]
) -> pd.DataFrame:
    random = np.random.RandomState(1)
    while True:
        frame = draw(random)
        if all(frame[name].between(low, high).all() for name, (low, high) in ranges.items()):
            return frame


def _standard(values: Floats) -> Floats:
    return np.asarray((values - values.mean()) / values.std())


def _correlated(others: list[Floats], correlations: list[float], noise: Floats) -> Floats:
    """A standardised column with exactly these correlations with other standardised columns."""
    basis = np.column_stack(others)
    explained = basis @ np.linalg.solve(basis.T @ basis / len(basis), correlations)
    unrelated = _standard(noise - basis @ np.linalg.lstsq(basis, noise)[0])
    return np.asarray(explained + np.sqrt(1 - explained.var()) * unrelated)


if __name__ == "__main__":
    for make in (restaurants, houses):
        make().to_csv(FOLDER / f"{make.__name__}.csv", index=False, lineterminator="\n")
