"""What solvers with a learning rate share."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self, TypeAlias

import numpy as np

from linreg.arrays import Floats
from linreg.problem import Problem
from linreg.solvers.base import Solver
from linreg.solvers.settings import Setting

Gradient: TypeAlias = Callable[[Floats], Floats]

LEARNING_RATE = Setting(None, "Learning rate", "α: how far each step goes.", low=1e-200, high=1e200)


@dataclass(frozen=True, kw_only=True)
class RatedSolver(Solver):
    """A solver whose step is θ ← θ − α × some direction."""

    # What α multiplies, in a few words, where that is not the gradient of the whole cost.
    direction: ClassVar[str | None] = None

    learning_rate: float | None = LEARNING_RATE.field()

    @abstractmethod
    def descend(
        self, theta: Floats, gradient: Gradient, rates: Iterable[float]
    ) -> Iterator[Floats]:
        """The update rule: one new θ for each rate."""

    @abstractmethod
    def automatic_rate(self, problem: Problem, start: Floats) -> float: ...

    def stability_limit(self, problem: Problem) -> float | None:
        """The rate past which this solver is certain to diverge, if there is one."""
        return None

    def fastest_rate(self, problem: Problem) -> float | None:
        """The rate with the best convergence in the long run, if theory gives one."""
        return None

    def rate_range(self, problem: Problem, start: Floats) -> tuple[float, float]:
        """Rates worth trying, from far too small to too large."""
        middle = self.stability_limit(problem) or self.automatic_rate(problem, start) * 10
        return middle / 1e4, middle * 3

    def rates(self, iterations: int) -> Floats:
        """α at each step."""
        return np.full(iterations, self.learning_rate, dtype=np.float64)

    def prepared(self, problem: Problem, start: Floats) -> Self:
        if self.learning_rate is not None:
            return self
        # Two digits, so that the rate on screen is exactly the one in use.
        return replace(self, learning_rate=float(f"{self.automatic_rate(problem, start):.2g}"))

    def steps(
        self, problem: Problem, theta: Floats, iterations: int, seed: int
    ) -> Iterator[Floats]:
        return self.descend(theta, problem.bowl.gradient, self.rates(iterations).tolist())
