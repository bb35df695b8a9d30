import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from linreg import make_problem
from linreg.problem import SCALINGS, reduction

SEEDS = range(5)


def random_frame(seed, rows=60, features=3, shared=0.3, noise=1.0):
    """Correlated features of very different sizes, and a target that depends on each."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, features)) * (1 - shared) ** 0.5
    x += random.normal(size=(rows, 1)) * shared**0.5
    y = 5 + x @ random.uniform(1, 2, features) + noise * random.normal(size=rows)
    x = (x + random.uniform(-3, 3, features)) * 10.0 ** random.integers(-4, 5, features)
    return pd.DataFrame(x).add_prefix("x").assign(y=y)


def coefficients(problem):
    return problem.scaling.coefficients(problem.optimum)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("intercept", [True, False])
def test_every_scaling_gives_the_fit_of_statsmodels(seed, intercept):
    frame = random_frame(seed)
    x = frame.drop(columns="y")
    expected = sm.OLS(frame["y"], sm.add_constant(x) if intercept else x).fit(method="qr")
    for scaling in SCALINGS:
        problem = make_problem(frame, scaling=scaling, intercept=intercept)
        assert_allclose(coefficients(problem), expected.params, rtol=1e-10)
        assert_allclose(problem.least_cost, expected.ssr / 120, rtol=1e-12)
        assert_allclose(problem.fitted(problem.optimum), expected.fittedvalues, atol=1e-11)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_order_of_rows_does_not_matter(seed):
    frame = random_frame(seed).assign(group=list("abc") * 20)
    fits = [
        coefficients(make_problem(rows, "y", ["x0", "group", "x1"], degree=2))
        for rows in (frame, frame.sample(frac=1, random_state=seed))
    ]
    assert_allclose(*fits, rtol=1e-10)


@pytest.mark.parametrize(
    ("shared", "noise"), [(0, 1), (0.9, 1), (0.9999, 1), (0.5, 1e-6), (0.9999, 0)]
)
def test_cross_products_agree_with_qr(monkeypatch, shared, noise):
    frame = random_frame(0, rows=30_000, features=6, shared=shared, noise=noise)
    with monkeypatch.context() as patch:
        patch.setattr(reduction, "_by_qr", lambda *_: pytest.fail("took the slow route"))
        quick = make_problem(frame)
    monkeypatch.setattr(reduction, "_CROSS_PRODUCTS_FROM", np.inf)
    careful = make_problem(frame)
    assert_allclose(quick.optimum, careful.optimum, rtol=1e-11)
    assert_allclose(quick.least_cost, careful.least_cost, rtol=1e-9, atol=1e-27)
    assert_allclose(quick.bowl.curvatures, careful.bowl.curvatures, rtol=1e-11)


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("rows", [3, 60])
def test_ridge_matches_its_closed_form(scaling, rows):
    frame = random_frame(2, rows=rows, features=4)
    problem = make_problem(frame, scaling=scaling, ridge=2.5)
    x = problem.design()
    expected = np.linalg.solve(x.T @ x + np.diag([0, 2.5, 2.5, 2.5, 2.5]), x.T @ frame["y"])
    assert_allclose(problem.optimum, expected, rtol=1e-8)


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("rows", [40, 20_000])
@pytest.mark.parametrize(
    ("formula", "involved"),
    [("a", {"a"}), ("1.8 * a + 32", {"a"}), ("0.1 * a - b", {"a", "b"})],
)
def test_collinear_columns_give_the_least_norm_optimum(scaling, rows, formula, involved):
    values = np.random.default_rng(3).normal(5, 2, (rows, 4))
    frame = pd.DataFrame(values, columns=["a", "b", "c", "y"])
    problem = make_problem(frame.assign(copy=frame.eval(formula)), "y", scaling=scaling)
    assert set(problem.collinear) - {"intercept"} == involved | {"copy"}
    expected = np.linalg.lstsq(problem.design(), frame["y"], rcond=1e-11)[0]
    assert_allclose(problem.optimum, expected, atol=1e-10)
    assert problem.least_cost == pytest.approx(make_problem(frame).least_cost)


def test_a_small_part_in_a_collinearity_is_still_named():
    random = np.random.default_rng(4)
    start, duration = 1.7e9 + random.uniform(0, 1e4, 50), random.uniform(0, 60, 50)
    other, y = random.normal(size=(2, 50))
    frame = pd.DataFrame({"start": start, "duration": duration, "other": other, "y": y})
    problem = make_problem(frame.assign(end=start + duration), "y")
    assert problem.collinear == ("start", "duration", "end")
    assert problem.cost(problem.optimum) == pytest.approx(make_problem(frame).least_cost)


@pytest.mark.parametrize("seed", range(20))
def test_unscaled_powers_of_a_skewed_feature_still_reach_the_least_cost(seed):
    x, y = np.random.default_rng(seed).normal(size=(2, 40))
    frame = pd.DataFrame({"x": np.exp(3 * x), "y": y})
    problem = make_problem(frame, scaling="none", degree=10)
    cost = np.square(problem.fitted(problem.optimum) - y).mean() / 2
    assert cost == pytest.approx(problem.least_cost, rel=1e-3)


@pytest.mark.parametrize("degree", range(3, 11))
@pytest.mark.parametrize(
    "x",
    [
        np.arange(1960.0, 2021),
        np.arange(2010.0, 2025),
        -1e6 + np.arange(40.0),
        1.7e12 + 6e4 * np.arange(50),
        2000 + np.geomspace(1, 40, 60),
    ],
    ids=["years", "few years", "negative", "milliseconds", "skewed"],
)
def test_powers_far_from_zero_give_the_true_curve(x, degree):
    y = np.random.default_rng(5).normal(size=len(x))
    problem = make_problem(pd.DataFrame({"x": x, "y": y}), degree=degree)
    curve = np.polynomial.Chebyshev.fit(x - x[0], y, degree)(x - x[0])
    assert not problem.collinear
    assert_allclose(problem.fitted(problem.optimum), curve, atol=2e-5)
    assert problem.least_cost == pytest.approx(np.square(y - curve).mean() / 2, rel=1e-5)
