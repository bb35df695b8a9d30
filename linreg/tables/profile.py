"""What the rows of a table look like, and which rows of a sample are names or data."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from linreg.tables.headers import is_units
from linreg.tables.records import Record, usual_length
from linreg.tables.spelling import VALUES, Look


@dataclass(frozen=True)
class Profile:
    """What a row of data looks like."""

    width: int
    looks: Mapping[int, Look]  # the columns of numbers or dates, by position
    has_colons: bool  # whether rows of data start like "Monday:"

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
        has_colons = sum(row.cell(0).endswith(":") for row in data) * 4 > len(data) * 3
        return cls(reaches[len(reaches) * 3 // 4], looks, has_colons)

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

    def is_spanned_by(self, names: int) -> bool:
        """Whether so many names are a full set, allowing for an index that has none."""
        return names >= max(self.width - 1, min(self.width, 2))

    def is_detail(self, row: Record) -> bool:
        """Whether a row is the likes of "Exported:, 2024-01-05"."""
        return row.cell(0).endswith(":") and not self.has_colons

    def fits(self, row: Record) -> bool:
        is_cut_short = len(row.cells) < self.width and self.clashes(row) > 0
        return self.matches(row) > self.clashes(row) and not (is_cut_short or self.is_detail(row))


def first_fitting(rows: Sequence[Record], profile: Profile) -> int:
    """The first row that looks like data, or else the first with any value."""
    fitting = (n for n, row in enumerate(rows) if profile.fits(row))
    return next(fitting, next((n for n, row in enumerate(rows) if row.values), 0))


def first_data(rows: Sequence[Record], profile: Profile) -> int:
    """The first row of data, passing over export details that happen to look like some."""
    fitting = [n for n, row in enumerate(rows) if profile.fits(row)]
    first = first_fitting(rows, profile)
    widest = max(row.reach for row in rows[: first + 1])
    for n in range(first + 1, max(fitting, default=0)):
        row, above = rows[n], rows[:n]
        is_apart, is_wider = not row.follows(above[-1]), row.reach > widest
        if is_apart or is_wider:
            below = [later for later in fitting if later >= n]
            is_names = len(row.filled) > 1 and profile.clashes(row) * 2 > len(profile.looks)
            is_new = all(row.cells != other.cells for other in above)
            are_details = widest <= 2 and all(other.look(0) is Look.WORD for other in above)
            opens_table = is_names and is_new and (is_wider or len(below) > n)
            if opens_table or (is_apart and is_wider and are_details):
                first = below[0]
        widest = max(widest, row.reach)
    return first


def best_header(rows: Sequence[Record], first: int, profile: Profile) -> int:
    """The row above the data that names the most columns, or -1."""
    best, most = -1, 1
    for n, row in enumerate(rows[:first]):
        named = len(row.filled) - profile.matches(row) - row.looks.count(Look.GAP)
        named = min(named, profile.width)
        is_under_best = best >= 0 and row.follows(rows[best])
        if is_under_best and _belongs_under(row, rows[best], rows[first:], profile):
            continue
        is_better = named >= most and _could_be_header(row, rows[n + 1], profile)
        if is_better or (is_under_best and _completes(row, rows[best], profile)):
            best, most = n, max(most, named)
    return best


def is_subheading(row: Record, profile: Profile) -> bool:
    """Whether a row under the names holds units or more labels, and so no observation."""
    if profile.matches(row) or row.values * 2 > len(row.filled):
        return False
    if not profile.clashes(row):
        return set(row.filled) == {"-"}
    has_text = any(look is Look.WORD for n, look in enumerate(row.looks) if n not in profile.looks)
    return is_units(row) or profile.clashes(row) > 1 or not has_text


def _could_be_header(row: Record, below: Record, profile: Profile) -> bool:
    filled = len(row.filled)
    if filled <= 2 and row.cell(0).endswith(":") and not row.cell(1).endswith(":"):
        return False
    if profile.matches(row) and any(re.search(r"\d[.,]\d", cell) for cell in row.filled):
        return False  # spoilt data: names are seldom fractions
    if len(row.cells) == 1 < profile.width:  # a title, unless it is R's header over one column
        return profile.width == 2 and row.text[:1] == below.text[:1] == '"'
    if below.follows(row):
        return filled * 2 >= profile.width
    return profile.is_spanned_by(filled) and not row.values


def _completes(row: Record, groups: Record, profile: Profile) -> bool:
    """Whether a row names columns that the row above, which then names groups, leaves blank."""
    fills_blank = any(row.look(n) is Look.WORD and not groups.cell(n) for n in profile.looks)
    return fills_blank and not profile.matches(row)


def _belongs_under(row: Record, names: Record, data: Sequence[Record], profile: Profile) -> bool:
    """Whether a row just below a full set of names is units or spoilt data, not better names."""
    named = len(set(names.filled))
    if profile.matches(names) or len(names.cells) < row.reach:
        return False
    if is_units(row):
        return profile.is_spanned_by(named)
    if named < profile.width:
        return False
    texts = [n for n in range(row.reach) if n not in profile.looks and row.cell(n)]
    recurs = any(row.cell(n) == other.cell(n) for n in texts for other in data)
    is_cased_alike = any(
        row.cell(n).islower() == data[0].cell(n).islower() != names.cell(n).islower() for n in texts
    )
    return row.values > 0 or recurs or (is_cased_alike and len(profile.looks) == 1)
