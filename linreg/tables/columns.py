"""What each column holds, decided from all its cells, and what is worth saying about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg.tables.dates import Dates, dates_from_numbers, read_dates
from linreg.tables.frames import Kind, as_levels
from linreg.tables.grid import Cells, in_parallel, spread_sample
from linreg.tables.marks import Habits, sampled_mark, settle_mark
from linreg.tables.numbers import Numbers, read_numbers
from linreg.tables.options import ColumnOptions, Overrides, as_kind
from linreg.tables.remarks import Remark
from linreg.tables.spelling import GAP
from linreg.tables.unread import Unread
from linreg.wording import quoted

_LONG = 5_000  # rows
_DATE_NAME = re.compile(r"(?<![a-z])(?:date|day|datum|fecha)(?![a-z])|date$", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Column:
    """One column, read."""

    kind: Kind
    values: Any  # a NumPy array, or a pandas Categorical for text
    remarks: Sequence[Remark] = ()
    day_first: bool | None = None  # the order of day and month, if the cells prove it
    order_assumed: bool = False


def read_columns(
    names: Sequence[str], cells: Sequence[Cells], options: ColumnOptions, separator: str | None
) -> tuple[dict[str, Column], str]:
    """The columns by name, and the decimal mark that most of them use."""
    marks = [
        options.of(name).decimal or sampled_mark(column)
        for name, column in zip(names, cells, strict=True)
    ]
    habits = Habits.of(marks, separator)

    def read(n: int, day_first: bool | None = None) -> Column:
        overrides = options.of(names[n])
        if day_first is not None:
            overrides = replace(overrides, day_first=day_first)
        return _read_column(names[n], cells[n], overrides, marks[n], habits)

    columns = in_parallel(read, range(len(names)), len(names) * len(cells[0]))
    # A file writes all its dates one way, so one column's proof settles the others.
    if len(orders := {column.day_first for column in columns} - {None}) == 1:
        columns = [read(n, *orders) if c.order_assumed else c for n, c in enumerate(columns)]
    return dict(zip(names, columns, strict=True)), habits.usual_mark


def _read_column(
    name: str, cells: Cells, overrides: Overrides, mark: str | None, habits: Habits
) -> Column:
    if overrides.missing:
        codes = pa.array([code.lower() for code in overrides.missing])
        cells = pc.if_else(pc.is_in(_lowered(cells), codes), None, cells)
    if overrides.kind is Kind.TEXT:
        return Column(Kind.TEXT, _levels(cells))
    attempts = {
        Kind.NUMBER: partial(_number_column, name, overrides, mark, habits),
        Kind.DATE: partial(_date_column, name, overrides),
    }
    near_misses = []
    for kind, attempt in attempts.items():
        # A sample that is nearly all words spares a long column the attempt.
        if (
            not overrides.kind
            and len(cells) > _LONG
            and attempt(spread_sample(cells))[1].is_hopeless
        ):
            continue
        column, unread = attempt(cells)
        if kind is Kind.NUMBER and overrides.kind is Kind.DATE:
            if unread.is_tolerable:
                return Column(Kind.DATE, dates_from_numbers(column.values), column.remarks)
        elif overrides.kind or unread.is_tolerable:
            remarks = [*column.remarks, *unread.remarks(name, kind, is_chosen=bool(overrides.kind))]
            column = replace(column, remarks=remarks)
            is_open = kind is Kind.NUMBER and not overrides.kind
            return _numbers_or_dates(name, column) if is_open else column
        near_misses += unread.near_miss(name, kind)
    return _text_column(name, cells, near_misses)


def _number_column(
    name: str, overrides: Overrides, mark: str | None, habits: Habits, cells: Cells
) -> tuple[Column, Unread]:
    mark, assumed = (mark, []) if mark else settle_mark(name, cells, habits)
    numbers = read_numbers(cells, mark)
    values = numbers.values
    unread = Unread.among(cells, values)
    values[unread.infinite] = np.nan
    if overrides.missing:  # a code such as -200 also stands for -200.0 and -200,00
        codes = [read_numbers(pa.chunked_array([[code]]), ".").values for code in overrides.missing]
        values[np.isin(values, codes)] = np.nan
    return Column(Kind.NUMBER, values, [*assumed, *_number_remarks(name, numbers)]), unread


def _date_column(name: str, overrides: Overrides, cells: Cells) -> tuple[Column, Unread]:
    dates = read_dates(cells, overrides.day_first)
    is_proved = not dates.order_assumed and overrides.day_first is None
    remarks = _date_remarks(name, cells, dates)
    proved = dates.day_first if is_proved else None
    column = Column(Kind.DATE, dates.values, remarks, proved, dates.order_assumed)
    return column, Unread.among(cells, dates.values)


def _lowered(cells: Cells) -> Cells:
    return pc.utf8_lower(pc.utf8_trim_whitespace(cells))


def _levels(cells: Cells) -> "pd.Categorical[Any]":
    return as_levels(cells.to_pandas())


def _text_column(name: str, cells: Cells, near_misses: Sequence[Remark]) -> Column:
    levels = _levels(cells)
    gaps = levels.categories[levels.categories.str.match(GAP, case=False)].tolist()
    levels = levels.remove_categories(gaps) if gaps else levels
    if not len(levels.categories):
        empty = Remark("There are no values in {columns}.", name, changes_fit=False)
        return Column(Kind.TEXT, levels, [empty])
    remarks = list(near_misses)
    if gaps:
        template = "Read {details} as missing in {columns}, not as a category."
        keep = as_kind(name, Kind.TEXT)
        details = tuple(map(quoted, gaps))
        remarks.append(Remark(template, name, details, offer="Keep as a category", options=keep))
    return Column(Kind.TEXT, levels, remarks)


def _numbers_or_dates(name: str, column: Column) -> Column:
    """A column that is called a date may hold 20240131, or a spreadsheet's count of days."""
    if not _DATE_NAME.search(name):
        return column
    low, high = np.fmin.reduce(column.values), np.fmax.reduce(column.values)
    if 1.8e7 < low <= high < 2.2e7:
        dates = dates_from_numbers(column.values)
        if np.array_equal(np.isnat(dates), np.isnan(column.values)):
            template = "Read the numbers in {columns} as year, month and day."
            remark = Remark(template, name, (), True, "Keep as numbers", as_kind(name, Kind.NUMBER))
            return Column(Kind.DATE, dates, [*column.remarks, remark])
    if 20_000 < low <= high < 60_000:
        template = "The numbers in {columns} may be a spreadsheet's dates."
        remark = Remark(template, name, (), True, "Read as dates", as_kind(name, Kind.DATE))
        return replace(column, remarks=[*column.remarks, remark])
    return column


