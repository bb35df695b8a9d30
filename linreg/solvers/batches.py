"""Gradients from a few rows at a time."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np

from linreg.arrays import Floats, Ints
from linreg.problem import Problem

Gradient: TypeAlias = Callable[[Floats], Floats]

_FETCHED_VALUES = 2**17
_FETCHED_STEPS = 512


def shuffled_rows(rows: int, size: int, seed: int) -> Iterator[Ints]:
    """Row numbers, `size` at a time. Each pass visits every row once, in a new order."""
    random, waiting = np.random.default_rng(seed), np.arange(0)
    while True:
        if len(waiting) < size:
            passes = [random.permutation(rows) for _ in range(len(waiting), size, rows)]
            waiting = np.concatenate([waiting, *passes])
        yield waiting[:size]
        waiting = waiting[size:]


def gradient_on(X: Floats, y: Floats, penalty: Floats, theta: Floats) -> Floats:
    """The gradient of the cost on these rows."""
    errors = theta.dot(X.T) - y
    gradient: Floats = errors.dot(X) / len(y) + penalty * theta
    return gradient


def batch_gradient(problem: Problem, size: int, seed: int) -> Gradient:
    """A gradient that reads the next batch each time it is called."""
    batches, penalty = _batches(problem, size, seed), problem.penalty
    return lambda theta: gradient_on(*next(batches), penalty, theta)


def _batches(problem: Problem, size: int, seed: int) -> Iterator[tuple[Floats, Floats]]:
    # Rows are fetched for many steps at once: far faster than for each, and never all of X.
    steps = min(max(_FETCHED_VALUES // (size * len(problem.terms)), 1), _FETCHED_STEPS)
    for rows in shuffled_rows(problem.rows, steps * size, seed):
        X, y = problem.design(rows), problem.observations.y[rows]
        yield from zip(X.reshape(steps, size, -1), y.reshape(steps, size), strict=True)
