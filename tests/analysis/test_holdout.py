import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linreg import InputError, make_problem, solve
from linreg.analysis.holdout import hold_out

X, Z, NOISE = np.random.default_rng(0).normal(size=(3, 50))
FRAME = pd.DataFrame({"x": X, "z": Z, "group": list("pq") * 25, "y": np.sin(2 * X) + NOISE / 5})


def rmse(problem, theta, rows):
    return np.square(problem.predict(theta, rows) - rows["y"]).mean() ** 0.5


def test_the_split_is_seeded_and_complete():
    problem = make_problem(FRAME)
    split = hold_out(problem, 0.3, seed=1)
    assert (split.training.rows, split.test.rows) == (35, 15)
    assert sorted([*split.training_rows, *split.test_rows]) == list(range(50))
    assert_array_equal(split.test_rows, hold_out(problem, 0.3, seed=1).test_rows)
    assert set(split.test_rows) != set(hold_out(problem, 0.3, seed=2).test_rows)


@pytest.mark.parametrize("share", [0.01, 0.2])
def test_errors_by_step_are_those_of_the_rows_themselves(share):
    split = hold_out(make_problem(FRAME, "y", ["x", "group"], ridge=2), share)
    training, test = FRAME.iloc[split.training_rows], FRAME.iloc[split.test_rows]
    assert split.training.scaling.centres[1] == pytest.approx(training["x"].mean())
    assert split.training.scaling.spreads[1] == pytest.approx(training["x"].std(ddof=0))
    run = solve(split.training, iterations=5)
    expected = [[rmse(run.problem, theta, rows) for rows in (training, test)] for theta in run.path]
    assert_allclose(split.by_step(run), expected)


@pytest.mark.parametrize(
    "options", [{}, {"ridge": 0.5}, {"scaling": "minmax", "ridge": 1}, {"intercept": False}]
)
def test_errors_by_degree_are_those_of_separate_fits(options):
    features = ["x", "group", "z"]
    split = hold_out(make_problem(FRAME, "y", features, **options))
    training, test = FRAME.iloc[split.training_rows], FRAME.iloc[split.test_rows]
    table = split.by_degree()
    assert list(table.index) == list(range(1, 11))
    for degree in (1, 2, 5, 10):
        fit = make_problem(training, "y", features, degree=degree, **options)
        expected = [rmse(fit, fit.optimum, rows) for rows in (training, test)]
        assert_allclose(table.loc[degree], expected, rtol=1e-6)


def test_errors_by_degree_do_not_depend_on_the_origin():
    near, far = (
        hold_out(make_problem(FRAME.assign(x=start + 10 * X), "y", ["x"])).by_degree()
        for start in (0, 2000)
    )
    assert_allclose(far, near, rtol=1e-4)


@pytest.mark.parametrize(("frame", "top"), [(FRAME[:10], 3), (FRAME.assign(x=X > 0, z=Z > 0), 1)])
def test_degrees_stop_where_the_rows_or_values_run_out(frame, top):
    assert hold_out(make_problem(frame)).by_degree().index[-1] == top


@pytest.mark.parametrize("seed", range(5))
def test_rare_values_stay_among_the_training_rows(seed):
    frame = FRAME.assign(group=["a", "z", *"pq" * 24], z=np.arange(50) == 7)
    problem = make_problem(frame, "y", ["x", "z", "group"])
    split = hold_out(problem, 0.8, seed)
    assert {0, 1, 7} <= set(split.training_rows)
    assert split.training.terms == problem.terms


def test_refusals():
    with pytest.raises(InputError, match="With 2 rows held out, the rest cannot be fitted"):
        hold_out(make_problem(FRAME[:4]), 0.5)
    with pytest.raises(InputError, match="none can be held out"):
        hold_out(make_problem(FRAME[:2], "y", ["x"]))
    with pytest.raises(InputError, match="share of rows"):
        hold_out(make_problem(FRAME), 20)
    with pytest.raises(InputError, match="has seen other rows"):
        hold_out(make_problem(FRAME)).by_step(solve(make_problem(FRAME)))
