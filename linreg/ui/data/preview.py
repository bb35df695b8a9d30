"""The table as it was read: a line about each column, and a window on the rows."""

import math
from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from linreg.analysis.column_profile import ColumnProfile, profile_columns
from linreg.datasets import DATASETS
from linreg.tables import Kind, Table, kind_of
from linreg.ui.data.overrides import KIND_NAMES
from linreg.ui.experiment import Experiment
from linreg.wording import setting, shortened

_WINDOW_ROWS = 500
_WINDOW_COLUMNS = 40
_LONGEST_CELL = 200
_FILE_DIGITS = 15  # all that were written
_GENERATED_DIGITS = 5
_ROW_HEIGHT = 28
_ROWS_IN_SIGHT = 7
_FULL_HEIGHT = 248  # with half of one more, to show that there are more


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
        "Column": st.column_config.TextColumn(width=120),
        "Use": st.column_config.TextColumn(width=58),
        "Kind": st.column_config.TextColumn(width=78),
        "Missing": st.column_config.NumberColumn(format="%,d", width=60),
        "Range": st.column_config.TextColumn(width=170),
        "Spread": st.column_config.BarChartColumn(width=62, y_min=0, color="blue"),
    }
    _grid(lines, config, hide_index=True)


def row_window(table: Table) -> None:
    rows, columns = table.frame.shape
    with st.container(key="rows-heading", horizontal=True, vertical_alignment="center"):
        st.markdown("**Rows**", width="stretch")
        top = _window_start("row", rows, _WINDOW_ROWS)
        left = _window_start("column", columns, _WINDOW_COLUMNS)
    window = cells(table.frame.iloc[top : top + _WINDOW_ROWS, left : left + _WINDOW_COLUMNS])
    show_cells(window, digits=_FILE_DIGITS if table.found else _GENERATED_DIGITS)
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


def show_cells(frame: pd.DataFrame, digits: int = _FILE_DIGITS) -> None:
    config: dict[Any, Any] = {
        place: st.column_config.NumberColumn(format=f"%.{digits}g")
        for place, (_, column) in enumerate(frame.items(), 1)
        if kind_of(column) is Kind.NUMBER
    }
    _grid(frame, config, hide_index=False)


def _grid(frame: pd.DataFrame, config: Mapping[Any, Any], hide_index: bool) -> None:
    st.dataframe(
        frame,
        column_config=config,
        hide_index=hide_index,
        placeholder="–",
        row_height=_ROW_HEIGHT,
        height="content" if len(frame) <= _ROWS_IN_SIGHT else _FULL_HEIGHT,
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
        width=135,
    )
    return (first or 1) - 1


def _range(column: ColumnProfile) -> str:
    if column.levels:
        examples = ", ".join(shortened(level, 24) for level in column.commonest)
        is_all = column.levels == len(column.commonest)
        return examples if is_all else f"{column.levels:,} values: {examples}, …"
    if column.ends is None:
        return "Empty"
    if column.kind is Kind.DATE:
        ends = [str(end).removesuffix(" 00:00:00") for end in column.ends]
    else:
        ends = _numbers(*map(float, column.ends))
    return " to ".join(ends) if column.varies else f"Always {ends[0]}"


def _numbers(low: float, high: float) -> list[str]:
    """With enough digits to show the gap between them, and no comma in what may be a year."""
    size = max(-low, high)
    alike = -math.log10(high / size - low / size) if low < high else 0
    ends = [setting(end, min(4 + max(int(alike), 0), 17)) for end in (low, high)]
    return [end.replace(",", "") for end in ends] if size < 10_000 else ends
