import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.stats import norm

from linreg import InputError, make_problem, summarize
from linreg.analysis.diagnostics import MOST_INFLUENTIAL, MOST_POINTS, band, diagnose
from linreg.analysis.prediction import predict


def rows_with_an_outlier(rows):
    a, b, noise = np.random.default_rng(0).normal(size=(3, rows))
    frame = pd.DataFrame({"a": a, "b": b, "y": a - b + noise}, index=range(1, rows + 1))
    frame.loc[3, "a"], frame.loc[17] = np.nan, [4, 0, -20]
    return frame


def test_influence_matches_statsmodels_and_names_rows_by_number():
    frame = rows_with_an_outlier(40)
    used = frame.dropna()
    fit = sm.OLS(used["y"], sm.add_constant(used[["a", "b"]])).fit(method="qr")
    pull = fit.get_influence()
    standardised = pull.resid_studentized_internal
    expected = [fit.fittedvalues, fit.resid, pull.hat_matrix_diag, standardised]

    found = diagnose(summarize(make_problem(frame)))
    assert_allclose(found.points, np.column_stack([used["y"], *expected, pull.cooks_distance[0]]))
    assert found.points.index.equals(used.index)
    assert found.influential.index[0] == found.quantiles.index[0] == 17
    assert_allclose(found.quantiles["standardised"], np.sort(standardised))
    assert_allclose(found.quantiles["normal"], norm.ppf((np.arange(1, 40) - 3 / 8) / 39.25))


def test_many_rows_give_few_points_that_keep_the_extremes():
    summary = summarize(make_problem(rows_with_an_outlier(60_000)))
    found = diagnose(summary)
    assert len(found.points) <= MOST_POINTS + MOST_INFLUENTIAL < found.rows
    assert len(found.quantiles) <= 500
    assert found.influential.index[0] == found.quantiles.index[0] == 17
    assert set(found.influential.index) <= set(found.points.index)
    highest = summary.problem.observations.frame.index[summary.residuals().argmax()]
    assert found.quantiles.index[-1] == highest


def test_a_category_of_one_row_has_no_cook_distance():
    frame = rows_with_an_outlier(20).assign(group=["lone"] + ["rest"] * 19)
    found = diagnose(summarize(make_problem(frame, "y", ["b", "group"])))
    assert found.points["leverage"][1] == pytest.approx(1)
    assert list(found.points.index[found.points["cook"].isna()]) == [1]
    assert len(found.quantiles) == 19


@pytest.mark.parametrize(("formula", "ridge", "reason"), [("y", 1, "ridge"), ("a", 0, "every row")])
def test_influence_is_withheld_where_it_does_not_hold(formula, ridge, reason):
    frame = rows_with_an_outlier(20)
    found = diagnose(summarize(make_problem(frame.assign(y=frame.eval(formula)), ridge=ridge)))
    assert reason in found.withheld
    assert list(found.points) == ["actual", "fitted", "residual", "leverage"]
    assert found.influential.empty
    assert found.quantiles.empty


def test_a_band_holds_the_other_features_at_typical_values():
    frame = rows_with_an_outlier(30).dropna().assign(group=["p"] * 9 + ["q"] * 20)
    summary = summarize(make_problem(frame, "y", ["a", "b", "group"], degree=2))
    curve = band(summary, "a")
    rows = pd.DataFrame({"a": curve.values, "b": frame["b"].mean(), "group": "q"})
    assert_allclose(curve.values[[0, -1]], [frame["a"].min(), 4])
    assert_allclose(curve.prediction, predict(summary, rows).prediction)
    assert list(band(summary, "group").values) == [0, 1]
    with pytest.raises(InputError, match="one of a, b, group"):
        band(summary, "y")


def test_a_row_is_influential_past_four_over_the_rows():
    frame = rows_with_an_outlier(80).drop([3, 17])
    fit = sm.OLS(frame["y"], sm.add_constant(frame[["a", "b"]])).fit(method="qr")
    expected = frame.index[fit.get_influence().cooks_distance[0] > 4 / len(frame)]
    assert len(expected) > 1
    assert set(diagnose(summarize(make_problem(frame))).influential.index) == set(expected)
