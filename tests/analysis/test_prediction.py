import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from linreg import InputError, make_problem, read_table, summarize
from linreg.analysis.prediction import UNUSUAL, predict

A, B, NOISE = np.random.default_rng(0).normal(size=(3, 40))
FRAME = pd.DataFrame({"a": A, "b": A + B / 10, "y": A + NOISE})
SUMMARY = summarize(make_problem(FRAME))


def test_intervals_match_statsmodels_across_blocks():
    new = pd.DataFrame(np.random.default_rng(1).normal(size=(40_000, 2)), columns=["b", "a"])
    fit = sm.OLS(FRAME["y"], sm.add_constant(FRAME[["a", "b"]])).fit(method="qr")
    expected = fit.get_prediction(sm.add_constant(new[["a", "b"]]))
    found = predict(SUMMARY, new)
    assert_allclose(found.fitted, expected.predicted_mean, atol=1e-12)
    assert_allclose(found.confidence, expected.conf_int(), atol=1e-11)
    assert_allclose(found.prediction, expected.conf_int(obs=True), atol=1e-11)


def test_extrapolation_is_flagged_with_its_reason():
    new = pd.DataFrame({"a": [0, 0, 1, 1e308], "b": [0, 9, -1, 0]})
    found = predict(SUMMARY, new)
    assert list(found.extrapolated) == [False, True, True, True]
    outside = "“{}” is outside the data's range"
    assert list(found.reasons[1:]) == [outside.format("b"), UNUSUAL, outside.format("a")]


@pytest.mark.parametrize("options", [{}, {"degree": 4}, {"ridge": 5}, {"intercept": False}])
def test_the_rows_used_are_never_flagged(options):
    assert not predict(summarize(make_problem(FRAME, **options)), FRAME).extrapolated.any()


def test_a_row_that_breaks_a_collinearity_is_flagged():
    summary = summarize(make_problem(FRAME.assign(b=2 * A)))
    found = predict(summary, pd.DataFrame({"a": [0.5, 0.5], "b": [1, 1.01]}))
    assert list(found.extrapolated) == [False, True]
    assert list(found.table()) == ["a", "b", "predicted y", "extrapolation"]


def test_a_gap_gives_nan_and_no_flag():
    summary = summarize(make_problem(FRAME.assign(g=list("pq") * 20), "y", ["a", "g"]))
    table = predict(summary, pd.DataFrame({"a": [np.nan, 99, 0], "g": ["p", None, "q"]})).table()
    results = table.drop(columns=["a", "g"])
    assert results[:2].isna().all(axis=None)
    assert results.iloc[2, :-1].notna().all()


def test_no_rows_give_an_empty_table():
    assert predict(SUMMARY, FRAME[:0]).table().shape == (0, 8)


def test_a_headerless_file_is_matched_by_position():
    named = predict(SUMMARY, read_table(b"b,a\n2,1\n4,3.5\n")).table()
    pd.testing.assert_frame_equal(predict(SUMMARY, read_table(b"1,2\n3.5,4\n")).table(), named)


@pytest.mark.parametrize(
    ("file", "message"),
    [(b"1,2,3\n4,5,6\n", "no header and 3 columns"), (b"a,c\n1,2\n3,4\n", "no column “b”")],
)
def test_a_missing_column_is_named(file, message):
    with pytest.raises(InputError, match=message):
        predict(SUMMARY, read_table(file))


@pytest.mark.parametrize("file", [b"1\n2\n", b"a\n1\n2\n"])
def test_a_file_of_one_column_serves_a_model_of_one_feature(file):
    summary = summarize(make_problem(FRAME, "y", ["a"]))
    assert_allclose(
        predict(summary, read_table(file)).fitted, [[1, 1], [1, 2]] @ summary.coefficients
    )


def test_a_feature_is_not_overwritten_by_a_result_of_the_same_name():
    frame = FRAME.rename(columns={"b": "predicted y"})
    table = predict(summarize(make_problem(frame)), frame).table()
    assert_allclose(table["predicted y"], FRAME["b"])
    assert_allclose(table["predicted y (2)"], predict(SUMMARY, FRAME).fitted)
