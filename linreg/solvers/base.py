"""What every solver is, and the register of them all."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

import numpy as np

from linreg import limits
from linreg.arrays import Floats
from linreg.checks import check_choice
from linreg.errors import InputError
from linreg.problem import Problem
from linreg.solvers.settings import Setting

SOLVERS: dict[str, type["Solver"]] = {}


@dataclass(frozen=True, kw_only=True)
class Solver:
    """A rule for moving θ. Its fields are its settings; a class with a `name` is registered."""

    name: ClassVar[str]
    title: ClassVar[str]
    colour: ClassVar[str]
    rule: ClassVar[str]  # LaTeX
    about: ClassVar[str]  # when it shines and when it fails
    source: ClassVar[str]
    move: ClassVar[str]  # what a step is, in a few words, for a rule without a learning rate
    iterative: ClassVar[bool] = True

    # The rule: a static method that yields each new θ. Its parameters name what it needs, from
    # `inputs` or the solver's attributes. Being plain NumPy, it can be exported as it stands.
    descend: ClassVar[Callable[..., Iterator[Floats]]]

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            SOLVERS[cls.name] = cls

    def __post_init__(self) -> None:
        for name, setting in self.settings().items():
            setting.check(getattr(self, name))

    @classmethod
    def settings(cls) -> dict[str, Setting]:
        return {field.name: field.metadata["setting"] for field in fields(cls)}

    @classmethod
    def needs(cls) -> tuple[str, ...]:
        return tuple(inspect.signature(cls.descend).parameters)

    def prepared(self, problem: Problem, start: Floats) -> Self:
        """This solver with its automatic settings filled in."""
        return self

    def passes_per_step(self, problem: Problem) -> float:
        """The share of the data that one step reads."""
        return 1.0

    def most_iterations(self, problem: Problem) -> int:
        return longest_path(problem)

    def inputs(self, problem: Problem, iterations: int, seed: int) -> dict[str, Any]:
        """What a rule may ask for, besides `theta` and the solver's attributes.

        `X` and `y` are the data reduced to about n rows, with any ridge penalty and `pins` folded
        in: XᵀX is the Hessian wherever the cost curves, and their least-squares fit is the optimum.
        """
        bowl, extra = problem.bowl, pins(problem)
        return {
            "gradient": bowl.gradient,
            "hessian": bowl.hessian,
            "X": np.vstack([bowl.factor, extra]),
            "y": np.append(bowl.aim, np.zeros(len(extra))),
        }

    def steps(
        self, problem: Problem, theta: Floats, iterations: int, seed: int, **instead: Any
    ) -> Iterator[Floats]:
        """Each new θ. A sweep passes arrays `instead` of single settings."""
        given = self.inputs(problem, iterations, seed) | {"theta": theta} | instead
        return type(self).descend(
            *(given[name] if name in given else getattr(self, name) for name in self.needs())
        )


def longest_path(problem: Problem) -> int:
    return min(limits.MAX_ITERATIONS, limits.MAX_PATH_VALUES // len(problem.terms))


def pins(problem: Problem) -> Floats:
    """A row for each flat direction. Fitting these to zero picks the optimum of least norm."""
    flat, sizes = problem.bowl.flat, np.sqrt(problem.bowl.hessian.diagonal())
    rows = np.zeros_like(flat.T)
    if flat.size:
        # Orthonormal once the columns are at unit size, so that no pin drowns a small column.
        used = flat.any(axis=1)
        rows[:, used] = np.linalg.qr((flat / sizes[:, None])[used]).Q.T * sizes[used]
    return rows


def make_solver(name: str, **settings: Any) -> Solver:
    check_choice("The solver", name, tuple(SOLVERS))
    known = SOLVERS[name].settings()
    for setting in settings.keys() - known.keys():
        raise InputError(
            f"The {name} solver has no setting {setting!r}. It takes {', '.join(known) or 'none'}."
        )
    return SOLVERS[name](**settings)
