"""Who got there first."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats
from linreg.checks import check_number
from linreg.run import Outcome, Run
from linreg.solvers import RatedSolver

FINISH_LINE = 0.01  # the default tolerance of a race: every parameter within 1%


@dataclass(frozen=True, eq=False)
class Standing:
    index: int  # of the run, in the list that was given
    outcome: Outcome
    steps: int | None  # to come within the tolerance and stay there; None if it never does
    passes: float | None  # the same, in passes over the data
    final_excess: float
    coefficients: Floats  # in the data's own units


def check_tolerance(tolerance: float) -> None:
    check_number("The tolerance", tolerance, 1e-12, 1)


def arrival(run: Run, tolerance: float) -> int | None:
    """The step from which every parameter stays within `tolerance` of its optimal value."""
    outside = np.flatnonzero(~(run.problem.gaps(run.path) < tolerance).all(axis=1))
    step = int(outside[-1]) + 1 if len(outside) else 0
    latest = run.steps if run.outcome is Outcome.CONVERGED else latest_arrival(run)
    return step if step <= min(latest, run.steps) and run.outcome is not Outcome.DIVERGED else None


def latest_arrival(run: Run) -> int:
    """A stochastic run can be close at its last step by luck, so it must stay the last tenth."""
    noisy = isinstance(run.solver, RatedSolver) and run.solver.is_stochastic(run.problem)
    return run.iterations - run.iterations // 10 * noisy


def standings(
    runs: Sequence[Run], tolerance: float = FINISH_LINE, by_passes: bool = False
) -> list[Standing]:
    """Best first: those that arrive, by how soon; the rest by final cost; the diverged last."""
    check_tolerance(tolerance)

    def rank(standing: Standing) -> tuple[bool, float, float]:
        taken = standing.passes if by_passes else standing.steps
        diverged = standing.outcome is Outcome.DIVERGED
        return diverged, math.inf if taken is None else taken, standing.final_excess

    return sorted((_standing(index, run, tolerance) for index, run in enumerate(runs)), key=rank)


def _standing(index: int, run: Run, tolerance: float) -> Standing:
    steps = arrival(run, tolerance)
    passes = None if steps is None else steps * run.solver.passes_per_step(run.problem)
    return Standing(index, run.outcome, steps, passes, float(run.excess[-1]), run.coefficients)
