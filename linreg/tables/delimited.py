"""Text with separators: judge the layout from a sample, then split the rest in bulk."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from linreg.errors import InputError
from linreg.limits import MAX_COLUMNS, MAX_FILE_BYTES
from linreg.tables.grid import Grid, as_mask, in_parallel
from linreg.tables.layout import SAMPLE_ROWS, Layout, find_layout
from linreg.tables.records import (
    COMMENT,
    NO_SEPARATOR,
    RULE,
    SEPARATORS,
    SPACES,
    records,
    split_lines,
)
from linreg.tables.separators import find_separator
from linreg.tables.source import SAVE_AS, check_width
from linreg.tables.table import Note, Offer

_SAMPLE_BYTES = 1 << 17
_FEWEST_SAMPLE_ROWS = 12
_MOST_LINES_ABOVE = 20_000
_LONGEST_LINE = 1_000 * MAX_COLUMNS
_BLOCK_BYTES = 1 << 21
_NOT_A_ROW = re.compile(rf"{COMMENT}|{RULE}|^\s*$")


def split_text(text: bytes, separator: str | None, header: int | None) -> tuple[Layout, Grid, str]:
    """The layout, the cells below the header, and the separator."""
    text = _with_newlines(text)
    lines = _first_lines(text, header or 0)
    guessed = separator is None
    if separator is None:
        separator = find_separator(lines[max((header or 0) - 1, 0) :])
    layout = find_layout(records(lines, separator), header, separator)
    if guessed and separator == NO_SEPARATOR and any(re.match(r"-?\d+,\d", s) for s in lines):
        offer = Offer("Split at the commas", {"separator": ",", "header": 0})
        note = Note("Read as one column, with commas inside its numbers.", True, offer=offer)
        layout = replace(layout, notes=(*layout.notes, note))
    start = sum(map(len, islice(io.BytesIO(text), layout.first_line - 1)))
    width = len(layout.names)
    blocks = list(_blocks(text, start))
    parts = in_parallel(
        lambda span: _split_block(text, span, separator, width), blocks, len(text) // 8
    )
    return layout, Grid.joined(parts), separator


def _with_newlines(text: bytes) -> bytes:
    """Lines that end in LF or CR LF. A large file is copied only if it has other ends."""
    if re.search(rb"\r(?!\n)", text[: _SAMPLE_BYTES + 1].removesuffix(b"\r")):
        return text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text


def _first_lines(text: bytes, header: int) -> list[str]:
    lines: list[str] = []
    rows = size = 0
    for raw in islice(io.BytesIO(text), _MOST_LINES_ABOVE):
        if len(raw) > _LONGEST_LINE:
            check_width(max(raw.count(each.encode()) for each in SEPARATORS if each))
            raise InputError(f"Line {len(lines) + 1} is too long to be a row. {SAVE_AS}")
        lines.append(line := raw.decode().rstrip("\r\n\0\x1a").replace("\r", " "))
        if len(lines) > header and not _NOT_A_ROW.match(line):
            rows, size = rows + 1, size + len(raw)
        if rows >= SAMPLE_ROWS or (size > _SAMPLE_BYTES and rows >= _FEWEST_SAMPLE_ROWS):
            break
    return lines


def _blocks(text: bytes, start: int) -> Iterator[tuple[int, int]]:
    """Spans of whole rows, so that one odd row slows only the block that it is in."""
    while start < len(text):
        stop = text.find(b"\n", start + _BLOCK_BYTES) + 1 or len(text)
        if text.find(b'"', start, stop) >= 0 and text.count(b'"', start, stop) % 2:
            stop = _end_of_quote(text, stop)
        yield start, stop
        start = stop


def _end_of_quote(text: bytes, start: int) -> int:
    """The end of the line that closes an open quote. If none does soon, the quote was stray."""
    stop, is_open = start, True
    for line in io.BytesIO(text[start : start + _SAMPLE_BYTES]):
        stop += len(line)
        is_open ^= line.count(b'"') % 2 == 1
        if not is_open and line.endswith(b"\n"):
            return stop
    return start


def _split_block(text: bytes, span: tuple[int, int], separator: str, width: int) -> Grid:
    has_quotes = text.find(b'"', *span) >= 0
    if len(separator) == 1 and separator != SPACES:
        with suppress(pa.ArrowInvalid):
            grid = _split_even_rows(text, span, separator, width)
            if not has_quotes or _quotes_are_simple(text, span, separator, len(grid)):
                return grid
    block = text[slice(*span)].decode().replace("\r\n", "\n").replace("\r", "\n")
    lines = block.removesuffix("\n").split("\n")
    if len(lines) * width * len(text) > MAX_FILE_BYTES * max(len(block), _BLOCK_BYTES):
        raise InputError(f"Most rows have far fewer than {width:,} cells. {SAVE_AS}")
    if separator == SPACES and not has_quotes:
        trimmed = pc.ascii_trim_whitespace(pa.array(lines))
        return Grid.of_lists(pc.ascii_split_whitespace(trimmed), width)
    return Grid.of_rows([cells for _, cells in split_lines(lines, separator)], width)


def _split_even_rows(text: bytes, span: tuple[int, int], separator: str, width: int) -> Grid:
    """Arrow's parser, which is fast but needs the same number of cells in every row."""
    start, stop = span
    first = text[start : text.find(b"\n", start, stop) + 1 or stop].rstrip(b"\r\n")
    # Each row may end with separators, and so with empty cells that are no columns.
    has_spare = first.endswith(mark := separator.encode()) and b'"' not in first
    names = [str(n) for n in range(max(width, first.count(mark) + 1 if has_spare else 0))]
    table = csv.read_csv(
        pa.BufferReader(pa.py_buffer(text)[start:stop]),
        csv.ReadOptions(column_names=names, use_threads=False, block_size=stop - start + 1),
        csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
        csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()),
            null_values=[""],
            strings_can_be_null=True,
            check_utf8=False,
        ),
    )
    surplus = np.zeros(len(table), np.int8)
    for spare in table.columns[width:]:
        surplus |= as_mask(spare.is_valid())
    return Grid(table.columns[:width], surplus)


def _quotes_are_simple(text: bytes, span: tuple[int, int], separator: str, rows: int) -> bool:
    """Whether every quote opens a cell directly, and closes on the same line."""
    lines = text.count(b"\n", span[0], span[1] - 1) + 1
    is_padded = text.find(f'{separator} "'.encode(), *span) >= 0
    return rows == lines and not is_padded and text.count(b'"', *span) % 2 == 0
