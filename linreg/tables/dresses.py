"""What is written around a number's digits: its sign, currency, unit and power of ten."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg.tables.spelling import NUMBER

_POWERS = {"k": 3, "K": 3, "thousand": 3, "M": 6, "mn": 6, "million": 6}
_POWERS |= {"B": 9, "bn": 9, "billion": 9, "T": 12, "trillion": 12}


@dataclass(frozen=True, eq=False)
class Dresses:
    """What each of a column's dresses does to the digits inside it."""

    signs: NDArray[np.float64]
    exponents: Any  # Arrow text to put after the digits; null if the dress is not the column's
    units: tuple[str, ...]
    some_lack_unit: bool
    has_multiples: bool


def read_dresses(dresses: Any, counts: NDArray[np.intp], bare: int) -> Dresses:
    """Read the likes of "$1" and "1 kg", which occur `counts` times beside `bare` plain numbers."""
    parts = pa.Table.from_struct_array(pc.extract_regex(dresses, NUMBER)).to_pandas()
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
    return Dresses(
        np.where(signs.isin(["", "+"]), 1.0, -1.0),
        pa.array((exponent + powers).where(is_sound), pa.string()),
        tuple(filter(None, [usual_currency, usual_unit])),
        some_lack_unit=bool(usual_unit and (bare or (unit == "").any())),
        has_multiples=bool((powers != "").any()),
    )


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
