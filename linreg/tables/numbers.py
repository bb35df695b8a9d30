"""A column of text as numbers: decimal marks, thousands, signs, currencies and units."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg.tables.dresses import read_dresses
from linreg.tables.grid import Cells, as_mask, bytes_of, matching
from linreg.tables.spelling import (
    ACCOUNTANTS_ZERO,
    DIGITS,
    NUMBER,
    PLAIN_NUMBER,
    SHOWS_POINT,
    SWAP_MARKS,
)

OTHER_MARK = {".": ",", ",": "."}

_SWAP_BYTES = bytes.maketrans(b".,", b",.")
_PROBE_ROWS = 64


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column's values, NaN wherever a cell is not a number in the column's unit."""

    values: NDArray[np.float64]
    units: tuple[str, ...] = ()  # the currency or unit that was set aside
    some_lack_unit: bool = False
    mixes_marks: bool = False
    has_multiples: bool = False  # such as 900k beside 1.2M


def mark_shown(cells: Cells) -> str | None:
    """The decimal mark that most of the cells prove, if any does."""
    if not holds(cells, ","):
        # Compiling the full pattern for each of many plain columns would outlast reading them.
        if not holds(cells, "."):
            return None
        if any(re.match(SHOWS_POINT, cell or "") for cell in cells[:_PROBE_ROWS].to_pylist()):
            return "."
    points, commas = (matching(each, SHOWS_POINT).sum() for each in (cells, _swapped(cells)))
    return None if points == commas == 0 else "." if points >= commas else ","


def holds(cells: Cells, mark: str) -> bool:
    """Whether the text is in any cell. It is looked for in the raw bytes, for speed."""
    return any(mark.encode() in bytes_of(chunk)[1] for chunk in cells.chunks if len(chunk))


def read_numbers(cells: Cells, mark: str) -> Numbers:
    """Every value is the double nearest to its decimal text."""
    if mark == ",":
        cells = _swapped(cells)
    with suppress(pa.ArrowInvalid):
        _floats(cells[:_PROBE_ROWS])  # failing on a long column is slow, so fail on a short one
        return Numbers(_floats(cells))
    cells = pc.utf8_trim_whitespace(cells)
    is_plain = matching(cells, PLAIN_NUMBER)
    values = _floats(pc.if_else(is_plain, cells, None))
    is_dressed = ~is_plain & as_mask(cells.is_valid())
    bare = int(np.count_nonzero(values[is_plain]))
    read = _read_dressed(cells.filter(is_dressed), bare, mark)
    values[is_dressed] = read.values
    return replace(read, values=values)


def _read_dressed(texts: Cells, bare: int, mark: str) -> Numbers:
    """Read the likes of $1,234.50, which stand beside `bare` plain numbers."""
    texts = _normalised(texts)
    is_number = matching(texts, NUMBER)
    is_other = np.zeros_like(is_number)
    if not is_number.all():
        swapped = _swapped(texts)
        is_other = ~is_number & matching(swapped, NUMBER)
        is_number |= is_other
        texts = pc.if_else(is_other, swapped, texts).filter(is_number)
    values = np.full(len(is_number), np.nan)
    if not is_number.any():
        return Numbers(values)
    # A million amounts have only a few dresses, such as $1 and ($1), and each is parsed once.
    dresses = pc.replace_substring_regex(texts, DIGITS, "1", max_replacements=1)
    dresses = dresses.combine_chunks().dictionary_encode()
    codes = dresses.indices.to_numpy()
    meaning = read_dresses(dresses.dictionary, np.bincount(codes), bare)
    digits = pc.struct_field(pc.extract_regex(texts, f"(?P<digits>{DIGITS})"), 0)
    digits = pc.replace_substring_regex(digits, r"[^\d.]", "")
    sizes = _floats(pc.binary_join_element_wise(digits, meaning.exponents.take(codes), ""))
    values[is_number] = sizes * meaning.signs[codes]
    units = tuple(each.translate(SWAP_MARKS) if mark == "," else each for each in meaning.units)
    return Numbers(
        values, units, meaning.some_lack_unit, bool(is_other.any()), meaning.has_multiples
    )


def _normalised(texts: Cells) -> Cells:
    """Full-width digits and odd spaces as plain ones, without turning 10² into 102."""
    if not pc.all(pc.string_is_ascii(texts)).as_py():
        texts = pc.replace_substring_regex(texts, r"(\d)(\p{No})", r"\1^\2")
        texts = pc.replace_substring_regex(texts, r"\p{Cf}", "")
        texts = pc.utf8_trim_whitespace(pc.utf8_normalize(texts, "NFKC"))
    if holds(texts, "Rs.") or holds(texts, "kr."):  # whose point is no decimal mark
        texts = pc.replace_substring_regex(texts, r"(Rs|kr)\.(\d)", r"\1. \2")
    return pc.replace_substring_regex(texts, ACCOUNTANTS_ZERO, "0") if holds(texts, "-") else texts


def _floats(cells: Cells) -> NDArray[np.float64]:
    """A new array that may be written to, with NaN for null."""
    values, done = np.empty(len(cells)), 0
    for chunk in cells.chunks:  # one at a time, or the column would be in memory twice
        values[done : done + len(chunk)] = chunk.cast(pa.float64()).to_numpy(zero_copy_only=False)
        done += len(chunk)
    return values


def _swapped(cells: Cells) -> Cells:
    """Points for commas and commas for points, so that one grammar reads both styles."""
    chunks = []
    for chunk in filter(len, cells.chunks):
        starts, data = bytes_of(chunk)
        valid = pa.array(as_mask(chunk.is_valid())).buffers()[1] if chunk.null_count else None
        buffers = [valid, pa.py_buffer(starts), pa.py_buffer(data.translate(_SWAP_BYTES))]
        chunks.append(pa.Array.from_buffers(pa.string(), len(chunk), buffers))
    return pa.chunked_array(chunks, pa.string())
