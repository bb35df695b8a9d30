"""The table as it was read: a line about each column, and a window on the rows."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from linreg.analysis.column_profile import ColumnProfile, profile_columns
from linreg.datasets import DATASETS
from linreg.figures.style import shortened
from linreg.tables import Kind, Table, kind_of
from linreg.ui.data.overrides import KIND_NAMES
from linreg.ui.experiment import Experiment
from linreg.wording import setting

_WINDOW_ROWS = 200
_WINDOW_COLUMNS = 40
_LONGEST_CELL = 200
_ROW_HEIGHT = 28
_ROWS_IN_SIGHT = 7


def column_list(table: Table, experiment: Experiment) -> None:
    source, model = experiment.source, experiment.model
    units = DATASETS[source].units if isinstance(source, str) else {}
    roles = dict.fromkeys(model.features or (), "Feature") | {str(model.target): "Target"}
    lines = pd.DataFrame(
        {
            "Column": column.name,
            "Use": roles.get(column.name, ""),
            "Kind": KIND_NAMES[column.kind],
            "Missing": column.missing,
            "Range": _range(column) + (f" ({units[column.name]})" if column.name in units else ""),
            "Spread": list(column.counts),
        }
        for column in profile_columns(table)
    )
    with st.container(key="columns-heading", horizontal=True, vertical_alignment="center"):
        st.markdown("**Columns**")
    config = {
        "Missing": st.column_config.NumberColumn(format="localized"),
        "Spread": st.column_config.BarChartColumn(width=70, y_min=0, color="blue"),
    }
    _grid(lines, config, hide_index=True, key="column-list")


def row_window(table: Table) -> None:
    rows, columns = table.frame.shape
    with st.container(key="rows-heading", horizontal=True, vertical_alignment="center"):
        st.markdown("**Rows**", width="stretch")
        top = _window_start("row", rows, _WINDOW_ROWS)
        left = _window_start("column", columns, _WINDOW_COLUMNS)
    window = cells(table.frame.iloc[top : top + _WINDOW_ROWS, left : left + _WINDOW_COLUMNS])
    show_cells(window, key="row-window")
    if window.shape != table.frame.shape:
        words = f"Rows {top + 1:,} to {top + len(window):,} of {rows:,}"
        if columns > _WINDOW_COLUMNS:
            words += f", and columns {left + 1:,} to {left + window.shape[1]:,} of {columns:,}"
        st.caption(f"{words}.")


def cells(frame: pd.DataFrame) -> pd.DataFrame:
    """With dates and categories as plain text: a categorical would bring all its levels along."""
    shown = frame.copy()
    for name, column in frame.items():
        if kind_of(column) is not Kind.NUMBER:
            text = column.astype(object) if kind_of(column) is Kind.TEXT else column
            shown[name] = text.astype("str").str.slice(stop=_LONGEST_CELL)
    return shown


def show_cells(frame: pd.DataFrame, key: str) -> None:
    config: dict[Any, Any] = {
        place: st.column_config.NumberColumn(format="%.15g")
        for place, (_, column) in enumerate(frame.items(), 1)
        if kind_of(column) is Kind.NUMBER
    }
    _grid(frame, config, hide_index=False, key=key)


def _grid(frame: pd.DataFrame, config: Mapping[Any, Any], hide_index: bool, key: str) -> None:
    st.dataframe(
        frame,
        column_config=config,
        hide_index=hide_index,
        key=key,
        placeholder="–",
        row_height=_ROW_HEIGHT,
        height="content"
        if len(frame) <= _ROWS_IN_SIGHT
        else (_ROWS_IN_SIGHT + 1) * _ROW_HEIGHT + 20,
    )


def _window_start(noun: str, total: int, size: int) -> int:
    if total <= size:
        return 0
    first = st.number_input(
        f"Go to {noun}",
        min_value=1,
        max_value=total,
        value=None,
        placeholder=f"Go to {noun}",
        key=f"first-{noun}-of-{total}",
        label_visibility="collapsed",
        width=130,
    )
    return (first or 1) - 1


def _range(column: ColumnProfile) -> str:
    if column.kind is Kind.TEXT and column.levels:
        examples = ", ".join(shortened(level, 16) for level in column.commonest)
        more = column.levels - len(column.commonest)
        return f"{examples} and {more:,} more" if more else examples
    if column.ends is None:
        return "Empty"
    low, high = column.ends
    if column.kind is Kind.DATE:
        ends = [str(end).removesuffix(" 00:00:00") for end in column.ends]
    else:
        # As many digits as it takes to tell the two apart.
        digits = next((n for n in range(4, 17) if setting(low, n) != setting(high, n)), 4)
        ends = [setting(end, digits) for end in column.ends]
    return f"Always {ends[0]}" if low == high else " to ".join(ends)
