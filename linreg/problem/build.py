"""Table + choices -> Problem, or a refusal that says why there is none."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from linreg import limits
from linreg.arrays import Floats
from linreg.checks import check_choice, check_number
from linreg.errors import InputError
from linreg.problem.bowl import FLAT
from linreg.problem.columns import default_features, default_target, find_columns, is_identifier
from linreg.problem.features import Feature, as_numbers, describe_feature
from linreg.problem.model import Problem, frame_of
from linreg.problem.observations import Observations, find_gaps
from linreg.problem.reduction import Extents, Reduction, measure, reduce
from linreg.problem.scaling import SCALINGS, learn_scaling
from linreg.tables import Kind, Note, Table, kind_of
from linreg.wording import count, listing, number


def make_problem(
    data: Table | pd.DataFrame,
    target: str | None = None,
    features: Sequence[str] | None = None,
    scaling: str = "standard",
    degree: int = 1,
    intercept: bool = True,
    ridge: float = 0.0,
) -> Problem:
    """The problem of predicting `target` from `features`, on the rows that have them all.

    By default the target is the last numeric column, and the features are the other numeric
    columns that are neither row numbers nor constant.
    """
    check_choice("The scaling", scaling, SCALINGS)
    check_number("The degree", degree, 1, limits.MAX_DEGREE, whole=True)
    check_number("The ridge penalty", ridge, 0, limits.MAX_RIDGE)
    intercept = bool(intercept)
    frame = frame_of(data)
    target, names = _choose_columns(frame, target, features)
    used, notes = _complete_rows(frame[[*names, target]])

    observations = observe(used, degree, intercept, ridge)
    notes += tuple(_changed_powers(observations.features, degree))
    return assemble(observations, scaling, intercept, float(ridge), notes)


def observe(frame: pd.DataFrame, degree: int, intercept: bool, ridge: float) -> Observations:
    """Encode complete rows, whose last column is the target."""
    *columns, target = (column for _, column in frame.items())
    texts = [n for n, column in enumerate(columns) if kind_of(column) is Kind.TEXT]
    constant = intercept or bool(texts)
    features = [describe_feature(str(column.name), column, degree, constant) for column in columns]
    if texts and not intercept:  # with no intercept to stand for it, a baseline would be held at 0
        features[texts[0]] = replace(features[texts[0]], baselines=0)
    _check_categories(features, len(frame))
    values = tuple(feature.encode(c) for feature, c in zip(features, columns, strict=True))
    steady = (_steadied(f, v, intercept, ridge) for f, v in zip(features, values, strict=True))
    return Observations(frame, tuple(steady), values, as_numbers(target))


def assemble(
    observations: Observations,
    scaling: str,
    intercept: bool,
    ridge: float,
    notes: tuple[Note, ...] = (),
) -> Problem:
    """Check the terms, make the one pass over the rows, and learn the scaling from it."""
    target = str(observations.frame.columns[-1])
    terms = [term for feature in observations.features for term in feature.terms]
    _check_size(intercept + len(terms), len(observations.y), intercept, ridge)
    extents = measure(observations)
    _check_values(extents, terms, target, intercept, scaled=scaling != "none")
    reduction = reduce(observations, extents)
    if intercept:
        _check_spreads(reduction, terms)
    units = learn_scaling(scaling, reduction, intercept)
    return Problem(target, observations, reduction, units, intercept, ridge, notes)


def _steadied(feature: Feature, values: Floats, intercept: bool, ridge: float) -> Feature:
    if not feature.powers_blur(values):
        return feature
    if intercept:
        return feature.centred(values)
    if ridge:
        return feature
    # Moving the origin would bring an intercept back in.
    raise InputError(
        f"“{feature.name}” is so far from zero that rounding hides the difference between its "
        f"powers up to {feature.degree}. Turn the intercept on, or lower the degree."
    )


def _choose_columns(
    frame: pd.DataFrame, target: str | None, features: Sequence[str] | None
) -> tuple[str, tuple[str, ...]]:
    if len(frame) < 2:
        raise InputError(f"The table has {count(len(frame), 'row')}, and a fit needs at least 2.")
    target = default_target(frame) if target is None else find_columns(frame, [target])[0]
    if kind_of(frame[target]) is not Kind.NUMBER:
        raise InputError(f"“{target}” does not hold numbers. Choose a numeric target.")
    if features is None:
        return target, default_features(frame, target)
    is_list = isinstance(features, Iterable) and not isinstance(features, str)
    names = find_columns(frame, features if is_list else [features])
    if not names:
        raise InputError(f"Choose at least one feature to predict “{target}” from.")
    if target in names:
        raise InputError(f"“{target}” is the target, so it cannot also be a feature.")
    if len(set(names)) < len(names):
        raise InputError(f"“{max(names, key=names.count)}” is listed twice. List a feature once.")
    return target, names


def _complete_rows(frame: pd.DataFrame) -> tuple[pd.DataFrame, tuple[Note, ...]]:
    gaps = find_gaps(frame)
    if not gaps:
        return frame, ()
    used = frame[~np.logical_or.reduce(list(gaps.values()))]
    emptiest = tuple(sorted(gaps, key=lambda name: -gaps[name].sum()))
    if len(used) < 2:
        raise InputError(
            f"Only {len(used)} of {count(len(frame), 'row')} have every chosen column, and a fit "
            f"needs at least 2. “{emptiest[0]}” has the most gaps: leave it out or fill it in."
        )
    lost = len(frame) - len(used)
    has, are = ("has", "is") if lost == 1 else ("have", "are")
    what = (
        f"no {listing(emptiest)}"
        if len(gaps) == 1
        else f"a missing value among {listing(emptiest)}"
    )
    text = f"{lost:,} of {len(frame):,} rows {has} {what} and {are} left out."
    return used, (Note(text, changes_fit=True, columns=emptiest),)


def _check_categories(features: Sequence[Feature], rows: int) -> None:
    for feature in features:
        if len(feature.levels) == 1:
            raise InputError(f"“{feature.name}” is the same in every row used. Leave it out.")
        if is_identifier(len(feature.levels), rows):
            raise InputError(
                f"“{feature.name}” has {len(feature.levels):,} different values in {rows:,} rows, "
                "so it names rows rather than groups. Leave it out."
            )


def _check_size(terms: int, rows: int, intercept: bool, ridge: float) -> None:
    if terms - intercept > limits.MAX_TERMS:
        raise InputError(
            f"The model would have {terms - intercept:,} terms, and the limit is "
            f"{limits.MAX_TERMS}. Choose fewer features or a lower degree."
        )
    if terms > rows and not ridge:
        raise InputError(
            f"{count(rows, 'row')} cannot determine {terms} parameters. Add rows, choose fewer "
            "features or a lower degree, or add a ridge penalty."
        )


def _check_values(
    extents: Extents, terms: Sequence[str], target: str, intercept: bool, scaled: bool
) -> None:
    if extents.lows[-1] == extents.highs[-1]:
        raise InputError(
            f"“{target}” is the same in every row used, so there is nothing to predict. "
            "Choose another target."
        )
    for name, low, high in zip([*terms, target], extents.lows, extents.highs, strict=True):
        size = max(-low, high)
        limit = limits.MAX_MAGNITUDE if scaled and name != target else limits.MAX_UNSCALED_MAGNITUDE
        if size and not 1 / limit <= size <= limit:
            remedy = (
                "Change its units" if name == target else "Change its units or lower the degree"
            )
            if name != target and not scaled:
                remedy += ", or turn scaling on"
            raise InputError(
                f"“{name}” reaches {number(size, 2)}, and its squares are only safe between "
                f"{number(1 / limit, 1)} and {number(limit, 1)}. {remedy}."
            )
        # Without an intercept, a constant column can stand in for one.
        if low == high and (intercept or not size):
            raise InputError(f"“{name}” is the same in every row used. Leave it out.")


def _check_spreads(reduction: Reduction, terms: Sequence[str]) -> None:
    shares = reduction.deviations[:-1] / reduction.sizes[:-1]
    if shares.min() <= 2 * FLAT:
        raise InputError(
            f"“{terms[int(shares.argmin())]}” varies only in its last few digits, which cannot be "
            "told from rounding error. Subtract a round number from it, or leave it out."
        )


def _changed_powers(features: Sequence[Feature], degree: int) -> Iterator[Note]:
    for feature in features:
        if feature.kind is not Kind.TEXT and feature.degree < degree:
            yield Note(
                f"“{feature.name}” has too few different values for degree {degree}, so its "
                f"powers stop at {feature.degree}.",
                changes_fit=True,
                columns=(feature.name,),
            )
        if feature.origin:
            yield Note(
                f"“{feature.name}” is so far from zero that rounding would blur its powers, so "
                f"the model uses powers of {feature.terms[0]}. They give the same curves.",
                changes_fit=True,
                columns=(feature.name,),
            )
