"""Excel workbooks: choose a sheet and hand over its cells as text."""

import io
import math
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from linreg.errors import InputError
from linreg.limits import MAX_SHEET_CELLS
from linreg.tables.grid import Grid
from linreg.tables.layout import SAMPLE_ROWS, Layout, find_layout
from linreg.tables.records import Record
from linreg.tables.source import SAVE_AS, check_size, check_width
from linreg.tables.table import Found, Note, Offer
from linreg.wording import listed, quoted

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_BATCH_ROWS = 10_000


def is_workbook(data: bytes) -> bool:
    return data[:4] in (_ZIP, _OLD_EXCEL)


def split_workbook(
    data: bytes, sheet: str | None, header: int | None
) -> tuple[Layout, Grid, Found]:
    """The layout and cells of the sheet asked for, or else of the first that holds a table."""
    with _opened(data) as book:
        names = _sheet_names(book)
        name, *others = _by_promise(book, names) if sheet is None else [_named(sheet, names)]
        cells = book.get_sheet_by_name(name, load_merged_cells=False)
    check_width(cells.width)
    layout = find_layout(_sample(cells, header or 0), header, None)
    width = max(len(layout.names), len(next(cells.iter_rows())))
    layout = replace(layout, names=layout.names + ("",) * (width - len(layout.names)))
    if others:
        offer = Offer(f"Read {quoted(others[0])}", {"sheet": others[0]})
        text = f"Read the sheet {quoted(name)}, not {listed([quoted(each) for each in others])}."
        layout = replace(layout, notes=(Note(text, True, offer=offer), *layout.notes))
    rows = islice(cells.iter_rows(), layout.first_line - 1, None)
    parts = []
    while batch := [list(map(_as_text, row)) for row in islice(rows, _BATCH_ROWS)]:
        parts.append(Grid.of_rows(batch, width))
    return layout, Grid.joined(parts), Found(sheet=name, sheets=names)


def sheets_of(data: bytes) -> tuple[str, ...]:
    """The names of a workbook's sheets. A file that does not open as one has none."""
    with suppress(InputError), _opened(data) as book:
        return _sheet_names(book)
    return ()


@contextmanager
def _opened(data: bytes) -> Iterator[CalamineWorkbook]:
    try:
        if data.startswith(_ZIP):
            _check_archive(data)
        yield CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise InputError("The workbook has a password. Save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise InputError(f"The file is damaged, or is not an Excel workbook. {SAVE_AS}") from None


def _check_archive(data: bytes) -> None:
    """Refuse what would exhaust memory once it was unzipped or laid out."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), "Unzipped, the file")
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError(f"This is a zip archive or a document, not a workbook. {SAVE_AS}")
        for part in archive.infolist():
            with archive.open(part) as file:
                content = file.read(part.file_size + 1)  # fails if the stated size is false
            if b"sheetData" in content:
                _check_extent(content)


def _check_extent(sheet: bytes) -> None:
    columns: set[bytes] = set()
    last_row = 0
    # A cell that closes at once is only formatting, and takes no room.
    for cell in re.finditer(rb"""\sr=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>/]*>""", sheet):
        columns.add(cell[1])
        last_row = max(last_row, int(cell[2]))
    letters = max(columns, key=lambda name: (len(name), name.upper()), default=b"").upper()
    width = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
    if width * last_row > MAX_SHEET_CELLS:
        raise InputError(
            f"A sheet reaches column {letters.decode()} and row {last_row:,}, past the limit of "
            f"{MAX_SHEET_CELLS:,} cells. Delete any stray cells, or save the table as CSV."
        )


def _sheet_names(book: CalamineWorkbook) -> tuple[str, ...]:
    """The worksheets, with the hidden ones last."""
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if not sheets:
        raise InputError(f"The workbook has no sheet of cells. {SAVE_AS}")
    sheets.sort(key=lambda each: each.visible != SheetVisibleEnum.Visible)
    return tuple(each.name for each in sheets)


def _named(sheet: str, names: tuple[str, ...]) -> str:
    if str(sheet) in names:
        return str(sheet)
    choices = listed([quoted(name) for name in names])
    raise InputError(f"The workbook has no sheet named {quoted(str(sheet))}. It has {choices}.")


def _by_promise(book: CalamineWorkbook, names: tuple[str, ...]) -> list[str]:
    """The sheets that hold values, with tables before covers and notes."""
    promise = {}
    for name in names if len(names) > 1 else ():
        sample = _sample(book.get_sheet_by_name(name, load_merged_cells=False), 0)
        is_table = sum(row.values > 1 for row in sample) > 2
        promise[name] = math.inf if is_table else sum(row.values for row in sample)
    ranked = sorted(filter(promise.get, promise), key=lambda name: -promise[name])
    return ranked or [names[0]]


def _sample(cells: CalamineSheet, header: int) -> list[Record]:
    if cells.start is None:
        return []
    rows = islice(cells.iter_rows(), max(header, cells.start[0]) + SAMPLE_ROWS)
    return [
        Record(line, tuple(_as_text(cell).strip() for cell in row))
        for line, row in enumerate(rows, 1)
    ]


def _as_text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    text = repr(cell).removesuffix(".0")
    # A true 1.234 gains a zero, so that it can never be taken for a thousand and more.
    return f"{text}0" if text[-4:-3] == "." else text
