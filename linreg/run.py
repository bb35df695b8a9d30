"""The one driver loop: Problem + solver -> Run."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linreg import limits
from linreg.arrays import Floats
from linreg.checks import check_number
from linreg.errors import InputError
from linreg.problem import Problem
from linreg.solvers import RatedSolver, Solver, make_solver
from linreg.tables import Table
from linreg.wording import count, number

ITERATIONS = 1500
TOLERANCE = 1e-6
_BLOW_UP = 1e8  # times the starting cost
_LONGEST_STRETCH = 2048


class Outcome(StrEnum):
    CONVERGED = "converged"
    UNFINISHED = "unfinished"
    DIVERGED = "diverged"


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    problem: Problem
    solver: Solver  # with its automatic settings filled in
    iterations: int  # as asked for; `steps` is how many were taken
    seed: int
    tolerance: float
    path: Floats  # (steps + 1, n); row 0 is the start
    excess: Floats  # the cost above the least cost, at each row of the path
    outcome: Outcome

    def __repr__(self) -> str:
        return f"Run({self.solver.name}, {self.outcome} after {count(self.steps, 'step')})"

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def costs(self) -> Floats:
        return self.problem.least_cost + self.excess

    @property
    def theta(self) -> Floats:
        """The last θ, in the scaled space."""
        return np.array(self.path[-1])

    @property
    def coefficients(self) -> Floats:
        """The last θ in the data's own units, intercept first."""
        return self.problem.scaling.coefficients(self.theta)

    def predict(self, data: Table | pd.DataFrame) -> Floats:
        return self.problem.predict(self.theta, data)


def solve(
    problem: Problem,
    solver: str = "batch",
    iterations: int = ITERATIONS,
    start: ArrayLike | None = None,
    seed: int = 0,
    tolerance: float = TOLERANCE,
    **settings: Any,
) -> Run:
    """Run a solver until it converges, diverges or has taken `iterations` steps.

    It has converged once every parameter is within `tolerance` of the exact optimum, as a share
    of that parameter. `tolerance=0` takes every step, and judges the end by the default.
    """
    _check_limits(problem, iterations, seed, tolerance)
    theta = _starting_point(problem, start)
    method = make_solver(solver, **settings).prepared(problem, theta)
    steps = islice(method.steps(problem, theta, iterations, seed), iterations)
    ceiling = _BLOW_UP * max(problem.cost(theta), problem.cost(0 * theta))

    # Steps are judged a stretch at a time, which costs far less than judging each one.
    paths, excesses, blew_up = [], [], False
    stretch, length = theta[None], 32
    with np.errstate(over="ignore", invalid="ignore"):
        while len(stretch):
            excess = problem.bowl.excess(stretch)
            escaped = ~(excess <= ceiling)
            stops = escaped | (problem.gaps(stretch) < tolerance).all(axis=1)
            end = len(stretch)
            if stops.any():
                last = int(stops.argmax())
                blew_up, end = bool(escaped[last]), last + int(np.isfinite(excess[last]))
            paths.append(stretch[:end])
            excesses.append(excess[:end])
            if stops.any():
                break
            length = min(2 * length, _LONGEST_STRETCH)
            stretch = np.array(list(islice(steps, length)))

    path, excess = np.concatenate(paths), np.concatenate(excesses)
    if problem.gaps(path[-1]).max() < (tolerance or TOLERANCE):
        outcome = Outcome.CONVERGED
    elif blew_up or _is_escaping(method, problem, excess):
        outcome = Outcome.DIVERGED
    else:
        outcome = Outcome.UNFINISHED
    return Run(problem, method, iterations, seed, tolerance, path, excess, outcome)


def _is_escaping(solver: Solver, problem: Problem, excess: Floats) -> bool:
    """Just past its limit, a run climbs too slowly to blow up within its steps."""
    if not isinstance(solver, RatedSolver) or len(excess) < 2 or excess[-1] <= excess[-2]:
        return False
    limit = solver.stability_limit(problem)
    return limit is not None and (solver.learning_rate or 0) > limit


def _check_limits(problem: Problem, iterations: int, seed: int, tolerance: float) -> None:
    check_number("The number of iterations", iterations, 0, limits.MAX_ITERATIONS, whole=True)
    check_number("The seed", seed, 0, limits.MAX_SEED, whole=True)
    check_number("The tolerance", tolerance, 0, 1)
    if iterations > most_iterations(problem):
        raise InputError(
            f"With {len(problem.terms)} parameters the limit is {most_iterations(problem):,} "
            "iterations. Ask for fewer, or choose fewer features."
        )


def most_iterations(problem: Problem) -> int:
    return min(limits.MAX_ITERATIONS, limits.MAX_PATH_VALUES // len(problem.terms))


def _starting_point(problem: Problem, start: ArrayLike | None) -> Floats:
    if start is None:
        return np.zeros(len(problem.terms))
    theta, limit = problem.check_theta(start, "The start"), limits.MAX_UNSCALED_MAGNITUDE
    if theta.ndim != 1 or not (np.abs(theta) <= limit).all():
        raise InputError(f"The start must be one list of numbers, none past ±{number(limit, 1)}.")
    return theta
