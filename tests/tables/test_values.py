"""Numbers, dates, categories and gaps, as people write them."""

import random

import numpy as np
import pandas as pd
import pytest

from linreg.tables import Kind, kind_of, merge_options, read_table

NAN = np.nan


def read(*cells, separator="\t", **options):
    """A table whose column "v" holds the cells."""
    rows = [f'"{cell}"{separator}{n * n % 7}' for n, cell in enumerate(cells)]
    return read_table("\n".join([f"v{separator}n", *rows]).encode(), **options)


def values(*cells, **options):
    return read(*cells, **options).frame["v"].tolist()


def days(*cells, **options):
    return [str(day).removesuffix(" 00:00:00") for day in values(*cells, **options)]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,5", "-2,25", "3"], [1.5, -2.25, 3]),
        (["1,234.5", "12,345", "7"], [1234.5, 12345, 7]),
        (["1.234,5", "12.345", "7"], [1234.5, 12345, 7]),
        (["1 234,5", "1\u202f000\u202f000", "1'234"], [1234.5, 1e6, 1234]),
        (["1,23,456", "12,34,567"], [123456, 1234567]),
        (["$1,200.50", "-$3", "$-4", "($5)", "$ -"], [1200.5, -3, -4, -5, 0]),
        (["12,50 €", "3 €"], [12.5, 3]),
        (["USD 12", "USD 3.5"], [12, 3.5]),
        (["13%", "2.5 %"], [13, 2.5]),
        (["5 kg", "7.5kg"], [5, 7.5]),
        (["1 year", "2 Years"], [1, 2]),
        (["80 m²", "95 m²"], [80, 95]),
        (["300 K", "280 K"], [300, 280]),
        (["$900k", "$1.2M"], [9e5, 1.2e6]),
        (["−3", "4-", "(5)", "+6", "1e−2"], [-3, -4, -5, 6, 0.01]),
        (["-.18", "3504.", "1.5D+02", "１２"], [-0.18, 3504, 150, 12]),
        (["1.5", "2.5", "3,5"], [1.5, 2.5, 3.5]),
        (["1", "NA", "?", "n/a", "***", "#DIV/0!", "-", "", "2"], [1, *[NAN] * 7, 2]),
        (["1", "inf", "-Infinity", "1e999"], [1, NAN, NAN, NAN]),
        (["5 kg", "6 kg", "300 g", "7 kg"], [5, 6, NAN, 7]),
        (["$5", "$6", "£7", "$8"], [5, 6, NAN, 8]),
        (["1", "2", "10²", "3"], [1, 2, NAN, 3]),
    ],
)
def test_numbers(cells, expected):
    np.testing.assert_equal(values(*cells), expected)


@pytest.mark.parametrize("dress", [str, lambda text: f"${text}".replace(".", ",")])
def test_decimals_become_the_nearest_double(dress):
    rng = random.Random(0)
    texts = [f"{rng.randrange(10**6)}.{rng.randrange(10**19):019}" for _ in range(300)]
    assert values(*map(dress, texts)) == list(map(float, texts))


def test_a_stray_word_is_missing_and_its_row_is_named():
    table = read("1", "2", "about 3", "4")
    np.testing.assert_equal(table.frame["v"].tolist(), [1, 2, NAN, 4])
    (note,) = table.notes
    assert "“about 3” in v (row 3)" in note.text
    assert (note.columns, note.changes_fit) == (("v",), True)
    assert values("1", "2", "about 3", "4", **note.offer.options) == ["1", "2", "about 3", "4"]


def test_a_column_of_many_words_is_text_and_offers_to_be_numbers():
    cells = ("1", "2", "3", "many", "few")
    (note,) = read(*cells).notes
    assert values(*cells) == list(cells)
    np.testing.assert_equal(values(*cells, **note.offer.options), [1, 2, 3, NAN, NAN])


@pytest.mark.parametrize(
    ("cells", "separator", "assumed", "other"),
    [
        (["1,234", "2,500"], ",", [1234, 2500], [1.234, 2.5]),
        (["1,234", "2,500"], ";", [1.234, 2.5], [1234, 2500]),
        (["1.234", "2.500"], ";", [1234, 2500], [1.234, 2.5]),
        (["1.234", "950"], ";", [1234, 950], [1.234, 950]),
    ],
)
def test_an_ambiguous_mark_is_named_and_can_be_turned(cells, separator, assumed, other):
    (note,) = read(*cells, separator=separator).notes
    assert cells[0] in note.text
    assert values(*cells, separator=separator) == assumed
    assert values(*cells, separator=separator, **note.offer.options) == other


def test_three_decimals_between_commas_need_no_note():
    assert read("1.234", "2.500", separator=",").notes == ()


def test_evidence_counts_from_anywhere_in_a_long_column():
    cells = ["1,234"] * 6000
    cells[3100] = "0,5"
    table = read(*cells)
    assert (table.frame["v"][1], table.notes) == (1.234, ())


def test_each_column_has_its_own_style_and_lends_it_to_the_unclear():
    assert read_table(b"a;b\n1,5;2.5\n2,5;3.5").frame.to_numpy().tolist() == [
        [1.5, 2.5],
        [2.5, 3.5],
    ]
    assert read_table(b"a;b\n1,5;2.500\n2,5;3.100").frame["b"].tolist() == [2500, 3100]


