"""Where the names and the data are, judged from the first rows of a file or a sheet."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from linreg.errors import InputError
from linreg.tables.headers import (
    commented_names,
    has_row_names,
    is_units,
    names_under_groups,
    numbers_are_names,
)
from linreg.tables.records import SPACES, WIDE_GAPS, Record, usual_length
from linreg.tables.source import check_width
from linreg.tables.spelling import VALUES, Look
from linreg.tables.table import Note, Offer
from linreg.tables.wording import counted, listed, quoted

SAMPLE_ROWS = 120


@dataclass(frozen=True)
class Profile:
    """What a row of data looks like."""

    width: int
    looks: Mapping[int, Look]  # the columns of numbers or dates, by position

    @classmethod
    def of(cls, rows: Sequence[Record]) -> "Profile":
        length = usual_length(rows)
        data = [row for row in rows if row.values and len(row.cells) == length]
        looks = {}
        for position, column in enumerate(zip(*(row.looks for row in data), strict=True)):
            # Reversed, so that a tie goes to the row furthest from the titles.
            counts = Counter(look for look in column[::-1] if look not in (Look.BLANK, Look.GAP))
            if counts and (look := counts.most_common(1)[0][0]) in VALUES:
                looks[position] = look
        reaches = sorted(row.reach for row in data or rows)
        return cls(reaches[len(reaches) * 3 // 4], looks)

    def matches(self, row: Record) -> int:
        """How many of the row's cells are values of their column's kind."""
        return sum(
            row.look(n) is look or (row.look(n), look) == (Look.NUMBER, Look.MEASURE)
            for n, look in self.looks.items()
        )

    def clashes(self, row: Record) -> int:
        """How many of the row's cells are something else where a value belongs."""
        filled = sum(row.look(n) not in (Look.BLANK, Look.GAP) for n in self.looks)
        return filled - self.matches(row)

    def fits(self, row: Record) -> bool:
        is_detail = row.cell(0).endswith(":") or (len(row.cells) < self.width and self.clashes(row))
        return self.matches(row) > self.clashes(row) and not is_detail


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
        layout = _headless(rows[_first_data(rows, profile, look_ahead=False) :], profile)
    else:
        layout = _search(sample, rows, profile, separator)
    check_width(len(layout.names))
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
    first = _first_data(rows, profile, look_ahead=True)
    top = _best_header(rows, first, profile)
    start = rows[first]
    is_full = top >= 0 and len(set(rows[top].filled)) >= len(start.filled) - 1 > 0
    is_close = top >= 0 and rows[top].line + 1 == start.line and len(rows[top].filled) > 1
    if not (is_full and is_close) and numbers_are_names(start, rows[first + 1 :], profile.looks):
        top = first
    if top >= 0:
        layout = _headed(rows[top], rows[:top], rows[top + 1 :], profile, separator)
        return replace(layout, notes=(*_doubts_about(rows[top], profile), *layout.notes))
    comments = [row for row in sample if row.is_comment and row.line < start.line]
    for comment in comments[:-4:-1]:
        if start.reach <= len(names := commented_names(comment, separator)) <= len(start.cells):
            return Layout(comment.line, _padded(names, profile.width), start.line, profile)
    # A first row that is spoilt by stray words is still a row.
    while first and profile.matches(rows[first - 1]) and _runs_into(rows[first - 1], rows[first]):
        first -= 1
    return _headless(rows[first:], profile, doubtful=profile.clashes(rows[first]) > 0)


def _runs_into(row: Record, below: Record) -> bool:
    return row.line + 1 == below.line and row.reach == below.reach and ":" not in row.cell(0)[-1:]


def _first_data(rows: Sequence[Record], profile: Profile, *, look_ahead: bool) -> int:
    """The first row that fits, passing over export details that happen to fit too."""
    fitting = [n for n, row in enumerate(rows) if profile.fits(row)]
    if not fitting:
        return next((n for n, row in enumerate(rows) if row.values), 0)
    first = fitting[0]
    widest = max(row.reach for row in rows[: first + 1])
    for n in range(first + 1, fitting[-1] if look_ahead else 0):
        row = rows[n]
        is_apart, is_wider = row.line > rows[n - 1].line + 1, row.reach > widest
        widest = max(widest, row.reach)
        if not (is_apart or is_wider):
            continue
        below = [later for later in fitting if later >= n]
        is_names = len(row.filled) > 1 and profile.clashes(row) * 2 > len(profile.looks)
        is_new = all(row.cells != above.cells for above in rows[:n])
        follows_details = is_apart and is_wider and all(above.reach <= 2 for above in rows[:n])
        if (is_names and is_new and (is_wider or len(below) > n)) or (follows_details and all(above.look(0) is Look.WORD for above in rows[:n])):
            first = below[0]
    return first


