"""How a file was read, and another chance for one that was refused."""

from dataclasses import replace

import streamlit as st

from linreg.errors import InputError
from linreg.memo import remembered
from linreg.tables import Table, read_table
from linreg.tables.workbook import sheets_of
from linreg.ui import session
from linreg.ui.data.overrides import override_controls
from linreg.ui.data.preview import cells, show_cells
from linreg.ui.data.reopening import is_on_show
from linreg.ui.experiment import Upload
from linreg.ui.widgets import plain

_GLIMPSE_ROWS = 5


def rescue_panel() -> None:
    """The overrides for a new file that was refused."""
    if upload := _refused_new_file():
        with st.expander(f"Read “{plain(upload.name)}” another way", expanded=True):
            _refusal("Forget this file")
            table = _glimpse(upload)
            override_controls(upload, table, _sheets(upload, table))
            if table:
                show_cells(cells(table.frame))


def reading_panel() -> None:
    """The overrides for the file on show, including any that were just refused."""
    state = session.visit()
    upload = state.refused or state.experiment.source
    if isinstance(upload, Upload) and not _refused_new_file():
        with st.expander("How the file is read"):
            _refusal("Undo")
            table = session.table()
            override_controls(upload, table, _sheets(upload, table))


def _refused_new_file() -> Upload | None:
    refused = session.visit().refused
    return refused if refused and not is_on_show(refused) else None


def _refusal(way_out: str) -> None:
    state = session.visit()
    area = st.container()  # always there, so that the controls below keep their place and focus
    if state.refused is None:
        return
    if state.refusal not in state.messages:  # where it is about to be shown anyway
        area.warning(plain(state.refusal), icon=":material/warning:")
    with area.container(horizontal=True, vertical_alignment="center"):
        st.caption("The data on show stays until these settings give a fit.", width="content")
        st.button(way_out, key="forget-refused", on_click=setattr, args=(state, "refused", None))


def _sheets(upload: Upload, table: Table | None) -> tuple[str, ...]:
    return table.found.sheets if table and table.found else sheets_of(upload.content)


@remembered
def _glimpse(upload: Upload) -> Table | None:
    """The first rows of a refused file, if it can be read at all."""
    try:
        table = read_table(upload.content, **upload.options, require_numbers=False)
    except InputError:
        return None
    return replace(table, frame=table.frame.head(_GLIMPSE_ROWS).copy())
