"""Bytes in, a typed table out."""

from linreg.tables.frames import Kind, kind_of, level_key, tidy_frame
from linreg.tables.options import EVERY_COLUMN, merge_options
from linreg.tables.reader import read_table
from linreg.tables.records import SEPARATORS
from linreg.tables.source import ENCODINGS
from linreg.tables.table import Found, Note, Offer, Table

__all__ = [
    "ENCODINGS",
    "EVERY_COLUMN",
    "SEPARATORS",
    "Found",
    "Kind",
    "Note",
    "Offer",
    "Table",
    "kind_of",
    "level_key",
    "merge_options",
    "read_table",
    "tidy_frame",
]
