"""What solvers with a learning rate share."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from linreg.arrays import Floats
from linreg.limits import MAX_BATCH_VALUES
from linreg.problem import Problem
from linreg.solvers.base import Solver
from linreg.solvers.batches import batch_gradient
from linreg.solvers.schedules import SCHEDULES
from linreg.solvers.settings import Setting

LEARNING_RATE = Setting(None, "Learning rate", "α: how far each step goes.", low=1e-200, high=1e200)
SCHEDULE = Setting(
    "constant",
    "Schedule",
    "How α shrinks as the run goes on. Shrinking it calms noise and hovering.",
    choices=tuple(SCHEDULES),
)
BATCH_SIZE = Setting(
    None,
    "Batch size",
    "Rows read at each step; all of them if left empty. Fewer are cheaper but noisier.",
    low=1,
    high=100_000,
    whole=True,
)


@dataclass(frozen=True, kw_only=True)
class RatedSolver(Solver):
    """A solver whose step is θ ← θ − α × some direction. Its rule may ask for `rates`."""

    # What α multiplies, in a few words, where that is not the gradient of the whole cost.
    direction: ClassVar[str | None] = None
    # Whether it divides by the gradient's size. Its steps are then bounded, so it cannot run away.
    adaptive: ClassVar[bool] = False

    learning_rate: float | None = LEARNING_RATE.field()
    schedule: str = SCHEDULE.field()

    def batch_rows(self, problem: Problem) -> int:
        return problem.rows

    def is_stochastic(self, problem: Problem) -> bool:
        return self.batch_rows(problem) < problem.rows

    def is_steady(self, problem: Problem) -> bool:
        """Whether every step has the same rate and all the rows, as theory assumes."""
        return self.schedule == "constant" and not self.is_stochastic(problem)

    def steady_limit(self, problem: Problem) -> float | None:
        """The stability limit of a steady run, if the rule has one."""
        return None

    def steady_fastest(self, problem: Problem) -> float | None:
        """The rate at which a steady run converges best in the end, if theory gives one."""
        return None

    def stability_limit(self, problem: Problem) -> float | None:
        """The rate past which this solver, as it is set, is certain to diverge."""
        return self.steady_limit(problem) if self.is_steady(problem) else None

    def fastest_rate(self, problem: Problem) -> float | None:
        return self.steady_fastest(problem) if self.is_steady(problem) else None

    def automatic_rate(self, problem: Problem, start: Floats) -> float:
        # A round bowl would be crossed in one step at 1/λmax, which leaves nothing to watch;
        # the narrower the ravine, the more of that rate is needed to arrive.
        rate = float(min(0.1 * problem.bowl.condition**0.5, 1) / problem.bowl.curvatures[0])
        return min(rate, self.quiet_rate(problem)) if self.is_stochastic(problem) else rate

    def quiet_rate(self, problem: Problem) -> float:
        """A rate at which the noise of batches adds little to the cost."""
        # Noise adds about α × trace / (2 × batch size) of the least cost. Half a percent a
        # parameter is allowed, and more in a ravine, where slowness costs more than noise; up to
        # where a usual row's step could overshoot. A larger batch spends its advantage half on
        # speed and half on calm.
        allowance = min(0.01 * len(problem.terms) * max(problem.bowl.condition / 20, 1), 0.25)
        rows = self.batch_rows(problem)
        quiet = allowance * rows**0.5 / problem.bowl.hessian.trace()
        # An outlier or a rare category is one long row, whose step would throw the run far out.
        return float(min(quiet, rows / problem.longest_row))

    def rate_range(self, problem: Problem, start: Floats) -> tuple[float, float]:
        """Rates worth trying, from far too small to too large."""
        automatic = self.automatic_rate(problem, start)
        middle = self.steady_limit(problem) or automatic * 30
        return min(middle / 1e4, automatic / 30), middle * 3

    def shares(self, iterations: int) -> Floats:
        """α at each step, as a share of the first."""
        return SCHEDULES[self.schedule](np.arange(float(iterations)), iterations)

    def rates(self, iterations: int) -> Floats:
        """α at each step."""
        return np.asarray(self.learning_rate, dtype=np.float64) * self.shares(iterations)

    def prepared(self, problem: Problem, start: Floats) -> Self:
        if self.learning_rate is not None:
            return self
        return replace(self, learning_rate=rounded_rate(self.automatic_rate(problem, start)))

    def passes_per_step(self, problem: Problem) -> float:
        return self.batch_rows(problem) / problem.rows

    def most_iterations(self, problem: Problem) -> int:
        most = super().most_iterations(problem)
        if not self.is_stochastic(problem):
            return most
        return min(most, MAX_BATCH_VALUES // (self.batch_rows(problem) * len(problem.terms)))

    def inputs(self, problem: Problem, iterations: int, seed: int) -> dict[str, Any]:
        inputs = super().inputs(problem, iterations, seed)
        if self.is_stochastic(problem):
            inputs["gradient"] = batch_gradient(problem, self.batch_rows(problem), seed)
        return inputs | {"rates": self.rates(iterations).tolist()}


@dataclass(frozen=True, kw_only=True)
class BatchedSolver(RatedSolver):
    """A solver with a learning rate, whose gradient can come from a batch of the rows."""

    batch_size: int | None = BATCH_SIZE.field()

    def batch_rows(self, problem: Problem) -> int:
        return min(int(self.batch_size or problem.rows), problem.rows)


def rounded_rate(rate: float, digits: int = 2) -> float:
    """A rate short enough that the one on screen is exactly the one in use."""
    return float(f"{rate:.{digits}g}")
