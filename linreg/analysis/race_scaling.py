"""The same data raw and scaled, side by side."""

from dataclasses import replace

from linreg.memo import remembered
from linreg.problem import Problem
from linreg.problem.scaling import learn_scaling


def rescaled(problem: Problem, scaling: str) -> Problem:
    """The problem under another scaling, without reading its rows again."""
    if scaling == problem.scaling.name:
        return problem
    return replace(problem, scaling=learn_scaling(scaling, problem.reduction, problem.intercept))


@remembered
def scaling_gain(problem: Problem) -> float:
    """How many times rounder standard scaling would make the bowl."""
    return problem.bowl.condition / rescaled(problem, "standard").bowl.condition
