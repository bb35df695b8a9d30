"""Each rule against values worked out without it."""

from math import sqrt

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from linreg import make_problem, solve
from linreg.solvers import SOLVERS, make_solver

# H = [[1, 1], [1, 2]] and Xᵀy/m = (2, 3), so ∇J = (θ₀ + θ₁ − 2, θ₀ + 2θ₁ − 3), zero at (1, 1).
TWO_POINTS = make_problem(pd.DataFrame({"x": [0.0, 2], "y": [1.0, 3]}), scaling="none")

FIRST_STEPS = {
    # The gradients are (−2, −3), then (−1.5, −2.2).
    "batch": [(0.2, 0.3), (0.35, 0.52)],
    "momentum": [(0.2, 0.3), (0.2 + 0.18 + 0.15, 0.3 + 0.27 + 0.22)],
    # The second gradient is (−1.05, −1.48), and the velocity (−2.85, −4.18).
    "nesterov": [(0.38, 0.57), (0.38 + 0.105 + 0.2565, 0.57 + 0.148 + 0.3762)],
    # The second gradient is (−1.8, −2.7).
    "adagrad": [(0.1, 0.1), (0.1 + 0.18 / sqrt(4 + 3.24), 0.1 + 0.27 / sqrt(9 + 7.29))],
    "adam": [
        (0.1, 0.1),
        (
            0.1 + 0.1 * (0.36 / 0.19) / sqrt(0.007236 / 0.001999),
            0.1 + 0.1 * (0.54 / 0.19) / sqrt(0.016281 / 0.001999),
        ),
    ],
    # At α = 0.01, with the same second gradient.
    "rmsprop": [(0.1, 0.1), (0.1 + 0.018 / sqrt(0.072), 0.1 + 0.027 / sqrt(0.162))],
    # gᵀg / gᵀHg is 13/34, then 13/5 along (3, −2)/34.
    "line_search": [(26 / 34, 39 / 34), (169 / 170, 169 / 170)],
    "conjugate_gradient": [(26 / 34, 39 / 34), (1, 1)],
    "coordinate": [(2, 0), (2, 0.5), (1.5, 0.5), (1.5, 0.75)],
    **{name: [(1, 1)] for name in ("newton", "normal", "qr", "svd")},
}


def test_the_menu_is_in_order():
    assert " ".join(SOLVERS).startswith(
        "batch sgd minibatch momentum nesterov adagrad rmsprop adam line_search "
        "conjugate_gradient coordinate newton normal qr svd"
    )


@pytest.mark.parametrize(("name", "expected"), FIRST_STEPS.items())
def test_first_steps(name, expected):
    rated = "learning_rate" in SOLVERS[name].settings()
    settings = {"learning_rate": 0.01 if name == "rmsprop" else 0.1} if rated else {}
    run = solve(TWO_POINTS, name, len(expected), tolerance=0, **settings)
    assert_allclose(run.path[1:], expected, rtol=1e-7)


def test_first_stochastic_steps_in_either_order():
    paths = {
        tuple(solve(TWO_POINTS, "sgd", 2, seed=seed, learning_rate=0.1).path[1:].ravel().round(9))
        for seed in range(10)
    }
    assert paths == {(0.1, 0, 0.39, 0.58), (0.3, 0.6, 0.37, 0.6)}


@pytest.mark.parametrize(("name", "beta"), [("batch", 0), ("momentum", 0.8), ("nesterov", 0.8)])
def test_iterates_match_their_closed_form(restaurants, name, beta):
    X, y, rate, steps = restaurants.design(), restaurants.observations.y, 0.01, 300
    H, identity, best = X.T @ X / len(X), np.eye(2), np.linalg.lstsq(X, y)[0]
    now, kept = (1 + beta, beta**2) if name == "nesterov" else (1, beta)
    # One step is a linear map of (θ − best, velocity).
    step = np.block([[identity - rate * now * H, -rate * kept * identity], [H, beta * identity]])
    expected = best + (np.linalg.matrix_power(step, steps) @ [*-best, 0, 0])[:2]
    settings = {"momentum": beta} if beta else {}
    run = solve(restaurants, name, steps, tolerance=0, learning_rate=rate, **settings)
    assert_allclose(run.theta, expected, rtol=1e-10)


@pytest.mark.parametrize(
    ("schedule", "shares"),
    [
        ("constant", [1, 1, 1]),
        ("1/t", [1, 1 / 2, 1 / 3]),
        ("exponential", [1, 0.1, 0.01]),
        ("cosine", [1, 0.75, 0.25]),
    ],
)
def test_schedules_set_each_steps_rate(restaurants, schedule, shares):
    run = solve(restaurants, iterations=300, learning_rate=0.001, schedule=schedule)
    moves = -np.diff(run.path, axis=0) / restaurants.gradient(run.path[:-1])
    assert_allclose(moves[::100, 0], 0.001 * np.array(shares), rtol=1e-7)
    assert_allclose(run.solver.rates(300)[::100], 0.001 * np.array(shares))


@pytest.mark.parametrize("name", ["batch", "momentum", "nesterov"])
def test_the_stability_limit_is_the_edge(houses, name):
    limit = make_solver(name).stability_limit(houses)
    assert solve(houses, name, 5000, learning_rate=0.99 * limit).outcome == "converged"
    assert solve(houses, name, 5000, learning_rate=1.001 * limit).outcome == "diverged"


@pytest.mark.parametrize("name", ["batch", "momentum"])
def test_the_fastest_rate_beats_its_neighbours(restaurants, name):
    settings = {"momentum": 0.5} if name == "momentum" else {}
    fastest = make_solver(name, **settings).fastest_rate(restaurants)
    lower, best, higher = (
        solve(restaurants, name, 9000, learning_rate=share * fastest, **settings).steps
        for share in (0.9, 1, 1.002)
    )
    assert best < min(lower, higher)


def test_a_limit_is_given_only_where_it_is_true(houses):
    for solver in (
        make_solver("sgd"),
        make_solver("adam"),
        make_solver("batch", schedule="cosine"),
        make_solver("momentum", batch_size=46),
    ):
        assert solver.stability_limit(houses) is solver.fastest_rate(houses) is None
    whole = make_solver("minibatch", batch_size=47)
    assert whole.stability_limit(houses) == make_solver("batch").stability_limit(houses)


@pytest.mark.parametrize("name", ["newton", "normal", "qr", "svd"])
@pytest.mark.parametrize("unit", [1e-4, 3, 1e4])
def test_collinear_columns_give_the_answer_of_least_norm(name, unit):
    x = np.array([1.0, 2, 4, 7, 8])
    data = pd.DataFrame({"x": x, "same": unit * x, "y": 3 + 2 * x})
    run = solve(make_problem(data, scaling="none"), name, start=[5, 5, 5])
    slopes = 2 * np.array([1, unit]) / (1 + unit**2)
    assert_allclose(run.theta, [3, *slopes], rtol=1e-7, atol=1e-8)


def test_only_the_normal_equation_squares_the_condition_number():
    x = np.linspace(10, 12, 40)
    problem = make_problem(pd.DataFrame({"x": x, "y": np.sin(3 * x)}), degree=5)
    normal, qr, svd = (
        problem.gaps(solve(problem, name).theta).max() for name in ("normal", "qr", "svd")
    )
    assert max(qr, svd) < 1e-7 < 1e-5 < normal
