"""What other learning rates would do to a run, and which is best.

Each takes a run as its template, and keeps its problem, start, seed, length and other settings.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linreg.analysis.race import FINISH_LINE
from linreg.analysis.sweep_trials import Trials, check_work, rated_solver, try_settings
from linreg.arrays import Floats, Ints
from linreg.errors import InputError
from linreg.run import Progress, Run
from linreg.solvers import RatedSolver, Solver
from linreg.solvers.rated import LEARNING_RATE, rounded_rate

GRID = 40
_TUNING_ROUNDS = 2
_TUNING_RATES = 64


@dataclass(frozen=True, eq=False)
class RateSweep:
    rates: Floats  # rising
    steps: Floats  # to come within the tolerance and stay there; NaN if it never does
    final_excess: Floats
    diverged: np.ndarray  # it blew up, or is past the stability limit
    curve_steps: Ints
    curves: Floats  # (rates, curve_steps): the excess cost, NaN once a run has stopped
    best: int  # the position of the best rate
    cliff: float | None  # the stability limit, or else the first rate that diverged
    cliff_is_exact: bool


@dataclass(frozen=True, eq=False)
class MomentumMap:
    """`steps`, `final_excess` and `diverged` are as in RateSweep, of shape (momenta, rates)."""

    rates: Floats
    momenta: Floats
    steps: Floats
    final_excess: Floats
    diverged: np.ndarray
    limits: Floats  # the stability limit at each momentum; NaN where there is none
    best: tuple[int, int]  # positions: momentum, rate


def sweep_rates(
    run: Run, tolerance: float = FINISH_LINE, progress: Progress | None = None
) -> RateSweep:
    rates, limit = _rates(run, GRID), rated_solver(run).stability_limit(run.problem)
    trials = try_settings(run, rates, tolerance, progress)
    steps, diverged, best = _results(trials, rates > (limit or np.inf))
    cliff = limit or (float(rates[diverged][0]) if diverged.any() else None)
    drawn = trials.curve_steps, trials.curves
    return RateSweep(rates, steps, trials.final_excess, diverged, *drawn, best, cliff, bool(limit))


def has_momentum(solver: Solver | type[Solver]) -> bool:
    return "momentum" in solver.settings()


def sweep_momentum(
    run: Run, tolerance: float = FINISH_LINE, progress: Progress | None = None
) -> MomentumMap:
    if not has_momentum(run.solver):
        raise InputError(f"{run.solver.title} has no momentum. Choose a solver that has it.")
    rates, momenta = _rates(run, GRID), np.arange(GRID) / GRID
    solver: Any = run.solver
    limits = np.array(
        [replace(solver, momentum=beta).stability_limit(run.problem) or np.nan for beta in momenta]
    )
    every_rate, every_momentum = (grid.ravel() for grid in np.meshgrid(rates, momenta))
    trials = try_settings(run, every_rate, tolerance, progress, momentum=every_momentum)
    steps, diverged, best = _results(trials, (rates > limits[:, None]).ravel())
    steps, final = steps.reshape(GRID, -1), trials.final_excess.reshape(GRID, -1)
    return MomentumMap(
        rates, momenta, steps, final, diverged.reshape(GRID, -1), limits, divmod(best, len(rates))
    )


def tune(
    run: Run, tolerance: float = FINISH_LINE, progress: Progress | None = None
) -> float | None:
    """The rate that arrives soonest, or failing that ends lowest. None if the solver has no rate.

    Every solver gets the same search over its own range: a coarse sweep, then a fine one.
    """
    if not isinstance(run.solver, RatedSolver):
        return None
    check_work(run, _TUNING_ROUNDS * _TUNING_RATES)
    limit = run.solver.stability_limit(run.problem) or np.inf
    best, rates = run.solver.learning_rate or 0, _rates(run, _TUNING_RATES - 1)
    for done in range(_TUNING_ROUNDS):
        rates = np.union1d(rates, best)  # so that the answer is never worse than what there was
        trials = try_settings(run, rates, tolerance, _part(progress, done))
        position = _results(trials, rates > limit)[2]
        best, near = float(rates[position]), rates[max(position - 2, 0) : position + 3]
        rates = _spread(near[0], near[-1], _TUNING_RATES - 1)
    return best


def _part(progress: Progress | None, done: int) -> Progress | None:
    return None if progress is None else lambda share: progress((done + share) / _TUNING_ROUNDS)


def _rates(run: Run, amount: int) -> Floats:
    """The slider's range, without the slowest rates, at which nothing arrives."""
    solver, start = rated_solver(run), run.path[0]
    low, high = solver.rate_range(run.problem, start)
    return _spread(
        max(low, min(high / 1e3, solver.automatic_rate(run.problem, start) / 30)), high, amount
    )


def _spread(low: float, high: float, amount: int) -> Floats:
    rates = np.clip(np.geomspace(low, high, amount), LEARNING_RATE.low, LEARNING_RATE.high)
    return np.array([rounded_rate(rate, 3) for rate in rates])


def _results(trials: Trials, past_limit: np.ndarray) -> tuple[Floats, np.ndarray, int]:
    """Steps to arrive, which trials diverged, and the position of the best."""
    diverged = past_limit | np.isinf(trials.final_excess)
    steps = np.where(diverged, np.nan, trials.steps)
    # A noisy run's last cost is luck, so the highest of its last few stands for it.
    recent = trials.curves[:, trials.curve_steps >= 0.9 * trials.curve_steps[-1]]
    level = np.fmax(np.fmax.reduce(recent, axis=1), trials.final_excess)
    return steps, diverged, int(np.lexsort((level, np.nan_to_num(steps, nan=np.inf), diverged))[0])
