"""How people write numbers, dates and gaps. Python and Arrow both read these patterns."""

import re
import unicodedata
from enum import Enum, auto

SWAP_MARKS = str.maketrans(".,", ",.")

_CURRENCY = (
    r"(?:[A-Z]{0,3}[$£¥¢฿₠-₿]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|BRL|ZAR"
    r"|Rs\.?|kr\.?)"
)
_LETTER = "A-Za-z%‰°À-ÖØ-öø-ʯΑ-ӿ぀-鿿가-힣"
_UNIT = rf"/?[{_LETTER}][{_LETTER}/·$£€]{{0,11}}(?:[ .][{_LETTER}]{{1,6}})?(?:\^?[23])?\.?"
_GROUPED = r"[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:[ '’_]\d{3})+)"
_MINUS = "−–—‐‑‒-"

DIGITS = rf"(?:{_GROUPED}|\d+)(?:\.\d*)?|\.\d+"
PLAIN_NUMBER = r"^[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?$"
# With a decimal point. Text with a decimal comma has its marks swapped first.
NUMBER = (
    rf"^(?:'|=\")?(?P<open>\(?)(?P<sign>[+{_MINUS}]?) ?(?P<currency>{_CURRENCY}?) ?"
    rf"(?P<inner>[({_MINUS}]?)(?:{DIGITS})"
    rf"(?P<exponent>(?:[eE][+{_MINUS}]?\d+|D[+-]\d+)?)(?P<trailing>[){_MINUS}]?) ?"
    rf"(?:(?P<money>{_CURRENCY})|(?P<unit>{_UNIT}))?(?P<close>\)?)\"?$"
)
ACCOUNTANTS_ZERO = r"^(?:[$£€] *-|- *[$£€])$"
# A number that cannot be read with a decimal comma: 0.125, 1.5, 1234.567, 1,234.5, 1,234,567.
SHOWS_POINT = (
    r"^[^\d.,]*(?:(?:0\d*|\d{4,}|[\d ',’]+[ ',’]\d+)?\.\d+|\d+\.(?:\d{1,2}|\d{4,}|\d+[eE][+-]?\d+)"
    r"|\d{1,3}(?:,\d{2,3})+,\d{3})(?:[^\d.,][^\d]*[23]?|[eE][+-]?\d+)?$"
)

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"  # noqa: E501
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_YEAR = r"(?:\d{4}|\d\d)"
_DAYS = (
    r"\d{4}[-/.] ?\d{1,2}[-/.] ?\d{1,2}",
    r"\d{4}[年년] ?\d{1,2}[月월] ?\d{1,2}[日일]",
    rf"\d{{1,2}}[-/]\d{{1,2}}[-/]{_YEAR}",
    r"\d{1,2}\. ?\d{1,2}\. ?\d{4}|\d\d\.\d\d\.\d\d",
    rf"{_DAY}\.?[-/ ]?{_MONTH}[-/, ]*{_YEAR}",
    rf"{_MONTH}[-/ ]{_DAY}[-/, ]+{_YEAR}",
    rf"\d{{4}}[-/ ]{_MONTH}(?:[-/ ]\d{{1,2}})?",
    rf"{_MONTH}(?:[-/, ]*\d{{4}}|-\d\d)",
    r"[12]\d{3}[-/m](?:0[1-9]|1[0-2])|\d{1,2}[-/][12]\d{3}",
    r"\d{4}[- ]?q[1-4]|q[1-4][-/ ]\d{4}",
)
# In lower case.
DATE = (
    rf"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+)?(?P<day>{'|'.join(_DAYS)})"
    r"(?:(?:t|,? +)(?P<hour>[01]?\d|2[0-4])[:.](?P<minute>[0-5]\d)"
    r"(?:[:.](?P<second>[0-6]\d(?:\.\d+)?))? ?(?P<half>[ap]m)? ?(?:z|utc|gmt)?"
    r"(?:(?P<zone_hours>[+-]\d\d):?(?P<zone_minutes>\d\d)?)?)?$"
)

# In lower case. These are gaps in any column; "none" or "-" may be a category.
GAP = (
    r"^(?:|na|n/a|n\.a\.?|<na>|nan|nat|null|\\n|\?+|\*{2,}|#{3,}"
    r"|#(?:n/a|nv|(?:div/0|value|ref|num|null|spill|calc|error|wert)!|name\?))$"
)
GAP_AMONG_VALUES = rf"{GAP}|^(?:none|nil|missing|unknown|n/?d|n\.d\.|-nan|[$£€ ]*[.:*_…{_MINUS}]+)$"
INFINITY = rf"^[+{_MINUS}]?(?:inf|infinity|∞|1\.#inf)$"

_NUMBER, _PLAIN, _DATE = re.compile(NUMBER), re.compile(PLAIN_NUMBER), re.compile(DATE)
_GAP = re.compile(f"{GAP_AMONG_VALUES}|{INFINITY}")
_LONGEST_VALUE = 400


class Look(Enum):
    """What one cell looks like, before its column is known."""

    BLANK = auto()
    GAP = auto()
    NUMBER = auto()
    MEASURE = auto()  # a number and a unit, or a name such as "2015 sales"
    DATE = auto()
    WORD = auto()


VALUES = frozenset({Look.NUMBER, Look.MEASURE, Look.DATE})


def look_of(cell: str) -> Look:
    if not cell:
        return Look.BLANK
    if len(cell) > _LONGEST_VALUE:
        return Look.WORD
    if _PLAIN.match(cell):
        return Look.NUMBER
    cell = unicodedata.normalize("NFKC", cell)
    if _GAP.match(cell.lower()):
        return Look.GAP
    if _DATE.match(cell.lower()):
        return Look.DATE
    if number := _NUMBER.match(cell) or _NUMBER.match(cell.translate(SWAP_MARKS)):
        return Look.NUMBER if number["unit"] in (None, "%") else Look.MEASURE
    return Look.WORD
