"""The exact fit, with each statistic that is valid for it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from linreg.analysis.refinement import Fit, exact_fit, plain_fit
from linreg.analysis.summary_basis import Basis, steady_basis
from linreg.arrays import Floats
from linreg.checks import check_number
from linreg.problem import Problem
from linreg.problem.model import check_problem
from linreg.wording import count, listing, number, setting

LEVEL = 0.95


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """Everything is in the data's own units. A statistic that is not valid is None."""

    problem: Problem
    level: float  # of every interval
    basis: Basis
    fit: Fit

    def __repr__(self) -> str:
        scores = {
            "R²" if self.problem.has_constant else "uncentred R²": self.r_squared,
            "adjusted": self.adjusted_r_squared,
            "RMSE": self.rmse,
        }
        lines = [
            f"Exact fit of “{self.problem.target}” to {count(self.problem.rows, 'row')}",
            self.table().rename_axis(None).to_string(float_format=number),
            ", ".join(f"{name} {number(x)}" for name, x in scores.items() if x is not None),
            self.withheld,
        ]
        return "\n".join(filter(None, lines))

    @property
    def terms(self) -> tuple[str, ...]:
        return self.problem.terms

    @property
    def coefficients(self) -> Floats:
        return self.fit.coefficients.copy()

    @property
    def degrees_of_freedom(self) -> int | None:
        """Rows less independent terms. Ridge has no such whole number."""
        return None if self.problem.ridge else self.problem.rows - self.basis.whitener.shape[1]

    @cached_property
    def withheld(self) -> str | None:
        """Why t, p and the intervals are not given, if they are not."""
        if self.problem.ridge:
            return (
                "Ridge pulls the coefficients towards zero on purpose, so the usual standard "
                "errors, p-values and intervals do not hold. Set the penalty to 0 to see them."
            )
        if collinear := _collinear(self.basis):
            return (
                f"{listing(collinear)} can be written in terms of each other, to within rounding "
                "error. Many sets of coefficients fit equally well and this is only one of them, "
                "so it has no standard errors, p-values or intervals. Leave out a feature"
                f"{' or lower the degree' * any(f.degree > 1 for f in self.problem.features)}."
            )
        if not self.degrees_of_freedom:
            return (
                "There are as many parameters as rows, so the fit passes through every row and "
                "none is left to measure its error. Add rows to see standard errors, p-values "
                "and intervals."
            )
        if not self.rmse:
            return (
                "The fit passes through every row, to within rounding error. With no scatter the "
                "standard errors are 0, and there are no p-values or intervals."
            )
        return None

    @property
    def residual_deviation(self) -> float | None:
        """The estimate of the noise's standard deviation: the residual standard error."""
        freedom = self.degrees_of_freedom
        return self.rmse * math.sqrt(self.problem.rows / freedom) if freedom else None

    @property
    def standard_errors(self) -> Floats | None:
        if self.residual_deviation is None or _collinear(self.basis):
            return None
        return self.basis.sensitivities * (self.residual_deviation / math.sqrt(self.problem.rows))

    @property
    def t_values(self) -> Floats | None:
        errors = self.standard_errors
        return None if errors is None or self.withheld else self.coefficients / errors

    @property
    def p_values(self) -> Floats | None:
        """Two-sided, against a coefficient of zero."""
        from scipy.special import stdtr

        t, freedom = self.t_values, self.degrees_of_freedom
        return None if t is None or freedom is None else np.asarray(2 * stdtr(freedom, -abs(t)))

    @property
    def confidence_intervals(self) -> Floats | None:
        """Of shape (n, 2): each coefficient's lower and upper limit."""
        return self.intervals(self.coefficients, self.basis.sensitivities**2 / self.problem.rows)

    @property
    def r_squared(self) -> float:
        """Without a constant it is uncentred: the share of Σy² explained."""
        reduction = self.problem.reduction
        spread = (reduction.deviations if self.problem.has_constant else reduction.sizes)[-1]
        return max(1 - float(self.rmse / spread) ** 2, 0.0)

    @property
    def adjusted_r_squared(self) -> float | None:
        freedom, problem = self.degrees_of_freedom, self.problem
        if not freedom:
            return None
        return 1 - (1 - self.r_squared) * (problem.rows - problem.has_constant) / freedom

    @property
    def rmse(self) -> float:
        """The root of the mean squared residual, dividing by the number of rows."""
        return self.fit.rmse

    @cached_property
    def mae(self) -> float:
        """The mean absolute residual. Unlike the rest, it reads the rows again."""
        return float(abs(self.residuals()).mean())

    def residuals(self) -> Floats:
        """Actual minus fitted, for every row used."""
        rows = self.problem.observations
        return rows.y - self.fitted_at(rows.values) if self.rmse else np.zeros_like(rows.y)

    def fitted_at(self, values: Sequence[Floats]) -> Floats:
        """The exact fit at each feature's encoded values."""
        return self.fit.terms_of.evaluate(values, lambda design: design @ self.fit.theta)

    def intervals(self, centres: Floats, variances: Floats) -> Floats | None:
        """Limits of shape (k, 2), for estimates with `variances` times the noise's variance."""
        from scipy.special import stdtrit

        freedom, deviation = self.degrees_of_freedom, self.residual_deviation
        if self.withheld or freedom is None or deviation is None:
            return None
        reach = stdtrit(freedom, (1 + self.level) / 2) * deviation * np.sqrt(variances)
        with np.errstate(invalid="ignore"):  # an estimate far outside the data may be infinite
            return np.column_stack([centres - reach, centres + reach])

    def limit_columns(self, limits: Floats | None, kind: str = "") -> dict[str, Floats]:
        """Intervals as two named columns of a table, or none if they are withheld."""
        if limits is None:
            return {}
        name = f"{setting(100 * self.level, 6)}% {kind}".strip()
        return {f"lower {name}": limits[:, 0], f"upper {name}": limits[:, 1]}

    def table(self) -> pd.DataFrame:
        """A row for each term, and a column for each statistic that is valid."""
        columns = {
            "coefficient": self.coefficients,
            "standard error": self.standard_errors,
            "t": self.t_values,
            "p": self.p_values,
            **self.limit_columns(self.confidence_intervals),
        }
        valid = {name: values for name, values in columns.items() if values is not None}
        return pd.DataFrame(valid, index=pd.Index(self.terms, name="term"))


def summarize(problem: Problem, level: float = LEVEL) -> Summary:
    """The exact fit and its statistics, with intervals at the confidence `level`."""
    check_problem(problem)
    check_number("The confidence level", level, 0.5, 0.999999)
    basis = steady_basis(problem)
    fit = plain_fit(problem) if problem.ridge or _collinear(basis) else exact_fit(basis)
    return Summary(problem, float(level), basis, fit)


def _collinear(basis: Basis) -> tuple[str, ...]:
    return basis.problem.collinear or basis.steady.collinear