def _number_remarks(name: str, numbers: Numbers) -> list[Remark]:
    units = tuple(map(quoted, numbers.units))
    remarks = []
    if numbers.some_lack_unit:
        template = "Only some numbers in {columns} are marked {details}. All are read as written."
        remarks.append(Remark(template, name, units))
    elif units:
        template = "Read the numbers in {columns} without {details}."
        remarks.append(Remark(template, name, units, changes_fit=False))
    if numbers.mixes_marks:
        remarks.append(Remark("Read both points and commas as decimal marks in {columns}.", name))
    if numbers.has_multiples:
        remarks.append(Remark("Multiplied out the likes of 5k and 2M in {columns}.", name))
    return remarks


def _date_remarks(name: str, cells: Cells, dates: Dates) -> list[Remark]:
    if not (dates.order_assumed or dates.century_assumed):
        return []
    days = pd.DatetimeIndex(dates.values[:1000])
    row = int(
        np.argmax(2 * ~np.isnat(dates.values) + np.resize(days.day != days.month, len(cells)))
    )
    moment = pd.Timestamp(dates.values[row])
    example = (f"{quoted(cells[row].as_py())} as {moment.day} {moment.month_name()} {moment.year}",)
    remarks = []
    if dates.order_assumed:
        taken, other = ("day", "month") if dates.day_first else ("month", "day")
        template = f"Assumed that the {taken} comes first in {{columns}}, so read {{details}}."
        options = {"day_first": {name: not dates.day_first}}
        remarks.append(Remark(template, name, example, True, f"Put the {other} first", options))
    if dates.century_assumed:
        template = "Took two-digit years in {columns} to be from 1969 to 2068, so read {details}."
        remarks.append(Remark(template, name, example))
    return remarks
