"""Rows that are not observations: blanks, comments, repeated names, footers, other tables."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from linreg.tables.grid import Grid, Mask, as_mask, matching, starts_like_number
from linreg.tables.layout import Layout
from linreg.tables.profile import Profile
from linreg.tables.records import RULE, SPACES, WIDE_GAPS, Record
from linreg.tables.remarks import rows_named
from linreg.tables.spelling import Look
from linreg.tables.table import Note, Offer
from linreg.tables.totals import KEEP_ROWS, is_labelled_summary
from linreg.wording import count

_TAIL_ROWS = 60
_MOST_BREAKS = 50


def keep_observations(grid: Grid, layout: Layout, *, all_rows: bool) -> tuple[Grid, list[Note]]:
    """The grid without such rows. `all_rows` keeps those that are a matter of judgement."""
    is_blank, is_comment, is_header = _furniture(grid, layout)
    unwanted = is_blank | is_comment | is_header
    notes = []
    if amount := int(is_comment.sum()):
        notes.append(Note(f"Skipped {count(amount, 'comment line')} among the rows."))
    if amount := int(is_header.sum()):
        notes.append(Note(f"Skipped {count(amount, 'row')} where the names are repeated."))
    if not all_rows and layout.profile.looks:
        if other := _second_table(grid, is_blank, unwanted, layout.profile):
            amount = int((~unwanted[other.line :]).sum())
            text = f"Left out {count(amount, 'row')} of another table, from {other.shown} on."
            notes.append(Note(text, True, offer=Offer("Keep them", KEEP_ROWS)))
            unwanted[other.line :] = True
        footers, summaries = _below_the_data(grid, unwanted, layout.profile)
        unwanted[[row.line for row in footers + summaries]] = True
        notes += _tail_notes(footers, summaries)
    return grid.without(unwanted), notes


def settle_uneven_rows(grid: Grid, separator: str | None) -> tuple[Grid, list[Note]]:
    """Empty the rows whose cells may have slipped into the wrong columns."""
    if not grid.surplus.any():
        return grid, []
    is_short, is_long = grid.surplus < 0, grid.surplus > 0
    notes = []
    if separator in (SPACES, WIDE_GAPS):  # a gap leaves no trace, so it could be anywhere
        is_unsafe, problem = is_short | is_long, "too few or too many"
    else:
        is_unsafe, problem = is_long, "too many"
        is_short &= ~as_mask(grid.columns[-1].is_valid())  # or it lacks only a last separator
        if is_short.any():
            where = rows_named(np.flatnonzero(is_short))
            notes.append(Note(f"Too few cells in {where}: the last ones are missing.", True))
    if is_unsafe.any():
        where = rows_named(np.flatnonzero(is_unsafe))
        text = f"There are {problem} cells in {where} to tell their columns, so all are missing."
        notes.append(Note(text, True))
        grid = Grid([pc.if_else(is_unsafe, None, cells) for cells in grid.columns], grid.surplus)
    return grid, notes


def _furniture(grid: Grid, layout: Layout) -> tuple[Mask, Mask, Mask]:
    """Which rows are blank or rules, which are comments, and which repeat the names."""
    is_blank, is_comment, is_header = (np.zeros(len(grid), bool) for _ in range(3))
    is_suspect = ~starts_like_number(grid.columns[0]) | layout.names[0][:1].isdecimal()
    if not is_suspect.any():
        return is_blank, is_comment, is_header
    first = grid.columns[0].filter(is_suspect)
    is_cut_short = (grid.surplus[is_suspect] < 0) & matching(first, "^#[^\\dA-Z]")
    is_comment[is_suspect] = is_cut_short | matching(first, r"^\s*#+\s+\D|^\s*#$")
    is_blank[:] = is_suspect
    is_header[:] = is_suspect & any(name and not name.isdecimal() for name in layout.names)
    for cells, name in zip(grid.columns, layout.names, strict=True):
        if is_blank.any():
            rest = cells.filter(is_blank).fill_null("")
            is_blank[is_blank] = matching(rest, rf"{RULE}|^[\s\x00\x1a]*$")
        if name and is_header.any():
            rest = pc.ascii_trim_whitespace(cells.filter(is_header))
            is_header[is_header] = as_mask(pc.equal(rest, name))
    return is_blank, is_comment & ~is_header, is_header


def _second_table(grid: Grid, is_blank: Mask, unwanted: Mask, profile: Profile) -> Record | None:
    """A row of names that comes soon after a blank row, with more values below it."""
    resumes = np.flatnonzero(is_blank[:-1] & ~unwanted[1:]) + 1
    for start in resumes[:_MOST_BREAKS].tolist():
        rows = [row for row in grid.rows(start, start + 5) if not unwanted[row.line]]
        for n, row in enumerate(rows[:-1]):
            if row.values:
                break
            is_names = row.looks.count(Look.WORD) > 1 and profile.clashes(row) > 0
            if is_names and rows[n + 1].values and not unwanted[:start].all():
                return rows[0]
    return None


def _below_the_data(
    grid: Grid, unwanted: Mask, profile: Profile
) -> tuple[list[Record], list[Record]]:
    """The lines of text, and the labelled totals or averages, after the last observation."""
    wanted = np.flatnonzero(~unwanted)[-_TAIL_ROWS:]
    if not len(wanted):
        return [], []
    start = max(int(wanted[0]), int(wanted[-1]) - 4 * _TAIL_ROWS)
    tail = [row for row in grid.rows(start, int(wanted[-1]) + 1) if not unwanted[row.line]]
    breaks = np.flatnonzero(unwanted[: tail[-1].line])
    last_block = [row for row in tail if len(breaks) and row.line > breaks[-1]]
    is_apart = 0 < len(last_block) < len(tail) and not any(map(profile.fits, last_block))
    footers: list[Record] = []
    summaries: list[Record] = []
    while len(tail) > 1:
        row = tail.pop()
        if is_labelled_summary(row, tail, profile.looks):
            summaries.insert(0, row)
        elif (is_apart and row.line > breaks[-1]) or _is_footer(row, profile):
            footers.insert(0, row)
        else:
            break
    return footers, summaries


def _is_footer(row: Record, profile: Profile) -> bool:
    first = row.filled[0] if row.filled else ""
    if profile.is_detail(row) or re.match(r"(?i)(?:sources?|notes?) ?:|©|\(\d+ rows", first):
        return True
    is_prose = " " in first and len(row.filled) == 1 < profile.width and len(first) > 30
    is_sparse = len(row.filled) < profile.width or profile.clashes(row) > 1
    return not profile.matches(row) and (is_prose or (profile.clashes(row) > 0 and is_sparse))


def _tail_notes(footers: Sequence[Record], summaries: Sequence[Record]) -> list[Note]:
    notes = []
    if summaries:
        text = (
            f"Left out {count(len(summaries), 'row')} of totals or averages at the end: "
            f"{summaries[0].shown}."
        )
        notes.append(Note(text, True, offer=Offer("Keep as data", KEEP_ROWS)))
    if footers:
        text = f"Skipped {count(len(footers), 'line')} below the table: {footers[0].shown}."
        has_values = any(row.values for row in footers)
        offer = Offer("Keep as data", KEEP_ROWS) if has_values else None
        notes.append(Note(text, has_values, offer=offer))
    return notes
