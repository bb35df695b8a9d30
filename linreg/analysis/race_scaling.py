"""The same data raw and scaled, side by side."""

from dataclasses import dataclass, replace

import numpy as np

from linreg import limits
from linreg.analysis.race import FINISH_LINE, check_tolerance
from linreg.errors import InputError
from linreg.memo import remembered
from linreg.problem import Problem
from linreg.problem.scaling import learn_scaling
from linreg.run import ITERATIONS, Run, solve
from linreg.wording import number


@dataclass(frozen=True, eq=False)
class Side:
    run: Run  # batch descent from zero at half the stability limit; it holds this side's problem
    condition: float
    steps_needed: int  # to come within the tolerance, however far past the run's end that is


def raw_and_scaled(
    problem: Problem, iterations: int = ITERATIONS, tolerance: float = FINISH_LINE
) -> tuple[Side, Side]:
    """The scaled side uses the problem's own scaling, or standard scaling if it has none."""
    check_tolerance(tolerance)
    sizes, limit = problem.reduction.sizes[:-1], limits.MAX_UNSCALED_MAGNITUDE
    if sizes.max() > limit or sizes.min() < 1 / limit:
        raise InputError(
            f"Unscaled features are only safe between {number(1 / limit, 1)} and "
            f"{number(limit, 1)}. Change their units or lower the degree."
        )
    raw = rescaled(problem, "none")
    scaled = rescaled(problem, "standard") if raw is problem else problem
    return _side(raw, iterations, tolerance), _side(scaled, iterations, tolerance)


def rescaled(problem: Problem, scaling: str) -> Problem:
    """The problem under another scaling, without reading its rows again."""
    if scaling == problem.scaling.name:
        return problem
    return replace(problem, scaling=learn_scaling(scaling, problem.reduction, problem.intercept))


@remembered
def scaling_gain(problem: Problem) -> float:
    """How many times rounder standard scaling would make the bowl."""
    return problem.bowl.condition / rescaled(problem, "standard").bowl.condition


def _side(problem: Problem, iterations: int, tolerance: float) -> Side:
    run = solve(problem, "batch", iterations, learning_rate=float(1 / problem.bowl.curvatures[0]))
    return Side(run, problem.bowl.condition, _steps_needed(problem, tolerance))


def _steps_needed(problem: Problem, tolerance: float) -> int:
    """In closed form: each step multiplies the error along an axis of the bowl by 1 − λ/λmax."""
    bowl = problem.bowl
    axes = np.linalg.svd(bowl.factor).Vh[: len(bowl.curvatures)]
    errors = axes @ bowl.optimum
    decays = np.log1p(-np.minimum(bowl.curvatures / bowl.curvatures[0], np.nextafter(1, 0)))

    def has_arrived(steps: int) -> bool:
        remaining = (errors * np.exp(float(steps) * decays)) @ axes
        return bool((np.abs(remaining) < tolerance * problem.yardsticks).all())

    too_few, enough = -1, 1
    while not has_arrived(enough):
        too_few, enough = enough, 2 * enough
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if has_arrived(middle) else (middle, enough)
    return enough
