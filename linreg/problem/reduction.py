"""The pass over the rows, after which no full-batch method needs them again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from linreg.arrays import Floats
from linreg.problem.observations import Observations

# Cross-products are several times faster than QR, but square the condition number.
_CROSS_PRODUCTS_FROM = 50_000  # values in the table
_WORST_CONDITION = 1e3  # of the terms' correlations, for one pass
_WORST_FOR_TWO_PASSES = 1e7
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
        triangle = triangle_of(self.triangle[:, np.append(0, kept + 1)])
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
        triangle = _by_cross_products(observations, means)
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


def _by_cross_products(observations: Observations, means: Floats) -> Floats | None:
    """The factor, or None where this route would lose more than a few digits."""
    products = _cross_products(_centred_blocks(observations, means))
    lengths = np.sqrt(products.diagonal()[:-1])
    if not lengths.all():
        return None
    least, *_, greatest = np.linalg.eigvalsh(products[:-1, :-1] / lengths / lengths[:, None])
    if least * _WORST_FOR_TWO_PASSES < greatest:
        return None
    first = _cholesky(products)
    unexplained = first[-1, -1] ** 2 > _LEAST_UNEXPLAINED * products[-1, -1]
    if unexplained and least * _WORST_CONDITION >= greatest:
        return first
    # The first factor turns the terms into uncorrelated ones and the target into its residuals,
    # whose cross-products lose nothing (CholeskyQR2).
    first[-1, -1] = 1
    untangle = np.linalg.inv(first).T
    untangled = (untangle @ block for block in _centred_blocks(observations, means))
    return _cholesky(_cross_products(untangled)) @ first


def _cross_products(blocks: Iterator[Floats]) -> Floats:
    return np.asarray(sum(block @ block.T for block in blocks))


def _cholesky(products: Floats) -> Floats:
    """The last column is done apart, as a perfect fit leaves it nothing or less."""
    triangle = np.zeros_like(products)
    triangle[:-1, :-1] = np.linalg.cholesky(products[:-1, :-1]).T
    # Reversed, the system is upper triangular, which `solve` takes without swapping rows.
    explained = np.linalg.solve(triangle[-2::-1, -2::-1].T, products[-2::-1, -1])[::-1]
    triangle[:, -1] = *explained, np.sqrt(max(products[-1, -1] - explained @ explained, 0))
    return triangle


def _by_qr(blocks: Iterator[Floats], width: int) -> Floats:
    triangle: Floats = np.zeros((width, width))
    for block in blocks:
        triangle = triangle_of(np.hstack([block, triangle.T]).T)
    return triangle


def triangle_of(matrix: Floats) -> Floats:
    """R of the QR factorisation."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))
