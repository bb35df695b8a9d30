"""Solvers that need no learning rate, because the bowl's curvature tells them how far to go."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats
from linreg.problem import Problem
from linreg.solvers.base import Solver
from linreg.solvers.batches import Gradient


def exact_step(direction: Floats, slope: Floats, X: Floats) -> Floats:
    """The move to the lowest point on the line along `direction`."""
    if not direction.any():
        return direction
    unit: Floats = direction / np.abs(direction).max()  # so that its squares cannot overflow
    change = X @ unit
    return -float(slope @ unit / (change @ change)) * unit


@dataclass(frozen=True, kw_only=True)
class LineSearch(Solver):
    name = "line_search"
    title = "Exact line search"
    colour = "#c30363"
    rule = (
        r"g = \nabla J(\theta), \quad "
        r"\theta \leftarrow \theta - \frac{g^\top g}{g^\top H g} \, g"
    )
    about = "Takes the best step straight downhill; in a ravine it zig-zags at right angles."
    source = "Cauchy (1847)"
    move = "best step downhill"

    @staticmethod
    def descend(theta: Floats, gradient: Gradient, X: Floats) -> Iterator[Floats]:
        while True:
            slope = gradient(theta)
            theta = theta + exact_step(-slope, slope, X)
            yield theta


@dataclass(frozen=True, kw_only=True)
class ConjugateGradient(Solver):
    name = "conjugate_gradient"
    title = "Conjugate gradient"
    colour = "#a885ee"
    rule = (
        r"g = \nabla J(\theta), \quad d \leftarrow -g + "
        r"\frac{g^\top (g - g_{\text{old}})}{g_{\text{old}}^\top g_{\text{old}}} \, d, \quad "
        r"\theta \leftarrow \theta - \frac{g^\top d}{d^\top H d} \, d"
    )
    about = "Arrives in one step for each parameter; rounding slows it in a very narrow ravine."
    source = "Hestenes and Stiefel (1952), in the form of Polak and Ribière (1969)"
    move = "best conjugate step"

    @staticmethod
    def descend(theta: Floats, gradient: Gradient, X: Floats) -> Iterator[Floats]:
        slope = gradient(theta)
        direction = -slope
        while True:
            theta = theta + exact_step(direction, slope, X)
            yield theta
            old, slope = slope, gradient(theta)
            # Keeping this much of the last direction leaves its progress intact.
            kept = slope @ (slope - old) / (old @ old or 1)
            direction = kept * direction - slope


@dataclass(frozen=True, kw_only=True)
class Coordinate(Solver):
    name = "coordinate"
    title = "Coordinate descent"
    colour = "#07a3be"
    rule = (
        r"\theta_j \leftarrow \theta_j - \frac{1}{H_{jj}} \frac{\partial J}{\partial \theta_j}, "
        r"\quad \text{one } j \text{ at a time}"
    )
    about = "Unaffected by the features' units; correlated features make its staircase long."
    source = "Seidel (1874)"
    move = "best step for one parameter"

    @staticmethod
    def descend(theta: Floats, gradient: Gradient, hessian: Floats) -> Iterator[Floats]:
        while True:
            for j in range(len(theta)):
                theta = theta.copy()
                theta[j] -= gradient(theta)[j] / hessian[j, j]
                yield theta

    def passes_per_step(self, problem: Problem) -> float:
        return 1 / len(problem.terms)  # one column


@dataclass(frozen=True, kw_only=True)
class Newton(Solver):
    name = "newton"
    title = "Newton's method"
    colour = "#c24ad3"
    rule = r"\theta \leftarrow \theta - H^{-1} \nabla J(\theta)"
    about = "Lands on a quadratic's minimum in one step; that step is costly with many features."
    source = "Newton (1669) and Simpson (1740)"
    move = "Newton step"

    @staticmethod
    def descend(theta: Floats, X: Floats, y: Floats) -> Iterator[Floats]:
        inverse_hessian = np.linalg.inv(X.T @ X)
        while True:
            slope = X.T @ (X @ theta - y)
            theta = theta - inverse_hessian @ slope
            yield theta
