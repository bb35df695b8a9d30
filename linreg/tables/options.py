"""The overrides of `read_table`: checking them, and adding an offer to those in force."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from linreg.errors import InputError
from linreg.tables.frames import Kind

EVERY_COLUMN = ""  # a key that no column has, since names are never blank

Codes = str | float | Iterable[str | float]

_BY_COLUMN = ("decimal", "day_first", "kinds", "missing")


@dataclass(frozen=True)
class Overrides:
    """What the caller has settled for one column. None leaves it to the evidence."""

    kind: Kind | None = None
    decimal: str | None = None
    day_first: bool | None = None
    missing: tuple[str, ...] = ()


@dataclass(frozen=True)
class ColumnOptions:
    """The options that may differ between columns, each as a mapping from names."""

    kinds: Mapping[str, Kind]
    decimal: Mapping[str, str]
    day_first: Mapping[str, bool]
    missing: Mapping[str, tuple[str, ...]]

    @classmethod
    def checked(cls, kinds: Any, decimal: Any, day_first: Any, missing: Any) -> "ColumnOptions":
        """Each argument is one value for every column, or a mapping from names to values."""
        return cls(
            _choices("kinds", kinds, tuple(Kind)),
            _choices("decimal", decimal, (".", ",")),
            _choices("day_first", day_first, (True, False)),
            {name: _codes(codes) for name, codes in _by_column(missing).items()},
        )

    def of(self, name: str) -> Overrides:
        return Overrides(
            self.kinds.get(name, self.kinds.get(EVERY_COLUMN)),
            self.decimal.get(name, self.decimal.get(EVERY_COLUMN)),
            self.day_first.get(name, self.day_first.get(EVERY_COLUMN)),
            self.missing.get(name, ()) + self.missing.get(EVERY_COLUMN, ()),
        )

    @property
    def names(self) -> set[str]:
        return {*self.kinds, *self.decimal, *self.day_first, *self.missing} - {EVERY_COLUMN}


def merge_options(options: Mapping[str, Any], offered: Mapping[str, Any]) -> dict[str, Any]:
    """Keywords for `read_table` under which both `options` and an offer's options hold."""
    merged = {**options, **offered}
    for key in _BY_COLUMN:
        if isinstance(offered.get(key), Mapping):
            before = _by_column(options.get(key))
            merged[key] = before | dict(offered[key])
            if key == "missing":
                merged[key] = {
                    name: tuple(dict.fromkeys(_codes(before.get(name, ())) + _codes(codes)))
                    for name, codes in merged[key].items()
                }
    return merged


def as_kind(name: str, kind: Kind) -> dict[str, Any]:
    """The options that make one column a given kind."""
    return {"kinds": {name: kind.value}}


def check_layout_options(separator: str | None, header: int | None) -> None:
    """Refuse a separator or a header row that no file could have."""
    if header is not None and (not isinstance(header, int) or header < 0):
        raise InputError(
            f"The header cannot be {header!r}. Give the number of the line that holds the "
            "column names, counting from 1, or 0 if there is none."
        )
    if separator is None or separator in ("", "  "):
        return
    if len(str(separator)) != 1 or not str(separator).isascii() or separator in ('"', "\r", "\n"):
        raise InputError(
            f"The separator cannot be {separator!r}. Give one character, such as a comma, "
            "a semicolon, a tab or a space."
        )


def _by_column(value: Any) -> dict[str, Any]:
    if isinstance(value, Mapping):
        return {str(name).strip(): each for name, each in value.items() if each is not None}
    return {} if value is None else {EVERY_COLUMN: value}


def _choices(option: str, value: Any, allowed: tuple[Any, ...]) -> dict[str, Any]:
    chosen = _by_column(value)
    for each in chosen.values():
        if each not in allowed:
            choices = " or ".join(f'"{choice}"' for choice in allowed)
            raise InputError(f"The option {option} cannot be {each!r}. Choose {choices}.")
    return {name: allowed[allowed.index(each)] for name, each in chosen.items()}


def _codes(codes: Codes) -> tuple[str, ...]:
    several = isinstance(codes, Iterable) and not isinstance(codes, str)
    return tuple(str(code).strip() for code in (codes if several else [codes]))  # type: ignore[union-attr]
