"""A random table, written in a random dialect, reads back as the same numbers."""

import csv
import io
import random
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest

from linreg.tables import read_table

NAMES = ["area", "price", "Größe", "age", "dose", "speed", "weight", "yield", "income", "score"]
TOWNS = ["Leeds", "São Paulo", "New York", "Hull, East", 'The "Bay"']
DATE_FORMATS = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y"]
PREAMBLES = [
    [],
    ["Survey results", ""],
    ["Survey results"],
    ["# made by a logger", "# version 2, 2024"],
    ["Exported:{0}2024-05-06", "Rows:{0}12", ""],
    ["Report{0}Sales", "Year{0}2024", ""],
    ["```csv"],
]
ENDINGS = [[], [""], ["", "Source: our own survey, 2024"], ["{0}{0}"], ["```"]]


def number_column(rng, rows, mark):
    places, size = rng.choice([0, 1, 2, 4, 9]), rng.choice([10, 900, 5e6])
    thousands = rng.choice(["", "", "\xa0", "'", "," if mark == "." else "."])
    dress = rng.choice(["{}", "{}", "{}", "${}", "{} €", "{}%", "{} kg"])
    values = [round(rng.uniform(-size / 5, size), places) for _ in range(rows)]
    values[1] = round(size / 1.3, places)  # with 1,234,567 in it, no column is ambiguous
    marks = str.maketrans({",": thousands, ".": mark})
    cells = [dress.format(f"{value:,.{places}f}".translate(marks)) for value in values]
    if rng.random() < 0.3:
        row = rng.randrange(2, rows)
        values[row], cells[row] = np.nan, rng.choice(["NA", "?", "n/a", "#DIV/0!", "***"])
    return values, cells


def date_column(rng, rows):
    days = [date(2020, 1, 25) + timedelta(days=17 * n) for n in range(rows)]
    form = rng.choice(DATE_FORMATS)
    return list(map(pd.Timestamp, days)), [day.strftime(form) for day in days]


def random_file(seed):
    """The bytes of a file, its column names or None, and the values of its columns."""
    rng = random.Random(seed)
    rows, mark, separator = rng.choice([5, 12, 150]), rng.choice(".,"), rng.choice(",;\t| ")
    columns = [number_column(rng, rows, mark) for _ in range(rng.randint(2, 5))]
    if rng.random() < 0.4:
        columns.append(date_column(rng, rows))
    if rng.random() < 0.4:
        columns.append((towns := rng.choices(TOWNS, k=rows), towns))
    rng.shuffle(columns)
    names = rng.sample(NAMES, len(columns)) if rng.random() < 0.7 else None
    body = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(body, delimiter=separator, quoting=quoting, lineterminator="\n")
    writer.writerows([names] if names else [])
    writer.writerows(zip(*(cells for _, cells in columns), strict=True))
    trailing = rng.choice(["", "", separator])
    above = rng.choice(PREAMBLES if names else PREAMBLES[:1] + PREAMBLES[4:5])
    lines = [line.format(separator) for line in above]
    lines += [line + trailing for line in body.getvalue().splitlines()]
    lines += [line.format(separator) for line in rng.choice(ENDINGS)]
    text = rng.choice(["\n", "\r\n", "\r"]).join(lines)
    data = text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    return data, names, [values for values, _ in columns]


@pytest.mark.parametrize("seed", range(80))
def test_the_same_table_comes_back(seed):
    data, names, columns = random_file(seed)
    frame = read_table(data).frame
    assert list(frame) == (names or [f"column {n + 1}" for n in range(len(columns))])
    for name, values in zip(frame, columns, strict=True):
        np.testing.assert_equal(frame[name].tolist(), values)
