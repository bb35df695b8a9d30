"""Bytes in, a typed table out."""

from linreg.tables.frames import Kind, kind_of, level_key, tidy_frame
from linreg.tables.reader import read_table
from linreg.tables.table import Note, Offer, Table

__all__ = ["Kind", "Note", "Offer", "Table", "kind_of", "level_key", "read_table", "tidy_frame"]
