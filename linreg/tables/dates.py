"""A column of text as dates, with the order of day and month taken from the evidence."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg.tables.grid import Cells, in_parallel
from linreg.tables.spelling import DATE

Moments = NDArray[np.datetime64]

_MOMENT = "datetime64[us]"
_PROBE_ROWS = 64
_SLICE_ROWS = 50_000
# Formats for a day whose parts have been put one space apart.
_CLEAR = ("%Y %m %d", "%d %b %Y", "%b %d %Y", "%Y %b %d", "%b %Y", "%Y %b", "%Y %m", "%m %Y")
_CLEAR_BUT_FOR_CENTURY = ("%d %b %y", "%b %d %y", "%b %y")
_DAY_FIRST, _MONTH_FIRST = ("%d %m %Y", "%d %m %y"), ("%m %d %Y", "%m %d %y")
_YEAR_FIRST = ("%y %m %d",)
_SPREADSHEET_DAY_ZERO = np.datetime64("1899-12-30", "us")


@dataclass(frozen=True, eq=False)
class Dates:
    """A column's moments, NaT wherever a cell is not a date."""

    values: Moments
    day_first: bool | None = None  # None if no cell depends on it
    order_assumed: bool = False
    century_assumed: bool = False


def read_dates(cells: Cells, day_first: bool | None) -> Dates:
    """Times with a zone become UTC."""
    with suppress(pa.ArrowInvalid):
        cells[:_PROBE_ROWS].cast(pa.timestamp("us"))
        return Dates(cells.cast(pa.timestamp("us")).to_numpy().copy())
    distinct = cells.combine_chunks().dictionary_encode()
    texts = distinct.dictionary
    # In slices, since the parts of a million different times would be ten times their size.
    starts = range(0, max(len(texts), 1), _SLICE_ROWS)
    slices = in_parallel(lambda n: _day_and_time(texts[n : n + _SLICE_ROWS]), starts, len(texts))
    written = pa.chunked_array([day for day, _ in slices]).combine_chunks().dictionary_encode()
    if not len(written.dictionary):
        return Dates(np.full(len(cells), "NaT", _MOMENT))
    days = _read_days(written.dictionary.to_pandas(), day_first)
    moments = _taken(days.values, written) + np.concatenate([time for _, time in slices])
    return replace(days, values=_taken(moments, distinct))


def dates_from_numbers(numbers: NDArray[np.float64]) -> Moments:
    """Numbers that stand for dates: 20240131, 202401, 2024, or a spreadsheet's count of days."""
    known = numbers[np.isfinite(numbers)]
    for form, low, high in (("%Y%m%d", 1e7, 3e7), ("%Y%m", 1e5, 3e5), ("%Y", 1e3, 3e3)):
        if len(known) and low <= np.median(known) < high:
            whole = np.where((low <= numbers) & (numbers < high) & (numbers % 1 == 0), numbers, 0)
            return _parsed(pd.Series(whole.astype(np.int64)).astype("str"), (form,))
    days = np.where((numbers > 0) & (numbers < 1e5), numbers, np.nan)
    moments: Moments = _SPREADSHEET_DAY_ZERO + np.round(days * 86_400).astype("timedelta64[s]")
    return moments


def _day_and_time(texts: Any) -> tuple[Any, NDArray[np.timedelta64]]:
    """Each text's day as it is written, or null if it is no date, and its time of day."""
    texts = pc.utf8_lower(pc.utf8_trim_whitespace(pc.utf8_normalize(texts, "NFKC")))
    found = pc.extract_regex(texts, DATE)
    parts = pa.Table.from_struct_array(found).to_pandas().fillna("")
    return pc.struct_field(found, "day"), _time_of_day(parts)


def _taken(moments: Moments, encoded: Any) -> Moments:
    """The moment of each entry of an Arrow dictionary array, from those of its dictionary."""
    taken: Moments = np.append(moments, np.datetime64("NaT", "us"))[encoded.indices.fill_null(-1)]
    return taken


def _read_days(spellings: "pd.Series[str]", day_first: bool | None) -> Dates:
    days = _spaced(spellings)
    is_short = ~days.str.contains(r"\d{4}").to_numpy(bool)
    clear = _parsed(days, _CLEAR + _CLEAR_BUT_FOR_CENTURY)
    days = days.where(np.isnat(clear))
    by_day, by_month, by_year = (_parsed(days, f) for f in (_DAY_FIRST, _MONTH_FIRST, _YEAR_FIRST))
    day_count, month_count, year_count = (np.sum(~np.isnat(v)) for v in (by_day, by_month, by_year))
    assumed = False
    if day_first is None and day_count == month_count:
        # Points are used only where the day comes first, and monthly data fall on one day.
        is_dotted = bool(spellings.str.contains(".", regex=False).all())
        is_monthly = days.str.extract(r" (\d+) ")[0].nunique() == 1
        day_first = is_dotted or not is_monthly
        assumed = not is_dotted and not np.array_equal(by_day, by_month, equal_nan=True)
    elif day_first is None:
        day_first = bool(day_count > month_count)
    chosen = by_day if day_first else by_month
    if year_count and year_count >= max(day_count, month_count) and _is_closer(by_year, chosen):
        chosen, assumed = by_year, False
    values = np.where(np.isnat(clear), chosen, clear)
    has_order = chosen is not by_year and day_count + month_count > 0
    century_assumed = bool((is_short & ~np.isnat(values)).any())
    return Dates(values, day_first if has_order else None, assumed, century_assumed)


def _is_closer(dates: Moments, others: Moments) -> bool:
    """24-01-30 and 24-01-31 are a day apart, not a year; but 01/01/24 starts with no year."""
    dates, others = dates[~np.isnat(dates)], others[~np.isnat(others)]
    if len(dates) > len(others):
        return True
    is_recent = dates.min() >= np.datetime64("2013-01-01")
    return bool(is_recent and np.ptp(dates.view(np.int64)) * 10 < np.ptp(others.view(np.int64)))


def _spaced(days: "pd.Series[str]") -> "pd.Series[str]":
    days = days.str.replace(r"^q(\d)\D(\d+)$", r"\2q\1", regex=True)
    for quarter in range(4):
        days = days.str.replace(f"q{quarter + 1}", f" {3 * quarter + 1}")
    for pattern, replacement in (
        (r"(\d)(?:st|nd|rd|th)", r"\1"),
        (r"(\d)m(\d)", r"\1 \2"),
        (r"([a-z]{3})[a-z]*", r" \1 "),
        (r"[^a-z\d]+", " "),
    ):
        days = days.str.replace(pattern, replacement, regex=True)
    return days.str.strip()


def _parsed(days: "pd.Series[str]", formats: tuple[str, ...]) -> Moments:
    values = np.full(len(days), "NaT", _MOMENT)
    for form in formats:
        if (unread := np.isnat(values)).any():
            values[unread] = pd.to_datetime(days[unread], format=form, errors="coerce").to_numpy()
    return values


def _time_of_day(parts: pd.DataFrame) -> NDArray[np.timedelta64]:
    hour, minute, second, zone_hours, zone_minutes = (
        parts[name].replace("", "0").astype("float64[pyarrow]").to_numpy(np.float64)
        for name in ("hour", "minute", "second", "zone_hours", "zone_minutes")
    )
    hour = np.where(parts["half"] == "", hour, hour % 12 + 12 * (parts["half"] == "pm"))
    zone = zone_hours * 60 + np.copysign(zone_minutes, zone_hours)
    seconds = (hour * 60 + minute - zone) * 60 + second
    return np.round(seconds * 1e6).astype("timedelta64[us]")
