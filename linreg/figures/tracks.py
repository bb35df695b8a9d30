"""Runs, sampled at the ticks of one clock."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg.analysis.sample import sample_steps
from linreg.arrays import Floats, Ints
from linreg.figures.scene import Clock
from linreg.run import Outcome, Run

MOST_TICKS = 2000


@dataclass(frozen=True, eq=False)
class Track:
    run: Run
    runner: int  # its place in the legend
    steps: Ints  # the step on show at each tick, until the run ends
    stride: float  # how far the clock moves with each step

    @cached_property
    def thetas(self) -> Floats:
        return self.run.path[self.steps]

    @cached_property
    def excess(self) -> Floats:
        return self.run.excess[self.steps]

    @cached_property
    def costs(self) -> Floats:
        return self.excess + self.run.problem.least_cost

    @cached_property
    def parameters(self) -> list[Floats]:
        """Each parameter's values."""
        return list(self.thetas.T)

    @property
    def diverged(self) -> bool:
        return self.run.outcome is Outcome.DIVERGED


def synchronise(
    runs: Sequence[Run], unit: str = "step", most_ticks: int = MOST_TICKS
) -> tuple[Clock, list[Track]]:
    """One clock for all the runs, counting steps or passes over the data."""
    by_pass = unit == "pass"
    strides = [run.solver.passes_per_step(run.problem) if by_pass else 1.0 for run in runs]
    ticks = [np.array([run.steps * stride]) for run, stride in zip(runs, strides, strict=True)]
    for stride in set(strides):
        last = max(run.steps for run, own in zip(runs, strides, strict=True) if own == stride)
        ticks.append(sample_steps(last, most_ticks // len(set(strides))) * stride)
    positions = np.unique(np.concatenate(ticks))

    tracks = []
    for runner, (run, stride) in enumerate(zip(runs, strides, strict=True)):
        reached = positions[positions <= run.steps * stride]
        tracks.append(Track(run, runner, np.floor(reached / stride + 1e-6).astype(np.intp), stride))
    seconds = min(10.0, 0.5 * len(positions))
    return Clock("pass" if by_pass else "step", positions, _pace(positions), seconds), tracks


def _pace(positions: Floats) -> Floats:
    """Part logarithmic, so that the leaps at the start and the crawl after are both seen."""
    if len(positions) == 1:
        return np.ones(1)
    slowed = np.log1p(positions / max(positions[1], positions[-1] / 1e5))
    return np.asarray(0.6 * slowed / slowed[-1] + 0.4 * positions / positions[-1])


def leaving(points: Floats, centre: Floats, reach: Floats) -> tuple[Floats, int | None]:
    """A path as far as where it first leaves a box, then NaN; and the tick at which it leaves."""
    outside = np.flatnonzero((np.abs(points - centre) > reach).any(axis=1))
    if not len(outside) or outside[0] == 0:
        return points, None
    last, cut = outside[0], points.copy()
    stride = points[last] - points[last - 1]
    with np.errstate(divide="ignore", invalid="ignore"):
        share = np.nanmin(np.abs((centre + np.sign(stride) * reach - points[last - 1]) / stride))
    cut[last] = points[last - 1] + share * stride
    cut[last + 1 :] = np.nan
    return cut, int(last)
