"""From a path or bytes to content that is worth parsing."""

import codecs
import io
import math
import mmap
import re
from pathlib import Path

import numpy as np
from charset_normalizer import from_bytes

from linreg.errors import InputError
from linreg.limits import MAX_COLUMNS, MAX_FILE_BYTES

Content = bytes | mmap.mmap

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

# A table holds too little prose to tell code pages apart. Given more to choose from, the
# detector often turns the £, € and − of a UTF-8 or Western file into letters of another script.
_DETECTED = ["ascii", "utf_8", "utf_16", "cp1252", "latin_1"]
_SAMPLE_BYTES = 1 << 10
_PIECE_BYTES = 1 << 20
_WORTH_MAPPING = 1 << 24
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


def load(source: str | Path | bytes) -> Content:
    """The bytes of a source that is within the size limit and could hold a table."""
    if isinstance(source, bytes | bytearray | memoryview):
        data: Content = bytes(source)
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


def as_utf8(data: Content, encoding: str | None) -> tuple[Content, str]:
    """The text in UTF-8, and the encoding that it was in."""
    plain = _ascii_length(data)
    if encoding is None:
        sample = _sample(data, plain if plain < len(data) else 0)
        match = from_bytes(
            sample,
            steps=1,
            chunk_size=len(sample),
            threshold=math.inf,
            cp_isolation=_DETECTED,
            preemptive_behaviour=False,
        ).best()
        if match is None:
            raise not_text()
        encoding = "utf_8" if match.encoding == "ascii" else match.encoding
    try:
        # Copying a large file costs as much as parsing it, and ASCII is UTF-8 already.
        if codecs.lookup(encoding).name != "utf-8" or plain < len(data):
            data = _recoded(data, encoding)
    except LookupError:
        raise InputError(f"There is no encoding named {encoding!r}. Try utf-8 or cp1252.") from None
    except UnicodeError:
        raise InputError(
            f"The file is not all in the encoding {encoding}. Choose another, such as "
            "cp1252, or save the file as UTF-8."
        ) from None
    return data, encoding


def _recoded(data: Content, encoding: str) -> bytes:
    """Piece by piece, since a whole file as one string can take four times its size."""
    "".encode(encoding)  # refuses a codec that is not for text
    pieces = (data[at : at + _PIECE_BYTES] for at in range(0, len(data), _PIECE_BYTES))
    text = io.BytesIO()
    for piece in codecs.iterdecode(pieces, encoding):
        text.write(piece.replace("\ufeff", "").encode())
    return text.getvalue()


def _read(path: Path) -> Content:
    try:
        with path.open("rb") as file:
            if path.stat().st_size >= _WORTH_MAPPING:
                return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            return file.read(path.stat().st_size or MAX_FILE_BYTES + 1)  # a pipe has no size
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        raise InputError(
            f"Cannot open {str(path)[:200]!r}: {reason}. Check the path, or pass the content "
            "as bytes."
        ) from None


def _ascii_length(data: Content) -> int:
    octets = np.frombuffer(data, np.uint8)
    for start in range(0, len(octets), _PIECE_BYTES):
        if (piece := octets[start : start + _PIECE_BYTES]).max() > 127:
            return start + int(np.argmax(piece > 127))
    return len(octets)


def _sample(data: Content, near: int) -> bytes:
    """The part of a file that shows its encoding. Judging all of it can take many seconds."""
    start = max(near - 256, 0) // 2 * 2
    stop = start + _SAMPLE_BYTES
    # No encoding splits a character after an ASCII byte at an even distance.
    cut = re.match(rb"(?:..)*?.[\x00-\x7f]", data[stop : stop + _PIECE_BYTES], re.DOTALL)
    sample = data[start : stop + (cut.end() if cut else _PIECE_BYTES)]
    # The detector expects prose, and takes a table's dense signs for garbling unless diluted.
    return sample + b"0 " * 8 * min(len(sample), _SAMPLE_BYTES)
