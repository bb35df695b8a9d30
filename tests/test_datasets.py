import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg
from linreg.datasets import DATASETS, Recipe, generate
from scripts import make_datasets


def test_the_stand_ins_give_the_course_figures(restaurants, houses):
    run = linreg.solve(restaurants, learning_rate=0.01)
    assert_allclose(run.costs[0], 32.07273388, rtol=1e-8)
    assert_allclose(run.theta, [-3.63029144, 1.16636235], rtol=1e-8)
    run = linreg.solve(houses, learning_rate=0.01)
    assert_allclose(run.theta, [340412.56301439, 109370.05670466, -6500.61509507], rtol=1e-8)
    exact = linreg.solve(houses, "normal")
    assert_allclose(exact.theta, [340412.65957447, 109447.79646964, -6578.35485416], rtol=1e-8)


@pytest.mark.parametrize("make", [make_datasets.restaurants, make_datasets.houses])
def test_the_script_makes_the_files(make):
    assert_allclose(DATASETS[make.__name__].load().frame, make(), rtol=1e-9, atol=1e-7)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_anscombes_sets_share_their_line(number):
    summary = linreg.summarize(linreg.make_problem(DATASETS[f"anscombe-{number}"].load()))
    assert_allclose([*summary.coefficients, summary.r_squared], [3, 0.5, 0.666], rtol=2e-3)


@pytest.mark.parametrize("dataset", DATASETS.values(), ids=DATASETS)
def test_a_description_names_real_columns(dataset):
    table = dataset.load()
    assert {dataset.target, *dataset.features, *dataset.units} <= set(table.frame)
    assert not any(note.changes_fit for note in table.notes)


def test_generated_data_follows_its_recipe():
    frame = generate(Recipe(20_000, 2, slope=3, intercept=-1, noise=0.5, correlation=0.8)).frame
    summary = linreg.summarize(linreg.make_problem(frame))
    assert_allclose([*summary.coefficients, summary.rmse], [-1, 3, 1.5, 0.5], atol=0.03)
    assert frame["x1"].corr(frame["x2"]) == pytest.approx(0.8, abs=0.01)

    bent = linreg.make_problem(generate(Recipe(noise=0, curvature=0.5)), degree=2)
    assert_allclose(linreg.summarize(bent).coefficients, [4 + 12.5, 2 - 5, 0.5])


def test_outliers_move_only_their_share_of_rows():
    clean, spoilt = (generate(Recipe(outliers=share)).frame for share in (0, 0.07))
    pd.testing.assert_series_equal(clean["x"], spoilt["x"])
    assert np.count_nonzero(spoilt["y"] - clean["y"]) == 7


def test_a_recipe_in_an_old_link_still_makes_the_same_rows():
    assert_allclose(generate(Recipe(rows=3)).frame.iloc[0], [5.821197, 20.12418041])


@pytest.mark.parametrize("bad", [{"rows": 10**7}, {"rows": 2.5}, {"noise": np.nan}, {"seed": -1}])
def test_a_bad_recipe_is_refused(bad):
    with pytest.raises(linreg.InputError, match="must be"):
        Recipe(**bad)
