import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_equal

from linreg import InputError, solve
from linreg.analysis.race import arrival
from linreg.analysis.sweep import sweep_momentum, sweep_rates, tune
from linreg.solvers import SOLVERS, RatedSolver

RATED = [name for name, solver in SOLVERS.items() if issubclass(solver, RatedSolver)]


@pytest.mark.parametrize("name", RATED)
@pytest.mark.parametrize("schedule", ["constant", "cosine"])
def test_a_sweep_is_the_same_as_separate_runs(houses, name, schedule):
    same = {"iterations": 200, "start": [1e5, 0, 5e4], "seed": 2, "schedule": schedule}
    sweep = sweep_rates(solve(houses, name, **same), tolerance=0.2)
    for position in (0, 10, 20, 25, 39):
        run = solve(houses, name, learning_rate=sweep.rates[position], **same)
        assert_equal(sweep.steps[position], arrival(run, 0.2) or np.nan)
        assert sweep.diverged[position] == (run.outcome == "diverged")
        early = sweep.curve_steps[sweep.curve_steps <= min(run.steps, 20)]
        assert_allclose(sweep.curves[position, : len(early)], run.excess[early], rtol=1e-6)


def test_curves_end_where_their_runs_do(houses):
    sweep = sweep_rates(solve(houses))
    for position in (0, sweep.best):
        run = solve(houses, learning_rate=sweep.rates[position])
        assert_equal(np.isfinite(sweep.curves[position]), sweep.curve_steps <= run.steps)
        assert sweep.final_excess[position] == pytest.approx(run.excess[-1], rel=1e-5)


def test_the_cliff_is_exact_only_where_theory_gives_it(houses):
    batch, sgd, adam = (sweep_rates(solve(houses, name, 300)) for name in ("batch", "sgd", "adam"))
    X = houses.design()
    assert batch.cliff == pytest.approx(2 / np.linalg.eigvalsh(X.T @ X / len(X))[-1])
    assert (batch.cliff_is_exact, sgd.cliff_is_exact, adam.cliff) == (True, False, None)
    assert solve(houses, "sgd", 300, learning_rate=sgd.cliff).outcome == "diverged"


@pytest.mark.parametrize("name", ["momentum", "nesterov", "adam"])
def test_the_map_is_the_same_as_separate_runs(houses, name):
    grid = sweep_momentum(solve(houses, name, 300))
    for row, column in (grid.best, (0, 30), (36, 20), (39, 39), (10, 0)):
        run = solve(houses, name, 300, learning_rate=grid.rates[column], momentum=grid.momenta[row])
        assert_equal(grid.steps[row, column], arrival(run, 0.01) or np.nan)
        assert grid.diverged[row, column] == (run.outcome == "diverged")
    assert grid.steps[grid.best] == np.nanmin(grid.steps)


def test_a_map_keeps_no_paths_and_reports_progress(houses):
    run, shares = solve(houses, "momentum"), []
    tracemalloc.start()
    sweep_momentum(run, progress=shares.append)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1600 * 1500 * 3 * 8 / 4
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1


@pytest.mark.parametrize("name", RATED)
def test_tuning_a_poor_rate_at_least_matches_the_default(houses, name):
    poor = solve(houses, name, schedule="cosine", learning_rate=1e-9)
    tuned = solve(houses, name, schedule="cosine", learning_rate=tune(poor, 0.1))
    assert arrival(tuned, 0.1) <= (arrival(solve(houses, name, schedule="cosine"), 0.1) or np.inf)


def test_tuning_a_run_that_cannot_arrive_lowers_its_cost(restaurants):
    run = solve(restaurants, iterations=200)
    assert solve(restaurants, iterations=200, learning_rate=tune(run)).excess[-1] < run.excess[-1]


def test_refusals(houses):
    assert tune(solve(houses, "qr")) is None
    with pytest.raises(InputError, match="no learning rate"):
        sweep_rates(solve(houses, "newton"))
    with pytest.raises(InputError, match="no momentum"):
        sweep_momentum(solve(houses))
    with pytest.raises(InputError, match="limit of 7,055 iterations"):
        sweep_momentum(solve(houses, "momentum", 8000, batch_size=40))


def test_tuning_finds_the_narrow_best_just_below_the_cliff(restaurants):
    run = solve(restaurants, iterations=3000)
    best = solve(
        restaurants, iterations=3000, learning_rate=run.solver.fastest_rate(restaurants) * 0.995
    )
    tuned = solve(restaurants, iterations=3000, learning_rate=tune(run))
    assert arrival(tuned, 0.01) <= 1.01 * arrival(best, 0.01)
