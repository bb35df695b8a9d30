"""Which separator a sample of lines uses."""

import re
from collections.abc import Sequence
from itertools import pairwise

from linreg.limits import MAX_COLUMNS
from linreg.tables.records import (
    EXCEL_HINT,
    NO_SEPARATOR,
    SEPARATORS,
    SPACES,
    WIDE_GAPS,
    Record,
    records,
    usual_length,
)
from linreg.tables.spelling import Look
from linreg.tables.table import Note, Offer

_COMMA_NUMBERS = re.compile(r"-?\d+(?:,\d+)?(?: -?\d+(?:,\d+)?)+")
_WORTH_OF_TEXT = 0.25  # of a row that splits evenly into words; one of values is worth 1 more
_WORTH_OF_NAMES = 0.3  # of a header with a name for each cell
_WORTH_OF_SPACES = 0.75  # they also turn up inside cells, so they must do clearly better


def find_separator(lines: Sequence[str]) -> str:
    """The separator that splits the most lines evenly, into cells that look like values."""
    if lines and (hint := EXCEL_HINT.match(lines[0])):
        return hint[1]
    if _splits_both_ways(lines):
        return SPACES
    text = "\n".join(lines)
    scores = {
        separator: _score(records(lines, separator), separator)
        for separator in SEPARATORS
        if separator in text or (separator == SPACES and "\t" in text)
    }
    return max(scores, key=lambda separator: round(scores[separator], 9))


def doubts_about(separator: str, lines: Sequence[str]) -> list[Note]:
    """A note if the commas that were taken to be inside numbers could be separators."""
    if separator == NO_SEPARATOR and any(re.match(r"-?\d+,\d", line) for line in lines):
        text = "Read as one column, with commas inside its numbers."
    elif separator == SPACES and _splits_both_ways(lines):
        text = "Split at the spaces, and took the commas to be inside the numbers."
    else:
        return []
    return [Note(text, True, offer=Offer("Split at the commas", {"separator": ",", "header": 0}))]


def _splits_both_ways(lines: Sequence[str]) -> bool:
    """1,5 200,25 is probably two numbers, but could be three: 1, 5 200 and 25."""
    rows = [line.strip() for line in lines if re.match(r"\s*-?\d", line)]
    is_even = len({row.count(" ") for row in rows}) == 1
    has_names = any(re.match(r"[^#]*[^\W\d],[^\W\d]", line) for line in lines)
    if has_names or not is_even or not all(map(_COMMA_NUMBERS.fullmatch, rows)):
        return False
    return sum(row.values == len(row.cells) > 1 for row in records(rows, ",")) * 2 >= len(rows)


def _score(sample: Sequence[Record], separator: str) -> float:
    if sum(len(row.cells) > MAX_COLUMNS + 2 for row in sample) * 2 >= max(len(sample), 1):
        return 1.0 if separator != SPACES else _WORTH_OF_SPACES  # too wide to be worth a look
    rows = [row for row in sample if row.is_content]
    length = usual_length(rows)
    if not rows:
        return 1.0  # nothing but separators
    if length < 2 and separator != NO_SEPARATOR:
        return -1.0
    if separator == NO_SEPARATOR and not _could_be_one_column(rows):
        return 0.0
    score = sum(_worth(row, length) for row in rows) / len(rows)
    if separator != NO_SEPARATOR and any(_names(*pair, length) for pair in pairwise(rows)):
        score += _WORTH_OF_NAMES
    return score * _WORTH_OF_SPACES if separator in (SPACES, WIDE_GAPS) else score


def _worth(row: Record, length: int) -> float:
    if len(row.cells) < 2 <= length:
        return 0.0
    readable = row.values + row.looks.count(Look.GAP)
    worth = _WORTH_OF_TEXT + readable / len(row.filled)
    return worth if len(row.cells) == length else worth / 2


def _names(row: Record, below: Record, length: int) -> bool:
    return len(row.filled) == length == len(below.cells) and below.values > row.values == 0


def _could_be_one_column(rows: Sequence[Record]) -> bool:
    """Any separator must be inside quotes, or inside values straight below one name."""
    split = [row for row in rows if re.search(r"[,;|\t]|\S  +\S", re.sub('"[^"]*"', "", row.text))]
    if not split:
        return True
    is_headed = len(rows) > 1 and not rows[0].values and rows[1].follows(rows[0])
    return all(row.values for row in split) and (is_headed or split[0].look(0) is Look.DATE)
