"""The cost over two parameters, and a frame in which it looks like a bowl."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats
from linreg.problem import Problem

_MARGIN = 1.3
_GROWTH = 1.5
_RAVINE = 0.75  # the correlation of the two parameters
_LONGEST_RAVINE = 1e3  # in widths of the frame, so that a flat direction can still be drawn


@dataclass(frozen=True, eq=False)
class Landscape:
    """J over some parameters, with all the others at their best for each point.

    It is least + ½ dᵀ curvature d, where d is the offset from `centre`.
    """

    axes: tuple[int, ...]
    centre: Floats
    curvature: Floats
    least: float
    reach: Floats  # half the width of the usual frame, along each axis
    depth: float  # the excess cost that the usual frame spans

    def excess(self, points: Floats) -> Floats:
        offsets = points - self.centre
        return np.asarray(np.einsum("...i,ij,...j", offsets, self.curvature, offsets) / 2)

    def rings(self, excesses: Floats, points: int) -> Floats:
        """The contours at these excess costs, which are exact ellipses: (levels, points, 2)."""
        bends, directions = np.linalg.eigh(self.curvature * np.outer(self.reach, self.reach))
        bends = np.maximum(bends, 2 * self.depth / _LONGEST_RAVINE**2)
        angles = np.linspace(0, 2 * np.pi, points)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        unit = (circle / np.sqrt(bends)) @ directions.T * self.reach
        return np.asarray(self.centre + np.sqrt(2 * excesses)[:, None, None] * unit)

    @property
    def is_ravine(self) -> bool:
        """Whether the contours are long and slanted, however the axes are stretched."""
        (across, both), (_, up) = self.curvature
        return bool(abs(both) >= _RAVINE * np.sqrt(across) * np.sqrt(up))

    def frame(self, paths: Sequence[Floats]) -> Floats:
        """Half-widths that hold `paths`. They grow in jumps, so most changes leave them alone."""
        needed = np.max([self.reach / 2, *(np.abs(p - self.centre).max(0) for p in paths)], axis=0)
        return grown(self.reach, needed * 1.02)


def survey(problem: Problem, axes: tuple[int, ...]) -> Landscape:
    """The landscape over `axes`, framed to hold the optimum and the usual start, θ = 0."""
    bowl, chosen = problem.bowl, list(axes)
    lengths = np.linalg.norm(bowl.factor, axis=0)
    shown, others = bowl.factor[:, chosen], np.delete(bowl.factor / lengths, chosen, axis=1)
    if others.size:
        # What the other parameters can make up for does not count.
        shown = shown - others @ np.linalg.lstsq(others, shown, rcond=1e-13)[0]
    curvature, centre = shown.T @ shown, bowl.optimum[chosen]

    depth = max(float(bowl.excess(np.zeros(len(problem.terms)))), bowl.least / 10)
    # A parameter's own scale is how far it can go, the rest following, for the same rise in cost.
    inverse = np.linalg.pinv(bowl.factor / lengths, rcond=1e-13)
    scales = (np.linalg.norm(inverse, axis=1) / lengths)[chosen]
    extent = max(float(np.abs(centre / scales).max()), np.sqrt(2 * depth) / 20)
    reach = _MARGIN * np.maximum(np.abs(centre), 0.6 * extent * scales)
    return Landscape(axes, centre, curvature, bowl.least, reach, depth)


def grown(size: Floats, needed: Floats, growth: float = _GROWTH) -> Floats:
    """`size`, multiplied by `growth` as many times as it takes to reach `needed`."""
    jumps = np.ceil(np.log(np.maximum(needed / size, 1)) / np.log(growth))
    return np.asarray(size * growth**jumps)
