"""The change of units between the data's coefficients and the θ that solvers see."""

from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats
from linreg.problem.reduction import Reduction

SCALINGS = ("none", "standard", "minmax")


@dataclass(frozen=True, eq=False)
class Scaling:
    """Parameter j multiplies (term j − centres[j]) / spreads[j]. The intercept has 0 and 1."""

    name: str
    centres: Floats
    spreads: Floats

    @property
    def is_on(self) -> bool:
        return self.name != "none"

    def coefficients(self, theta: Floats) -> Floats:
        """θ, of shape (..., n), in the data's own units."""
        coefficients = theta / self.spreads
        coefficients[..., 0] -= coefficients @ self.centres
        return coefficients

    def theta(self, coefficients: Floats) -> Floats:
        theta = coefficients * self.spreads
        theta[..., 0] += coefficients @ self.centres
        return theta


def learn_scaling(name: str, reduction: Reduction, intercept: bool) -> Scaling:
    lows, highs = reduction.extents.lows[:-1], reduction.extents.highs[:-1]
    centres, spreads = np.zeros_like(lows), np.ones_like(lows)
    if not intercept:
        # Shifting a term would bring an intercept back in, so terms are only divided.
        if name != "none":
            spreads = reduction.sizes[:-1] if name == "standard" else np.maximum(-lows, highs)
        return Scaling(name, centres, spreads)
    if name == "standard":
        centres, spreads = reduction.extents.means[:-1], reduction.deviations[:-1]
    elif name == "minmax":
        centres, spreads = lows, highs - lows
    return Scaling(name, np.append(0.0, centres), np.append(1.0, spreads))
