"""Many settings of one run, carried through its solver's own rule at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import numpy as np

from linreg.analysis.race import check_tolerance, latest_arrival
from linreg.analysis.sample import sample_steps
from linreg.arrays import Floats, Ints
from linreg.errors import InputError
from linreg.limits import MAX_SWEEP_WORK
from linreg.run import Progress, Run, ceiling
from linreg.solvers import RatedSolver
from linreg.wording import count

_LEAST_CHARGED = 100  # iterations; this bounds the memory of one very wide step
_CURVE_POINTS = 160
_STRETCH_VALUES = 2**17
_LONGEST_STRETCH = 128


@dataclass(frozen=True, eq=False)
class Trials:
    """One entry for each setting tried."""

    steps: Floats  # to come within the tolerance and stay there; NaN if it never does
    final_excess: Floats  # infinite if it blew up
    curve_steps: Ints
    curves: Floats  # (settings, curve_steps): the excess cost, NaN once a trial has stopped


def rated_solver(run: Run) -> RatedSolver:
    if not isinstance(run.solver, RatedSolver):
        raise InputError(f"{run.solver.title} has no learning rate. Choose a solver that has one.")
    return run.solver


def check_work(run: Run, settings: int) -> None:
    solver, terms = rated_solver(run), len(run.problem.terms)
    rows = solver.batch_rows(run.problem) * solver.is_stochastic(run.problem)
    # Past about a hundred terms, the matrix products outweigh everything else.
    most = int(MAX_SWEEP_WORK / (settings * (terms + rows) * (1 + terms / 100)))
    batches = f" and batches of {count(rows, 'row')}" * (rows > 1)
    task = f"Trying {settings:,} settings with {count(terms, 'parameter')}{batches}"
    smaller = f"choose {'a smaller batch' if rows > terms else 'fewer features'}"
    if most < _LEAST_CHARGED:
        raise InputError(f"{task} is past the limit on a sweep's work: {smaller}.")
    if run.iterations > most:
        raise InputError(f"{task} has a limit of {most:,} iterations. Ask for fewer, or {smaller}.")


def try_settings(
    run: Run, rates: Floats, tolerance: float, progress: Progress | None = None, **settings: Floats
) -> Trials:
    """Repeat `run` for each of `rates`, with the matching entry of each of `settings`."""
    check_tolerance(tolerance)
    check_work(run, len(rates))
    problem, highest = run.problem, ceiling(run.problem, run.solver, run.path[0])
    curve_steps = sample_steps(run.iterations, _CURVE_POINTS)
    curves = np.full((len(curve_steps), len(rates)), np.nan)
    stop, last_outside = np.full(len(rates), run.iterations), np.full(len(rates), -1)
    final = np.empty(len(rates))

    with np.errstate(all="ignore"):
        for steps, thetas in _stretches(run, rates, settings):
            gaps = problem.gaps(thetas).max(axis=-1)
            # As in `solve`, a trial stops when it converges or blows up. Costs are dearer than
            # gaps, so they are found only at the steps that are drawn.
            stops = gaps < min(run.tolerance, tolerance)
            drawn = (steps[0] <= curve_steps) & (curve_steps <= steps[-1])
            rows = curve_steps[drawn] - steps[0]
            curves[drawn] = problem.bowl.excess(thetas[rows])
            stops[rows] |= ~(curves[drawn] <= highest)
            stopping = np.flatnonzero(stops.any(axis=0) & (stop >= steps[0]))
            stop[stopping] = steps[stops[:, stopping].argmax(axis=0)]

            ending = np.flatnonzero((steps[0] <= stop) & (stop <= steps[-1]))
            final[ending] = problem.bowl.excess(thetas[stop[ending] - steps[0], ending])
            outside = ~(gaps < tolerance) & (steps[:, None] <= stop)
            latest = steps[-1] - outside[::-1].argmax(axis=0)
            last_outside = np.where(outside.any(axis=0), latest, last_outside)

            finished = bool((stop <= steps[-1]).all())
            if progress:
                progress(1.0 if finished else float(steps[-1] / run.iterations))
            if finished:
                break

    curves[(curve_steps[:, None] > stop) | np.isinf(curves)] = np.nan
    deadline = np.where(stop < run.iterations, stop, latest_arrival(run))
    arrivals = np.where(last_outside < deadline, last_outside + 1, np.nan)
    return Trials(arrivals, np.where(final <= highest, final, np.inf), curve_steps, curves.T)


def _stretches(
    run: Run, rates: Floats, settings: dict[str, Floats]
) -> Iterator[tuple[Ints, Floats]]:
    """Step numbers, and θ of shape (steps, settings, n), a bounded number of steps at a time."""
    solver, bowl = rated_solver(run), run.problem.bowl
    # Settings lie next to each other in memory: NumPy is slow along an axis as short as n.
    start = np.asfortranarray(np.tile(run.path[0], (len(rates), 1)))
    instead: dict[str, Any] = {name: values[:, None] for name, values in settings.items()}
    instead["rates"] = (share * rates[:, None] for share in solver.shares(run.iterations))
    if not solver.is_stochastic(run.problem):
        instead["gradient"] = lambda theta: (bowl.hessian @ theta.T).T - bowl.moment
    path = chain([start], solver.steps(run.problem, start, run.iterations, run.seed, **instead))

    length = min(max(_STRETCH_VALUES // start.size, 1), _LONGEST_STRETCH)
    for first in range(0, run.iterations + 1, length):
        thetas = np.array([theta.T for theta in islice(path, length)]).swapaxes(1, 2)
        yield first + np.arange(len(thetas)), thetas
