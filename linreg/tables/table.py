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


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns of numbers (float64), dates (datetime64) or text (categorical).

    The frame's index numbers the rows from 1, and every message names a row by it.
    """

    frame: pd.DataFrame
    notes: tuple[Note, ...] = ()
