"""A column of text as numbers: decimal marks, thousands, signs, currencies and units."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg.tables.grid import Cells, as_mask, bytes_of, matching
from linreg.tables.spelling import ACCOUNTANTS_ZERO, NUMBER, PLAIN_NUMBER, SHOWS_POINT, SWAP_MARKS

OTHER_MARK = {".": ",", ",": "."}

_SWAP_BYTES = bytes.maketrans(b".,", b",.")
_PROBE_ROWS = 64
_POWERS = {"k": 3, "K": 3, "thousand": 3, "M": 6, "mn": 6, "million": 6}
_POWERS |= {"B": 9, "bn": 9, "billion": 9, "T": 12, "trillion": 12}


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
    """Whether the character is in any cell. It is looked for in the raw bytes, for speed."""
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
    dressed = cells.filter(is_dressed).combine_chunks().dictionary_encode()
    codes = dressed.indices.to_numpy()
    bare = int(np.count_nonzero(values[is_plain]))
    read = _read_dressed(dressed.dictionary, np.bincount(codes), bare, mark)
    values[is_dressed] = read.values[codes]
    return Numbers(values, read.units, read.some_lack_unit, read.mixes_marks, read.has_multiples)


def _read_dressed(texts: Any, counts: NDArray[np.intp], bare: int, mark: str) -> Numbers:
    """Read distinct texts, which occur `counts` times beside `bare` plain numbers."""
    values = np.full(len(texts), np.nan)
    texts = _normalised(texts)
    swapped = _swapped(pa.chunked_array([texts])).combine_chunks()
    is_own = matching(texts, NUMBER)
    is_other = ~is_own & matching(swapped, NUMBER)
    is_number = is_own | is_other
    if not is_number.any():
        return Numbers(values)
    found = pc.extract_regex(pc.if_else(is_own, texts, swapped).filter(is_number), NUMBER)
    parts = pa.Table.from_struct_array(found).to_pandas()
    counts = counts[is_number]
    currency, unit = parts["currency"] + parts["money"], _singular(parts["unit"])
    powers = _powers(unit, has_currency=(currency != "").any())
    unit = unit.where(powers == "", "")
    usual_currency = _commonest(currency[currency != ""], counts[currency != ""], 0)
    usual_unit = _commonest(unit, counts, bare)
    signs = parts["open"] + parts["sign"] + parts["inner"] + parts["trailing"] + parts["close"]
    is_sound = (
        signs.str.fullmatch(r"\+?|[^()+]|\(\)")
        & currency.isin(["", usual_currency])
        & unit.isin(["", usual_unit])
        & ((powers == "") | (parts["exponent"] == ""))
    )
    exponent = parts["exponent"].str.replace("D", "e").str.replace(r"[^\deE+]", "-", regex=True)
    digits = parts["digits"].str.replace(r"[^\d.]", "", regex=True) + exponent + powers
    sizes = _floats(pa.chunked_array([pa.array(digits.where(is_sound))]))
    values[is_number] = np.where(signs.isin(["", "+"]), sizes, -sizes)
    units = tuple(filter(None, [usual_currency, usual_unit]))
    return Numbers(
        values,
        tuple(each.translate(SWAP_MARKS) for each in units) if mark == "," else units,
        some_lack_unit=bool(usual_unit and (bare or (unit == "").any())),
        mixes_marks=bool(is_other.any()),
        has_multiples=bool((powers != "").any()),
    )


def _normalised(texts: Any) -> Any:
    """Full-width digits and odd spaces as plain ones, without turning 10² into 102."""
    if not pc.all(pc.string_is_ascii(texts)).as_py():
        texts = pc.replace_substring_regex(texts, r"(\d)(\p{No})", r"\1^\2")
        texts = pc.replace_substring_regex(texts, r"\p{Cf}", "")
        texts = pc.utf8_trim_whitespace(pc.utf8_normalize(texts, "NFKC"))
    return pc.replace_substring_regex(texts, ACCOUNTANTS_ZERO, "0")


def _singular(units: "pd.Series[str]") -> "pd.Series[str]":
    """ "Years" and "year" are one unit, but "ms" and "m" are not, nor are "mW" and "MW"."""
    return units.where(units.str.len() < 4, units.str.lower().str.removesuffix("s"))


def _powers(units: "pd.Series[str]", *, has_currency: bool) -> "pd.Series[str]":
    """Exponents for k, M and the like, where they cannot be kelvin or molar."""
    powers = _POWERS | ({"m": 6, "b": 9} if has_currency else {})
    used = {powers[unit] for unit in units.unique() if unit in powers}
    exponents = {unit: f"e{power}" for unit, power in powers.items()}
    return units.map(exponents if has_currency or len(used) > 1 else {}).astype("str").fillna("")


def _commonest(labels: "pd.Series[str]", counts: NDArray[np.intp], blanks: int) -> str:
    codes, distinct = pd.factorize(labels)
    totals = Counter({"": blanks})
    totals.update(dict(zip(distinct, np.bincount(codes, counts).astype(int), strict=True)))
    return totals.most_common(1)[0][0]


def _floats(cells: Cells) -> NDArray[np.float64]:
    """A new array that may be written to, with NaN for null."""
    chunks = cells.cast(pa.float64()).chunks
    return np.concatenate([np.zeros(0), *(each.to_numpy(zero_copy_only=False) for each in chunks)])


def _swapped(cells: Cells) -> Cells:
    """Points for commas and commas for points, so that one grammar reads both styles."""
    chunks = []
    for chunk in filter(len, cells.chunks):
        starts, data = bytes_of(chunk)
        valid = pa.array(as_mask(chunk.is_valid())).buffers()[1] if chunk.null_count else None
        buffers = [valid, pa.py_buffer(starts), pa.py_buffer(data.translate(_SWAP_BYTES))]
        chunks.append(pa.Array.from_buffers(pa.string(), len(chunk), buffers))
    return pa.chunked_array(chunks, pa.string())
