import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from linreg import InputError, make_problem, solve


def test_the_courses_figures(restaurants, houses):
    run = solve(restaurants, learning_rate=0.01)
    assert_allclose(run.costs[0], 32.07273388, rtol=1e-6)
    assert_allclose(run.theta, [-3.63029144, 1.16636235], rtol=1e-6)
    assert (run.outcome, run.steps) == ("unfinished", 1500)
    theta = solve(houses, learning_rate=0.01).theta
    assert_allclose(theta, [340412.56301439, 109370.05670466, -6500.61509507], rtol=1e-4)


@pytest.mark.parametrize("tolerance", [0.5, 1e-2, 1e-6, 1e-10])
def test_it_stops_at_the_first_step_within_the_tolerance(houses, tolerance):
    run = solve(houses, tolerance=tolerance)
    before, last = np.abs(run.path[-2:] / houses.optimum - 1).max(axis=1)
    assert last < tolerance <= before
    assert run.outcome == "converged"


def test_no_tolerance_takes_every_step(houses):
    run = solve(houses, iterations=5000, tolerance=0)
    assert (run.outcome, run.steps) == ("converged", 5000)


def test_small_steps_are_not_convergence(houses):
    assert solve(houses, learning_rate=1e-30).outcome == "unfinished"


def test_a_start_at_the_optimum_needs_no_steps(houses):
    run = solve(houses, "adam", start=houses.optimum)
    assert (run.outcome, run.steps) == ("converged", 0)


@pytest.mark.parametrize("rate", [0.025, 1, 1e100, 1e200])
def test_divergence_stops_early_with_finite_numbers(restaurants, rate):
    run = solve(restaurants, iterations=100_000, learning_rate=rate)
    assert run.outcome == "diverged"
    assert run.steps < 1000
    assert np.isfinite(run.costs).all()


@pytest.mark.parametrize("iterations", range(200, 206))
def test_momentum_that_escapes_slowly_has_diverged(houses, iterations):
    limit = solve(houses, "momentum").solver.stability_limit(houses)
    run = solve(houses, "momentum", iterations, learning_rate=1.001 * limit)
    assert (run.outcome, run.steps) == ("diverged", iterations)


def test_momentum_that_climbs_for_a_while_below_its_limit_has_not(houses):
    run = solve(houses, "momentum", 4, learning_rate=2.4)
    assert run.costs[-1] > 2 * run.costs[0]
    assert run.outcome == "unfinished"


def test_sgd_that_escapes_slowly_has_diverged():
    # Each row multiplies the error by 1 − α, whatever the order.
    data = pd.DataFrame({"x": [1.0, -1], "y": [1.0, -1]})
    problem = make_problem(data, scaling="none", intercept=False)
    run = solve(problem, "sgd", learning_rate=2.001)
    assert (run.outcome, run.steps) == ("diverged", 1500)


def test_noise_around_the_optimum_is_not_divergence(houses):
    run = solve(houses, "sgd", start=houses.optimum, tolerance=0, learning_rate=0.1)
    assert run.outcome == "unfinished"


def test_an_adaptive_solver_may_overshoot_hugely_and_return(houses):
    run = solve(houses, "adagrad", learning_rate=1e12)
    assert run.costs.max() > 1e12 * run.costs[0]
    assert run.outcome == "converged"


def test_a_decaying_rate_may_start_past_the_limit(houses):
    assert solve(houses, learning_rate=1.4, schedule="1/t").outcome == "converged"


def test_a_singular_normal_equation_is_refused_by_name():
    data = pd.DataFrame({"a": [1.0, 0, 0], "b": [1, 1e-9, 0], "y": [1.0, 2, 3]})
    with pytest.raises(InputError, match="“a” and “b” are too nearly collinear"):
        solve(make_problem(data, scaling="none", intercept=False), "normal")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"solver": "magic"}, "must be one of batch"),
        ({"iterations": 100_001}, "100,000"),
        ({"iterations": 1.5}, "whole number"),
        ({"seed": -1}, "seed"),
        ({"tolerance": -1}, "tolerance"),
        ({"start": [0, 0]}, "3 numbers"),
        ({"start": [0, 0, np.nan]}, "The start"),
    ],
)
def test_refusals(houses, arguments, message):
    with pytest.raises(InputError, match=message):
        solve(houses, **arguments)
