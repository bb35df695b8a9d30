"""Descent with a step size for each parameter, step for step as `torch.optim` does it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from linreg.arrays import Floats
from linreg.problem import Problem
from linreg.solvers.batches import Gradient
from linreg.solvers.momentum import MOMENTUM
from linreg.solvers.rated import BatchedSolver
from linreg.solvers.settings import Setting

SMOOTHING = Setting(
    0.99, "Smoothing", "ρ: how long the size of past gradients is remembered.", high=0.9999
)


@dataclass(frozen=True, kw_only=True)
class AdaptiveSolver(BatchedSolver):
    """It divides the gradient by its own size, so α is a distance, in the units of θ."""

    adaptive = True
    direction = "rescaled gradient"
    epsilon: ClassVar[float] = 1e-8
    # The automatic rate as a share of the distance to go: on all the rows, and on batches.
    stride: ClassVar[float]
    noisy_stride: ClassVar[float]

    def automatic_rate(self, problem: Problem, start: Floats) -> float:
        stride = self.noisy_stride if self.is_stochastic(problem) else self.stride
        # Gradients smaller than ε are divided by ε instead, which leaves plain descent.
        plain = self.epsilon * super().automatic_rate(problem, start)
        return max(stride * self.distance(problem, start), plain)

    def rate_range(self, problem: Problem, start: Floats) -> tuple[float, float]:
        automatic = self.automatic_rate(problem, start)
        return automatic / 300, automatic * 10 / self.stride

    def distance(self, problem: Problem, start: Floats) -> float:
        """The furthest that one parameter might have to move, judged from the start."""
        sizes = np.sqrt(problem.bowl.hessian.diagonal())
        alone = np.abs(problem.bowl.gradient(start)) / sizes**2
        to_span_the_target = problem.reduction.deviations[-1] / sizes
        return float(max(alone.max(), to_span_the_target.max()))


@dataclass(frozen=True, kw_only=True)
class Adagrad(AdaptiveSolver):
    name = "adagrad"
    title = "AdaGrad"
    colour = "#a4684e"
    rule = (
        r"g = \nabla J(\theta), \quad s \leftarrow s + g^2, \quad "
        r"\theta \leftarrow \theta - \alpha \, \frac{g}{\sqrt{s} + \epsilon}"
    )
    about = "Evens out features of different sizes; its steps only shrink, so a small α stalls."
    source = "Duchi, Hazan and Singer (2011)"
    epsilon = 1e-10
    stride, noisy_stride = 0.3, 0.1

    @staticmethod
    def descend(
        theta: Floats, gradient: Gradient, rates: Iterable[float], epsilon: float
    ) -> Iterator[Floats]:
        squares = np.zeros_like(theta)
        for rate in rates:
            slope = gradient(theta)
            squares = squares + slope**2
            theta = theta - rate * slope / (np.sqrt(squares) + epsilon)
            yield theta


@dataclass(frozen=True, kw_only=True)
class RMSProp(AdaptiveSolver):
    name = "rmsprop"
    title = "RMSProp"
    colour = "#736227"
    rule = (
        r"g = \nabla J(\theta), \quad s \leftarrow \rho s + (1 - \rho) g^2, \quad "
        r"\theta \leftarrow \theta - \alpha \, \frac{g}{\sqrt{s} + \epsilon}"
    )
    about = "Keeps an even pace on any slope; it hovers about α from the answer unless α shrinks."
    source = "Tieleman and Hinton (2012)"
    stride, noisy_stride = 0.005, 0.005

    smoothing: float = SMOOTHING.field()

    @staticmethod
    def descend(
        theta: Floats, gradient: Gradient, rates: Iterable[float], smoothing: float, epsilon: float
    ) -> Iterator[Floats]:
        square = np.zeros_like(theta)
        for rate in rates:
            slope = gradient(theta)
            square = smoothing * square + (1 - smoothing) * slope**2
            theta = theta - rate * slope / (np.sqrt(square) + epsilon)
            yield theta


@dataclass(frozen=True, kw_only=True)
class Adam(AdaptiveSolver):
    name = "adam"
    title = "Adam"
    colour = "#216dfd"
    rule = (
        r"\begin{gathered} g = \nabla J(\theta), \quad v \leftarrow \beta_1 v + (1 - \beta_1) g, "
        r"\quad s \leftarrow \beta_2 s + (1 - \beta_2) g^2 \\ "
        r"\theta \leftarrow \theta - \alpha \, "
        r"\frac{v / (1 - \beta_1^t)}{\sqrt{s / (1 - \beta_2^t)} + \epsilon} \end{gathered}"
    )
    about = "Forgiving about α and about scaling; on a simple bowl, plainer methods beat it."
    source = "Kingma and Ba (2015)"
    direction = "rescaled mean gradient"
    stride, noisy_stride = 0.03, 0.01

    momentum: float = replace(MOMENTUM, help="β₁: how long past gradients are remembered.").field()
    beta2: float = replace(
        SMOOTHING, default=0.999, help="β₂: how long the size of past gradients is remembered."
    ).field()

    @staticmethod
    def descend(
        theta: Floats,
        gradient: Gradient,
        rates: Iterable[float],
        momentum: float,
        beta2: float,
        epsilon: float,
    ) -> Iterator[Floats]:
        mean = square = np.zeros_like(theta)
        for step, rate in enumerate(rates, start=1):
            slope = gradient(theta)
            mean = momentum * mean + (1 - momentum) * slope
            square = beta2 * square + (1 - beta2) * slope**2
            # Both averages began at zero; dividing undoes that bias.
            size = np.sqrt(square / (1 - beta2**step))
            theta = theta - rate / (1 - momentum**step) * mean / (size + epsilon)
            yield theta
