import datetime

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linreg import InputError, make_problem, solve

X, Y = [1.0, 2, 4, 8, 9, 12], [3.0, 1, 4, 1, 5, 9]
DAYS = pd.date_range("2024-03-01", periods=6)
TOWNS = ["York", "bath", "York", "Leeds", "bath", "Leeds"]


@pytest.mark.parametrize(
    ("columns", "terms"),
    [
        ({"x": X, "y": Y, "town": TOWNS}, ("x",)),
        ({"Id": range(1, 7), "same": 7, "x": X, "y": Y}, ("x",)),
        ({"order_id": [1007, 1002, 1009, 1010, 1001, 1020], "x": X, "y": Y}, ("x",)),
        ({"Obs": [3, 1, 2, 6, 5, 4], "x": X, "y": Y, "id": range(6)}, ("x",)),
        ({"acid": range(6), "number of rooms": X, "y": Y}, ("acid", "number of rooms")),
        ({"week": range(1, 7), "x": X, "y": Y}, ("week", "x")),
        ({"No": range(6), "y": Y}, ("No",)),
        ({"town": TOWNS, "day": DAYS, "y": Y}, ("day",)),
        ({"name": list("abcdef"), "town": TOWNS, "y": Y}, ("[town = Leeds]", "[town = York]")),
        ({" x ": X, "y": Y, "empty": np.nan}, ("x",)),
    ],
)
def test_default_target_and_features(columns, terms):
    problem = make_problem(pd.DataFrame(columns))
    assert (problem.target, problem.terms) == ("y", ("intercept", *terms))


def test_terms_follow_the_order_asked_for():
    frame = pd.DataFrame({"x": X, "town": TOWNS, "y": Y})
    problem = make_problem(frame, "y", ["town", "x"], degree=2)
    assert problem.terms[1:] == ("[town = Leeds]", "[town = York]", "x", "x²")


def test_categories_are_measured_from_the_alphabetical_baseline():
    problem = make_problem(pd.DataFrame({"town": TOWNS, "y": Y}), scaling="none")
    assert_allclose(problem.optimum, [3, 5 - 3, 3.5 - 3])


def test_a_date_counts_days_since_1970():
    days = pd.to_datetime(["1970-01-02 00:00", "1970-01-03 12:00", "1969-12-31 00:00"])
    problem = make_problem(pd.DataFrame({"day": days, "y": [3, 6, -1]}), scaling="none")
    assert_allclose(problem.optimum, [1, 2])


def test_only_rows_that_lack_a_chosen_column_are_left_out():
    frame = pd.DataFrame({"x": X, "unused": np.nan, "town": TOWNS, "y": Y})
    frame.loc[1, "x"], frame.loc[4, "town"] = np.inf, None
    problem = make_problem(frame, "y", ["x", "town"])
    assert list(problem.observations.frame.index) == [0, 2, 3, 5]
    assert problem.terms == ("intercept", "x", "[town = York]")
    assert (
        str(problem.notes[0])
        == "2 of 6 rows have a missing value among “x” and “town” and are left out."
    )


def test_powers_stop_where_the_values_run_out():
    problem = make_problem(pd.DataFrame({"x": [1, 2, 3] * 2, "y": Y}), degree=4)
    assert problem.terms == ("intercept", "x", "x²")
    assert "stop at 2" in str(problem.notes[0])


@pytest.mark.parametrize(
    ("x", "degree", "last"),
    [
        (np.arange(1960, 2020), 3, "x³"),
        (np.arange(1960, 2020), 6, "(x − 1990)⁶"),
        (1.7e9 + np.arange(61), 2, "(x − 1700000030)²"),
        (np.arange(-2020, -1960), 6, "(x + 1990)⁶"),
        (pd.date_range("2024-03-01", periods=21), 4, "(x − 2024-03-11)⁴"),
        (pd.date_range("2024-03-01", periods=25, freq="h"), 2, "(x − 2024-03-01 12:00)²"),
    ],
)
def test_a_moved_origin_is_named_in_the_terms_and_in_a_note(x, degree, last):
    problem = make_problem(pd.DataFrame({"x": x, "y": np.sin(range(len(x)))}), degree=degree)
    assert problem.terms[-1] == last
    assert len(problem.notes) == last.startswith("(")


def test_later_changes_to_the_callers_frame_do_not_reach_the_problem():
    frame = pd.DataFrame({"x": X, "y": Y})
    problem = make_problem(frame, scaling="none")
    frame.iloc[0] = 100
    frame["x"] *= 2
    frame.columns = ["p", "q"]
    assert_array_equal(problem.design()[:, 1], X)
    assert_array_equal(problem.observations.y, Y)
    assert list(problem.observations.frame) == ["x", "y"]


@pytest.mark.parametrize(
    "day",
    [
        ["2024-03-10", None],
        [datetime.date(2024, 3, 10), None],
        [datetime.date(2024, 3, 10), ""],
        ["2024-03-10T01:00+01:00", None],
        pd.to_datetime(["2024-03-10", None]),
    ],
)
def test_a_run_predicts_from_dates_however_they_are_typed(day):
    run = solve(make_problem(pd.DataFrame({"day": DAYS, "y": range(1, 7)})))
    assert_allclose(run.predict(pd.DataFrame({"day": day})), [10, np.nan], rtol=1e-5)


@pytest.mark.parametrize(
    ("levels", "typed"),
    [(["01", "x"], 1), (["True", "maybe"], True), (["York", "x"], " YORK")],
)
def test_a_category_is_known_in_another_form(levels, typed):
    problem = make_problem(pd.DataFrame({"kind": levels * 2, "y": [1, 5, 3, 7]}))
    assert_allclose(problem.predict(problem.optimum, pd.DataFrame({"kind": [typed]})), [2])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"town": "Hull"}, "never seen “Hull” in “town”"),
        ({"x": "many"}, "“x” holds “many”, where the model needs a number"),
        ({"day": "03/04/2024"}, "a date such as 2024-03-31"),
        ({"day": 5}, "“day” holds numbers, but the model was fitted to dates"),
    ],
)
def test_unusable_new_rows_are_refused(changes, message):
    frame = pd.DataFrame({"x": X, "day": DAYS, "town": TOWNS, "y": Y})
    problem = make_problem(frame, "y", ["x", "day", "town"])
    with pytest.raises(InputError, match=message):
        problem.encode(frame.assign(**changes))


def test_without_an_intercept_no_category_is_held_at_zero():
    frame = pd.DataFrame({"town": TOWNS, "big": list("nnnyyy"), "y": Y})
    run = solve(make_problem(frame, "y", ["town"], intercept=False), "qr")
    assert_allclose(run.coefficients, [3, 5, 3.5])  # the means of bath, Leeds and York
    free, usual = (make_problem(frame, "y", ["town", "big"], intercept=i) for i in (False, True))
    assert not free.collinear
    assert_allclose(free.least_cost, usual.least_cost)


@pytest.mark.parametrize(("x", "terms"), [([1, 2] * 3, ("x", "x²")), ([0, 2] * 3, ("x",))])
def test_without_an_intercept_each_value_but_zero_allows_a_power(x, terms):
    assert make_problem(pd.DataFrame({"x": x, "y": Y}), degree=3, intercept=False).terms == terms
