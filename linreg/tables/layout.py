"""Where the names and the data are, judged from the first rows of a file or a sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from linreg.errors import InputError
from linreg.tables.headers import (
    commented_names,
    has_row_names,
    names_under_groups,
    numbers_are_names,
)
from linreg.tables.profile import Profile, best_header, first_data, first_fitting, is_subheading
from linreg.tables.records import SPACES, WIDE_GAPS, Record, usual_length
from linreg.tables.source import check_width
from linreg.tables.spelling import Look
from linreg.tables.table import Note, Offer
from linreg.wording import count, listed

SAMPLE_ROWS = 100


@dataclass(frozen=True)
class Layout:
    """The shape of a table. Lines count from 1."""

    header: int  # 0 if there is none
    names: tuple[str, ...]  # one for each column; blank where the file gives none
    first_line: int  # of the data
    profile: Profile
    notes: tuple[Note, ...] = ()


def find_layout(sample: Sequence[Record], header: int | None, separator: str | None) -> Layout:
    """Find the header, unless its line is given, and the first row of data."""
    check_width(min((row.reach for row in sample[-2:]), default=0))
    rows = [row for row in sample if row.is_content and row.line > (header or 0)]
    if not rows:
        raise no_rows(any(row.filled for row in sample), header)
    profile = Profile.of(rows)
    if header:
        layout = _headed(_row_at(sample, header), [], rows, profile, separator)
    elif header == 0:
        layout = _headless(rows[first_fitting(rows, profile) :], profile)
    else:
        layout = _search(sample, rows, profile, separator)
    check_width(len(layout.names) - (not layout.names[-1]))
    return replace(layout, notes=(*_skipped(sample, layout, header), *layout.notes))


def no_rows(has_text: bool, header: int | None = None) -> InputError:
    if header:
        return InputError(f"There are no rows below line {header}. Choose an earlier header row.")
    if has_text:
        return InputError("There is a header but no rows of data. Add rows below the names.")
    return InputError("The file is empty. Choose one that holds rows of numbers.")


def _row_at(sample: Sequence[Record], line: int) -> Record:
    for row in sample:
        if row.line == line and row.filled:
            return row
    raise InputError(f"Line {line} holds no names. Choose another header row.")


def _search(
    sample: Sequence[Record], rows: Sequence[Record], profile: Profile, separator: str | None
) -> Layout:
    if not profile.looks:  # all text, so the first full row must be the names
        top = next(n for n, row in enumerate(rows) if row.reach >= profile.width)
        return _headed(rows[top], [], rows[top + 1 :], profile, separator)
    first = first_data(rows, profile)
    top = best_header(rows, first, profile)
    start = rows[first]
    is_full = top >= 0 and len(set(rows[top].filled)) >= len(start.filled) - 1 > 0
    is_close = top >= 0 and start.follows(rows[top]) and len(rows[top].filled) > 1
    if not (is_full and is_close) and numbers_are_names(start, rows[first + 1 :], profile.looks):
        top = first
    if top >= 0:
        layout = _headed(rows[top], rows[:top], rows[top + 1 :], profile, separator)
        return replace(layout, notes=(*_doubts_about(rows[top], profile), *layout.notes))
    comments = [row for row in sample if row.is_comment and row.line < start.line]
    for comment in comments[:-4:-1]:
        if profile.width <= len(names := commented_names(comment, separator)) <= len(start.cells):
            return Layout(comment.line, names, start.line, profile)
    # A first row that is spoilt by stray words is still a row.
    while first and _runs_into(rows[first - 1], rows[first], profile):
        first -= 1
    return _headless(rows[first:], profile, doubtful=profile.clashes(rows[first]) > 0)


def _runs_into(row: Record, below: Record, profile: Profile) -> bool:
    is_alike = row.reach == below.reach and profile.matches(row) > 0
    return is_alike and below.follows(row) and not profile.is_detail(row)


def _headed(
    header: Record,
    above: Sequence[Record],
    below: Sequence[Record],
    profile: Profile,
    separator: str | None,
) -> Layout:
    notes = []
    names = commented_names(header, separator) if header.is_comment else ()
    names = names or header.cells[: header.reach]
    while len(below) > 1 and is_subheading(below[0], profile):
        notes.append(Note(f"Skipped a row of units or labels under the names: {below[0].shown}."))
        below = below[1:]
    if not below:
        raise no_rows(has_text=True)
    is_one_short = len(names) + 1 == profile.width > len(header.cells)
    if is_one_short and has_row_names(below, separator):
        names = ("", *names)
        notes.append(Note("The header is one name short, so the first column names the rows."))
    _check_name_count(header, len(names), below, profile, separator)
    names = _padded(names, max(profile.width, min(len(header.cells), usual_length(below))))
    if above and header.follows(above[-1]):
        names = names_under_groups(names, above[-1])
    return Layout(header.line, names, below[0].line, profile, tuple(notes))


def _check_name_count(
    header: Record, names: int, below: Sequence[Record], profile: Profile, separator: str | None
) -> None:
    """Refuse names that cannot be matched to their columns."""
    if separator == "," and max(profile.looks, default=0) >= max(names, len(header.cells)):
        remedy = "If the numbers hold commas, save the file with semicolons or quotes"
    elif separator in (SPACES, WIDE_GAPS) and names > max(row.reach for row in below):
        remedy = "If the names hold spaces, put them in quotes"
    else:
        return
    raise InputError(
        f"Line {header.line} has {count(names, 'name')}, but the rows below have "
        f"{count(profile.width, 'cell')}. {remedy}. Otherwise set the header row to 0 (none)."
    )


def _headless(rows: Sequence[Record], profile: Profile, *, doubtful: bool = False) -> Layout:
    line = rows[0].line
    offer = Offer("Use it as names", {"header": line})
    note = Note(f"Line {line} is read as data, though it holds words too.", True, offer=offer)
    return Layout(0, ("",) * usual_length(rows), line, profile, (note,) if doubtful else ())


def _doubts_about(header: Record, profile: Profile) -> list[Note]:
    """A header is in doubt if it would pass for data, or nearly."""
    numbers = [header.cell(n) for n in profile.looks if header.look(n) is Look.NUMBER]
    are_years = all(re.fullmatch(r"(?:1[89]|20)\d\d", number) for number in numbers)
    if not numbers or (are_years and profile.clashes(header)):
        return []
    text = f"Line {header.line} is read as names, though it holds numbers ({listed(numbers)})."
    return [Note(text, True, offer=Offer("Read it as data", {"header": 0}))]


def _skipped(sample: Sequence[Record], layout: Layout, header: int | None) -> list[Note]:
    top = layout.header or layout.first_line
    titles = [row for row in sample if row.line < top and not row.is_blank]
    if not titles or header:
        return []
    like_data = any(row.is_content and layout.profile.fits(row) for row in titles)
    noun = "comment line" if all(row.is_comment for row in titles) else "title line"
    worded = next((row for row in titles if re.search(r"\w", "".join(row.cells))), titles[0])
    text = f"Skipped {count(len(titles), noun)} above the table: {worded.shown}."
    return [Note(text, changes_fit=like_data)]


def _padded(names: tuple[str, ...], width: int) -> tuple[str, ...]:
    return names + ("",) * (width - len(names))
