"""The exact fit to its last digits, by iterative refinement where rounding has spoilt them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from linreg.analysis.refinement_arithmetic import Wide
from linreg.analysis.summary_basis import Basis
from linreg.arrays import Floats
from linreg.problem import Problem
from linreg.problem.scaling import learn_scaling

_EPSILON = float(np.finfo(np.float64).eps)
_SMALL = 20_000  # values: refining so few takes a few milliseconds, so it is always done
_WORST_ERROR = 1e-12  # by an estimate that errs high
_CLOSE_FIT = 1e-6  # of the target's spread; residuals below it are blurred by rounding
_MOST_PASSES = 10
_BLOCK_VALUES = 2**14  # the arithmetic keeps a dozen such arrays in the processor's cache


@dataclass(frozen=True, eq=False)
class Fit:
    """The best θ for `terms_of`, which is the problem itself or a steadier form of it."""

    terms_of: Problem
    theta: Floats
    coefficients: Floats  # of the problem's own terms, in the data's own units
    rmse: float  # 0 if nothing but rounding error is left


def plain_fit(problem: Problem) -> Fit:
    """The optimum as the solvers know it: for ridge, or where there are many."""
    theta = problem.optimum
    rmse = _beyond_rounding(float(problem.rmse(theta)), problem, theta)
    return Fit(problem, theta, problem.scaling.coefficients(theta), rmse)


def exact_fit(basis: Basis) -> Fit:
    """The one least-squares fit of a problem whose terms are independent."""
    steady = basis.steady
    theta = steady.optimum
    rmse = _beyond_rounding(math.sqrt(2 * steady.least_cost), steady, theta)
    coefficients = basis.conversion @ theta
    if steady.rows * len(theta) > _SMALL and _is_accurate(basis, coefficients, rmse):
        return Fit(steady, theta, coefficients, rmse)
    return _refined(basis)


def _is_accurate(basis: Basis, coefficients: Floats, rmse: float) -> bool:
    steady, problem = basis.steady, basis.problem
    spread = steady.reduction.deviations[-1]
    slopes = steady.optimum[steady.intercept :]
    blur = np.linalg.norm(basis.whitener, 2) * (spread + np.linalg.norm(slopes))
    errors = _EPSILON * (basis.sensitivities * blur + abs(basis.conversion) @ abs(steady.optimum))
    # A coefficient near zero is judged by the size at which it would explain the target.
    units = learn_scaling("standard", problem.reduction, problem.intercept).spreads
    sizes = np.maximum(abs(coefficients), spread / units)
    return bool(not 0 < rmse < _CLOSE_FIT * spread and (errors <= _WORST_ERROR * sizes).all())


def _refined(basis: Basis) -> Fit:
    """Newton steps: the gradient in double-double, the Hessian from the ordinary factor."""
    steady, whitener = basis.steady, basis.whitener
    spreads = steady.scaling.spreads
    # What each step leaves of the error before it, at worst.
    shrinkage = 100 * _EPSILON * np.linalg.norm(whitener)
    unseen = _EPSILON * steady.reduction.sizes[-1] / basis.problem.sizes
    weights = Wide.of(steady.optimum / spreads)
    for _ in range(_MOST_PASSES):
        downhill, mean_square = _residual_moments(steady, weights)
        step = downhill / spreads @ whitener
        weights = (weights + Wide.of(whitener @ step / spreads)).tidied()
        pairs = zip(weights.high, weights.low, strict=True)
        coefficients = basis.coefficients([Fraction(high) + Fraction(low) for high, low in pairs])
        errors = basis.sensitivities * shrinkage * np.linalg.norm(step)
        if (errors <= _EPSILON * np.maximum(abs(coefficients), unseen)).all():
            break
    theta = weights.high * spreads
    rmse = _beyond_rounding(math.sqrt(max(mean_square - float(step @ step), 0)), steady, theta)
    # So that y = 2x has an intercept of 0, and not of 10⁻³².
    coefficients[abs(coefficients) < unseen * (1e-10 if rmse else 1)] = 0
    return Fit(steady, theta, coefficients, rmse)


def _beyond_rounding(rmse: float, problem: Problem, theta: Floats) -> float:
    """`rmse`, or 0 if the rounding of the data themselves accounts for it."""
    reduction = problem.reduction
    parts = abs(theta / problem.scaling.spreads) @ problem.sizes
    rounding = 4 * _EPSILON * (reduction.sizes[-1] + parts)
    return rmse if rmse > min(rounding, _CLOSE_FIT * reduction.deviations[-1]) else 0.0


def _residual_moments(problem: Problem, weights: Wide) -> tuple[Floats, float]:
    """Xᵀr / m and rᵀr / m, for the residuals r of the centred, unscaled terms X."""
    products, squares = Wide.of(np.zeros_like(weights.high)), 0.0
    shifts = Wide.of(-problem.scaling.centres[:, None])
    for block in problem.observations.blocks():
        terms, target = Wide.stacked(list(_terms(problem, block))), problem.observations.y[block]
        height = max(_BLOCK_VALUES // len(weights.high), 1)
        for first in range(0, len(target), height):
            rows = slice(first, first + height)
            part = (terms[:, rows] + shifts).tidied()
            residuals = (Wide.of(target[rows]) + -(part * weights[:, None]).total()).tidied()
            products = (products + (part * residuals).transposed().total()).tidied()
            squares += float(residuals.high @ residuals.high)
    return products.high / problem.rows, squares / problem.rows


def _terms(problem: Problem, rows: slice) -> Iterator[Wide]:
    if problem.intercept:
        yield Wide.of(np.ones_like(problem.observations.y[rows]))
    for feature, values in zip(problem.features, problem.observations.values, strict=True):
        if feature.degree == 1:
            yield from map(Wide.of, feature.expand(values[rows]))
            continue
        power = base = Wide.of(values[rows]) + Wide.of(-feature.origin)
        yield base
        for _ in range(1, feature.degree):
            power = power * base
            yield power
