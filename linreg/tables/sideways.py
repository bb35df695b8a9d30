"""A table that runs across the page, with a row for x and a row for y, as textbooks print it."""

from dataclasses import replace

from linreg.tables.grid import Grid
from linreg.tables.layout import Layout, find_layout
from linreg.tables.records import Record
from linreg.tables.spelling import Look
from linreg.tables.table import Note, Offer

_MOST_VARIABLES = 10


def turned_upright(layout: Layout, grid: Grid) -> tuple[Layout, Grid]:
    """The table with its rows as columns, if it has too few rows to be meant any other way."""
    if len(grid) > _MOST_VARIABLES or grid.surplus.clip(0).any():
        return layout, grid
    rows = [row for row in grid.rows(0, len(grid)) if row.filled]
    if layout.header:
        rows.insert(0, Record(0, layout.names))
    length = max((row.reach for row in rows), default=0)
    if not 2 <= len(rows) <= length / 2 or not all(map(_is_series, rows)):
        return layout, grid
    names, *cells = zip(*(row.cells[:length] for row in rows), strict=True)
    sample = [Record(1, tuple(name.rstrip(":= ") for name in names))]
    sample += [Record(line, each) for line, each in enumerate(cells, 2)]
    offer = Offer("Keep the rows as they are", {"header": layout.header})
    note = Note("The table runs sideways, so each row is read as a column.", True, offer=offer)
    upright = replace(find_layout(sample, 1, None), header=layout.header, notes=(note,))
    return upright, Grid.of_rows(cells, len(names))


def _is_series(row: Record) -> bool:
    """A name, and then only values."""
    return row.look(0) is Look.WORD and Look.WORD not in row.looks[1:] and row.values > 2
