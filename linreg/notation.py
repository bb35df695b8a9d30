"""The two ways that the course has named the parameters."""

from enum import StrEnum

from linreg.problem import Problem

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Notation(StrEnum):
    THETA = "theta"  # θ₀, θ₁, θ₂
    WEIGHTS = "weights"  # b, w₁, w₂

    @property
    def vector(self) -> str:
        """All the parameters as one."""
        return "θ" if self is Notation.THETA else "w"

    def symbols(self, problem: Problem) -> tuple[str, ...]:
        """A name for each parameter, in the order of `problem.terms`."""
        slopes = len(problem.terms) - problem.intercept
        names = [self.vector + str(j).translate(_SUBSCRIPTS) for j in range(slopes + 1)]
        if self is Notation.WEIGHTS:
            names = ["b", "w"] if slopes == 1 else ["b", *names[1:]]
        return tuple(names if problem.intercept else names[1:])

    def latex(self, formula: str) -> str:
        """A formula about the whole vector, written with θ, in this notation."""
        return formula if self is Notation.THETA else formula.replace(r"\theta", "{w}")
