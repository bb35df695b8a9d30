"""Descent that remembers its speed, step for step as `torch.optim.SGD` does it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats
from linreg.problem import Problem
from linreg.solvers.batches import Gradient
from linreg.solvers.rated import BatchedSolver
from linreg.solvers.settings import Setting

MOMENTUM = Setting(0.9, "Momentum", "β: the share of its speed that each step keeps.", high=0.999)


@dataclass(frozen=True, kw_only=True)
class Momentum(BatchedSolver):
    name = "momentum"
    title = "Momentum"
    colour = "#913abf"
    rule = r"v \leftarrow \beta v + \nabla J(\theta), \quad \theta \leftarrow \theta - \alpha v"
    about = "Gathers speed along a ravine; on a round bowl it overshoots and swings."
    source = "Polyak (1964)"
    direction = "velocity"

    momentum: float = MOMENTUM.field()

    @staticmethod
    def descend(
        theta: Floats, gradient: Gradient, rates: Iterable[float], momentum: float
    ) -> Iterator[Floats]:
        velocity = np.zeros_like(theta)
        for rate in rates:
            velocity = momentum * velocity + gradient(theta)
            theta = theta - rate * velocity
            yield theta

    def steady_limit(self, problem: Problem) -> float:
        return float(2 * (1 + self.momentum) / problem.bowl.curvatures[0])

    def steady_fastest(self, problem: Problem) -> float | None:
        curvatures = problem.bowl.curvatures
        return float(2 * (1 + self.momentum) / (curvatures[0] + curvatures[-1]))

    def quiet_rate(self, problem: Problem) -> float:
        # Each gradient is applied 1 / (1 − β) times in all, and so is its noise.
        return (1 - self.momentum) * super().quiet_rate(problem)


@dataclass(frozen=True, kw_only=True)
class Nesterov(Momentum):
    name = "nesterov"
    title = "Nesterov momentum"
    colour = "#fe5ab0"
    rule = (
        r"v \leftarrow \beta v + \nabla J(\theta), \quad "
        r"\theta \leftarrow \theta - \alpha \, (\nabla J(\theta) + \beta v)"
    )
    about = "Looks ahead, so it swings less than momentum; it diverges at a lower rate."
    source = "Nesterov (1983)"
    direction = "look-ahead velocity"

    @staticmethod
    def descend(
        theta: Floats, gradient: Gradient, rates: Iterable[float], momentum: float
    ) -> Iterator[Floats]:
        velocity = np.zeros_like(theta)
        for rate in rates:
            slope = gradient(theta)
            velocity = momentum * velocity + slope
            theta = theta - rate * (slope + momentum * velocity)
            yield theta

    def steady_limit(self, problem: Problem) -> float:
        return super().steady_limit(problem) / (1 + 2 * self.momentum)

    def steady_fastest(self, problem: Problem) -> None:
        return None
