"""The cells that are left over when a column is read as numbers or as dates."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg.tables.frames import Kind
from linreg.tables.grid import Cells, as_mask, matching
from linreg.tables.options import as_kind
from linreg.tables.remarks import Remark, rows_named
from linreg.tables.spelling import GAP_AMONG_VALUES, INFINITY
from linreg.wording import quoted

_MOST_STRAY = 0.2  # the share of other words that a column of numbers or dates may hold


@dataclass(frozen=True, eq=False)
class Unread:
    """Cells that are filled, yet gave no value. Rows count from 0."""

    read: int  # how many cells did give one
    infinite: NDArray[np.intp]
    strays: NDArray[np.intp]
    stray_words: tuple[str, ...] = ()  # the first two different ones
    gaps: tuple[str, ...] = ()  # the ways in which "no value" is written

    @classmethod
    def among(cls, cells: Cells, values: NDArray[Any]) -> "Unread":
        is_read = np.isfinite(values)
        read = int(np.count_nonzero(is_read))
        if read + cells.null_count == len(cells):
            return cls(read, np.zeros(0, np.intp), np.zeros(0, np.intp))
        is_unread = ~is_read & as_mask(cells.is_valid())
        rows, texts = np.flatnonzero(is_unread), pc.utf8_trim_whitespace(cells.filter(is_unread))
        lowered = pc.utf8_lower(texts)
        is_gap = matching(lowered, GAP_AMONG_VALUES)
        is_infinite = np.isinf(values[rows]) | matching(lowered, INFINITY)
        is_stray = ~is_gap & ~is_infinite
        words = pc.unique(texts.filter(is_stray))[:2].to_pylist()
        gaps = filter(None, pc.unique(texts.filter(is_gap)).to_pylist())
        return cls(read, rows[is_infinite], rows[is_stray], tuple(words), tuple(gaps))

    @property
    def is_tolerable(self) -> bool:
        """Whether the column is of this kind in spite of them."""
        is_one_word = len(self.stray_words) == 1 and self.read > len(self.strays)
        is_few = len(self.strays) <= _MOST_STRAY * (self.read + len(self.strays))
        return self.read > 0 and (is_few or is_one_word)

    @property
    def is_hopeless(self) -> bool:
        return len(self.strays) > 100 + 10 * self.read

    def remarks(self, name: str, kind: Kind, *, is_chosen: bool) -> list[Remark]:
        """What to say once the column is taken to be of this kind."""
        remarks = []
        if self.gaps:
            gaps = tuple(map(quoted, self.gaps))
            remarks.append(Remark("Read {details} as missing in {columns}.", name, gaps, False))
        if len(self.infinite):
            where = f"{name} ({rows_named(self.infinite)})"
            remarks.append(Remark("Read infinity as missing in {details}.", name, (where,)))
        if len(self.strays):
            word = quoted(self.stray_words[0]) + (" and the like" if self.stray_words[1:] else "")
            where = f"{word} in {name} ({rows_named(self.strays)})"
            template = f"Cells that do not fit a column of {kind}s are missing: {{details}}."
            offer = "" if is_chosen else "Read as text"
            remarks.append(Remark(template, name, (where,), True, offer, as_kind(name, Kind.TEXT)))
        return remarks

    def near_miss(self, name: str, kind: Kind) -> list[Remark]:
        """What to say if the column is text, though half or more of it is of this kind."""
        if not self.read >= len(self.strays) > 0:
            return []
        template = f"Read {{columns}} as text: beside {kind}s there are cells like {{details}}."
        example = (quoted(self.stray_words[0]),)
        return [Remark(template, name, example, True, f"Read as {kind}s", as_kind(name, kind))]
