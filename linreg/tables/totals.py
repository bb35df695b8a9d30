"""Rows that sum up other rows. Left in, each would be a huge outlier."""

import re
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from linreg.tables.grid import Grid, Mask, matching
from linreg.tables.records import Record
from linreg.tables.spelling import Look

KEEP_ROWS = {"all_rows": True}

_TOTAL = (
    r"(?:sub-?)?total[esi]?|sum|summe|gesamt|insgesamt|totaal|somme|suma"
    r"|итого|всего|合计|合計|总计"
)
_SUMMARY = re.compile(
    rf"(?:(?:grand|overall|column) )?(?:{_TOTAL}|average|avg|mean|median|overall|mittelwert|moyenne"
    r"|std\.?(?: ?dev)?|st\.? ?dev|standard deviation|variance)"
    r"(?: \(.*\)| (?:of|for|all)\b.*)?[:.]?",
    re.IGNORECASE,
)
_PERHAPS_SUMMARY = re.compile(
    r"(?:min|max)(?:imum)?|count|n|sd|all|.+ total|total .+", re.IGNORECASE
)
_FEWEST_SUMMED = 3
_ROUNDING = 1e-3


def is_labelled_summary(row: Record, above: Sequence[Record], valued: Collection[int]) -> bool:
    """Whether a last row is headed "Total" or the like, in a column with no other such word."""
    if not row.values or Look.WORD not in row.looks:
        return False
    position = row.looks.index(Look.WORD)
    label = row.cell(position)
    if any(other.cell(position) == label for other in above):
        return False
    if _SUMMARY.fullmatch(label):
        return True
    # "Max" may be somebody's name, unless it stands among numbers or under other summaries.
    follows_summary = any(_SUMMARY.fullmatch(other.cell(position)) for other in above[-4:])
    return bool(_PERHAPS_SUMMARY.fullmatch(label)) and (position in valued or follows_summary)


def summing_rows(grid: Grid, numbers: Sequence[NDArray[np.float64]], labels: Sequence[int]) -> Mask:
    """Totals that show in the arithmetic: subtotals, and a first or last row that sums the rest.

    `labels` are the positions of the columns in which a word such as "Total" could stand.
    """
    is_total = np.zeros(len(grid), bool)
    is_labelled = is_total.copy()
    for position in labels:
        is_labelled |= matching(grid.columns[position], rf"(?i)(?:^|\s)(?:{_TOTAL})(?:$|[\s:])")
    if is_labelled.any():
        is_total = _subtotals(is_labelled, numbers)
    if len(grid) - is_total.sum() > _FEWEST_SUMMED:
        for row in (len(grid) - 1, 0):
            is_marked = is_labelled[row] or _lacks_label(grid, row)
            if not is_total[row] and _sums_the_rest(row, numbers, is_total, is_marked):
                is_total[row] = True
    return is_total


def _subtotals(is_labelled: Mask, numbers: Sequence[NDArray[np.float64]]) -> Mask:
    """Labelled rows that equal the sum of the rows back to the last, or on to the next."""
    rows = np.flatnonzero(is_labelled)
    is_total = np.zeros(len(is_labelled), bool)
    for values in numbers:
        with np.errstate(over="ignore", invalid="ignore"):
            running = np.nancumsum(np.where(is_labelled, 0, values))
            sums = np.diff(running[rows], prepend=0, append=running[-1])
            for summed in (sums[:-1], sums[1:], running[-1]):
                is_total[rows] |= np.isclose(values[rows], summed, _ROUNDING, 0) & (summed != 0)
    return is_total


def _lacks_label(grid: Grid, row: int) -> bool:
    """Whether the row is blank in a first column that is otherwise full."""
    first = grid.columns[0]
    return first.null_count == 1 and not first[row].is_valid


def _sums_the_rest(
    row: int, numbers: Sequence[NDArray[np.float64]], is_total: Mask, is_marked: bool
) -> bool:
    """Without a label as evidence, it takes more rows and most of the columns to be sure."""
    filled = [values for values in numbers if np.isfinite(values[row]) and values[row]]
    needed = 1 if is_marked else max(2, len(filled) // 2 + 1)
    fewest = _FEWEST_SUMMED if is_marked else _FEWEST_SUMMED + 2
    sums = 0
    for tried, values in enumerate(filled):
        if sums + len(filled) - tried < needed:
            break
        values = values if not is_total.any() else np.where(is_total, 0, values)
        with np.errstate(over="ignore", invalid="ignore"):
            total = values.sum()
            rest = (np.nansum(values) if np.isnan(total) else total) - values[row]
            if abs(values[row] - rest) <= _ROUNDING * abs(values[row]):
                sums += int(np.count_nonzero(np.nan_to_num(values))) > fewest
    return sums >= needed
