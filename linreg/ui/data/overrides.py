"""The controls that overrule how a file was read. Each shows what was found."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from linreg.tables import (
    ENCODINGS,
    EVERY_COLUMN,
    SEPARATORS,
    Found,
    Kind,
    Table,
    kind_of,
    merge_options,
)
from linreg.tables.workbook import is_workbook
from linreg.ui.binding import bound
from linreg.ui.data.reopening import reread
from linreg.ui.experiment import Upload
from linreg.ui.widgets import guarded, plain
from linreg.wording import listing

KIND_NAMES = {Kind.NUMBER: "Numbers", Kind.DATE: "Dates", Kind.TEXT: "Categories"}
_MARKS = {".": "Point (0.5)", ",": "Comma (0,5)"}
_DATE_ORDERS = {True: "Day first (31/12)", False: "Month first (12/31)"}
_COMMON_CODES = ("-999", "-99", "-1", "0", "999")
_LAST_HEADER_ROW = 100_000


def override_controls(upload: Upload, table: Table | None, sheets: Sequence[str]) -> None:
    """There is no `table` for a file that cannot be read as its settings stand."""
    found = table.found if table else None
    with st.container(key="layout-overrides", horizontal=True):
        if is_workbook(upload.content):
            _sheet_control(upload, found, sheets)
        else:
            _text_controls(upload, found)
        _header_control(upload, found)
    with st.container(key="column-overrides", horizontal=True):
        _column_controls(upload, table, found)
    with st.container(horizontal=True, vertical_alignment="center"):
        bound(
            st.checkbox,
            "Keep every row",
            bool(upload.options.get("all_rows")),
            lambda keep: _set(upload, "all_rows", keep or None),
            key="read-all_rows",
            help="Also those that look like totals, a footer or a second table.",
        )
        if upload.options:
            reset = guarded(reread, upload, {})
            st.button("Make all automatic", key="read-reset", on_click=reset)
        by_column = (value for value in upload.options.values() if isinstance(value, Mapping))
        if names := sorted({name for value in by_column for name in value} - {EVERY_COLUMN}):
            st.caption(plain(f"With their own settings: {listing(names)}."), width="content")


def _sheet_control(upload: Upload, found: Found | None, sheets: Sequence[str]) -> None:
    def choose(sheet: str | None) -> None:
        reread(upload, {"sheet": sheet} if sheet else {})  # the rest was about the last sheet

    chosen, hint = upload.options.get("sheet"), "The sheet that holds the table."
    names = {name: name for name in sheets}
    _menu("Sheet", names, chosen, found and found.sheet, choose, "sheet", hint)


def _text_controls(upload: Upload, found: Found | None) -> None:
    def menu(key: str, label: str, names: Mapping[Any, str], hint: str) -> None:
        seen = found and getattr(found, key)
        _menu(label, names, upload.options.get(key), seen, partial(_set, upload, key), key, hint)

    separators = {mark: name.capitalize() for mark, name in SEPARATORS.items()}
    menu("encoding", "Encoding", ENCODINGS, "Change it if letters look wrong.")
    menu("separator", "Separator", separators, "What stands between the cells of a row.")
    separator = upload.options.get("separator", "")
    bound(
        st.text_input,
        "Other separator",
        "" if separator in SEPARATORS else separator,
        lambda typed: _set(upload, "separator", typed or None),
        key="read-other-separator",
        max_chars=1,
        help="One character that the menu lacks, such as ~.",
    )


def _header_control(upload: Upload, found: Found | None) -> None:
    bound(
        partial(st.number_input, value=None),
        "Header row",
        upload.options.get("header"),
        partial(_set, upload, "header"),
        key="read-header",
        min_value=0,
        max_value=max(_LAST_HEADER_ROW, upload.options.get("header") or 0),
        placeholder=_automatic(str(found.header or "None") if found else None),
        help="The line of the file that names the columns, counting from 1. Type 0 if none does.",
    )


def _column_controls(upload: Upload, table: Table | None, found: Found | None) -> None:
    names = [] if table is None else list(table.frame.columns)
    column = st.selectbox(
        "Settings for",
        [EVERY_COLUMN, *names],
        format_func=lambda name: f"“{name}”" if name else "Every column",
        key="read-column",
        help="The settings beside this apply to every column, or to the one chosen here.",
    )

    def setting(key: str) -> Any:
        return _by_column(upload, key).get(column)

    def choose(key: str, value: Any) -> None:
        _set(upload, key, _changed(_by_column(upload, key), column, value) or None)

    def menu(key: str, label: str, names: Mapping[Any, str], seen: Any, hint: str) -> None:
        _menu(label, names, setting(key), seen, partial(choose, key), key, hint)

    kind = kind_of(table.frame[column]) if table and column else None
    kinds = {each.value: name for each, name in KIND_NAMES.items()}
    mark = found.decimal if found and not column else None
    menu("kinds", "Kind", kinds, kind, "Numbers that only label groups are best as categories.")
    menu("decimal", "Decimal mark", _MARKS, mark, "Whether 1,234 is about one or over a thousand.")
    menu("day_first", "Dates", _DATE_ORDERS, None, "Whether 03/04/2024 is in April or March.")
    codes = list(setting("missing") or ())
    bound(
        st.multiselect,
        "Missing codes",
        codes,
        lambda chosen: choose("missing", tuple(chosen) or None),
        key="read-missing",
        options=list(dict.fromkeys([*_COMMON_CODES, *codes])),
        accept_new_options=True,
        select_all=False,
        placeholder="Type a code",
        help="Values that mean “not measured”. Blanks, NA, n/a and ? already do.",
    )


def _menu(
    label: str,
    names: Mapping[Any, str],
    chosen: Any,
    found: Any,
    choose: Callable[[Any], None],
    key: str,
    hint: str,
) -> None:
    """A menu whose first entry leaves the choice to the reader, and says what it chose."""
    shown = names.get(found, found) if chosen is None else None
    entries = {_automatic(shown): None} | {name: value for value, name in names.items()}
    if chosen not in entries.values():  # typed elsewhere, or from a link
        entries[str(chosen)] = chosen
    bound(
        st.selectbox,
        label,
        next(name for name, value in entries.items() if value == chosen),
        lambda name: choose(entries[name]),
        key=f"read-{key}",
        options=list(entries),
        help=hint,
    )


def _automatic(found: str | None) -> str:
    return f"Found: {found}" if found else "As found"


def _by_column(upload: Upload, key: str) -> dict[str, Any]:
    """A setting as a mapping from columns, even if it was given as one value for all."""
    return dict(merge_options(upload.options, {key: {}})[key])


def _set(upload: Upload, key: str, value: Any) -> None:
    reread(upload, _changed(upload.options, key, value))


def _changed(settings: Mapping[str, Any], key: str, value: Any) -> dict[str, Any]:
    """A value of None removes the setting."""
    return {name: each for name, each in {**settings, key: value}.items() if each is not None}
