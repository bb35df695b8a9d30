import csv
import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from linreg import make_problem, solve, summarize
from linreg.export.csv import frame_csv, history_csv, rows_used_csv
from linreg.notation import Notation

FRAME = pd.DataFrame(np.random.default_rng(0).normal(size=(8, 2)), columns=["café\nsize", "y"])


def cells(file, delimiter=","):
    return list(csv.reader(io.StringIO(file.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def numbers(file):
    return np.loadtxt(io.BytesIO(file), delimiter=",", skiprows=1, encoding="utf-8")


def test_the_rows_used_come_back_to_the_last_bit():
    frame = FRAME.assign(kind=[None, *"abababa"])
    file = rows_used_csv(make_problem(frame, "y", ["café\nsize", "kind"], degree=2))
    x, y, kind = (column for _, column in frame[1:].items())
    assert file.startswith(b"\xef\xbb\xbf")
    assert cells(file)[0] == ["café size", "café size²", "[kind = b]", "y"]
    assert_array_equal(numbers(file), np.column_stack([x, x * x, kind == "b", y]))


def test_the_history_has_every_step_in_both_units():
    run = solve(make_problem(FRAME), iterations=3)
    file = history_csv(run, Notation.WEIGHTS)
    assert cells(file)[0][:5] == [
        "step",
        "cost",
        "above least cost",
        "b (intercept)",
        "w (café size)",
    ]
    assert_array_equal(numbers(file)[:, :5], np.c_[:4, run.costs, run.excess, run.path])
    assert numbers(file)[-1, 5:] == pytest.approx(run.coefficients)


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t=1", "\r=1", "a;=1"])
@pytest.mark.parametrize("delimiter", [",", ";"])
def test_text_never_starts_a_formula(text, delimiter):
    frame = pd.DataFrame({"n": 1, text: [text], "level": pd.Categorical([text])})
    problem = make_problem(FRAME.set_axis([text, f"{text}y"], axis="columns"))
    files = [frame_csv(frame), frame_csv(summarize(problem).table()[[]])]
    texts = [cell for file in files for row in cells(file, delimiter) for cell in row]
    texts += cells(rows_used_csv(problem), delimiter)[0]
    assert not [cell for cell in texts if cell.lstrip().startswith(tuple("=+-@"))]


def test_numbers_dates_and_gaps_stay_what_they_are():
    frame = pd.DataFrame(
        {"x": [-1.5, np.nan], "day": pd.to_datetime(["2024-03-31", None]), "t": ['a,"b"', None]},
        index=pd.Index([4, 9], name="row"),
    )
    assert cells(frame_csv(frame)) == [
        ["row", "x", "day", "t"],
        ["4", "-1.5", "2024-03-31", 'a,"b"'],
        ["9", "", "", ""],
    ]
