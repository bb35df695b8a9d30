"""Paths, encodings and workbooks, and what is refused."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pandas as pd
import pytest

from linreg.errors import InputError
from linreg.limits import MAX_COLUMNS, MAX_FILE_BYTES
from linreg.tables import read_table, source

TABLE = [["x", "y"], [1.234, 10], [2.345, 30], [0.1 + 0.7, 25]]


def workbook(corner="A1", **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        top, left = openpyxl.utils.cell.coordinate_to_tuple(corner)
        for down, row in enumerate(rows):
            for across, value in enumerate(row if isinstance(row, list) else []):
                sheet.cell(top + down, left + across, value)
            for place, value in row.items() if isinstance(row, dict) else ():
                sheet[place] = value
    book.save(file := io.BytesIO())
    return file.getvalue()


def archive(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(name, content)
    return file.getvalue()


def test_the_format_comes_from_the_content_not_the_name(tmp_path):
    (tmp_path / "text.xlsx").write_bytes(b"x,y\n1,10\n2,30\n3,25")
    (tmp_path / "book.csv").write_bytes(workbook(Data=TABLE))
    for path in (tmp_path / "text.xlsx", str(tmp_path / "book.csv")):
        assert read_table(path).frame["y"].tolist() == [10, 30, 25]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("plain_rows", [0, 3000])
def test_encodings(encoding, plain_rows):
    text = "town;price\n" + "Bern;7\n" * plain_rows + "Zürich;£3\nKöln;£4\n"
    frame = read_table(text.encode(encoding)).frame
    assert frame.tail(2).to_dict("list") == {"town": ["Zürich", "Köln"], "price": [3, 4]}


@pytest.mark.parametrize("rows", [1, 3, 500])
def test_dense_signs_in_utf8_are_not_taken_for_another_encoding(rows):
    assert read_table(("x\n" + "−1\n" * rows).encode()).frame["x"].tolist() == [-1] * rows


@pytest.mark.parametrize(("name", "encoding"), [("цена", "cp1251"), ("価格、円", "cp932")])
def test_another_code_page_gives_its_numbers_and_can_be_named(name, encoding):
    data = f"x,{name}\n1,2\n3,4\n".encode(encoding)
    guessed = read_table(data)
    assert guessed.frame.to_numpy().tolist() == [[1, 2], [3, 4]]
    assert "encoding" in guessed.notes[0].text
    assert list(read_table(data, encoding=encoding).frame) == ["x", name]


def test_a_workbook_keeps_its_numbers_exactly():
    table = read_table(workbook(Data=TABLE))
    assert (table.frame.to_numpy().tolist(), table.notes) == (TABLE[1:], ())


def test_a_sheet_is_judged_like_text_wherever_its_table_starts():
    rows = [
        ["Sales report"],
        [],
        ["day", "price", "open"],
        [datetime(2024, 3, 4), 1.125, True],
        [datetime(2024, 3, 5, 12), "2,5", False],
        [datetime(2024, 3, 6), "#DIV/0!", True],
        ["Total", 3.625],
    ]
    data = workbook("C4", Data=rows)
    table = read_table(data)
    assert table.found.header == 6
    assert table.frame["day"][2] == pd.Timestamp("2024-03-05 12:00")
    assert table.frame["price"].fillna(0).tolist() == [1.125, 2.5, 0]
    assert table.frame.equals(read_table(data, header=6).frame)


def test_the_first_sheet_with_a_table_is_read_and_the_others_are_offered():
    data = workbook(Cover=[["Read me"]], Data=TABLE, More=[["a", "b"], [1, 2]], Sheet3=[])
    table = read_table(data)
    assert (table.found.sheet, table.found.sheets) == ("Data", ("Cover", "Data", "More", "Sheet3"))
    assert list(read_table(data, **table.notes[0].offer.options).frame) == ["a", "b"]
    assert read_table(workbook(Data=TABLE, Sheet2=[])).notes == ()


REFUSALS = {
    "empty": (b"", {}, "empty"),
    "blank": (b" \n,,\n\n", {}, "empty"),
    "header alone": (b"x,y\n", {}, "no rows"),
    "no numbers": (b"a,b\nx,y\nz,w", {}, "No column holds numbers"),
    "PDF": (b"%PDF-1.7\n1 0 obj\n", {}, "a PDF"),
    "PNG": (b"\x89PNG\r\n\x1a\n", {}, "an image"),
    "JPEG": (b"\xff\xd8\xff\xe0", {}, "an image"),
    "JSON": (b'[{"x": 1, "y": 2}]', {}, "JSON"),
    "web page": (b"<!DOCTYPE html>\n<p>1,2", {}, "web page"),
    "binary": (bytes(range(256)) * 9, {}, "not text"),
    "commas twice over": (b"x,y\n1,5,2,3\n2,5,4,1", {}, "2 names, but .* 4 cells"),
    "spaces in names": (b"Years at work Pay\n1 2\n3 4", {}, "in quotes"),
    "too wide": ((b"1," * MAX_COLUMNS + b"1\n") * 3, {}, "2,000 columns"),
    "padding": ((b"1," * 999 + b"1\n") * 99 + b"\n" * 300_000, {}, "far fewer"),
    "no file": ("no such file.csv", {}, "Cannot open"),
    "not a source": (42, {}, "path or its bytes"),
    "zip": (archive("a.csv", "1,2"), {}, "zip archive"),
    "damaged": (workbook(Data=TABLE)[:-200], {}, "damaged"),
    "empty sheet": (workbook(Data=[]), {}, "empty"),
    "far cell": (workbook(Data=[*TABLE, {"XFD1048576": 1}]), {}, "column XFD and row 1,048,576"),
    "sheet": (workbook(Data=TABLE), {"sheet": "Dta"}, "It has “Data”"),
    "encoding name": (b"1,2", {"encoding": "rot13"}, "no encoding named"),
    "wrong encoding": (b"\xe9,b\n1,2", {"encoding": "utf-8"}, "not all in"),
    "separator": (b"1,2", {"separator": "ab"}, "one character"),
    "decimal": (b"1,2", {"decimal": ";"}, "decimal cannot be"),
    "kind": (b"1,2", {"kinds": {"x": "float"}}, "kinds cannot be"),
    "negative header": (b"1,2", {"header": -1}, "counting from 1"),
    "late header": (b"1,2", {"header": 9}, "below line 9"),
}


@pytest.mark.parametrize(("data", "options", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_names_its_cause(data, options, cause):
    with pytest.raises(InputError, match=cause):
        read_table(data, **options)


def test_the_widest_table_is_read():
    assert read_table((b"1," * (MAX_COLUMNS - 1) + b"1\n") * 2).frame.shape == (2, MAX_COLUMNS)


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (path := tmp_path / "large.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="200 MB"):
        read_table(path)


def test_the_size_limit_also_holds_once_unzipped(monkeypatch):
    monkeypatch.setattr(source, "MAX_FILE_BYTES", 1 << 20)
    with pytest.raises(InputError, match="Unzipped"):
        read_table(archive("xl/workbook.xml", b" " * (2 << 20)))
