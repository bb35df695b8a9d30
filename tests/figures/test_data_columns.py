"""The Data page's profile of each column, its plots and its correlations."""

import numpy as np
import pandas as pd
import pytest

from linreg.analysis.column_pairs import correlations, pairs, plottable
from linreg.analysis.column_profile import profile_columns
from linreg.datasets import DATASETS
from linreg.figures.column_views import correlation_view, pair_view
from linreg.figures.payload import figure_json
from linreg.tables import Table, tidy_frame

NAN = np.nan


def table_of(**columns):
    frame = tidy_frame(pd.DataFrame(columns))
    return Table(frame.set_axis(pd.RangeIndex(1, len(frame) + 1)))


def view_of(table, name):
    return pair_view(pairs(table, "y", (name,))[0], in_model=True, roomy=True)


def test_a_profile_counts_every_row_once():
    table = DATASETS["penguins"].load()
    for column in profile_columns(table):
        assert column.missing == table.frame[column.name].isna().sum()
        assert sum(column.counts) + column.missing == len(table.frame)


def test_a_profile_has_the_ends_the_bins_and_the_commonest_categories():
    x, shop, empty = profile_columns(table_of(x=[0, 12, NAN, 5.5], shop=[*"abbb"], z=[NAN] * 4))
    assert (x.ends, x.counts) == ((0, 12), (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1))
    assert (shop.levels, shop.commonest, shop.counts) == (2, ("b", "a"), (3, 1, *[0] * 10))
    assert (empty.ends, empty.missing) == (None, 4)


def test_correlations_use_the_rows_that_each_pair_has():
    random = np.random.default_rng(0)
    values = random.normal(size=(300, 5)) @ random.normal(size=(5, 5))
    values[:, :3][random.random((300, 3)) < 0.2] = NAN
    table = table_of(**dict(zip("abcde", values.T, strict=True)))
    assert correlations(table, tuple("abcde")) == pytest.approx(table.frame.corr().to_numpy())


@pytest.mark.parametrize(("scale", "shift"), [(1e300, 0), (1e-300, 0), (1, 2.0**52)])
def test_a_correlation_does_not_depend_on_units(scale, shift):
    table = table_of(x=np.array([1.0, 2, 3, 4]) * scale + shift, y=[1.0, 3, 2, 4])
    assert correlations(table, ("x", "y"))[0, 1] == pytest.approx(0.8, rel=1e-14)


def test_awkward_columns_are_drawn_or_explained():
    table = table_of(
        same=[0.1, 0.1, 0.1, 0.1, 7],
        apart=[NAN, NAN, NAN, 1, 2],
        huge=[-1.7e308, 0, 1.7e308, 1, 1],
        empty=[NAN] * 5,
        name=[*"abcde"],
        y=[1, 3, 2, NAN, NAN],
    )
    assert list(plottable(table)) == ["same", "apart", "huge", "y"]
    views = [view_of(table, name) for name in ("same", "apart", "huge")]
    assert [view.caption for view in views] == ["Feature", "No row has both.", "Too large to draw."]
    names = ("y", "same", "apart", "huge")
    matrix = correlation_view(names, correlations(table, names), of=9)
    assert matrix.figure["data"][0]["text"][0] == ["1.00", "–", "–", "0.50"]
    assert "4 of 9 columns" in matrix.caption
    sent = figure_json([view.figure for view in (*views, matrix)])
    assert "NaN" not in sent
    assert "Infinity" not in sent


def test_a_sample_keeps_the_outlier_and_its_row_number_while_r_uses_every_row():
    x, noise = np.random.default_rng(0).normal(size=(2, 50_000))
    y = x + noise
    x[:10], y[777] = NAN, 90
    (pair,) = pairs(table_of(x=x, y=y), "y", ("x",))
    assert pair.is_sample
    assert len(pair.rows) <= 1500
    assert pair.rows[pair.y.argmax()] == 778
    assert pair.correlation == pytest.approx(np.corrcoef(x[10:], y[10:])[0, 1])


def test_dates_and_categories_have_their_own_axes():
    days = pd.to_datetime(["2024-01-01", None, "2024-01-03", "2024-01-04"])
    table = table_of(day=days, shop=["<b>", "a", None, "a"], y=[1, 2, 3, 4])
    dated, grouped = view_of(table, "day"), view_of(table, "shop").figure
    assert [x[:10] for x in dated.figure["data"][0]["x"]] == [f"2024-01-0{n}" for n in (1, 3, 4)]
    assert dated.caption == "Feature · r = 1.000"
    assert grouped["layout"]["xaxis"]["ticktext"] == ["&lt;b&gt;", "a"]
    assert grouped["data"][0]["text"] == ["&lt;b&gt;", "a", "a"]


def test_a_few_whole_numbers_get_whole_ticks():
    table = table_of(year=[2007, 2008, 2009], size=[1, 1.5, 2], y=[1, 2, 4])
    axes = [view_of(table, name).figure["layout"]["xaxis"] for name in ("year", "size")]
    assert [axis.get("dtick") for axis in axes] == [1, None]