@pytest.mark.parametrize(
    "spelling",
    [
        "2024-01-31",
        "2024/1/31",
        "31/01/2024",
        "1/31/2024",
        "31.01.2024",
        "31 Jan 2024",
        "31-JAN-24",
        "January 31, 2024",
        "Wednesday, 31st January 2024",
        "2024年1月31日",
        "2024-01-31T02:30:00+02:30",
        "1/31/2024 12:00 AM",
    ],
)
def test_dates(spelling):
    assert days(spelling, spelling) == ["2024-01-31"] * 2


def test_months_quarters_times_and_impossible_days():
    assert days("2024-03", "Apr 2024", "2024 Q3", "13/1/2024 3:04 pm", "2024-02-30") == [
        "2024-03-01",
        "2024-04-01",
        "2024-07-01",
        "2024-01-13 15:04:00",
        "NaT",
    ]
    assert days("24-01-30", "24-01-31", "24-02-01")[0] == "2024-01-30"


def test_an_ambiguous_date_is_named_and_can_be_turned():
    cells = ("03/04/2024", "05/06/2024")
    (note,) = read(*cells).notes
    assert "“03/04/2024” as 3 April 2024" in note.text
    assert days(*cells) == ["2024-04-03", "2024-06-05"]
    assert days(*cells, **note.offer.options) == ["2024-03-04", "2024-05-06"]


def test_one_date_settles_its_column_and_the_others():
    table = read_table(b"a,b,y\n03/04/2024,05/06/2024,1\n03/14/2024,07/08/2024,2")
    assert table.notes == ()
    assert table.frame.loc[1, ["a", "b"]].tolist() == list(
        pd.to_datetime(["2024-03-04", "2024-05-06"])
    )


@pytest.mark.parametrize("number", ["20240101", "202401", "2024", "45292"])
def test_numbers_can_be_asked_for_as_dates(number):
    assert days(number, number, kinds={"v": "date"}) == ["2024-01-01"] * 2


def test_a_column_called_date_may_be_written_without_marks():
    assert kind_of(read_table(b"date,y\n20240131,1\n20240201,2").frame["date"]) is Kind.DATE


def test_case_spaces_and_accents_make_no_new_level():
    column = read("Yes", " yes", "Yes ", "NO", "café", "cafe\u0301", "None").frame["v"]
    assert column.value_counts().to_dict() == {"Yes": 3, "café": 2, "NO": 1, "None": 1}


def test_na_among_categories_is_missing_unless_kept():
    (note,) = read("EU", "NA").notes
    assert read("EU", "NA").frame["v"].isna().tolist() == [False, True]
    assert values("EU", "NA", **note.offer.options) == ["EU", "NA"]


def test_an_empty_column_cannot_become_the_target():
    assert kind_of(read_table(b"x,y,z\n1,2,\n3,4,").frame["z"]) is Kind.TEXT


def test_long_columns_of_text_and_dates_keep_their_kinds():
    stamps = pd.date_range("2020-01-01", periods=6000)
    text = "id,day,y\n" + "".join(f"u{n},{day:%d %b %Y},{n}\n" for n, day in enumerate(stamps))
    frame = read_table(text.encode()).frame
    assert [kind_of(frame[name]) for name in frame] == [Kind.TEXT, Kind.DATE, Kind.NUMBER]
    assert frame["day"].tolist() == stamps.tolist()


CODED = b"a,b,c\n1,-200.0,-200\n-999,5,-300\n3,-200,40\n-999,6,-90\n5,7,150\n4,8,0\n"


def test_offers_of_missing_codes_add_up_and_touch_only_their_columns():
    options = {}
    for code in ("−999", "−200"):
        note = read_table(CODED, **options).notes[0]
        assert code in note.text
        options = merge_options(options, note.offer.options)
    table = read_table(CODED, **options)
    assert table.frame.isna().sum().to_dict() == {"a": 2, "b": 2, "c": 0}
    assert table.notes == ()


@pytest.mark.parametrize(
    "cells",
    [["-1", "1", "-1", "1", "1"], ["99", "99", "80", "20", "55"], ["-1", "-1", "0", "1", "2"]],
)
def test_ordinary_values_are_not_taken_for_codes(cells):
    assert read(*cells).notes == ()


def test_codes_for_every_column_hold_beside_an_offer():
    options = merge_options({"missing": [-300], "header": 1}, {"missing": {"a": ["-999"]}})
    assert read_table(CODED, **options).frame.isna().sum().to_dict() == {"a": 2, "b": 0, "c": 1}


def test_one_remark_about_many_columns_is_one_note():
    (note,) = read_table(b"a,b,c\n1%,2%,3%\n4%,5%,7%").notes
    assert (note.columns, note.changes_fit) == (("a", "b", "c"), False)


def test_a_setting_for_no_column_is_pointed_out():
    assert "“w”" in read("1", "2", kinds={"w": "text"}).notes[0].text


def test_points_between_semicolons_mark_thousands_unless_a_cell_shows_otherwise():
    table = read_table(b"size;price\n2.104;399.900\n1.600;329.900")
    assert table.frame["price"].tolist() == [399_900, 329_900]
    assert "thousands" in str(table.notes[0])
    assert read_table(b"a;b\n0.104;399.900\n1.600;329.900").frame["b"].tolist() == [399.9, 329.9]


def test_the_point_of_a_currency_is_no_decimal_mark():
    assert read_table(b"a,b\nRs.120,1\nRs.7.5,2").frame["a"].tolist() == [120, 7.5]
