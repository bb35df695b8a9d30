"""The less usual ways of naming columns."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, pairwise

from linreg.tables.records import NO_SEPARATOR, SPACES, WIDE_GAPS, Record, records
from linreg.tables.spelling import Look

_UNIT = re.compile(
    r"[(\[<].*[)\]>]|[^\W\d]{0,5}[/%°$£€²³µ].{0,8}|in .{1,12}|-+"
    r"|[kmcnu]?(?:m|g|s|l|v|w|pa|hz|wh|mol)[23]?|h|hrs?|min|sec|yrs?|years|days|hours|ft|in|lbs?|oz"
    r"|mph|mpg|hp|psi|bar|hpa|rpm|pp[mb]|deg ?[cf]?|k|usd|eur|gbp|units?|sq ?ft|yyyy.*|dd.mm.*",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?:1[789]|2[01])\d\d")
_SAVED_INDEX = re.compile(r"|Unnamed: 0(?:\.\d+)?|\.\.\.1")


def is_units(row: Record) -> bool:
    return sum(bool(_UNIT.fullmatch(cell)) for cell in row.filled) * 2 >= len(row.filled)


def numbers_are_names(row: Record, below: Sequence[Record], positions: Collection[int]) -> bool:
    """Whether a first row holds years, or 0, 1, 2, that are unlike the columns beneath."""
    numbered = [n for n in positions if row.look(n) is Look.NUMBER]
    labels = [row.cell(n) for n in numbered]
    if not below or not labels or not all(label.isdecimal() and len(label) < 9 for label in labels):
        return False
    beneath = [cell for other in below for n in numbered if (cell := other.cell(n))]
    steps = {int(after) - int(before) for before, after in pairwise(labels)}
    in_order = all(step > 0 for step in steps) or all(step < 0 for step in steps)
    has_words = any(row.look(n) is Look.WORD for n in positions)
    if all(map(_YEAR.fullmatch, labels)):
        alike = sum(cell.isdecimal() and len(cell) == 4 for cell in beneath)
        if len(labels) == 1:
            return not alike and (has_words or len(positions) == 1)
        is_regular = len(steps) == 1 and steps <= {-10, -5, -1, 1, 5, 10}
        years = sum(bool(_YEAR.fullmatch(cell)) for cell in beneath)
        return in_order and (not alike or (is_regular and years * 2 < len(beneath)))
    if len(steps) != 1 or not in_order:
        return False
    if has_words:
        return len(labels) > 2
    is_fractional = sum(not cell.lstrip("-").isdecimal() for cell in beneath) * 4 > 3 * len(beneath)
    if labels[:2] != ["0", "1"]:
        return False
    # x = 0, y = 1 opens many a table of a function, and then x goes on rising.
    firsts = [other.cell(0) for other in below[:10]]
    return row.cells[:2] == ("", "0") or (is_fractional and firsts != sorted(firsts))


def commented_names(comment: Record, separator: str | None) -> tuple[str, ...]:
    """The names in a line such as "# year mean", if it could hold any."""
    if separator is None or (comment.cell(0) == "#" and separator not in (SPACES, WIDE_GAPS)):
        return comment.cells[: comment.reach]
    text = comment.text.strip()
    if not text.startswith("# of "):
        text = text.lstrip("# ")
    (row,) = records([text], separator)
    is_prose = separator == NO_SEPARATOR and " " in text
    return () if row.is_blank or is_prose or row.values * 2 > row.reach else row.cells[: row.reach]


def names_under_groups(names: tuple[str, ...], groups: Record) -> tuple[str, ...]:
    """Complete blank or repeated names from a row of group names just above them."""
    if len(groups.filled) < 2 or len(groups.cells) < len(names):
        return names
    own = groups.cells[: len(names)]
    spanning: Iterator[str] = accumulate(own, _latest)
    return tuple(
        f"{span} {name}".strip() if name and names.count(name) > 1 else name or group
        for name, group, span in zip(names, own, spanning, strict=True)
    )


def _latest(before: str, group: str) -> str:
    return group or before


def has_row_names(rows: Sequence[Record], separator: str | None) -> bool:
    """Whether rows start as R writes them: with a label that the header does not name."""
    data = [row for row in rows if row.values] or rows
    labels = {row.cell(0) for row in data}
    if len(labels) < len(data):
        return False
    if data[0].text.startswith('"') or data[0].look(0) in (Look.WORD, Look.DATE):
        return True
    # Between commas, a bare whole number may be the first half of 1,5.
    counts_up = labels == {str(n) for n in range(1, len(data) + 1)} and data[0].reach > 3
    return all(map(str.isdecimal, labels)) and (separator != "," or counts_up)


def is_row_label(name: str, position: int, cells: Sequence[str]) -> bool:
    """Whether a column is an index that pandas or R saved without a name."""
    if not _SAVED_INDEX.fullmatch(name) or (position > 0 and not name):
        return False
    if all(map(_YEAR.fullmatch, cells)):
        return False
    is_whole = all(re.fullmatch(r"\d+(?:\.0)?", cell) for cell in cells)
    return is_whole or all(look is Look.WORD for look in Record(0, tuple(cells)).looks)
