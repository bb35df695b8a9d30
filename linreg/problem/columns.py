"""Which columns a model uses: the defaults, and checks on what was asked for."""

import difflib
import re
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from linreg.errors import InputError
from linreg.tables import Kind, kind_of
from linreg.wording import count, listing

_COUNTER_NAME = re.compile(
    r"(?i:(^|[^a-z])(id|no|nr|num|number|index|idx|row|obs|serial|sno|unnamed)($|[^a-z]))"
    r"|[a-z](Id|ID|No)$|^#$"
)
_ID_NAME = re.compile(r"(?i:(^|[\s_.-])id$|^id[\s_.-])|[a-z](Id|ID)$")
_MANY_LEVELS = 12
_MANY_ROWS = 20


def default_target(frame: pd.DataFrame) -> str:
    """The last numeric column, passing over one that is called an id."""
    ids_first = sorted(frame.columns, key=lambda name: not _ID_NAME.search(name))
    for name in reversed(ids_first):
        if kind_of(frame[name]) is Kind.NUMBER and frame[name].first_valid_index() is not None:
            return str(name)
    raise InputError("No column holds numbers, so there is nothing to predict.")


def default_features(frame: pd.DataFrame, target: str) -> tuple[str, ...]:
    """The other numeric columns that vary and are not row numbers, or else the next best thing."""
    ranked: dict[int, list[str]] = {}
    for label, column in frame.items():
        name, kind = str(label), kind_of(column)
        if name == target or not _varies(column):
            continue
        if kind is Kind.NUMBER:
            ranked.setdefault(3 if _numbers_rows(name, column) else 0, []).append(name)
        elif kind is Kind.DATE:
            ranked.setdefault(1, [name])
        elif not is_identifier(column.nunique(), len(column)):
            ranked.setdefault(2, [name])
    if not ranked:
        raise InputError(
            f"There is nothing to predict “{target}” from. Add a second column of numbers, dates "
            "or categories whose values vary."
        )
    return tuple(ranked[min(ranked)])


def find_columns(frame: pd.DataFrame, names: Iterable[object]) -> tuple[str, ...]:
    """The names as the frame spells them."""
    wanted = tuple(str(name).strip() for name in names)
    for name in wanted:
        if name not in frame.columns:
            known = list(frame.columns)
            close = difflib.get_close_matches(name, known, n=1)
            hint = f"Did you mean “{close[0]}”?" if close else f"It has {listing(known, most=8)}."
            raise InputError(f"The table has no column “{name}”. {hint}")
    return wanted


def feature_columns(frame: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """The named columns of new rows. Without a header, they are matched by position."""
    found = list(frame.columns)
    positions = range(len(found))
    headerless = found in ([f"column {n + 1}" for n in positions], [str(n) for n in positions])
    if headerless and not set(names) <= set(found):
        if len(found) != len(names):
            raise InputError(
                f"The new rows have no header and {count(len(found), 'column')}, but the model "
                f"needs {listing(names)}. Add a header, or give just those, in that order."
            )
        return frame.set_axis(list(names), axis="columns")
    return frame[list(find_columns(frame, names))]


def is_identifier(levels: int, rows: int) -> bool:
    """Whether text names the rows, and does not sort them into groups."""
    return levels > max(_MANY_LEVELS, rows / 2) or levels == rows > 2


def _varies(column: pd.Series) -> bool:
    values = column.to_numpy() if column.dtype == np.float64 else None
    if values is not None and len(values) > 1 and abs(float(values[0]) - float(values[-1])) > 0:
        return True  # the usual case, settled without a scan
    return column.nunique() > 1


def _numbers_rows(name: str, column: pd.Series) -> bool:
    """Counting from 0 or 1 is not enough: x = 1, 2, 3 in a homework table is a real feature."""
    if name == "row" or (_ID_NAME.search(name) and not (column % 1 > 0).any()):
        return True
    if not (_COUNTER_NAME.search(name) or (name == "column 1" and len(column) >= _MANY_ROWS)):
        return False
    values = column.to_numpy()
    if name != "column 1":  # the table may have been sorted by another column
        values = np.sort(values)
    return bool(values[0] in (0, 1) and (np.diff(values) == 1).all())
