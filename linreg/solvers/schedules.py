"""How the learning rate shrinks: its share of the first rate, at each step counted from 0."""

import numpy as np

from linreg.arrays import Floats


def constant(step: Floats, iterations: int) -> Floats:
    return np.ones_like(step)


def one_over_t(step: Floats, iterations: int) -> Floats:
    return 1 / (1 + step / 100)


def exponential(step: Floats, iterations: int) -> Floats:
    return 0.001 ** (step / iterations)


def cosine(step: Floats, iterations: int) -> Floats:
    return np.square(np.cos(np.pi / 2 * step / iterations))


SCHEDULES = {"constant": constant, "1/t": one_over_t, "exponential": exponential, "cosine": cosine}
