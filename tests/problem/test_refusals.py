import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from linreg import InputError, figures, limits, make_problem, solve, summarize

X, Y = np.array([1.0, 2, 4, 8, 9, 12]), np.array([3.0, 1, 4, 1, 5, 9])
FRAME = pd.DataFrame({"size": X, "town": list("ababab"), "price": Y})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "prices"}, "Did you mean “price”"),
        ({"target": "town"}, "does not hold numbers"),
        ({"features": 1}, "no column “1”"),
        ({"features": []}, "at least one feature"),
        ({"features": ["price"]}, "cannot also be a feature"),
        ({"features": ["size", "size"]}, "listed twice"),
        ({"features": ["size", "town"], "degree": 5}, "6 rows cannot determine 7 parameters"),
        ({"scaling": "robust"}, "one of none, standard, minmax"),
        ({"degree": 0}, "whole number from 1 to 10"),
        ({"degree": 1.5}, "whole number from 1 to 10"),
        ({"degree": limits.MAX_DEGREE + 1}, "whole number from 1 to 10"),
        ({"ridge": -1}, "ridge penalty must be"),
        ({"ridge": np.nan}, "ridge penalty must be"),
    ],
)
def test_bad_choices(options, message):
    with pytest.raises(InputError, match=message):
        make_problem(FRAME, **options)


@pytest.mark.parametrize(
    ("x", "y", "options", "message"),
    [
        ([1], [2], {}, "has 1 row"),
        (7, Y, {}, "“x” is the same in every row"),
        (0, Y, {"intercept": False}, "“x” is the same in every row"),
        ("a", Y, {}, "“x” is the same in every row"),
        (X, 7, {}, "nothing to predict"),
        ([1, np.nan, np.nan], [1, 2, 3], {}, "“x” has the most gaps"),
        (list("abcdef"), Y, {}, "names rows rather than groups"),
        ([0.3, 0.1 + 0.2] * 3, Y, {}, "only in its last few digits"),
        (1e15 + X, Y, {}, "Subtract a round number"),
        (X * 1e150, Y, {}, r"“x” reaches 1.2×10¹⁵¹.*lower the degree\.$"),
        (X * 1e-150, Y, {}, "“x” reaches"),
        (X * 1e307, Y, {"degree": 3}, "“x” reaches"),
        (X * 1e-320, Y, {"degree": 3}, "“x” reaches"),
        (X * 1e40, Y, {"degree": 3}, "“x³” reaches"),
        (X * 1e60, Y, {"scaling": "none"}, "turn scaling on"),
        (X, Y * 1e150, {}, "“y” reaches"),
        (X, Y * 1e-150, {}, "“y” reaches"),
        (2000 + X, Y, {"degree": 5, "intercept": False}, "Turn the intercept on"),
    ],
)
def test_bad_values(x, y, options, message):
    with pytest.raises(InputError, match=message):
        make_problem(pd.DataFrame({"x": x, "y": y}), "y", ["x"], **options)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("houses.csv", "read_table first"),
        (FRAME[["town"]], "No column holds numbers"),
        (FRAME[["price"]], "nothing to predict “price” from"),
        (pd.DataFrame(np.eye(limits.MAX_TERMS + 2)), "the limit is 500"),
    ],
)
def test_bad_tables(data, message):
    with pytest.raises(InputError, match=message):
        make_problem(data)


@pytest.mark.parametrize("y_unit", [1e-49, 1e49])
@pytest.mark.parametrize(
    ("scaling", "x_unit"), [("standard", 1e98), ("minmax", 1e-99), ("none", 1e48), ("none", 1e-49)]
)
def test_values_just_inside_the_limits_fit(scaling, x_unit, y_unit):
    plain = summarize(make_problem(FRAME))
    problem = make_problem(pd.DataFrame({"x": X * x_unit, "y": Y * y_unit}), scaling=scaling)
    expected = plain.coefficients * [y_unit, y_unit / x_unit]
    assert_allclose(problem.scaling.coefficients(problem.optimum), expected)
    assert_allclose(summarize(problem).coefficients, expected)
    assert_allclose(summarize(problem).p_values, plain.p_values)


def test_a_constant_column_may_stand_in_for_the_intercept():
    problem = make_problem(FRAME.assign(one=1), "price", ["one", "size"], "none", intercept=False)
    assert_allclose(problem.optimum, make_problem(FRAME, scaling="none").optimum)


@pytest.mark.parametrize("function", [solve, summarize, figures.views])
def test_a_skipped_step_is_refused(function):
    with pytest.raises(InputError, match="Problem"):
        function(FRAME)
