"""Read a file into a table: the steps, in order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from linreg.errors import InputError
from linreg.tables.codes import suspect_codes
from linreg.tables.columns import Column, read_columns
from linreg.tables.delimited import split_text
from linreg.tables.frames import Kind, unique_names
from linreg.tables.grid import Grid, Mask
from linreg.tables.headers import is_row_label
from linreg.tables.layout import SAMPLE_ROWS, Layout, no_rows
from linreg.tables.options import Codes, ColumnOptions, check_layout_options
from linreg.tables.remarks import gather
from linreg.tables.rows import keep_observations, settle_uneven_rows
from linreg.tables.sideways import turned_upright
from linreg.tables.source import ENCODINGS, as_utf8, load
from linreg.tables.table import Found, Note, Offer, Table
from linreg.tables.totals import KEEP_ROWS, summing_rows
from linreg.tables.workbook import is_workbook, split_workbook
from linreg.wording import count, listed, quoted


def read_table(
    source: str | Path | bytes,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | Mapping[str, str] | None = None,
    header: int | None = None,
    missing: Codes | Mapping[str, Codes] = (),
    kinds: Mapping[str, Kind | str] | None = None,
    day_first: bool | Mapping[str, bool] | None = None,
    all_rows: bool = False,
    require_numbers: bool = True,
) -> Table:
    """Read delimited text or an Excel workbook, from its path or its bytes.

    Whatever is left as None is found from the content. `decimal`, `missing` and `day_first`
    take one value for every column, or a mapping from column names.

    Args:
        sheet: the name of a workbook's sheet.
        encoding: any that Python knows.
        separator: one character; " " for runs of spaces; "  " for two or more; "" for none.
        decimal: "." or ",".
        header: the line or row that holds the names, counting from 1; 0 if none does.
        missing: more codes that mean "no value", such as -999.
        kinds: "number", "date" or "text", by column.
        day_first: whether 03/04/2024 is in April.
        all_rows: keep what looks like totals, a footer or a second table.
        require_numbers: refuse a table with no numeric column. Rows to predict may have none.
    """
    options = ColumnOptions.checked(kinds, decimal, day_first, missing)
    check_layout_options(separator, header)
    layout, grid, found = _split(load(source), sheet, encoding, separator, header)
    if header is None:
        layout, grid = turned_upright(layout, grid)
    grid, row_notes = keep_observations(grid, layout, all_rows=all_rows)
    if not len(grid):
        raise no_rows(has_text=True)
    grid, names, name_notes = _name_columns(grid, layout)
    columns, mark, cell_notes = _read_cells(grid, names, options, found.separator)
    if not all_rows and (is_total := _totals(grid, list(columns.values()))).any():
        first = grid.rows(row := int(is_total.argmax()), row + 1)[0]
        text = f"Left out {count(int(is_total.sum()), 'row')} of totals: {first.shown}."
        row_notes.append(Note(text, True, offer=Offer("Keep as data", KEEP_ROWS)))
        del columns
        grid = grid.without(is_total)
        columns, mark, cell_notes = _read_cells(grid, names, options, found.separator)
    if require_numbers and all(column.kind is not Kind.NUMBER for column in columns.values()):
        raise _no_numbers(names, grid)
    frame = pd.DataFrame(
        {name: column.values for name, column in columns.items()},
        index=pd.RangeIndex(1, len(grid) + 1),
        copy=False,
    )
    notes = (*layout.notes, *row_notes, *name_notes, *cell_notes, *_unused(options, names))
    return Table(frame, notes, replace(found, decimal=mark, header=layout.header))


def _split(
    data: bytes,
    sheet: str | None,
    encoding: str | None,
    separator: str | None,
    header: int | None,
) -> tuple[Layout, Grid, Found]:
    if is_workbook(data):
        return split_workbook(data, sheet, header)
    text, used = as_utf8(data, encoding)
    layout, grid, separator = split_text(text, separator, header)
    if encoding is None and not used.startswith("utf"):
        words = f"Read as {ENCODINGS[used]}. If letters look wrong, choose another encoding."
        note = Note(words, offer=Offer("Read as Central European", {"encoding": "cp1250"}))
        layout = replace(layout, notes=(note, *layout.notes))
    return layout, grid, Found(used, separator)


def _name_columns(grid: Grid, layout: Layout) -> tuple[Grid, list[str], list[Note]]:
    """Name each column, and drop the nameless ones that are empty or only jottings."""
    named = [n for n, name in enumerate(layout.names) if name]
    kept, jottings = [], 0
    for position, (name, cells) in enumerate(zip(layout.names, grid.columns, strict=True)):
        filled = len(cells) - cells.null_count
        is_jotting = bool(named) and position > named[-1] and filled * 2 < len(cells)
        if name or (filled and not is_jotting):
            kept.append(position)
        else:
            jottings += filled
    grid = Grid([grid.columns[n] for n in kept], grid.surplus)
    labels = [" ".join(layout.names[n].splitlines()) for n in kept]
    for position, label in enumerate(labels[:3] if layout.header and len(labels) > 1 else []):
        sample = grid.columns[position][:SAMPLE_ROWS].drop_null().to_pylist()
        if is_row_label(label, position, [cell.strip() for cell in sample]):
            labels[position] = "row"
    names = unique_names(labels)
    notes = []
    if jottings:
        notes.append(Note(f"Skipped {count(jottings, 'cell')} to the right of the table."))
    if renamed := [
        name for name, label in zip(names, labels, strict=True) if label not in ("", name)
    ]:
        text = f"Some names are repeated, so the later columns are called {listed(renamed)}."
        notes.append(Note(text, columns=tuple(renamed)))
    return grid, names, notes


def _read_cells(
    grid: Grid, names: Sequence[str], options: ColumnOptions, separator: str | None
) -> tuple[dict[str, Column], str, list[Note]]:
    grid, notes = settle_uneven_rows(grid, separator)
    columns, mark = read_columns(names, grid.columns, options, separator)
    remarks = [remark for column in columns.values() for remark in column.remarks]
    numbers = {name: each.values for name, each in columns.items() if each.kind is Kind.NUMBER}
    return columns, mark, notes + gather(remarks + suspect_codes(numbers))


def _totals(grid: Grid, columns: Sequence[Column]) -> Mask:
    numbers = [column.values for column in columns if column.kind is Kind.NUMBER]
    labels = [
        n for n, column in enumerate(columns[:3]) if column.kind is Kind.TEXT or column.remarks
    ]
    return summing_rows(grid, numbers, labels)


def _no_numbers(names: Sequence[str], grid: Grid) -> InputError:
    example = quoted(" | ".join(grid.rows(0, 1)[0].cells))
    return InputError(
        f"No column holds numbers: the first row under {listed([quoted(n) for n in names])} is "
        f"{example}. A regression needs a numeric target. If the file has one, set the "
        "separator, the header row or the column's kind."
    )


def _unused(options: ColumnOptions, names: Sequence[str]) -> list[Note]:
    unknown = [quoted(name) for name in sorted(options.names.difference(names))]
    text = f"Settings for {listed(unknown)} had no effect: there is no such column."
    return [Note(text, True)] if unknown else []
