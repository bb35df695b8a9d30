"""Files laid out in the many ways that people save them."""

import numpy as np
import pytest

from linreg.tables import Found, delimited, read_table

TWIN = {"x": [1.5, 2, 4], "y": [10, 30, 25]}
ROWS = "1.5,10\n2,30\n4,25\n"
CLEAN = "x,y\n" + ROWS


def read(text, **options):
    return read_table(text.encode(), **options)


def cells(table):
    return table.frame.to_dict("list")


def notes(table):
    return " ".join(map(str, table.notes))


SILENT_TWINS = {
    "clean": CLEAN,
    "semicolons": "x;y\n1,5;10\n2;30\n4;25",
    "pasted cells": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "runs of spaces": "  x    y\n1.5   10\n  2 \t 30\n  4   25  \n",
    "spaces and decimal commas": "x y\n1,5 10\n2 30\n4 25\n",
    "a space after each comma": '"x", "y"\n1.5, 10\n2, 30\n4, 25\n',
    "points in brackets": "x,y\n(1.5, 10)\n(2, 30)\n(4, 25)\n",
    "points on one line": "(x, y)\n[(1.5, 10), (2, 30), (4, 25)]",
    "a separator after only some rows": "x,y,\n1.5,10,\n2,30,\n4,25\n",
    "CR LF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n"),
    "mixed line ends": "x,y\r\n1.5,10\n2,30\r4,25",
    "Excel's hint": "sep=,\n" + CLEAN,
    "code fence": f"```csv\n{CLEAN}```\n",
    "Markdown": "| x | y |\n|---|--:|\n| 1.5 | 10 |\n| 2 | 30 |\n| 4 | 25 |",
    "empty rows": "\nx,y\n\n1.5,10\n  \n2,30\n,\n4,25\n,,,\n\n",
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators below the header": "x,y\n" + ROWS.replace("\n", ",\n"),
    "names in a comment": "# x y\n1.5 10\n2 30\n4 25\n",
    "whole lines in quotes": '"x,y"\n"1.5,10"\n"2,30"\n"4,25"\n',
    "padded names": " x , y \n" + ROWS,
}
NOTED_TWINS = {
    "title": ("Results, 2024\n\n" + CLEAN, "Skipped 1 title line"),
    "padded title": ("Results,\n" + CLEAN, "Skipped 1 title line"),
    "export details": ("Exported:,2024-01-05\nRows:,3\n" + CLEAN, "Skipped 2 title lines"),
    "comments": ("# one, two\n# 1,2\n" + CLEAN, "Skipped 2 comment lines"),
    "a comment among rows": ("x,y\n1.5,10\n# later, on\n2,30\n4,25", "1 comment line"),
    "units": ("x,y\n(s),m/s\n" + ROWS, "units"),
    "dashes for units": ("x,y\n-,-\n" + ROWS, "units"),
    "group names": ("Input,Output\n" + CLEAN, "Skipped 1 title line"),
    "footer": (CLEAN + "\nSource: a survey, 2024\n", "below the table"),
    "count of rows": (CLEAN + "3 rows\n", "below the table"),
    "repeated names": ("x,y\n1.5,10\nx,y\n2,30\n4,25", "names are repeated"),
    "totals": (CLEAN + "Total,65\n", "Total 65"),
    "summaries": (CLEAN + "\nMean,21.7\nMax,30\n", "2 rows of totals or averages"),
    "second table": (CLEAN + "\np,q\n7,8\n", "another table"),
    "jottings": ("x,y,,\n1.5,10,,slope\n2,30,,\n4,25,,\n", "to the right"),
}


@pytest.mark.parametrize("text", SILENT_TWINS.values(), ids=SILENT_TWINS)
def test_an_ordinary_file_is_read_without_a_note(text):
    table = read(text)
    assert (cells(table), table.notes) == (TWIN, ())
    assert table.frame.index.tolist() == [1, 2, 3]


