"""A least-squares problem, ready for any solver."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linreg.arrays import Floats, Ints
from linreg.errors import InputError
from linreg.problem.bowl import Bowl, make_bowl
from linreg.problem.columns import feature_columns
from linreg.problem.features import Feature
from linreg.problem.observations import ALL_ROWS, Observations, blocks, expand
from linreg.problem.reduction import Reduction
from linreg.problem.scaling import Scaling
from linreg.tables import Note, Table, tidy_frame
from linreg.wording import count, listing

INTERCEPT = "intercept"
# A parameter that moves the fit by less than this share of the target's spread is as good as zero.
_NEGLIGIBLE = 1e-3
_FAR_FROM_ZERO = 10  # times the target's spread
_FINEST = 1e-7  # of a parameter: a share of anything smaller would be lost in rounding


@dataclass(frozen=True, eq=False, repr=False)
class Problem:
    """J(θ) = (‖Xθ − y‖² + ridge ‖θ without the intercept‖²) / 2m, with X in scaled units."""

    target: str
    observations: Observations
    reduction: Reduction
    scaling: Scaling
    intercept: bool
    ridge: float
    notes: tuple[Note, ...]

    def __repr__(self) -> str:
        return f"Problem(“{self.target}” on {listing(self.terms)}, {count(self.rows, 'row')})"

    @property
    def rows(self) -> int:
        return len(self.observations.y)

    @property
    def features(self) -> tuple[Feature, ...]:
        return self.observations.features

    @cached_property
    def terms(self) -> tuple[str, ...]:
        """What each parameter multiplies, the intercept first."""
        names = (name for feature in self.features for name in feature.terms)
        return (INTERCEPT, *names) if self.intercept else tuple(names)

    @property
    def has_constant(self) -> bool:
        """Whether it has an intercept, or indicators that add up to one."""
        return self.intercept or any(feature.levels for feature in self.features)

    @cached_property
    def penalty(self) -> Floats:
        """What ridge adds to the gradient, for each unit of each parameter."""
        penalty = np.full(len(self.terms), self.ridge / self.rows)
        penalty[: int(self.intercept)] = 0
        return penalty

    @cached_property
    def system(self) -> Floats:
        """A few rows [A b] that stand for them all: ‖Aθ − b‖² is the mean squared error."""
        kept = slice(0 if self.intercept else 1, None)
        triangle, means = self.reduction.triangle, np.append(0, self.reduction.extents.means)
        centres, spreads = np.append(self.scaling.centres, 0), np.append(self.scaling.spreads, 1)
        # Moving a column's centre adds a multiple of the column of ones.
        moved = triangle[:, kept] + triangle[:, :1] * (means[kept] - centres)
        return np.asarray(moved / spreads)

    @cached_property
    def sizes(self) -> Floats:
        """Each term's root mean square in the data's own units."""
        sizes = self.reduction.sizes[:-1]
        return np.append(1.0, sizes) if self.intercept else sizes

    @cached_property
    def bowl(self) -> Bowl:
        system = self.system
        if self.ridge:
            system = np.vstack([system, np.diag(np.sqrt(np.append(self.penalty, 0)))[:-1]])
        return make_bowl(system, self.sizes / self.scaling.spreads)

    @property
    def optimum(self) -> Floats:
        return self.bowl.optimum.copy()

    @property
    def least_cost(self) -> float:
        return self.bowl.least

    @property
    def collinear(self) -> tuple[str, ...]:
        """Terms that can be written in terms of each other, so that many θ fit equally well."""
        flat = self.bowl.flat
        return tuple(name for name, row in zip(self.terms, flat, strict=True) if row.any())

    def cost(self, theta: ArrayLike) -> Floats:
        """J at θ, or at each θ of an array of shape (..., n)."""
        return self.bowl.least + self.bowl.excess(self.check_theta(theta))

    def rmse(self, theta: ArrayLike) -> Floats:
        """The root mean squared error at θ, or at each θ; unlike J, it has no ridge penalty."""
        errors = self.check_theta(theta) @ self.system[:, :-1].T - self.system[:, -1]
        return np.asarray(np.linalg.norm(errors, axis=-1))

    def gradient(self, theta: ArrayLike) -> Floats:
        return self.bowl.gradient(self.check_theta(theta))

    def gaps(self, theta: Floats) -> Floats:
        """How far each parameter is from the optimum, as a share of its optimal value."""
        return np.abs(self.bowl.offset(theta)) / self.yardsticks

    @cached_property
    def yardsticks(self) -> Floats:
        """The size of each optimal parameter, with a floor for those that are about zero."""
        spread, best = self.reduction.deviations[-1], self.bowl.optimum
        moves_the_fit = spread / np.sqrt(self.bowl.hessian.diagonal())
        sizes: Floats = np.maximum(np.abs(best), _NEGLIGIBLE * moves_the_fit)
        if self.intercept:
            # Where it only carries a huge mean, a millionth of it can be more than the whole fit.
            own = abs(best[0] - self.reduction.extents.means[-1])
            sizes[0] = min(sizes[0], max(own, _FAR_FROM_ZERO * spread, _FINEST * sizes[0]))
        return sizes

    @cached_property
    def longest_row(self) -> float:
        """The greatest ‖x‖² of any row of X: the curvature of that row's own cost."""
        designs = map(self.design, self.observations.blocks())
        return max(float(np.einsum("ij,ij->i", X, X).max()) for X in designs)

    def design(self, rows: slice | Ints = ALL_ROWS) -> Floats:
        """The scaled matrix X for some of the rows used: shape (rows, n)."""
        return self._scaled(self.observations.terms(rows))

    def design_at(self, values: Sequence[Floats]) -> Floats:
        """The scaled matrix X for new rows, given each feature's encoded values."""
        return self._scaled(expand(self.features, values))

    def fitted(self, theta: Floats) -> Floats:
        """Xθ for every row used."""
        return np.concatenate([self.design(rows) @ theta for rows in self.observations.blocks()])

    def inputs(self, data: Table | pd.DataFrame) -> pd.DataFrame:
        """The features' columns in new rows."""
        return feature_columns(frame_of(data), [feature.name for feature in self.features])

    def encode(self, data: Table | pd.DataFrame) -> list[Floats]:
        """Each feature's encoded values in new rows."""
        frame = self.inputs(data)
        return [feature.encode(frame[feature.name]) for feature in self.features]

    def predict(self, theta: Floats, data: Table | pd.DataFrame) -> Floats:
        """The target for new rows in the data's own units; NaN for a row with a gap."""
        values = self.encode(data)
        return self.evaluate(values, lambda design: design @ theta)

    def evaluate(self, values: Sequence[Floats], formula: Callable[[Floats], Floats]) -> Floats:
        """A number for each row of X at `values`, a block at a time; NaN for a row with a gap."""
        results = np.empty(len(values[0]))
        for rows in blocks(self.features, len(results)):
            block = [column[rows] for column in values]
            with np.errstate(over="ignore", invalid="ignore"):
                found = formula(self.design_at(block))
            results[rows] = np.where(np.isfinite(block).all(axis=0), found, np.nan)
        return results

    def check_theta(self, theta: ArrayLike, name: str = "θ") -> Floats:
        try:
            array = np.asarray(theta, dtype=np.float64)
        except (TypeError, ValueError):
            array = np.empty(0)
        if array.shape[-1:] != (len(self.terms),):
            raise InputError(
                f"{name} needs {count(len(self.terms), 'number')}, for {listing(self.terms)}."
            )
        return array

    def _scaled(self, terms: Iterable[Floats]) -> Floats:
        columns = list(terms)
        matrix = np.array([np.ones_like(columns[0]), *columns] if self.intercept else columns).T
        matrix -= self.scaling.centres
        matrix /= self.scaling.spreads
        return matrix


def check_problem(problem: object) -> None:
    if not isinstance(problem, Problem):
        raise InputError(
            f"Expected a Problem, not {type(problem).__name__}. Make one with make_problem first."
        )


def frame_of(data: Table | pd.DataFrame) -> pd.DataFrame:
    if isinstance(data, Table):
        return data.frame
    if isinstance(data, pd.DataFrame):
        return tidy_frame(data)
    raise InputError(
        f"Expected a Table or a pandas DataFrame, not {type(data).__name__}. "
        "Read a file with read_table first."
    )
