"""A problem restated in the terms that lose the fewest digits, and the way back from them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from linreg.arrays import Floats
from linreg.problem import Problem
from linreg.problem.reduction import measure, reduce
from linreg.problem.scaling import learn_scaling

_OFF_THE_PLANE = 1e-6  # standard deviations


@dataclass(frozen=True, eq=False)
class Basis:
    """`steady` can fit the same curves as `problem`, with centred terms and no ridge penalty."""

    problem: Problem
    steady: Problem

    @cached_property
    def whitener(self) -> Floats:
        """W, of shape (n, rank), such that the columns of XW are uncorrelated and of unit size."""
        bowl = self.steady.bowl
        if not bowl.flat.size:
            return np.asarray(np.linalg.inv(bowl.factor))
        _, strengths, right = np.linalg.svd(bowl.factor)
        rank = len(strengths) - bowl.flat.shape[1]
        return np.asarray(right[:rank].T / strengths[:rank])

    @cached_property
    def sensitivities(self) -> Floats:
        """The most that each coefficient moves when the fitted values move by 1 (RMS)."""
        return np.asarray(np.linalg.norm(self.conversion @ self.whitener, axis=1))

    @cached_property
    def conversion(self) -> Floats:
        """The matrix that turns the steady θ into the problem's coefficients."""
        matrix = np.zeros((len(self.problem.terms),) * 2)
        for row, column, weight in self._expansion:
            matrix[row, column] += float(weight)
        return matrix / self.steady.scaling.spreads

    def coefficients(self, weights: Sequence[Fraction]) -> Floats:
        """The problem's coefficients, rounded once, from those of the centred, unscaled terms."""
        totals = [Fraction()] * len(weights)
        for row, column, weight in self._expansion:
            totals[row] += weight * weights[column]
        return np.array([float(total) for total in totals])

    def leverage(self, values: Sequence[Floats]) -> Floats:
        """xᵀ(XᵀX)⁻¹x for each row x: how far it is from the bulk of the rows used."""
        return self._squared_lengths(values, self.whitener) / self.steady.rows

    @cached_property
    def greatest_leverage(self) -> float:
        """Among the rows used."""
        return float(self.leverage(self.steady.observations.values).max())

    def breaks_collinearity(self, values: Sequence[Floats]) -> np.ndarray:
        """Which rows lack a relation between terms that holds in every row used."""
        return self._squared_lengths(values, self.steady.bowl.flat) > _OFF_THE_PLANE**2

    def _squared_lengths(self, values: Sequence[Floats], matrix: Floats) -> Floats:
        return self.steady.evaluate(values, lambda design: np.square(design @ matrix).sum(axis=1))

    @cached_property
    def _expansion(self) -> list[tuple[int, int, Fraction]]:
        """(i, j, how much of the problem's term i is in centred term j), binomially."""
        centres = self.steady.scaling.centres
        entries = [(j, j, Fraction(1)) for j in range(len(centres))]
        entries += [(0, j, -Fraction(centre)) for j, centre in enumerate(centres) if centre]
        before = int(self.problem.intercept) - 1
        for asked, moved in zip(self.problem.features, self.steady.features, strict=True):
            if asked.origin != moved.origin:
                shift = Fraction(asked.origin) - Fraction(moved.origin)
                entries += [
                    (before + k if k else 0, before + p, math.comb(p, k) * shift ** (p - k))
                    for p in range(1, asked.degree + 1)
                    for k in range(p)
                ]
            before += len(asked.terms)
        return entries


def steady_basis(problem: Problem) -> Basis:
    observations, reduction = problem.observations, problem.reduction
    features = tuple(
        feature.centred(values) if feature.degree > 1 and problem.intercept else feature
        for feature, values in zip(problem.features, observations.values, strict=True)
    )
    if features != problem.features:
        observations = replace(observations, features=features)
        reduction = reduce(observations, measure(observations))
    elif problem.scaling.name == "standard" and not problem.ridge:
        return Basis(problem, problem)
    scaling = learn_scaling("standard", reduction, problem.intercept)
    steady = replace(
        problem, observations=observations, reduction=reduction, scaling=scaling, ridge=0.0
    )
    return Basis(problem, steady)
