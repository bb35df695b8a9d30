"""Read a file into a table."""

import io
from pathlib import Path
from typing import Any

import pandas as pd

from linreg.tables.frames import tidy_frame
from linreg.tables.table import Table


def read_table(source: str | Path | bytes, **options: Any) -> Table:
    """Read a clean CSV file, with or without a header."""
    data = source if isinstance(source, bytes) else Path(source).read_bytes()
    first = pd.read_csv(io.BytesIO(data), header=None, nrows=1)
    headed = first.select_dtypes("number").empty
    frame = pd.read_csv(io.BytesIO(data), header=0 if headed else None)
    if not headed:
        frame.columns = pd.Index([""] * frame.shape[1])
    frame.index = pd.RangeIndex(1, len(frame) + 1)
    return Table(tidy_frame(frame))
