import tracemalloc
from itertools import islice

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linreg import InputError, make_problem, solve
from linreg.solvers.batches import shuffled_rows


@pytest.fixture(scope="module")
def tall():
    values = np.random.default_rng(0).normal(size=(100_000, 21))
    return make_problem(pd.DataFrame(values, columns=[f"c{j}" for j in range(21)]))


@pytest.mark.parametrize("size", [1, 7, 45])
def test_each_pass_visits_every_row_once_in_a_new_order(size):
    passes = np.concatenate(list(islice(shuffled_rows(20, size, 0), 60)))[:60].reshape(3, 20)
    assert_array_equal(np.sort(passes), np.tile(np.arange(20), (3, 1)))
    assert len({tuple(order) for order in passes}) == 3


def test_minibatch_follows_the_textbook_loop(houses):
    X, y, theta = houses.design(), houses.observations.y, np.zeros(3)
    random = np.random.default_rng(3)
    order = np.concatenate([random.permutation(47) for _ in range(60)])
    for rows in order.reshape(-1, 5):
        theta = theta - 0.05 * X[rows].T @ (X[rows] @ theta - y[rows]) / 5
    run = solve(houses, "minibatch", 47 * 12, seed=3, learning_rate=0.05, batch_size=5)
    assert_allclose(run.theta, theta)
    assert run.solver.passes_per_step(houses) == 5 / 47


def test_a_batch_of_every_row_is_batch_descent(houses):
    assert_array_equal(solve(houses, "minibatch", batch_size=1000).path, solve(houses).path)


def test_steps_do_not_build_the_design_matrix(tall):
    tracemalloc.start()
    solve(tall, "minibatch", 500)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < tall.rows * len(tall.terms) * 8 / 3


def test_too_much_work_is_refused_with_the_limit(tall):
    with pytest.raises(InputError, match=r"limit is 95 iterations.*smaller batch"):
        solve(tall, "adam", 100_000, batch_size=50_000)
