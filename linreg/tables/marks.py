"""Whether each column writes decimals with a point or a comma."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from linreg.tables.grid import Cells, matching, spread_sample
from linreg.tables.numbers import OTHER_MARK, holds, mark_shown
from linreg.tables.remarks import Remark
from linreg.wording import quoted

_THREE_DIGITS_AFTER = r"^[^\d.,]*[1-9]\d{{0,2}}[{}]\d{{3}}(?:[^\d.,].*)?$"
# 950 beside 1.200: a column with three decimals would have 950.000.
_WHOLE_NUMBER = r"^[^\d.,]*\d{{{},3}}[^\d.,]*$"


@dataclass(frozen=True)
class Habits:
    """What the rest of a file says about a column that holds only the likes of 1,234."""

    separator: str | None
    shown: Counter[str]  # how many columns prove each mark

    @classmethod
    def of(cls, marks: Iterable[str | None], separator: str | None) -> "Habits":
        return cls(separator, Counter(filter(None, marks)))

    @property
    def usual_mark(self) -> str:
        return "," if self.shown[","] > self.shown["."] else "."


def sampled_mark(cells: Cells) -> str | None:
    """The mark that a sample of the column proves, if it does."""
    return mark_shown(spread_sample(cells))


def settle_mark(name: str, cells: Cells, habits: Habits) -> tuple[str, list[Remark]]:
    """The mark for a column whose sample proves none, and a remark if it is an assumption."""
    written = "," if holds(cells, ",") else "." if holds(cells, ".") else None
    points_are_usual = not habits.shown[","] and (habits.shown["."] or habits.separator == ",")
    if written is None or (written == "." and points_are_usual):
        return ".", []
    if proved := mark_shown(cells):
        return proved, []
    unclear = matching(cells, _THREE_DIGITS_AFTER.format(written))
    if not unclear.any():
        return ".", []
    if habits.shown:
        mark = habits.usual_mark
    elif matching(cells, _WHOLE_NUMBER.format(2 if habits.separator == ";" else 3)).any():
        mark = OTHER_MARK[written]
    else:
        mark = "," if habits.separator == ";" else "."  # semicolons go with decimal commas
    example = quoted(cells[int(unclear.argmax())].as_py())
    symbol = "comma" if written == "," else "point"
    meaning, other = ("decimals", "thousands") if mark == written else ("thousands", "decimals")
    template = f"In {{columns}}, the {symbol} in {{details}} is taken to mark {meaning}."
    options = {"decimal": {name: OTHER_MARK[mark]}}
    return mark, [Remark(template, name, (example,), offer=f"Read as {other}", options=options)]
