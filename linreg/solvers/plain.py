"""Gradient descent with nothing added, on all the rows, on one, or on a few."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from linreg.arrays import Floats
from linreg.problem import Problem
from linreg.solvers.batches import Gradient
from linreg.solvers.rated import BATCH_SIZE, BatchedSolver, RatedSolver


@dataclass(frozen=True, kw_only=True)
class Batch(RatedSolver):
    name = "batch"
    title = "Batch gradient descent"
    colour = "#e4571e"
    rule = r"\theta \leftarrow \theta - \alpha \nabla J(\theta)"
    about = "Steady and predictable on a round bowl; it crawls along a ravine."
    source = "Cauchy (1847)"

    @staticmethod
    def descend(theta: Floats, gradient: Gradient, rates: Iterable[float]) -> Iterator[Floats]:
        for rate in rates:
            theta = theta - rate * gradient(theta)
            yield theta

    def steady_limit(self, problem: Problem) -> float:
        return float(2 / problem.bowl.curvatures[0])

    def steady_fastest(self, problem: Problem) -> float:
        return float(2 / (problem.bowl.curvatures[0] + problem.bowl.curvatures[-1]))


@dataclass(frozen=True, kw_only=True)
class Stochastic(Batch):
    name = "sgd"
    title = "Stochastic gradient descent"
    colour = "#04a46e"
    rule = r"\theta \leftarrow \theta - \alpha \, (\theta^\top x^{(i)} - y^{(i)}) \, x^{(i)}"
    about = "Gets close after reading very little data; it jitters there unless α shrinks."
    source = "Robbins and Monro (1951)"
    direction = "one row's gradient"

    def batch_rows(self, problem: Problem) -> int:
        return 1


@dataclass(frozen=True, kw_only=True)
class Minibatch(BatchedSolver, Batch):
    name = "minibatch"
    title = "Mini-batch gradient descent"
    colour = "#036d81"
    rule = r"\theta \leftarrow \theta - \alpha \nabla J_{\text{batch}}(\theta)"
    about = "Much calmer than one row and much cheaper than all; some jitter always remains."
    source = "Robbins and Monro (1951)"
    direction = "the batch's gradient"

    batch_size: int | None = replace(
        BATCH_SIZE, default=16, help="Rows read at each step. Fewer are cheaper but noisier."
    ).field()
