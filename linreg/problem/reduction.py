"""The pass over the rows, after which no full-batch method needs them again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from linreg.arrays import Floats
from linreg.problem.observations import Observations

# Cross-products are several times faster than QR, but square the condition number.
_CROSS_PRODUCTS_FROM = 50_000  # values in the table
_WORST_CONDITION = 1e3
_LEAST_UNEXPLAINED = 1e-5  # of the target's variance


@dataclass(frozen=True, eq=False)
class Extents:
    """Of each term, and last of the target."""

    lows: Floats
    highs: Floats
    means: Floats


@dataclass(frozen=True, eq=False)
class Reduction:
    """`triangle` is R, where RᵀR = AᵀA / m and A = [1, terms − means, target − mean]."""

    extents: Extents
    triangle: Floats

    @property
    def deviations(self) -> Floats:
        """Standard deviations (ddof 0) of each term, and last of the target."""
        return np.asarray(np.linalg.norm(self.triangle[1:, 1:], axis=0))

    @property
    def sizes(self) -> Floats:
        """Root mean squares, in the same order."""
        return np.hypot(self.deviations, self.extents.means)

    def select(self, terms: Sequence[int]) -> "Reduction":
        """The reduction of some of the terms, without another pass over the rows."""
        kept, whole = np.array([*terms, len(self.triangle) - 2]), self.extents
        triangle = np.linalg.qr(self.triangle[:, np.append(0, kept + 1)], mode="r")
        return Reduction(Extents(whole.lows[kept], whole.highs[kept], whole.means[kept]), triangle)


def measure(observations: Observations) -> Extents:
    # A power may overflow; the caller refuses it by its size.
    with np.errstate(over="ignore", invalid="ignore"):
        columns = chain(observations.terms(), [observations.y])
        return Extents(*np.array([(c.min(), c.max(), c.mean()) for c in columns]).T)


def reduce(observations: Observations, extents: Extents) -> Reduction:
    rows, means = len(observations.y), extents.means
    triangle = None
    if rows * len(means) >= _CROSS_PRODUCTS_FROM:
        triangle = _by_cross_products(_centred_blocks(observations, means))
    if triangle is None:
        triangle = _by_qr(_centred_blocks(observations, means), len(means) + 1)
    return Reduction(extents, triangle / np.sqrt(rows))


def _centred_blocks(observations: Observations, means: Floats) -> Iterator[Floats]:
    """Pieces of Aᵀ, with one column of A in each row."""
    for rows in observations.blocks():
        target = observations.y[rows]
        block = np.empty((len(means) + 1, len(target)))
        block[0] = 1
        columns = chain(observations.terms(rows), [target])
        for column, mean, centred in zip(columns, means, block[1:], strict=True):
            np.subtract(column, mean, out=centred)
        yield block


def _by_cross_products(blocks: Iterator[Floats]) -> Floats | None:
    """The factor, or None where this route would lose more than a few digits."""
    products = np.asarray(sum(block @ block.T for block in blocks))
    lengths = np.sqrt(products.diagonal())
    if not lengths.all():
        return None
    correlations = products / lengths / lengths[:, None]
    eigenvalues = np.linalg.eigvalsh(correlations[:-1, :-1])
    if eigenvalues[0] * _WORST_CONDITION < eigenvalues[-1]:
        return None
    try:
        triangle = np.linalg.cholesky(correlations).T
    except np.linalg.LinAlgError:  # a perfect fit
        return None
    return np.asarray(triangle * lengths) if triangle[-1, -1] ** 2 >= _LEAST_UNEXPLAINED else None


def _by_qr(blocks: Iterator[Floats], width: int) -> Floats:
    triangle = np.zeros((width, width))
    for block in blocks:
        triangle = np.linalg.qr(np.hstack([block, triangle.T]).T, mode="r")
    return triangle
