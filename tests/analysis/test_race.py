import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from linreg import InputError, make_problem, solve
from linreg.analysis.race import arrival, standings
from linreg.analysis.race_scaling import raw_and_scaled


def test_passing_through_is_not_arriving(houses):
    run = solve(houses, "momentum")
    within = (np.abs(run.path / houses.optimum - 1) < 0.5).all(axis=1)
    step = arrival(run, 0.5)
    assert within[step:].all()
    assert not within[step - 1]
    assert within[: step - 1].any()


def test_a_stochastic_run_cannot_arrive_by_a_lucky_last_step(houses):
    run = solve(houses, "minibatch")
    gaps = houses.gaps(run.path).max(axis=1)
    assert arrival(run, 1.001 * gaps[-1]) is None
    assert arrival(run, 1.001 * gaps[1000:].max()) <= 1000


def test_standings_rank_arrivals_then_costs_then_divergence(houses):
    runs = [
        solve(houses, learning_rate=5),
        solve(houses, learning_rate=1e-5),
        solve(houses, learning_rate=1e-4),
        solve(houses, "minibatch", learning_rate=0.1, batch_size=8, schedule="exponential"),
        solve(houses),
        solve(houses, "qr"),
    ]
    table = standings(runs)
    assert [row.index for row in table] == [5, 4, 3, 2, 1, 0]
    assert [row.steps is None for row in table] == [False] * 3 + [True] * 3
    assert table[2].passes == pytest.approx(table[2].steps * 8 / 47)
    assert_allclose(table[0].coefficients, [89597.9, 139.2107, -8738.02], rtol=1e-4)


def test_passes_can_change_the_winner(houses):
    runs = [solve(houses), solve(houses, "sgd")]
    by_steps, by_passes = (standings(runs, 0.5, by_passes=flag)[0].index for flag in (False, True))
    assert (by_steps, by_passes) == (0, 1)


@pytest.mark.parametrize("tolerance", [0.1, 1e-4])
def test_steps_needed_agree_with_really_running(restaurants, tolerance):
    raw, scaled = raw_and_scaled(restaurants, 6000, tolerance)
    assert raw.condition == pytest.approx(np.linalg.cond(restaurants.design()) ** 2)
    assert (scaled.condition, scaled.steps_needed) == (pytest.approx(1), 1)
    assert raw.steps_needed == arrival(raw.run, tolerance)


def test_steps_needed_reach_far_past_the_run(houses):
    raw, scaled = raw_and_scaled(houses)
    assert scaled.run.problem is houses
    assert raw.condition < raw.steps_needed < 10 * raw.condition


def test_features_too_large_to_use_raw_are_refused():
    problem = make_problem(pd.DataFrame({"x": [1e80, 2e80, 4e80], "y": [1.0, 2, 2]}))
    with pytest.raises(InputError, match="Change their units"):
        raw_and_scaled(problem)


def test_a_coordinate_step_reads_one_column(houses):
    (standing,) = standings([solve(houses, "coordinate")])
    assert standing.passes == pytest.approx(standing.steps / 3)
