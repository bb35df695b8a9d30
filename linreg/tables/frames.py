"""The three kinds of column, and how a caller's own DataFrame is brought to them."""

import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

_NUMBER_OBJECTS = {"integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty"}
_DATE_OBJECTS = {"date", "datetime", "datetime64"}


class Kind(StrEnum):
    """What a column holds."""

    NUMBER = "number"
    DATE = "date"
    TEXT = "text"


def kind_of(series: "pd.Series[Any]") -> Kind:
    """The kind of a column of any dtype. Booleans are the numbers 0 and 1."""
    dtype = series.dtype
    if types.is_object_dtype(dtype):
        held = types.infer_dtype(series, skipna=True)
        if held in _NUMBER_OBJECTS:
            return Kind.NUMBER
        return Kind.DATE if held in _DATE_OBJECTS else Kind.TEXT
    if isinstance(dtype, pd.PeriodDtype) or dtype.kind == "M":
        return Kind.DATE
    is_real = types.is_numeric_dtype(dtype) and dtype.kind != "c"
    return Kind.NUMBER if is_real or dtype.kind in "bm" else Kind.TEXT


def level_key(text: str) -> str:
    """What two spellings of one category have in common."""
    return _plain(text).casefold()


def _plain(text: str) -> str:
    """Without outer padding, and with each accent written the one way."""
    return unicodedata.normalize("NFC", text.replace("\0", "").strip())


def unique_names(labels: Iterable[object]) -> list[str]:
    """Stripped names. A blank one becomes "column 3", and a second "x" becomes "x (2)"."""
    wanted = [_plain(str(label)) or f"column {n}" for n, label in enumerate(labels, 1)]
    taken = set(wanted)
    if len(taken) == len(wanted):
        return wanted
    copies: dict[str, int] = {}
    names = []
    for name in wanted:
        if name in copies:
            while (renamed := f"{name} ({copies[name]})") in taken:
                copies[name] += 1
            taken.add(renamed)
            names.append(renamed)
        else:
            copies[name] = 2
            names.append(name)
    return names


def as_levels(values: "pd.Series[Any]") -> "pd.Categorical[Any]":
    """Text as categories, each under its commonest spelling. Blank text is missing.

    Levels are sorted, unless the values are categories already: those keep their order.
    """
    has_order = isinstance(values.dtype, pd.CategoricalDtype)
    codes, distinct = pd.factorize(values, sort=has_order)
    spellings = pd.Series(distinct).astype("str").str.replace("\0", "").str.strip()
    keys = spellings.str.lower()  # the same as `level_key` for ASCII, and far faster
    if (is_accented := ~spellings.str.isascii()).any():
        spellings[is_accented] = spellings[is_accented].map(_plain)
        keys[is_accented] = spellings[is_accented].map(level_key)
    level_of, _ = pd.factorize(keys.where(keys != ""), sort=not has_order)
    counts = np.bincount(codes[codes >= 0], minlength=len(spellings))
    if level_of.max(initial=-1) + 1 < len(spellings):  # " B" and "B" vote together
        counts = pd.Series(counts).groupby(spellings).transform("sum").to_numpy()
    by_count = np.argsort(-counts, kind="stable")
    levels, commonest = np.unique(level_of[by_count], return_index=True)
    names = pd.Index(spellings.array.take(by_count[commonest[levels >= 0]]))
    return pd.Categorical.from_codes(np.append(level_of, -1)[codes], names)


def tidy_frame(dataframe: pd.DataFrame) -> pd.DataFrame:
    """The same table with unique names and float64, datetime64 or categorical columns.

    Float64 columns are neither copied nor scanned, and the index is kept.
    """
    labels = dataframe.columns.tolist()
    names = unique_names(labels)
    untidy = [n for n, dtype in enumerate(dataframe.dtypes.tolist()) if dtype != np.float64]
    if names == labels and not untidy:
        return dataframe
    frame = dataframe.set_axis(names, axis="columns")
    for position in untidy:
        frame.isetitem(position, _tidy_column(frame.iloc[:, position]))
    return frame


def _tidy_column(series: "pd.Series[Any]") -> Any:
    kind = kind_of(series)
    if kind is Kind.TEXT:
        return as_levels(series)
    if kind is Kind.DATE:
        return _naive_dates(series)
    if series.dtype.kind == "m":
        return series.dt.total_seconds().to_numpy(np.float64, na_value=np.nan)
    return series.to_numpy(np.float64, na_value=np.nan)


def _naive_dates(series: "pd.Series[Any]") -> Any:
    """Zoned times become UTC, so that the gaps between them stay true."""
    if isinstance(series.dtype, pd.PeriodDtype):
        series = series.dt.to_timestamp()
    if isinstance(series.dtype, pd.ArrowDtype):
        series = series.astype(object)
    return pd.to_datetime(series, utc=True, cache=False).dt.tz_localize(None).to_numpy()
