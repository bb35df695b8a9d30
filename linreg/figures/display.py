"""Choices about how a result is shown, none of which changes it."""

from dataclasses import dataclass, replace
from typing import Self

from linreg.notation import Notation
from linreg.problem import Problem

COST_SCALES = {"linear": "Linear", "log": "Log", "excess": "Log of the excess"}
CLOCKS = {"step": "Steps", "pass": "Passes over the data"}
# The data view shows a feature, by its position, or one of these.
AUTOMATIC, PREDICTED, PLANE = -1, -2, -3


@dataclass(frozen=True)
class Display:
    data_view: int = AUTOMATIC
    residuals: bool = False
    cost_scale: str | None = None  # linear for one run; for a race, the excess, which parts them
    clock: str = "step"
    across: int = 0  # the parameters on the axes of the contours and the surface
    up: int = 1
    equal_aspect: bool = False
    notation: Notation = Notation.THETA

    def axes(self, problem: Problem) -> tuple[int, ...]:
        """The parameters to draw: two different ones, if the problem has two."""
        wanted = dict.fromkeys([self.across, self.up, 0, 1])
        return tuple(j for j in wanted if 0 <= j < len(problem.terms))[:2]

    def for_other_terms(self) -> Self:
        """Without the choices that point at a feature or a parameter by its position."""
        return replace(self, data_view=AUTOMATIC, across=0, up=1)
