"""Error on rows that the fit has not seen."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from linreg import limits
from linreg.arrays import Floats, Ints
from linreg.checks import check_number
from linreg.errors import InputError
from linreg.problem import Feature, Problem
from linreg.problem.build import assemble, observe
from linreg.problem.observations import Observations
from linreg.problem.reduction import measure, reduce
from linreg.problem.scaling import learn_scaling
from linreg.run import Run
from linreg.tables import Kind
from linreg.wording import count

SHARE = 0.2
_MOST_WORK = 3e9  # rows x terms² in the sweep of degrees: a few seconds


@dataclass(frozen=True, eq=False)
class HoldOut:
    """`training` and `test` have the terms of `whole`, scaled as the training rows suggest."""

    whole: Problem
    training: Problem
    test: Problem  # only to measure error with
    training_rows: Ints  # positions among the rows of `whole`
    test_rows: Ints

    def errors(self, theta: Floats) -> tuple[Floats, Floats]:
        """Training and test RMSE at a θ of `training`, or at each of many."""
        return self.training.rmse(theta), self.test.rmse(theta)

    def by_step(self, run: Run) -> pd.DataFrame:
        """Training and test RMSE at each step of a run on `training`."""
        if run.problem is not self.training:
            raise InputError("This run has seen other rows. Solve the hold-out's training problem.")
        training, test = self.errors(run.path)
        return pd.DataFrame({"training": training, "test": test}).rename_axis("step")

    def by_degree(self) -> pd.DataFrame:
        """Training and test RMSE of the exact fit, at each degree that the rows can bear."""
        errors: dict[int, tuple[Floats, Floats]] = {}
        widest: HoldOut | None = None
        # From the top down, as a lower degree can borrow the pass over the rows of a higher one.
        for degree, observations in reversed(self._degrees().items()):
            if widest is None or _origins(widest.whole.observations) != _origins(observations):
                try:
                    whole = replace(self.whole, observations=observations)
                    widest = _split(whole, self.training_rows, self.test_rows)
                except InputError:
                    continue
            training = _narrowed(widest.training, observations.features)
            test = replace(_narrowed(widest.test, observations.features), scaling=training.scaling)
            errors[degree] = training.rmse(training.optimum), test.rmse(training.optimum)
        table = pd.DataFrame.from_dict(errors, "index", float, ["training", "test"])
        return table.sort_index().rename_axis("degree")

    def _degrees(self) -> dict[int, Observations]:
        """The rows encoded for each degree that adds terms and stays within the limits."""
        whole, found = self.whole, dict[int, Observations]()
        most, terms_before = np.sqrt(_MOST_WORK / whole.rows), 0
        for degree in range(1, limits.MAX_DEGREE + 1):
            try:
                observations = observe(
                    whole.observations.frame, degree, whole.intercept, whole.ridge
                )
            except InputError:
                break
            terms = sum(len(feature.terms) for feature in observations.features)
            if terms == terms_before or (found and terms > most):
                break
            found[degree] = replace(observations, values=whole.observations.values)
            terms_before = terms
        return found


def hold_out(problem: Problem, share: float = SHARE, seed: int = 0) -> HoldOut:
    """Set a random `share` of the rows aside, and pose the same problem on the rest."""
    check_number("The share of rows to hold out", share, 0.01, 0.9)
    check_number("The seed", seed, 0, limits.MAX_SEED, whole=True)
    order = np.random.default_rng(seed).permutation(problem.rows)
    order = order[~np.isin(order, _needed_rows(problem.observations, order[::-1]))]
    is_test = np.zeros(problem.rows, dtype=bool)
    is_test[order[: max(round(share * problem.rows), 1)]] = True
    if not is_test.any():
        raise InputError(f"The fit needs all {problem.rows:,} rows, so none can be held out.")
    try:
        return _split(problem, np.flatnonzero(~is_test), np.flatnonzero(is_test))
    except InputError as error:
        held = count(int(is_test.sum()), "row")
        raise InputError(f"With {held} held out, the rest cannot be fitted. {error}") from error


def _needed_rows(used: Observations, order: Ints) -> Ints:
    """The first rows in `order` that show every category, and two values of every other column."""
    needed = [order[:1], order[[(used.y[order] != used.y[order[0]]).argmax()]]]
    for feature, values in zip(used.features, used.values, strict=True):
        shuffled = values[order]
        if feature.kind is Kind.TEXT:
            needed.append(order[np.unique(shuffled, return_index=True)[1]])
        else:
            needed.append(order[[(shuffled != shuffled[0]).argmax()]])
    return np.concatenate(needed)


def _split(whole: Problem, training_rows: Ints, test_rows: Ints) -> HoldOut:
    used = whole.observations
    training = assemble(used.take(training_rows), whole.scaling.name, whole.intercept, whole.ridge)
    unseen = used.take(test_rows)
    extents = measure(unseen)
    if not max(-extents.lows.min(), extents.highs.max()) <= limits.MAX_MAGNITUDE:
        raise InputError("A held-out row is too large to raise to this power. Lower the degree.")
    test = replace(training, observations=unseen, reduction=reduce(unseen, extents))
    return HoldOut(whole, training, test, training_rows, test_rows)


def _origins(observations: Observations) -> list[float]:
    return [feature.origin for feature in observations.features]


def _narrowed(problem: Problem, features: tuple[Feature, ...]) -> Problem:
    """The problem with only the lower powers that `features` have."""
    kept, first = list[int](), 0
    for wide, narrow in zip(problem.features, features, strict=True):
        kept += range(first, first + len(narrow.terms))
        first += len(wide.terms)
    reduction = problem.reduction.select(kept)
    return replace(
        problem,
        observations=replace(problem.observations, features=features),
        reduction=reduction,
        scaling=learn_scaling(problem.scaling.name, reduction, problem.intercept),
    )
