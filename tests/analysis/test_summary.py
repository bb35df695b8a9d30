import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from linreg import InputError, make_problem, summarize

FRAME = pd.DataFrame(np.random.default_rng(0).normal(3, 1, (25, 3)), columns=["a", "b", "y"])


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("scaling", ["none", "standard"])
def test_every_statistic_matches_statsmodels(intercept, scaling):
    frame = FRAME.assign(group=list("pqrqp") * 5)
    problem = make_problem(frame, "y", ["a", "group", "b"], scaling, 2, intercept)
    a, b, group = frame["a"], frame["b"], frame["group"]
    indicators = [group == level for level in ("qr" if intercept else "pqr")]
    x = np.column_stack([a, a**2, *indicators, b, b**2])
    expected = sm.OLS(frame["y"], sm.add_constant(x) if intercept else x).fit(method="qr")
    summary = summarize(problem, level=0.9)

    columns = [expected.params, expected.bse, expected.tvalues, expected.pvalues]
    assert_allclose(summary.table(), np.column_stack([*columns, expected.conf_int(0.1)]), rtol=1e-9)
    assert list(summary.table())[-2:] == ["lower 90%", "upper 90%"]
    assert summary.r_squared == pytest.approx(expected.rsquared)
    assert summary.adjusted_r_squared == pytest.approx(expected.rsquared_adj)
    assert summary.rmse == pytest.approx((expected.ssr / 25) ** 0.5)
    assert summary.mae == pytest.approx(expected.resid.abs().mean())
    assert summary.withheld is None


@pytest.mark.parametrize(
    ("frame", "options", "reason", "columns"),
    [
        (FRAME, {"ridge": 1}, "Ridge", []),
        (FRAME[:2], {"ridge": 1}, "Ridge", []),
        (FRAME.assign(b=2 * FRAME["a"]), {}, "“a” and “b” can be written", []),
        (FRAME[:3], {}, "as many parameters as rows", []),
        (FRAME.assign(y=0.1 * FRAME["a"] + 0.7), {}, "passes through", ["standard error"]),
    ],
)
def test_invalid_statistics_are_withheld_with_a_reason(frame, options, reason, columns):
    summary = summarize(make_problem(frame, **options))
    assert reason in summary.withheld
    assert summary.withheld in repr(summary)
    assert list(summary.table()) == ["coefficient", *columns]
    assert summary.t_values is summary.p_values is summary.confidence_intervals is None


def test_ridge_errors_leave_out_the_penalty():
    summary = summarize(make_problem(FRAME, ridge=10, degree=2))
    x = np.column_stack([np.ones(25), *summary.problem.observations.terms()])
    residuals = FRAME["y"] - x @ summary.coefficients
    assert summary.rmse == pytest.approx(np.square(residuals).mean() ** 0.5)
    assert summary.mae == pytest.approx(residuals.abs().mean())
    assert summary.adjusted_r_squared is None


def test_a_repeated_column_changes_no_measure_of_fit():
    once, twice = (summarize(make_problem(f, "y")) for f in (FRAME, FRAME.assign(c=FRAME["a"])))
    for name in ("r_squared", "adjusted_r_squared", "rmse", "mae", "degrees_of_freedom"):
        assert getattr(twice, name) == pytest.approx(getattr(once, name))


def test_faint_noise_is_not_taken_for_a_perfect_fit():
    summary = summarize(make_problem(FRAME.assign(y=FRAME["a"] + 1e-12 * FRAME["y"])))
    assert summary.rmse == pytest.approx(
        1e-12 * summarize(make_problem(FRAME)).rmse, rel=1e-3, abs=0
    )


def test_the_repr_reads_as_a_report():
    houses = pd.DataFrame({"size": [1, 2, 3, 4], "price": [2, 3, 5, 6]})
    lines = repr(summarize(make_problem(houses))).splitlines()
    assert lines[0] == "Exact fit of “price” to 4 rows"
    assert lines[3].split()[:3] == ["size", "1.400", "0.1414"]
    assert lines[4] == "R² 0.9800, adjusted 0.9700, RMSE 0.2236"


def test_bad_arguments_are_refused():
    with pytest.raises(InputError, match="make_problem first"):
        summarize(FRAME)
    with pytest.raises(InputError, match="confidence level"):
        summarize(make_problem(FRAME), level=95)


def test_r_squared_through_the_origin_is_uncentred():
    summary = summarize(make_problem(FRAME, intercept=False))
    expected = sm.OLS(FRAME["y"], FRAME[["a", "b"]]).fit(method="qr")
    assert summary.r_squared == pytest.approx(expected.rsquared)
    assert summary.adjusted_r_squared == pytest.approx(expected.rsquared_adj)
