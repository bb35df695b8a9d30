"""Bytes in, a typed table out."""

from linreg.tables.table import Note, Offer, Table

__all__ = ["Note", "Offer", "Table"]
