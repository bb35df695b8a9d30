"""What every solver is, and the register of them all."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

from linreg.arrays import Floats
from linreg.checks import check_choice
from linreg.errors import InputError
from linreg.problem import Problem
from linreg.solvers.settings import Setting

SOLVERS: dict[str, type["Solver"]] = {}


@dataclass(frozen=True, kw_only=True)
class Solver(ABC):
    """A rule for moving θ. Its fields are its settings; a class with a `name` is registered."""

    name: ClassVar[str]
    title: ClassVar[str]
    colour: ClassVar[str]
    rule: ClassVar[str]  # LaTeX
    about: ClassVar[str]  # when it shines and when it fails
    source: ClassVar[str]
    iterative: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            SOLVERS[cls.name] = cls

    def __post_init__(self) -> None:
        for name, setting in self.settings().items():
            setting.check(getattr(self, name))

    @classmethod
    def settings(cls) -> dict[str, Setting]:
        return {field.name: field.metadata["setting"] for field in fields(cls)}

    def prepared(self, problem: Problem, start: Floats) -> Self:
        """This solver with its automatic settings filled in."""
        return self

    def passes_per_step(self, problem: Problem) -> float:
        """The share of the data that one step reads."""
        return 1.0

    @abstractmethod
    def steps(
        self, problem: Problem, theta: Floats, iterations: int, seed: int
    ) -> Iterator[Floats]:
        """Each new θ. The driver takes at most `iterations` of them."""


def make_solver(name: str, **settings: Any) -> Solver:
    check_choice("The solver", name, tuple(SOLVERS))
    known = SOLVERS[name].settings()
    for setting in settings.keys() - known.keys():
        raise InputError(
            f"The {name} solver has no setting {setting!r}. It takes {', '.join(known) or 'none'}."
        )
    return SOLVERS[name](**settings)
