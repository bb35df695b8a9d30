"""The one driver loop: Problem + solver -> Run."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linreg import limits
from linreg.arrays import Floats
from linreg.checks import check_number
from linreg.errors import InputError
from linreg.problem import Problem
from linreg.problem.model import check_problem
from linreg.solvers import RatedSolver, Solver, make_solver
from linreg.solvers.base import longest_path
from linreg.tables import Table
from linreg.wording import count, listing, number

Progress: TypeAlias = Callable[[float], object]  # told the share done, from 0 to 1

ITERATIONS = 1500
TOLERANCE = 1e-6
_BLOW_UP = 1e8  # times the starting cost
_FAR_OUT = 100  # likewise, for a noisy run that stays there
_NEAR_OVERFLOW = 1e250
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
    progress: Progress | None = None,
    **settings: Any,
) -> Run:
    """Run a solver until it converges, diverges or has taken `iterations` steps.

    It has converged once every parameter is within `tolerance` of the exact optimum, as a share
    of that parameter. `tolerance=0` takes every step, and judges the end by the default.
    """
    check_problem(problem)
    theta = _starting_point(problem, start)
    method = make_solver(solver, **settings).prepared(problem, theta)
    _check_limits(problem, method, iterations, seed, tolerance)
    steps: Iterator[Floats]
    steps = islice(method.steps(problem, theta, iterations, seed), iterations)
    if progress:
        steps = _reporting(steps, iterations, progress)
    try:
        path, excess, blew_up = _follow(problem, method, theta, steps, tolerance)
    except np.linalg.LinAlgError:
        raise InputError(
            f"{method.title} has no digits left: {listing(problem.terms)} are too nearly "
            "collinear. Use the QR solver, turn scaling on or add a ridge penalty."
        ) from None

    if problem.gaps(path[-1]).max() < (tolerance or TOLERANCE):
        outcome = Outcome.CONVERGED
    elif blew_up or _is_escaping(problem, method, theta, excess):
        outcome = Outcome.DIVERGED
    else:
        outcome = Outcome.UNFINISHED
    return Run(problem, method, iterations, seed, tolerance, path, excess, outcome)


def most_iterations(problem: Problem, solver: Solver | None = None) -> int:
    """The limit for any run on this problem, or the lower one that large batches bring."""
    return solver.most_iterations(problem) if solver else longest_path(problem)


def ceiling(problem: Problem, solver: Solver, start: Floats) -> float:
    """The excess cost past which a run has blown up."""
    if isinstance(solver, RatedSolver) and solver.adaptive:
        return _NEAR_OVERFLOW  # however far it overshoots, it can come back
    return _BLOW_UP * _rim(problem, start)


def _rim(problem: Problem, start: Floats) -> float:
    """A cost that no sound run ends above. The start's would not do: it may be the least."""
    return float(max(problem.cost(start), problem.cost(0 * start)))


def _reporting(steps: Iterator[Floats], iterations: int, progress: Progress) -> Iterator[Floats]:
    for done in range(0, iterations, _LONGEST_STRETCH):
        progress(done / iterations)
        yield from islice(steps, _LONGEST_STRETCH)


def _follow(
    problem: Problem, solver: Solver, start: Floats, steps: Iterator[Floats], tolerance: float
) -> tuple[Floats, Floats, bool]:
    """The path up to where it stops, its excess costs, and whether it blew up."""
    highest = ceiling(problem, solver, start)
    # Steps are judged a stretch at a time, which costs far less than judging each one.
    paths, excesses, blew_up = [], [], False
    stretch, length = start[None], 32
    with np.errstate(all="ignore"):
        while len(stretch):
            excess = problem.bowl.excess(stretch)
            escaped = ~(excess <= highest)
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
    return np.concatenate(paths), np.concatenate(excesses), blew_up


def _is_escaping(problem: Problem, solver: Solver, start: Floats, excess: Floats) -> bool:
    """Whether a run is on its way out, but too slowly to blow up within its steps."""
    if not isinstance(solver, RatedSolver) or solver.adaptive or len(excess) < 2:
        return False
    limit = solver.steady_limit(problem)
    past_limit = limit is not None and (solver.learning_rate or 0) > limit
    quarter = max(len(excess) // 4, 1)
    late = excess[-quarter:]
    if solver.is_steady(problem) and limit is not None:
        # Peaks are compared, because momentum's cost swings on its way up.
        return past_limit and bool(late.max() > excess[-2 * quarter : -quarter].max())
    if limit is not None and not past_limit and not solver.is_stochastic(problem):
        return False
    # No theory settles the rest, so they are judged by where they end up.
    level, rim = np.median(late), _rim(problem, start)
    climbing = level > 2 * np.median(excess[:-quarter])
    return bool(level > (rim if climbing else _FAR_OUT * rim))


def _check_limits(
    problem: Problem, solver: Solver, iterations: int, seed: int, tolerance: float
) -> None:
    check_number("The number of iterations", iterations, 0, limits.MAX_ITERATIONS, whole=True)
    check_number("The seed", seed, 0, limits.MAX_SEED, whole=True)
    check_number("The tolerance", tolerance, 0, 1)
    most = most_iterations(problem, solver)
    if iterations > most:
        batches = most < most_iterations(problem)
        raise InputError(
            f"With {len(problem.terms)} parameters{' and this batch size' * batches} the limit is "
            f"{count(most, 'iteration')}. Ask for fewer, or choose "
            f"{'a smaller batch' if batches else 'fewer features'}."
        )


def _starting_point(problem: Problem, start: ArrayLike | None) -> Floats:
    if start is None:
        return np.zeros(len(problem.terms))
    theta, limit = problem.check_theta(start, "The start"), limits.MAX_UNSCALED_MAGNITUDE
    if theta.ndim != 1 or not (np.abs(theta) <= limit).all():
        raise InputError(f"The start must be one list of numbers, none past ±{number(limit, 1)}.")
    return theta