@pytest.mark.parametrize(("text", "words"), NOTED_TWINS.values(), ids=NOTED_TWINS)
def test_what_is_skipped_is_named(text, words):
    table = read(text)
    assert cells(table) == TWIN
    assert len(table.notes) == 1
    assert words in notes(table)


@pytest.mark.parametrize("above", ["", "Results\n", "Results\n\n", "sep=,\n", "# a b c\n"])
def test_a_file_without_a_header_keeps_its_first_row(above):
    assert cells(read(above + ROWS)) == {"column 1": TWIN["x"], "column 2": TWIN["y"]}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Country,2019,2020\nA,1.5,2\nB,3,4", ["Country", "2019", "2020"]),
        ("2019,2020,2021\n1,2,3\n4,5,6", ["2019", "2020", "2021"]),
        ("2104,1985\n1600,1990\n2400,1971", ["column 1", "column 2"]),
        ("0,1\n0.5,1.6\n1.5,4.5", ["column 1", "column 2"]),
        ("about 1.5,7\n2,8\n3,9", ["column 1", "column 2"]),
        ("Item,2015 sales,Jan 2020\na,1,2\nb,3,4", ["Item", "2015 sales", "Jan 2020"]),
        ("a,a,,a\n1,2,3,4\n5,6,7,8", ["a", "a (2)", "column 3", "a (3)"]),
        (",Day,,Night\nsite,low,high,low\na,1,2,3", ["site", "Day low", "high", "Night low"]),
        ("Site,Size,,Price\n,wide,tall,\na,1,2,3", ["Site", "wide", "tall", "Price"]),
        ("# of rooms,price\n1,2\n3,4", ["# of rooms", "price"]),
        ("town       area\nNew York   12\nSan Jose   3.5", ["town", "area"]),
        ("Report,Sales\nRows,2\n\nname,score\na,1\nb,2\nc,4", ["name", "score"]),
        ("name,score\nBob,absent\nAl,1\nCy,2", ["name", "score"]),
        (",x,y\n17,1,2\n3,4,5", ["row", "x", "y"]),
        ("Unnamed: 0,x,y\n17,1,2\n3,4,5", ["row", "x", "y"]),
        (",x,y\n2001,1,2\n2002,4,5", ["column 1", "x", "y"]),
        ('"x" "y"\n"9" 1 2\n"4" 3 4', ["row", "x", "y"]),
        ('"x","y"\n"Fiat",1,2\n"Ford",3,4', ["row", "x", "y"]),
    ],
)
def test_names(text, names):
    assert list(read(text).frame) == names


def test_a_header_of_numbers_can_be_read_as_data():
    text = "2019,2020\n1,2\n4,5"
    (note,) = read(text).notes
    assert note.changes_fit
    assert cells(read(text, **note.offer.options))["column 1"] == [2019, 1, 4]


def test_the_header_row_can_be_chosen_and_what_was_found_reads_the_same():
    text = "a;b\n\nx;y\n1,5;10\n2;30\n4;25"
    table = read(text, header=3)
    assert table.found == Found("utf_8", ";", ",", 3)
    assert cells(table) == TWIN == cells(read(text, separator=";", decimal=",", header=3))


@pytest.mark.parametrize(
    ("text", "x", "y"),
    [
        ("x,y\n1,2\n3\n5,6", [1, 3, 5], [2, np.nan, 6]),
        ("x,y\n1,2\n3,1,200\n5,6", [1, np.nan, 5], [2, np.nan, 6]),
        ("x y\n1 2\n  3\n5 6", [1, np.nan, 5], [2, np.nan, 6]),
    ],
)
def test_an_uneven_row_never_shifts_a_number(text, x, y):
    table = read(text)
    np.testing.assert_equal(cells(table), {"x": x, "y": y})
    assert "row 2" in notes(table)


