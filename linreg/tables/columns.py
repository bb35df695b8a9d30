"""What each column holds, decided from all its cells, and what is worth saying about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg.tables.dates import Dates, dates_from_numbers, read_dates
from linreg.tables.frames import Kind, as_levels
from linreg.tables.grid import Cells, Mask, as_mask, in_parallel, matching
from linreg.tables.marks import Habits, sampled_mark, settle_mark
from linreg.tables.numbers import Numbers, read_numbers
from linreg.tables.options import ColumnOptions, Overrides
from linreg.tables.spelling import GAP, GAP_AMONG_VALUES, INFINITY
from linreg.tables.wording import Remark, quoted, rows_named

_MOST_STRAY = 0.2  # the share of other words that a column of numbers or dates may hold
_DATE_NAME = re.compile(r"(?<![a-z])(?:date|day|datum|fecha)(?![a-z])|date$", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Column:
    """One column, read."""

    kind: Kind
    values: Any  # a NumPy array, or a pandas Categorical for text
    remarks: Sequence[Remark] = ()
    day_first: bool | None = None  # the order of day and month, if the cells prove it
    order_assumed: bool = False


@dataclass(frozen=True, eq=False)
class _Unread:
    """The cells of a column that are filled, yet are not values."""

    values: int  # how many cells were read
    gaps: tuple[str, ...] = ()
    infinite: NDArray[np.intp] | None = None
    strays: NDArray[np.intp] | None = None
    stray_words: tuple[str, ...] = ()  # the first few

    @property
    def stray_count(self) -> int:
        return 0 if self.strays is None else len(self.strays)

    @property
    def is_tolerable(self) -> bool:
        is_one_word = len(self.stray_words) == 1 and self.values > self.stray_count
        is_few = self.stray_count <= _MOST_STRAY * (self.values + self.stray_count)
        return self.values > 0 and (is_few or is_one_word)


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
    mark, assumed = (mark, []) if mark else settle_mark(name, cells, habits)
    numbers = read_numbers(cells, mark)
    unread = _unread(cells, np.isfinite(numbers.values), numbers.values)
    if unread.infinite is not None:
        numbers.values[unread.infinite] = np.nan
    values = _without_codes(numbers.values, overrides.missing)
    if overrides.kind is Kind.NUMBER or (overrides.kind is None and unread.is_tolerable):
        remarks = [*assumed, *_number_remarks(name, numbers)]
        remarks += _unread_remarks(name, unread, "numbers", overrides)
        column = Column(Kind.NUMBER, values, remarks)
        return column if overrides.kind else _numbers_or_dates(name, column)
    dates = Dates(dates_from_numbers(values)) if unread.is_tolerable else None
    dates = dates or read_dates(cells, overrides.day_first)
    undated = _unread(cells, ~np.isnat(dates.values), np.zeros(len(cells)))
    if overrides.kind is Kind.DATE or undated.is_tolerable:
        remarks = _date_remarks(name, cells, dates)
        remarks += _unread_remarks(name, undated, "dates", overrides)
        proved = None if dates.order_assumed or overrides.day_first is not None else dates.day_first
        return Column(Kind.DATE, dates.values, remarks, proved, dates.order_assumed)
    return _text_column(name, cells, unread, undated)


def _lowered(cells: Cells) -> Cells:
    return pc.utf8_lower(pc.utf8_trim_whitespace(cells))


def _unread(cells: Cells, is_read: Mask, numbers: NDArray[np.float64]) -> _Unread:
    read = int(np.count_nonzero(is_read))
    if read + cells.null_count == len(cells):
        return _Unread(read)
    is_unread = ~is_read & as_mask(cells.is_valid())
    rows, texts = np.flatnonzero(is_unread), pc.utf8_trim_whitespace(cells.filter(is_unread))
    lowered = pc.utf8_lower(texts)
    is_gap = matching(lowered, GAP_AMONG_VALUES)
    is_infinite = np.isinf(numbers[rows]) | matching(lowered, INFINITY)
    is_stray = ~is_gap & ~is_infinite
    return _Unread(
        read,
        tuple(filter(None, pc.unique(texts.filter(is_gap)).to_pylist())),
        rows[is_infinite],
        rows[is_stray],
        tuple(pc.unique(texts.filter(is_stray)[:10_000])[:2].to_pylist()),
    )


def _without_codes(values: NDArray[np.float64], codes: tuple[str, ...]) -> NDArray[np.float64]:
    """A code such as -200 also stands for -200.0 and -200,00."""
    if codes:
        numbers = [read_numbers(pa.chunked_array([[code]]), ".").values[0] for code in codes]
        values[np.isin(values, numbers)] = np.nan
    return values


def _levels(cells: Cells) -> "pd.Categorical[Any]":
    return as_levels(cells.to_pandas())


def _as_kind(name: str, kind: Kind) -> dict[str, Any]:
    return {"kinds": {name: kind.value}}


def _text_column(name: str, cells: Cells, unread: _Unread, undated: _Unread) -> Column:
    is_gap = matching(_lowered(cells), GAP)
    gaps = [gap for gap in pc.unique(cells.filter(is_gap)).to_pylist() if gap.strip()]
    levels = _levels(pc.if_else(is_gap, None, cells))
    if not len(levels.categories):
        empty = Remark("There are no values in {columns}.", name, changes_fit=False)
        return Column(Kind.TEXT, levels, [empty])
    remarks = []
    if gaps:
        template = "Read {details} as missing in {columns}, not as a category."
        keep = _as_kind(name, Kind.TEXT)
        details = tuple(map(quoted, gaps))
        remarks.append(Remark(template, name, details, offer="Keep as a category", options=keep))
    for kind, rest in ((Kind.NUMBER, unread), (Kind.DATE, undated)):
        if rest.values >= rest.stray_count > 0:
            template = f"Read {{columns}} as text: beside {kind}s there are cells like {{details}}."
            example, offer = (quoted(rest.stray_words[0]),), f"Read as {kind}s"
            remarks.append(Remark(template, name, example, True, offer, _as_kind(name, kind)))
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
            remark = Remark(
                template, name, (), True, "Keep as numbers", _as_kind(name, Kind.NUMBER)
            )
            return Column(Kind.DATE, dates, [*column.remarks, remark])
    if 20_000 < low <= high < 60_000:
        template = "The numbers in {columns} may be a spreadsheet's dates."
        remark = Remark(template, name, (), True, "Read as dates", _as_kind(name, Kind.DATE))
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


def _unread_remarks(name: str, unread: _Unread, kind: str, overrides: Overrides) -> list[Remark]:
    remarks = []
    if unread.gaps:
        gaps = tuple(map(quoted, unread.gaps))
        remarks.append(Remark("Read {details} as missing in {columns}.", name, gaps, False))
    if unread.infinite is not None and len(unread.infinite):
        where = f"{name} ({rows_named(unread.infinite)})"
        remarks.append(Remark("Read infinity as missing in {details}.", name, (where,)))
    if unread.strays is not None and len(unread.strays):
        word = quoted(unread.stray_words[0]) + (" and the like" if unread.stray_words[1:] else "")
        where = f"{word} in {name} ({rows_named(unread.strays)})"
        template = f"Cells that do not fit a column of {kind} are missing: {{details}}."
        offer = "" if overrides.kind else "Read as text"
        remarks.append(Remark(template, name, (where,), True, offer, _as_kind(name, Kind.TEXT)))
    return remarks
