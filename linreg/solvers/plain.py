"""Gradient descent with nothing added."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from linreg.arrays import Floats
from linreg.problem import Problem
from linreg.solvers.rated import Gradient, RatedSolver


@dataclass(frozen=True, kw_only=True)
class Batch(RatedSolver):
    name = "batch"
    title = "Batch gradient descent"
    colour = "#e4571e"
    rule = r"\theta \leftarrow \theta - \alpha \nabla J(\theta)"
    about = "Steady and predictable on a round bowl; it crawls along a ravine."
    source = "Cauchy (1847)"

    def descend(
        self, theta: Floats, gradient: Gradient, rates: Iterable[float]
    ) -> Iterator[Floats]:
        for rate in rates:
            theta = theta - rate * gradient(theta)
            yield theta

    def stability_limit(self, problem: Problem) -> float:
        return float(2 / problem.bowl.curvatures[0])

    def fastest_rate(self, problem: Problem) -> float:
        return float(2 / (problem.bowl.curvatures[0] + problem.bowl.curvatures[-1]))

    def automatic_rate(self, problem: Problem, start: Floats) -> float:
        # A round bowl would be crossed in one step at 1/λmax, which leaves nothing to watch;
        # the narrower the ravine, the more of that rate is needed to arrive.
        return float(min(0.1 * problem.bowl.condition**0.5, 1) / problem.bowl.curvatures[0])
