"""From a path or bytes to content that is worth parsing."""

import math
import re
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from linreg.errors import InputError
from linreg.limits import MAX_COLUMNS, MAX_FILE_BYTES

# For menus. Any name that Python knows may be given.
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Western (Windows-1252)",
    "latin_1": "Western (Latin-1)",
    "mac_roman": "Western (Mac)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    "cp950": "Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
SAVE_AS = "Save the table as CSV or .xlsx and try again."

# The detector expects prose, and given a free hand turns the £, € and − of a table into letters
# of another script. So it gets few candidates, and does not judge how the text looks.
_DETECTION: dict[str, Any] = {
    "cp_isolation": ["utf_8", "utf_16", "cp1252", "latin_1"],
    "threshold": math.inf,
    "steps": 1,
    "chunk_size": 1,
    "preemptive_behaviour": False,
}
_OTHER_FORMATS = {
    "a PDF": rb"%PDF-",
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP|BM....\x00\x00"
    rb"|....ftyp(?:hei|avi|mif)",
    "a compressed archive": rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd",
    "another program's data file": rb"PAR1\x15|ARROW1\x00|SQLite format|\x89HDF|\x93NUMPY|\$FL[23]@"
    rb"|MATLAB \d|<stata_dta>|\x80[\x04\x05]\x95",
    "a web page or XML": rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml|table[ >]|svg)",
    "JSON": rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*[\[{]|\{\s*")',
    "a rich-text document": rb"\{\\rtf",
}


def load(source: str | Path | bytes) -> bytes:
    """The bytes of a source that is within the size limit and could hold a table."""
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    elif isinstance(source, str | Path):
        data = _read(Path(source))
    else:
        raise InputError(f"Cannot read a {type(source).__name__}. Give a file's path or its bytes.")
    check_size(len(data), "The file")
    for name, signature in _OTHER_FORMATS.items():
        if re.match(signature, data[:1024], re.DOTALL):
            raise InputError(f"This is {name}, not a table. {SAVE_AS}")
    return data


def check_size(size: int, subject: str) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"{subject} is larger than the limit of {MAX_FILE_BYTES >> 20} MB. "
            "Keep only the rows and columns that you need."
        )


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            f"The table has more than the limit of {MAX_COLUMNS:,} columns. Keep only those "
            "that you need, with one observation in each row."
        )


def not_text() -> InputError:
    return InputError(
        "This is not text, or not in a common encoding. Choose the encoding, or save the table "
        "as CSV or .xlsx."
    )


def as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text in UTF-8, and the encoding that it was in."""
    if encoding is None:
        if not (match := from_bytes(data, **_DETECTION).best()):
            raise not_text()
        encoding = match.encoding
    if encoding == "utf_8" and data.isascii():  # copying a large file costs as much as parsing it
        return data, encoding
    try:
        return data.decode(encoding).removeprefix("\ufeff").encode(), encoding
    except LookupError:
        raise InputError(f"There is no encoding named {encoding!r}. Try utf-8 or cp1252.") from None
    except UnicodeError:
        raise InputError(
            f"The file is not all in the encoding {encoding}. Choose another, such as "
            "cp1252, or save the file as UTF-8."
        ) from None


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)  # a pipe has no size
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise InputError(
            f"Cannot open {str(path)[:200]!r}: {reason}. Check the path, or pass the content "
            "as bytes."
        ) from None
