"""One note for a remark that many columns share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linreg.tables.options import merge_options
from linreg.tables.table import Note, Offer
from linreg.wording import MOST_LISTED, listed


@dataclass(frozen=True)
class Remark:
    """Something to say about one column. Remarks with the same template share a note."""

    template: str  # may hold {columns} and {details}, and never a user's text
    column: str
    details: tuple[str, ...] = ()
    changes_fit: bool = True
    offer: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)


def gather(remarks: Iterable[Remark]) -> list[Note]:
    """One note for each different remark, with one offer that covers all its columns."""
    groups: dict[tuple[str, str], list[Remark]] = {}
    for remark in remarks:
        groups.setdefault((remark.template, remark.offer), []).append(remark)
    notes = []
    for (template, label), group in groups.items():
        columns = tuple(dict.fromkeys(remark.column for remark in group))
        details = list(dict.fromkeys(detail for remark in group for detail in remark.details))
        text = template.format(columns=listed(columns), details=listed(details))
        options: dict[str, Any] = reduce(merge_options, (each.options for each in group), {})
        offer = Offer(label, options) if label else None
        notes.append(Note(text, group[0].changes_fit, columns, offer))
    return notes


def rows_named(positions: NDArray[np.intp]) -> str:
    """Such as "rows 3 and 8", for positions that count from 0."""
    numbers = (positions[:MOST_LISTED] + 1).tolist()
    return f"{'row' if len(positions) == 1 else 'rows'} {listed(numbers, len(positions))}"
