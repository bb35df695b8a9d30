"""A caller's own DataFrame, brought to the three kinds of column."""

from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from linreg.tables import Kind, kind_of, level_key, tidy_frame


@pytest.mark.parametrize(
    "column",
    [
        pd.array([1, None], "Int8"),
        pd.array([True, None], "boolean"),
        pd.array([1, None], "float32[pyarrow]"),
        np.array([Decimal(1), None], object),
        np.array([1, pd.NA], object),
        pd.to_timedelta(["1s", None]),
    ],
)
def test_any_numbers_become_float64(column):
    frame = pd.DataFrame({"x": column})
    assert kind_of(frame["x"]) is Kind.NUMBER
    assert tidy_frame(frame).equals(pd.DataFrame({"x": [1.0, np.nan]}))


@pytest.mark.parametrize(
    "column",
    [
        pd.DatetimeIndex(["2024-03-01 01:00"], tz="Europe/Paris"),
        pd.PeriodIndex(["2024-03"], freq="M"),
        [date(2024, 3, 1)],
        pd.array([date(2024, 3, 1)], "date32[pyarrow]"),
    ],
)
def test_any_dates_become_naive(column):
    frame = pd.DataFrame({"x": column})
    assert kind_of(frame["x"]) is Kind.DATE
    assert tidy_frame(frame)["x"].tolist() == [pd.Timestamp("2024-03-01")]


def test_text_becomes_levels_under_their_commonest_spelling():
    column = tidy_frame(pd.DataFrame({"x": ["b", " B", "B", "STRASSE", "Straße", " ", None, 3]}))[
        "x"
    ]
    assert list(column.cat.categories) == ["3", "B", "STRASSE"]
    assert column.cat.codes.tolist() == [1, 1, 1, 2, 2, -1, -1, 0]
    assert level_key(" Straße") == level_key("STRASSE")


def test_names_become_unique_text_and_the_original_is_left_alone():
    frame = pd.DataFrame([[1, 2, 3, 4]], columns=[" x", "x", 7, "x (2)"], index=["first"])
    before = frame.copy()
    tidy = tidy_frame(frame)
    assert (list(tidy), list(tidy.index)) == (["x", "x (3)", "7", "x (2)"], ["first"])
    assert frame.equals(before)


def test_float_columns_are_not_copied():
    frame = pd.DataFrame({"x ": np.arange(5.0), "n": range(5)})
    assert np.shares_memory(tidy_frame(frame)["x"].to_numpy(), frame["x "].to_numpy())
