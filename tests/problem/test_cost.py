import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from linreg import InputError, make_problem
from linreg.problem import SCALINGS

HOUSES = pd.DataFrame({"size": [1, 2, 3, 4], "price": [2, 3, 5, 6]})


@pytest.mark.parametrize(
    ("theta", "cost", "gradient"),
    [
        ([0, 0], (4 + 9 + 25 + 36) / 8, [-16 / 4, -47 / 4]),
        ([1, 1], (0 + 0 + 1 + 1) / 8, [-2 / 4, -7 / 4]),
        ([0.5, 1.4], (0.01 + 0.09 + 0.09 + 0.01) / 8, [0, 0]),
    ],
)
def test_four_houses_by_hand(theta, cost, gradient):
    problem = make_problem(HOUSES, scaling="none")
    assert problem.cost(theta) == pytest.approx(cost, rel=1e-13)
    assert_allclose(problem.gradient(theta), gradient, atol=1e-13)


@pytest.mark.parametrize(
    ("scaling", "optimum"),
    [("none", [0.5, 1.4]), ("standard", [4, 1.4 * 1.25**0.5]), ("minmax", [1.9, 4.2])],
)
def test_four_houses_optimum(scaling, optimum):
    problem = make_problem(HOUSES, scaling=scaling)
    assert_allclose(problem.optimum, optimum)
    assert problem.least_cost == pytest.approx(0.025)
    assert_allclose(problem.scaling.theta(np.array([0.5, 1.4])), optimum)


def test_ridge_spares_the_intercept_and_the_rmse():
    problem = make_problem(HOUSES, scaling="none", ridge=6)
    assert problem.cost([1, 1]) == pytest.approx((2 + 6) / 8)
    assert problem.rmse([1, 1]) == pytest.approx((2 / 4) ** 0.5)


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("ridge", [0, 3])
def test_cost_and_gradient_match_their_definitions(scaling, intercept, ridge):
    random = np.random.default_rng(1)
    frame = pd.DataFrame(random.normal(2, 1, (30, 3)), columns=["a", "b", "y"])
    problem = make_problem(frame, scaling=scaling, degree=2, intercept=intercept, ridge=ridge)
    theta = random.normal(size=len(problem.terms))

    squares = np.square(problem.design() @ theta - frame["y"]).sum()
    penalty = ridge * np.square(theta[intercept:]).sum()
    assert problem.cost(theta) == pytest.approx((squares + penalty) / 60, rel=1e-12)
    nudges = 1e-4 * np.eye(len(theta))
    differences = (problem.cost(theta + nudges) - problem.cost(theta - nudges)) / 2e-4
    assert_allclose(problem.gradient(theta), differences, rtol=1e-7)


def test_the_cost_of_a_perfect_fit_is_never_negative():
    x = np.linspace(1e6, 1e6 + 1, 50)
    problem = make_problem(pd.DataFrame({"x": x, "y": 3 * x}), scaling="none")
    assert 0 <= problem.cost(problem.optimum) < 1e-17


@pytest.mark.parametrize("theta", [[1], [1, 2, 3], "ab", 1.0])
def test_theta_of_the_wrong_shape_is_refused(theta):
    with pytest.raises(InputError, match="needs 2 numbers"):
        make_problem(HOUSES).cost(theta)
