"""What every registered solver promises."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linreg import InputError, make_problem, solve
from linreg.solvers import SOLVERS, RatedSolver

pytestmark = pytest.mark.parametrize("name", SOLVERS)
HOVERERS = {"sgd", "minibatch", "rmsprop"}


def frame(scale=1.0):
    random = np.random.default_rng(1)
    a, b, noise = random.normal(size=(3, 60))
    b += 0.6 * a
    return pd.DataFrame({"a": 40 + 9 * a, "b": b, "y": scale * (5 + 2 * a - b + noise)})


def assert_arrives(run, coefficients):
    if run.solver.name in HOVERERS:
        assert run.excess[-1] < 0.05 * run.problem.least_cost
    else:
        assert run.outcome == "converged"
        assert_allclose(run.coefficients, coefficients, rtol=1e-4)


def test_it_describes_itself(name):
    solver = SOLVERS[name]
    assert all([solver.title, solver.rule, solver.about, solver.source])
    assert solver.rule.count("{") == solver.rule.count("}")
    assert issubclass(solver, RatedSolver) or solver.move
    assert all(setting.label and setting.help for setting in solver.settings().values())


def test_its_colour_is_its_own_and_reads_on_light_and_dark(name):
    colour = SOLVERS[name].colour
    assert [solver.colour for solver in SOLVERS.values()].count(colour) == 1
    light = ((np.array(list(bytes.fromhex(colour[1:]))) / 255 + 0.055) / 1.055) ** 2.4
    assert 0.12 < light @ [0.2126, 0.7152, 0.0722] < 0.33


@pytest.mark.parametrize("scale", [1e-12, 2e-4, 1, 1e5, 1e30])
def test_defaults_arrive_whatever_the_targets_size(name, scale):
    data = frame(scale)
    X = np.column_stack([np.ones(len(data)), data.a, data.b])
    assert_arrives(solve(make_problem(data), name), np.linalg.lstsq(X, data.y)[0])


def test_ridge_is_honoured(name):
    data = frame()
    columns = data[["a", "b"]].to_numpy()
    means, deviations = columns.mean(axis=0), columns.std(axis=0)
    Z = (columns - means) / deviations
    slopes = np.linalg.solve(Z.T @ Z + 30 * np.eye(2), Z.T @ data.y) / deviations
    run = solve(make_problem(data, ridge=30), name)
    assert_arrives(run, [data.y.mean() - means @ slopes, *slopes])


def test_a_duplicated_column_gets_half_the_slope(name):
    data = frame()
    intercept, a, b = solve(make_problem(data), "qr").coefficients
    problem = make_problem(data.assign(copy=data.a), "y", ["a", "copy", "b"])
    run = solve(problem, name, iterations=1500 if name in HOVERERS else 400, tolerance=0)
    if name == "coordinate":  # the first copy that it visits takes the larger share
        assert_allclose(run.coefficients[1] + run.coefficients[2], a)
    else:
        assert_arrives(run, [intercept, a / 2, a / 2, b])


def test_the_path_starts_at_the_start_and_repeats_exactly(name, houses):
    start = np.array([1e5, -2e5, 3e4])
    run, again = (solve(houses, name, 30, start, seed=4, tolerance=0) for _ in range(2))
    assert run.steps == (30 if run.solver.iterative else 1)
    assert_array_equal(run.path[0], [1e5, -2e5, 3e4])
    assert_array_equal(start, run.path[0])
    assert_array_equal(run.path, again.path)
    errors = run.path @ houses.design().T - houses.observations.y
    assert_allclose(run.costs, (errors**2).mean(axis=1) / 2)


def test_a_gradient_of_exactly_zero_is_safe(name):
    problem = make_problem(pd.DataFrame({"x": [-1.0, 1, -1, 1], "y": [1.0, 1, -1, -1]}))
    run = solve(problem, name, 20, tolerance=0)
    assert run.steps == (20 if run.solver.iterative else 1)
    assert run.outcome != "diverged"


def test_bad_settings_are_refused_by_name(name, houses):
    with pytest.raises(InputError, match="no setting 'speed'"):
        solve(houses, name, speed=1)
    for key, setting in SOLVERS[name].settings().items():
        for value in (setting.low - 1, 2 * setting.high + 1, float("nan"), "fast"):
            with pytest.raises(InputError, match=setting.label):
                solve(houses, name, **{key: value})


def test_extreme_settings_give_finite_numbers(name, restaurants):
    extremes = [
        {key: int(value) if setting.whole else value}
        for key, setting in SOLVERS[name].settings().items()
        for value in setting.choices or (setting.low, setting.high)
    ]
    for settings in [{}, *extremes]:
        run = solve(restaurants, name, 50, [1e50, -1e50], **settings)
        assert np.isfinite(run.path).all()
        assert np.isfinite(run.costs).all()


@pytest.mark.parametrize("oddity", ["outlier", "rare categories"])
def test_a_few_long_rows_do_not_throw_the_defaults_out(name, oddity):
    random = np.random.default_rng(0)
    x, noise = random.normal(size=(2, 1000))
    data = pd.DataFrame({"x": x, "y": 5 + x + noise})
    if oddity == "outlier":
        data.loc[0, "x"] = 999
    else:
        data["kind"] = [f"k{n}" for n in random.zipf(2, 1000).clip(max=20)]
    run = solve(make_problem(data, "y", list(data.columns.drop("y"))), name)
    assert run.costs[-1] < run.costs[0] / 4


@pytest.mark.parametrize("mean", [1e4, 1.7e9, -3e10])
def test_converged_means_a_good_fit_however_far_the_target_is_from_zero(name, mean):
    data = frame()
    run = solve(make_problem(data.assign(y=data.y + mean)), name)
    assert run.outcome == "converged" or name in HOVERERS
    assert run.outcome != "converged" or run.excess[-1] < 1e-4 * run.problem.least_cost
