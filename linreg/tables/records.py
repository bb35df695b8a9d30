"""Lines of text as rows of cells, one row at a time."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from linreg.tables.spelling import VALUES, Look, look_of
from linreg.wording import quoted

SPACES, WIDE_GAPS, NO_SEPARATOR = " ", "  ", ""
# Where two read a file equally well, the earlier wins.
SEPARATORS = {
    "\t": "tab",
    ";": "semicolon",
    "|": "pipe",
    ",": "comma",
    SPACES: "spaces",
    WIDE_GAPS: "two or more spaces",
    NO_SEPARATOR: "none (one column)",
}
COMMENT = r"^\s*#(?:\s|$)"
# A code fence, or a line drawn across a table.
RULE = r"^\s*(?:```.*|~~~.*|[-=+|:_ ]*(?:[-=_]{3}|:--|--:|:-:)[-=+|:_ ]*)$"
EXCEL_HINT = re.compile(r'"?sep=([!#-~\t])"?[,;\t]*$', re.IGNORECASE)

_RULE = re.compile(RULE)
_UNIT_SEPARATOR = "\x1f"
_WIDE_GAP = re.compile(r"[ \t]{2,}|\t")


@dataclass(frozen=True)
class Record:
    """One row of a sample, with its cells stripped."""

    line: int  # where it starts, counting from 1
    cells: tuple[str, ...]
    text: str = ""  # its first line as written; nothing for a row of a workbook

    @cached_property
    def looks(self) -> tuple[Look, ...]:
        return tuple(map(look_of, self.cells))

    @cached_property
    def values(self) -> int:
        """How many cells hold a number or a date."""
        return sum(look in VALUES for look in self.looks)

    @cached_property
    def filled(self) -> tuple[str, ...]:
        return tuple(filter(None, self.cells))

    @cached_property
    def reach(self) -> int:
        """The number of cells up to the last that is filled."""
        return max((n for n, cell in enumerate(self.cells, 1) if cell), default=0)

    @cached_property
    def is_blank(self) -> bool:
        is_rule = all(map(_RULE.match, self.filled))
        return is_rule or bool(EXCEL_HINT.match(self.text))

    @cached_property
    def is_comment(self) -> bool:
        """A row that starts with "#1" or "#N/A" and goes on with numbers is data."""
        start = self.text.lstrip() or "".join(self.cells[:1])
        return start.startswith("#") and (bool(re.match(COMMENT, start)) or not self.values)

    @property
    def is_content(self) -> bool:
        return not (self.is_blank or self.is_comment)

    @property
    def shown(self) -> str:
        return quoted(" ".join(self.filled))

    def follows(self, other: "Record") -> bool:
        """Whether no line comes between the two rows."""
        return self.line == other.line + 1 + sum(cell.count("\n") for cell in other.cells)

    def look(self, position: int) -> Look:
        return self.looks[position] if position < len(self.cells) else Look.BLANK

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""


def records(lines: Sequence[str], separator: str, first_line: int = 1) -> list[Record]:
    return [
        Record(first_line + start, tuple(cell.strip() for cell in cells), lines[start])
        for start, cells in split_lines(lines, separator)
    ]


def usual_length(rows: Iterable[Record]) -> int:
    """How many cells a row of data has. Rows count by their values, so prose hardly does."""
    weights: Counter[int] = Counter()
    for row in rows:
        weights[len(row.cells)] += 1 + 20 * row.values
    return max(weights, key=lambda length: (weights[length], length), default=0)


def split_lines(lines: Sequence[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with the position of its first line.

    A quoted cell may span lines, but a quote that is never closed swallows nothing.
    """
    if separator == SPACES:
        lines = [line.replace("\t", " ").strip() for line in lines]
    elif separator == WIDE_GAPS:
        lines = [_WIDE_GAP.sub(_UNIT_SEPARATOR, line.strip()) for line in lines]
    delimiter = separator if len(separator) == 1 else _UNIT_SEPARATOR
    start = 0
    while start < len(lines):
        resumed = start
        rest = (lines[n] + "\n" for n in range(resumed, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield start, cells
                start = resumed + reader.line_num
        except csv.Error:
            yield start, _split_loosely(lines[start], delimiter)
            start += 1


def _split_loosely(line: str, delimiter: str) -> list[str]:
    line = line.replace('\\"', '""')
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return line.replace('"', "").split(delimiter)
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
