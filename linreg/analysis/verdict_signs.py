"""What the path of a run shows."""

import math

import numpy as np

from linreg.arrays import Floats
from linreg.notation import Notation
from linreg.run import TOLERANCE, Run
from linreg.wording import number, setting, shortened

_SAMPLED = 200
_OPENING = 12


def worst_gap(run: Run) -> float:
    return float(run.problem.gaps(run.path[-1]).max())


def percent(share: float) -> str:
    return f"{setting(100 * share, 1)}%"


def laggard(run: Run, notation: Notation) -> str:
    """The parameter furthest from its optimal value, as in "θ₀ is 7% short"."""
    problem, theta = run.problem, run.path[-1]
    gaps = problem.gaps(theta)
    j = int(gaps.argmax())
    symbol, offset = notation.symbols(problem)[j], problem.bowl.offset(theta)[j]
    best = problem.bowl.optimum[j]
    if len(problem.terms) > 3:
        symbol += f" ({shortened(problem.terms[j], 14)})"
    if gaps[j] > 1 or abs(best) != problem.yardsticks[j]:  # a percentage would mean little
        scaled = "scaled " * problem.scaling.is_on
        return f"{scaled}{symbol} is off by {number(abs(offset), 2)}"
    return f"{symbol} is {percent(gaps[j])} {'short' if offset * best < 0 else 'over'}"


def steps_needed(run: Run) -> float:
    """The steps in all that would converge, at the pace of the run's second half."""
    quarter = run.steps // 4
    if not quarter:
        return math.inf
    # Distance sets the pace, not cost, which hardly sees the slow way along a ravine.
    distances = np.linalg.norm(run.problem.bowl.offset(_second_half(run)), axis=1)
    earlier, later = (part.max() for part in np.array_split(distances, 2))
    if not 0 < later < earlier:
        return math.inf
    pace = math.log1p((earlier - later) / later) / quarter
    return run.steps + math.log(worst_gap(run) / (run.tolerance or TOLERANCE)) / pace


def is_hovering(run: Run) -> bool:
    """Whether the run has stopped gaining, and circles a point much better than any it visits."""
    quarter = run.steps // 4
    if quarter < 5:
        return False
    with np.errstate(over="ignore"):
        earlier, later = run.excess[-2 * quarter : -quarter].mean(), run.excess[-quarter:].mean()
    centre = _second_half(run).mean(axis=0)
    return bool(later > earlier / 3 and run.problem.bowl.excess(centre) < later / 2)


def ends_zigzagging(run: Run) -> bool:
    """Whether bouncing from wall to wall is most of what is left of the cost."""
    between = run.path[-2:].mean(axis=0)
    return bool(run.problem.bowl.excess(between) < run.excess[-2:].min() / 2)


def opens_zigzagging(run: Run) -> bool:
    """Whether each of the first steps turns back on the one before."""
    moves: Floats = np.diff(run.path[:_OPENING], axis=0)
    return len(moves) > 2 and bool((np.einsum("ij,ij->i", moves[1:], moves[:-1]) < 0).all())


def _second_half(run: Run) -> Floats:
    half = run.steps // 4 * 2
    # An odd stride, so that a bounce between two points is seen from both sides.
    return run.path[-half :: half // _SAMPLED | 1]
