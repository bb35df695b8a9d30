"""Numbers such as -999 that stand for "not measured"."""

import re
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from linreg.tables.remarks import Remark

_LOW_CODE = re.compile(r"-(?:1|9+(?:\.9+)?|9+[78]|([1-8])\1{2,}|[1-9]00+|32768|[19]e\+\d+)")
_HIGH_CODE = re.compile(r"99+(?:\.9+)?|99+[78]|888+|32767|65535")
_NEVER_A_READING = re.compile(r"-999+(?:\.9+)?|-99\.9+|9999+")
_FEWEST_OTHERS = 3


def suspect_codes(columns: Mapping[str, NDArray[np.float64]]) -> list[Remark]:
    """Point out each code-like value that lies far from the rest of its column."""
    extremes = {
        name: {float(np.fmin.reduce(values)), float(np.fmax.reduce(values))}
        for name, values in columns.items()
    }
    codes = {
        code for name, ends in extremes.items() for code in ends if _is_code(code, columns[name])
    }
    remarks = []
    for code in sorted(codes):
        text = _written(code)
        shown = text.replace("-", "−")
        template = (
            f"{shown} lies far from the other values in {{columns}}. It may be a code for a "
            "missing value, but is kept as a number."
        )
        offer = f"Treat {shown} as missing"
        remarks += [
            Remark(template, name, offer=offer, options={"missing": {name: (text,)}})
            for name, ends in extremes.items()
            # A file uses one code throughout, but -1 and 99 are often true readings too.
            if code in ends and (abs(code) > 99 or _is_code(code, columns[name]))
        ]
    return remarks


def _written(code: float) -> str:
    return repr(code).removesuffix(".0")


def _is_code(code: float, values: NDArray[np.float64]) -> bool:
    text = _written(code)
    if not (_LOW_CODE.fullmatch(text) or _HIGH_CODE.fullmatch(text)):
        return False
    is_code = values == code
    others = values[~is_code & ~np.isnan(values)]
    is_repeated = is_code.sum() > 1 or _NEVER_A_READING.fullmatch(text)
    if not is_repeated or len(others) < _FEWEST_OTHERS:
        return False
    low, high = float(others.min()), float(others.max())
    gap = low - code if code < 0 else code - high
    if low == high:  # two levels, such as -1 and 1
        return gap > 50
    if gap > high - low and gap > 2:
        return True
    spacing = (high - low) / (len(np.unique(others[:10_000])) - 1 or 1)
    return code < 0 <= low and gap > 3 * spacing
