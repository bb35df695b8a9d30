"""What reading a file produces."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd


@dataclass(frozen=True)
class Offer:
    """Another way to read the same file: a button's label, and keywords for `read_table`."""

    label: str
    options: Mapping[str, Any]


@dataclass(frozen=True)
class Note:
    """Something that was skipped or assumed, in plain words."""

    text: str
    changes_fit: bool = False
    columns: tuple[str, ...] = ()  # the columns it concerns; none means the whole table
    offer: Offer | None = None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Found:
    """How a file was read. Each setting is in the form that `read_table` takes it."""

    encoding: str | None = None  # None for a workbook
    separator: str | None = None  # a key of SEPARATORS, or the character given; None for a workbook
    decimal: str = "."  # the mark of most columns
    header: int = 0  # the line or row that holds the names; 0 if none does
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns of numbers (float64), dates (datetime64) or text (categorical).

    The frame's index numbers the rows from 1, and every message names a row by it.
    """

    frame: pd.DataFrame
    notes: tuple[Note, ...] = ()
    found: Found | None = None  # None if the table did not come from a file
