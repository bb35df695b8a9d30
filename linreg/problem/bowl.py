"""The cost as a quadratic in θ, whose size does not depend on the number of rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg.arrays import Floats
from linreg.problem.reduction import triangle_of

# A direction is flat when the columns, each at unit size, cancel along it to this level.
# That is rounding error; NIST's hardest set, Filip, is at 6e-10.
FLAT = 1e-13
_SURELY_TAKES_PART = 1e-4
_HARMLESS = 1e-4  # of the fit, at the very worst


@dataclass(frozen=True, eq=False)
class Bowl:
    """J(θ) = least + ½‖factor θ − aim‖², which cannot cancel to a negative number.

    Methods take θ of shape (..., n), and so work on a whole path or grid at once.
    """

    factor: Floats  # (n, n), upper triangular
    aim: Floats
    least: float
    optimum: Floats  # of many, the one of least norm that rounding allows
    flat: Floats  # (n, k), orthonormal directions along which the cost does not change

    @cached_property
    def hessian(self) -> Floats:
        """XᵀX / m, with any ridge penalty."""
        return self.factor.T @ self.factor

    @cached_property
    def moment(self) -> Floats:
        """Xᵀy / m."""
        return self.aim @ self.factor

    @cached_property
    def curvatures(self) -> Floats:
        """The Hessian's eigenvalues, largest first, without those of flat directions."""
        roots = np.linalg.svd(self.factor, compute_uv=False)[: len(self.aim) - self.flat.shape[1]]
        return np.asarray(np.maximum(roots, roots[0] * 1e-50) ** 2)

    @property
    def condition(self) -> float:
        return float(self.curvatures[0] / self.curvatures[-1])

    def excess(self, theta: Floats) -> Floats:
        """The cost above the least cost."""
        errors = theta @ self.factor.T - self.aim
        return np.asarray(np.einsum("...i,...i", errors, errors) / 2)

    def gradient(self, theta: Floats) -> Floats:
        return theta.dot(self.hessian) - self.moment  # type: ignore[no-any-return]

    def offset(self, theta: Floats) -> Floats:
        """θ minus the optimum nearest to it."""
        offset = theta - self.optimum
        return offset - offset @ self.flat @ self.flat.T if self.flat.size else offset


def make_bowl(system: Floats, sizes: Floats) -> Bowl:
    """The bowl ½‖Aθ − b‖², for `system` = [A b] with more rows than A has columns.

    `sizes` are the columns' sizes before centring, which set the level of their rounding error.
    """
    triangle = triangle_of(system)
    factor, aim, least = triangle[:-1, :-1], triangle[:-1, -1], triangle[-1, -1] ** 2 / 2
    if np.linalg.svd(factor / sizes, compute_uv=False)[-1] > FLAT:
        optimum = np.asarray(np.linalg.solve(factor, aim), dtype=np.float64)
        return Bowl(factor, aim, float(least), optimum, factor[:, :0])

    left, strengths, right = np.linalg.svd(factor / sizes)
    curved = strengths > FLAT
    flat = right[~curved].T
    # A term takes part if its share of a flat direction is more than rounding could give it.
    blur = FLAT * np.linalg.norm(right[curved].T / strengths[curved], axis=1)
    flat[np.linalg.norm(flat, axis=1) < np.clip(blur, FLAT, _SURELY_TAKES_PART)] = 0
    takes_part = flat.any(axis=1)
    flat[takes_part] = np.linalg.qr((flat / sizes[:, None])[takes_part]).Q
    parts = aim @ left
    optimum = (parts[curved] / strengths[curved]) @ right[curved] / sizes
    # With terms of wildly different sizes, the least norm can lie so far along a direction that
    # is only flat to rounding error that the fit there is spoilt.
    slide = flat @ (optimum @ flat)
    if FLAT * np.linalg.norm(slide * sizes) <= _HARMLESS * np.linalg.norm(aim):
        optimum -= slide
    least += parts[~curved] @ parts[~curved] / 2
    return Bowl(factor, left[:, curved] @ parts[curved], float(least), optimum, flat)
