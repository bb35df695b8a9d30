"""Numbers and lists as they are written for people."""

import math
from collections.abc import Sequence

MOST_LISTED = 4
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS)


def number(value: float, digits: int = 4) -> str:
    """`value` to `digits` significant digits, or to the unit if its whole part is longer."""
    if value == 0 or not math.isfinite(value):
        return {math.inf: "∞", -math.inf: "−∞", 0: "0"}.get(value, "–")
    mantissa, _, power = f"{value:.{digits - 1}e}".partition("e")
    if -4 <= int(power) < 9:
        text = f"{value:,.{max(digits - 1 - int(power), 0)}f}"
    else:
        text = f"{mantissa}×10{superscript(int(power))}"
    return text.replace("-", "−")


def setting(value: float, digits: int = 4) -> str:
    """Like `number`, without trailing zeros: for values that someone might type."""
    mantissa, times, power = number(value, digits).partition("×")
    return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + times + power


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def listed(items: Sequence[object], total: int | None = None, most: int = MOST_LISTED) -> str:
    """Such as "a, b and c", or the first few of `total` and how many more there are."""
    words = [str(item) for item in items[:most]]
    if more := (total or len(items)) - len(words):
        words.append(f"{more:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def listing(names: Sequence[str], most: int = 5) -> str:
    """The same for users' names, each in quotes."""
    return listed([quoted(name) for name in names[:most]], len(names), most)


def quoted(text: str) -> str:
    return f"“{shortened(text, 60)}”"


def shortened(text: str, most: int = 36) -> str:
    """On one line, and no longer than `most`."""
    text = " ".join(text[: 10 * most].split())
    return text if len(text) <= most else text[: most - 1] + "…"