@pytest.mark.parametrize(
    "text",
    [
        "shop,x,y\na,1,9\nb,2,8\nc,3,7\nd,4,2\ne,6,1\n,16,27",
        "shop,x,y\nWorld,16,27\na,1,9\nb,2,8\nc,3,7\nd,4,2\ne,6,1",
        "x,y\n1,9\n2,8\n3,7\n4,2\n6,1\n16,27",
        "shop,x,y\na,1,9\nb,2,8\nEast total,3,17\nc,3,7\nd,4,2\ne,6,1\nWest total,13,10",
    ],
)
def test_totals_are_known_by_their_arithmetic_and_can_be_kept(text):
    table = read(text)
    assert cells(table)["x"] == [1, 2, 3, 4, 6]
    (note,) = table.notes
    assert len(read(text, **note.offer.options).frame) == text.count("\n")


@pytest.mark.parametrize(
    "text",
    [
        "day,x\nMon:,1\nTue:,2\nWed:,9",
        "name,x\nAl,1\nCy,2\nMax,3",
        "x,y\n1,2\n2,4\n3,6",
        "firm,x\nBP,4\nTotal,5\nEni,7",
    ],
)
def test_rows_that_only_resemble_totals_stay(text):
    assert len(read(text).frame) == 3


def test_quotes_may_span_lines_but_an_unclosed_one_swallows_nothing():
    table = read('n,text\n1,"two\nlines"\n2,5" nail\n3,"open\n4,last\n')
    assert cells(table) == {"n": [1, 2, 3, 4], "text": ["two\nlines", '5" nail', "open", "last"]}


def test_blocks_join_without_a_seam(monkeypatch):
    monkeypatch.setattr(delimited, "_BLOCK_BYTES", 40)
    rows = [f'{n},"a\nb, c",{n}.5' if n % 7 == 0 else f"{n},d,{n}.5" for n in range(300)]
    frame = read("n,text,y\n" + "\n".join(rows)).frame
    assert frame["y"].tolist() == [n + 0.5 for n in range(300)]
    assert frame["text"].value_counts().to_dict() == {"d": 257, "a\nb, c": 43}


def test_a_column_that_fills_late_is_kept():
    frame = read("1,2,\n" * 300 + "3,4,5\n").frame
    assert frame.iloc[-1].tolist() == [3, 4, 5]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n5", {"x": [5]}),
        ("5", {"column 1": [5]}),
        ("x\n1,5\n2,25", {"x": [1.5, 2.25]}),
        ("town\nNew York\nSan Jose", {"town": ["New York", "San Jose"]}),
        ("sex,region\nmale,north", {"sex": ["male"], "region": ["north"]}),
    ],
)
def test_rows_to_predict_may_be_few_narrow_or_all_text(text, expected):
    assert cells(read(text, require_numbers=False)) == expected


@pytest.mark.parametrize(
    "text", ["x\t1.5\t2\t4\ny\t10\t30\t25", "x: 1.5 2 4\ny: 10 30 25", "x;1,5;2;4;\ny;10;30;25;\n"]
)
def test_a_table_that_runs_sideways_is_turned_upright(text):
    table = read(text)
    assert cells(table) == TWIN
    assert len(read(text, **table.notes[0].offer.options).frame) == 2


def test_a_sideways_table_may_start_with_years():
    table = read("year,2001,2002,2003,2004\nsales,3.5,4,6,7")
    assert cells(table) == {"year": [2001, 2002, 2003, 2004], "sales": [3.5, 4, 6, 7]}


def test_commas_that_could_be_separators_between_spaced_thousands_get_a_note():
    text = "1,5 200,125\n3,25 400,5\n5,5 600,75\n"
    table = read(text)
    assert table.frame.to_numpy().tolist() == [[1.5, 200.125], [3.25, 400.5], [5.5, 600.75]]
    assert read(text, **table.notes[0].offer.options).frame.iloc[0].tolist() == [1, 5200, 125]
    assert list(read("a,b,c\n" + text).frame) == ["a", "b", "c"]