def _best_header(rows: Sequence[Record], first: int, profile: Profile) -> int:
    """The row above the data that names the most columns, or -1."""
    best, most = -1, 1
    for n, row in enumerate(rows[:first]):
        count = min(
            len(row.filled) - profile.matches(row) - row.looks.count(Look.GAP), profile.width
        )
        if best == n - 1 >= 0 and rows[best].line + 1 == row.line:
            if _belongs_under(row, rows[best], profile, is_top=best == 0):
                continue
            if not row.values and any(
                row.cell(k) and not rows[best].cell(k) for k in profile.looks
            ):
                best, most = n, max(most, count)  # the row above holds names of groups
                continue
        if count >= most and _could_be_header(row, rows[n + 1], profile):
            best, most = n, count
    return best


def _could_be_header(row: Record, below: Record, profile: Profile) -> bool:
    filled = len(row.filled)
    if filled <= 2 and row.cell(0).endswith(":") and not row.cell(1).endswith(":"):
        return False
    if len(row.cells) == 1 < profile.width:  # a title, unless it is R's header over one column
        return profile.width == 2 and row.text[:1] == below.text[:1] == '"'
    if row.line + 1 == below.line:
        return filled * 2 >= profile.width
    return filled >= max(profile.width - 1, min(profile.width, 2)) and not row.values


def _belongs_under(row: Record, names: Record, profile: Profile, *, is_top: bool) -> bool:
    """Whether a row just below a full set of names is units or spoilt data, not better names."""
    named = len(set(names.filled))
    if is_units(row):
        return named >= max(profile.width - 1, min(profile.width, 2))
    if named < profile.width or names.values:
        return False
    return row.values > 0 or (is_top and len(profile.looks) == 1)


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
    if above and above[-1].line + 1 == header.line:
        names = names_under_groups(_padded(names, profile.width), above[-1])
    while len(below) > 1 and _is_subheading(below[0], profile):
        shown = quoted(", ".join(below[0].filled))
        notes.append(Note(f"Skipped a row of units or labels under the names: {shown}."))
        below = below[1:]
    if not below:
        raise no_rows(has_text=True)
    if len(header.cells) < profile.width and len(names) < profile.width:
        if len(names) + 1 == profile.width and has_row_names(below, separator):
            names = ("", *names)
            notes.append(Note("The header is one name short, so the first column names the rows."))
        elif separator == "," and not _extra_cells_are_text(len(names), profile):
            raise InputError(
                f"Line {header.line} has {counted(len(names), 'name')}, but the rows below have "
                f"{profile.width} cells. If commas are also inside the numbers, save the file "
                "with semicolons or quotes. Otherwise name every column, or choose no header."
            )
    if separator in (SPACES, WIDE_GAPS) and len(names) > max(row.reach for row in below):
        raise InputError(
            f"Line {header.line} has {len(names)} names, but the rows below have {profile.width} "
            "cells. Put names that hold spaces in quotes, or choose no header."
        )
    width = max(
        profile.width, *(row.reach for row in below if len(row.cells) <= len(header.cells)), 0
    )
    return Layout(header.line, _padded(names, width), below[0].line, profile, tuple(notes))


def _is_subheading(row: Record, profile: Profile) -> bool:
    has_text_cell = any(
        look is Look.WORD for n, look in enumerate(row.looks) if n not in profile.looks
    )
    if profile.matches(row) or not profile.clashes(row) or row.values * 2 > len(row.filled):
        return False
    return is_units(row) or profile.clashes(row) > 1 or not has_text_cell


def _extra_cells_are_text(named: int, profile: Profile) -> bool:
    return all(position < named for position in profile.looks)


def _headless(rows: Sequence[Record], profile: Profile, *, doubtful: bool = False) -> Layout:
    length = usual_length(rows)
    width = max(row.reach for row in rows if len(row.cells) <= length)
    line = rows[0].line
    offer = Offer("Use it as names", {"header": line})
    note = Note(f"Line {line} is read as data, though it holds words too.", True, offer=offer)
    return Layout(0, ("",) * width, line, profile, (note,) if doubtful else ())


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
    above = [row for row in sample if row.line < top and not row.is_blank]
    titles = [row for row in above if not re.match('(?i)"?sep=', row.text)]
    if not titles or header:
        return []
    like_data = any(row.is_content and layout.profile.fits(row) for row in titles)
    noun = "comment line" if all(row.is_comment for row in titles) else "title line"
    worded = next((row for row in titles if re.search(r"\w", "".join(row.cells))), titles[0])
    text = (
        f"Skipped {counted(len(titles), noun)} above the table: {quoted(' '.join(worded.filled))}."
    )
    return [Note(text, changes_fit=like_data)]


def _padded(names: tuple[str, ...], width: int) -> tuple[str, ...]:
    return names + ("",) * (width - len(names))
