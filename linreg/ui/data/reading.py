"""How a file was read, and another chance for one that was refused."""

from dataclasses import replace
from typing import Any

import streamlit as st

from linreg.errors import InputError
from linreg.memo import remembered
from linreg.tables import Table, read_table
from linreg.tables.workbook import is_workbook
from linreg.ui import session
from linreg.ui.data.overrides import override_controls
from linreg.ui.data.preview import cells, show_cells
from linreg.ui.data.reopening import is_on_show
from linreg.ui.experiment import Upload
from linreg.ui.widgets import plain

_GLIMPSE_ROWS = 5


def reading_panel() -> None:
    """The overrides for the refused file if there is one, or else for the file on show."""
    state = session.visit()
    source = state.experiment.source
    upload = state.refused or (source if isinstance(source, Upload) else None)
    if upload is None:
        return
    is_new = not is_on_show(upload)
    title = f"Read “{plain(upload.name)}” another way" if is_new else "How the file is read"
    with st.expander(title, expanded=is_new):
        table = _glimpse(upload) if is_new else session.table()
        with st.container():  # always there, so that the controls keep their place and focus
            if state.refused:
                _refusal(is_new)
        override_controls(upload, table, _sheets(upload, table))
        if is_new and table:
            show_cells(cells(table.frame), key="refused-rows")


def _refusal(is_new: bool) -> None:
    state = session.visit()
    if state.refusal not in state.messages:  # where it is about to be shown anyway
        st.warning(plain(state.refusal), icon=":material/warning:")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("The data on show stays until these settings give a fit.", width="content")
        label = "Forget this file" if is_new else "Undo"
        st.button(label, key="forget-refused", on_click=setattr, args=(state, "refused", None))


def _sheets(upload: Upload, table: Table | None) -> tuple[str, ...]:
    if table is None and is_workbook(upload.content):
        # Without a header, even a sheet of one cell can be read, and names the others.
        table = _glimpse(upload, header=0)
    return table.found.sheets if table and table.found else ()


@remembered
def _glimpse(upload: Upload, /, **instead: Any) -> Table | None:
    """The first rows of a refused file, if it can be read at all."""
    try:
        table = read_table(upload.content, **(instead or upload.options), require_numbers=False)
    except InputError:
        return None
    return replace(table, frame=table.frame.head(_GLIMPSE_ROWS).copy())
