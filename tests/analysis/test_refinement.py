"""Hard problems, against their solutions in exact fractions."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linreg import make_problem, summarize
from linreg.analysis import refinement
from linreg.analysis.diagnostics import band
from linreg.analysis.refinement_arithmetic import Wide
from linreg.problem import SCALINGS

fractions = np.vectorize(Fraction, otypes=[object])


def exact_design(problem, values):
    columns = [
        (fractions(column) - Fraction(feature.origin)) ** power
        for feature, column in zip(problem.features, values, strict=True)
        for power in range(1, feature.degree + 1)
    ]
    return np.column_stack([columns[0] ** 0] * problem.intercept + columns)


def exact_solution(problem):
    """The coefficients and their covariance, by Gauss-Jordan on the normal equations."""
    x, y = exact_design(problem, problem.observations.values), fractions(problem.observations.y)
    rows, n = x.shape
    system = np.column_stack([x.T @ x, x.T @ y, fractions(np.eye(n))])
    for j in range(n):
        pivot = system[j] / system[j, j]
        system -= np.outer(system[:, j], pivot)
        system[j] = pivot
    residuals = y - x @ system[:, n]
    return system[:, n], system[:, n + 1 :] * (residuals @ residuals / (rows - n))


def hard_problems():
    random = np.random.default_rng(0)
    a, b, noise = random.normal(size=(3, 30))
    steps, years = np.arange(30.0), np.arange(1961.0, 2021, 2)
    days = pd.date_range("2019-01-01", periods=30, freq="17D")
    far = random.integers(3000, 9000, 30) / 1024
    yield "degree 10", {"x": far, "y": np.sin(far) + noise / 300}, {"degree": 10}
    yield "loud noise", {"x": steps, "y": steps**5 + 1e9 * noise}, {"degree": 5}
    yield "faint noise", {"x": steps, "y": steps**3 + 1e-7 * noise}, {"degree": 3}
    yield "no intercept", {"x": years, "y": noise}, {"degree": 4, "intercept": False}
    yield "timestamps", {"x": 1.7e9 + steps / 8, "y": steps + noise}, {}
    yield "timestamps, cubic", {"x": 1.7e9 + 60 * steps, "y": noise}, {"degree": 3}
    yield "huge means", {"x": 1e11 + a, "z": b, "y": 1e12 + a + noise}, {}
    yield "near twins", {"x": a, "z": a + 1e-7 * b, "y": a + noise}, {}
    yield "two curves", {"x": years, "z": 50 + a, "y": noise}, {"degree": 3}
    yield "skewed", {"x": np.exp(2 * a).round(3), "y": noise}, {"degree": 5}
    for degree in (3, 4, 5, 10):
        yield f"years, degree {degree}", {"x": years, "y": noise}, {"degree": degree}
        yield f"dates, degree {degree}", {"x": days, "y": noise}, {"degree": degree}


@pytest.mark.parametrize(
    ("columns", "options"), [pytest.param(*case, id=name) for name, *case in hard_problems()]
)
def test_hard_problems_are_right_to_the_last_digits(columns, options):
    problems = [make_problem(pd.DataFrame(columns), scaling=s, **options) for s in SCALINGS]
    coefficients, covariance = exact_solution(problems[0])
    for summary in map(summarize, problems):
        assert_allclose(summary.coefficients, coefficients.astype(float), rtol=1e-15)
        assert_allclose(summary.standard_errors**2, covariance.diagonal().astype(float), rtol=1e-5)


@pytest.mark.parametrize("degree", [4, 9])
def test_a_curve_in_years_and_its_band_keep_their_digits(degree):
    frame = pd.DataFrame({"year": np.arange(1960, 2020), "y": 5 + np.sin(np.arange(60.0))})
    summary = summarize(make_problem(frame, degree=degree))
    coefficients, covariance = exact_solution(summary.problem)
    curve = band(summary, "year")
    x = exact_design(summary.problem, [curve.values[::40]])
    assert_allclose(curve.fitted[::40], (x @ coefficients).astype(float), rtol=1e-13)
    variances = curve.leverage[::40] * summary.residual_deviation**2
    assert_allclose(variances, (x @ covariance * x).sum(axis=1).astype(float), rtol=1e-11)


@pytest.mark.parametrize("gap", [1, 1e-2, 1e-3, 1e-9])
def test_many_rows_are_as_accurate_as_few(gap):
    a, b, noise = np.random.default_rng(1).normal(size=(3, 20))
    frame = pd.DataFrame({"a": a, "b": a + gap * b, "y": 3 + a + 2 * (a + gap * b) + gap * noise})
    coefficients, _ = exact_solution(make_problem(frame))
    repeated = summarize(make_problem(frame.loc[np.tile(frame.index, 3000)]))
    assert_allclose(repeated.coefficients, coefficients.astype(float), rtol=1e-12)


@pytest.mark.parametrize("noise", [0, 1])
def test_large_well_conditioned_data_is_not_refined(monkeypatch, noise):
    monkeypatch.setattr(refinement, "_refined", lambda _: pytest.fail("read the rows again"))
    frame = pd.DataFrame(np.random.default_rng(2).normal(size=(20_000, 4)), columns=list("abcy"))
    summary = summarize(make_problem(frame.assign(y=2 * frame["a"] + noise * frame["y"])))
    assert_allclose(summary.coefficients, [0, 2, 0, 0], atol=0.03)


@pytest.mark.parametrize(
    ("y", "degree", "expected"),
    [([2, 4, 6, 8, 10], 3, [0, 2, 0, 0]), ([1, 3, 7, 3, 1], 1, [3, 0])],
)
def test_whole_answers_come_out_whole(y, degree, expected):
    problem = make_problem(pd.DataFrame({"x": range(1, 6), "y": y}), degree=degree)
    assert_array_equal(summarize(problem).coefficients, expected)


@pytest.mark.parametrize("length", [1, 2, 7, 100])
def test_double_double_sums_of_products_keep_thirty_digits(length):
    a, b = np.random.default_rng(length).normal(size=(2, length))
    found = (Wide.of(a) * Wide.of(b)).total()
    error = Fraction(found.high) + Fraction(found.low) - fractions(a) @ fractions(b)
    assert abs(error) < 1e-30 * abs(a) @ abs(b)
