"""Text with separators: judge the layout from a sample, then split the rest in bulk."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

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
    RULE,
    SEPARATORS,
    SPACES,
    records,
    split_lines,
)
from linreg.tables.separators import doubts_about, find_separator
from linreg.tables.source import SAVE_AS, check_width, not_text
from linreg.tables.spelling import Look, look_of

_SAMPLE_BYTES = 1 << 17
_FEWEST_SAMPLE_ROWS = 12
_MOST_LINES_ABOVE = 20_000
_MOST_LINES_IN_A_CELL = 1_000
_LONGEST_LINE = 1_000 * MAX_COLUMNS
_BLOCK_BYTES = 1 << 21
_WIDE = 24  # columns
_POINTS = re.compile(rb"(?:[(\[]++[-+\d.eE ]++(?:[,;][-+\d.eE ]++)++[)\]]++[, ]*+)++")
_NOT_A_ROW = re.compile(rf"{COMMENT}|{RULE}|^\s*$")


def split_text(text: bytes, separator: str | None, header: int | None) -> tuple[Layout, Grid, str]:
    """The layout, the cells below the header, and the separator."""
    text = _unbracketed(_unwrapped(_with_newlines(text)))
    lines = _first_lines(text, header or 0)
    guessed = separator is None
    if separator is None:
        separator = find_separator(lines[max((header or 0) - 1, 0) :])
    layout = find_layout(records(lines, separator), header, separator)
    if guessed:
        layout = replace(layout, notes=(*layout.notes, *doubts_about(separator, lines)))
    start = sum(map(len, islice(_lines(text), layout.first_line - 1)))
    blocks = list(_blocks(text, start, max(_BLOCK_BYTES, len(layout.names) * _BLOCK_BYTES // 400)))
    # A file of full rows has at most one cell for each byte. Padding must not outgrow that.
    most_cells = MAX_FILE_BYTES // len(blocks)
    parts = in_parallel(
        lambda span: _split_block(text, span, separator, len(layout.names), most_cells),
        blocks,
        cells=len(text) // 8,
    )
    return layout, Grid.joined(parts), separator


def _lines(text: bytes, start: int = 0) -> Iterator[bytes]:
    while start < len(text):
        stop = text.find(b"\n", start) + 1 or len(text)
        yield text[start:stop]
        start = stop


def _with_newlines(text: bytes) -> bytes:
    """Lines that end in LF or CR LF. A large file is copied only if it has other ends."""
    if not re.search(rb"\r(?!\n)", text[:_SAMPLE_BYTES].removesuffix(b"\r")):
        return text
    return text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _unwrapped(text: bytes) -> bytes:
    """A spreadsheet that did not split a CSV file saves each whole line as one quoted cell."""
    top = [line.strip() for line in islice(_lines(text), _FEWEST_SAMPLE_ROWS) if line.strip()]
    is_wrapped = len(top) > 1 and look_of(top[0].decode().strip('"')) is Look.WORD
    is_wrapped &= all(
        re.fullmatch(rb'"(?:[^"]|"")*+"', line) and re.search(rb"[,;\t]", line) for line in top
    )
    return re.sub(rb'(?m)^"|"(?=\r?$)', b"", text).replace(b'""', b'"') if is_wrapped else text


def _unbracketed(text: bytes) -> bytes:
    """Points as a textbook prints them, (1, 2), one or several to a line, become rows."""
    top = [line.strip() for line in islice(_lines(text), _FEWEST_SAMPLE_ROWS) if line.strip()]
    points = top[len(top) > 1 :]  # the first line may be names
    if not points or not all(map(_POINTS.fullmatch, points)):
        return text
    if not _POINTS.fullmatch(top[0]) and not top[0].startswith((b"(", b"[")):
        names, _, rest = text.lstrip().partition(b"\n")
        return names + b"\n" + _unbracketed(rest)
    return re.sub(rb"[)\]]+[,\s]*", b"\n", text).translate(None, b"([")


def _first_lines(text: bytes, header: int) -> list[str]:
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", top := text[:1024])) * 20 > len(top) + 20:
        raise not_text()
    lines: list[str] = []
    rows = size = 0
    for raw in islice(_lines(text), _MOST_LINES_ABOVE):
        if len(raw) > _LONGEST_LINE:
            check_width(max(raw.count(each.encode()) for each in SEPARATORS if each))
            raise InputError(f"Line {len(lines) + 1} is too long to be a row. {SAVE_AS}")
        lines.append(line := raw.decode().rstrip("\r\n\0\x1a").replace("\r", " "))
        if len(lines) > header and not _NOT_A_ROW.match(line):
            rows, size = rows + 1, size + len(raw)
        if rows >= SAMPLE_ROWS or (size > _SAMPLE_BYTES and rows >= _FEWEST_SAMPLE_ROWS):
            break
    return lines


def _blocks(text: bytes, start: int, size: int) -> Iterator[slice]:
    """Spans of whole rows, so that one odd row slows only the block that it is in."""
    while start < len(text):
        stop = text.find(b"\n", start + size) + 1 or len(text)
        if text.find(b'"', start, stop) >= 0 and _count(text[start:stop], '"') % 2:
            stop = _end_of_quote(text, stop)
        yield slice(start, stop)
        start = stop


def _end_of_quote(text: bytes, start: int) -> int:
    """The end of the line that closes an open quote. If none does soon, the quote was stray."""
    stop = start
    for line in islice(_lines(text, start), _MOST_LINES_IN_A_CELL):
        stop += len(line)
        if line.count(b'"') % 2:
            return stop
    return start


def _count(block: bytes, character: str) -> int:
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(character)))


def _split_block(text: bytes, span: slice, separator: str, width: int, most_cells: int) -> Grid:
    def check_padding(rows: int) -> None:
        if rows * width > most_cells:
            raise InputError(f"Most lines have far fewer than {width:,} cells. {SAVE_AS}")

    if width > _WIDE:  # a narrow block stays small even when padded, and is checked afterwards
        check_padding(_count(text[span], "\n"))
    has_quotes = text.find(b'"', span.start, span.stop) >= 0
    grid = None
    if len(separator) == 1 and separator != SPACES:
        with suppress(pa.ArrowInvalid):
            first = next(_lines(text, span.start))
            grid = _split_even_rows(pa.py_buffer(text)[span], first, separator, width)
    if grid is None or (has_quotes and not _quotes_are_simple(text[span], separator, len(grid))):
        grid = _split_any_rows(text[span].decode(), separator, width)
    check_padding(len(grid))
    return grid


def _split_any_rows(block: str, separator: str, width: int) -> Grid:
    lines = block.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
    if separator == SPACES and '"' not in block:
        trimmed = pc.ascii_trim_whitespace(pa.array(lines))
        return Grid.of_lists(pc.ascii_split_whitespace(trimmed), width)
    return Grid.of_rows([cells for _, cells in split_lines(lines, separator)], width)


def _split_even_rows(block: Any, first: bytes, separator: str, width: int) -> Grid:
    """Arrow's parser, which is fast but needs the same number of cells in every row."""
    first = first.rstrip(b"\r\n")
    # Each row may end with separators, and so with empty cells that are no columns.
    has_spare = first.endswith(separator.encode())
    length = len(records([first.decode()], separator)[0].cells) if has_spare else width
    names = [str(n) for n in range(min(max(width, length), width + MAX_COLUMNS))]
    table = csv.read_csv(
        pa.BufferReader(block),
        csv.ReadOptions(column_names=names, use_threads=False, block_size=len(block) + 1),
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


def _quotes_are_simple(block: bytes, separator: str, rows: int) -> bool:
    """Whether every quote opens a cell directly, and closes on the same line."""
    lines = _count(block, "\n") + (not block.endswith(b"\n"))
    is_padded = f'{separator} "'.encode() in block
    return rows == lines and not is_padded and _count(block, '"') % 2 == 0
