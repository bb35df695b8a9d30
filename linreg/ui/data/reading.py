"""How a file was read, and another chance for one that was refused."""

from dataclasses import replace

import streamlit as st

from linreg.errors import InputError
from linreg.memo import remembered
from linreg.tables import Table, read_table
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
        override_controls(upload, table, table.found if table else None)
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


@remembered
def _glimpse(upload: Upload) -> Table | None:
    """The first rows of a refused file, and its sheets, if anything can be made of it at all."""
    # Without a header, even a sheet with a single cell can be read, and names the others.
    for options in (upload.options, {"header": 0, "all_rows": True}):
        try:
            table = read_table(upload.content, **options, require_numbers=False)
        except InputError:
            continue
        return replace(table, frame=table.frame.head(_GLIMPSE_ROWS).copy())
    return None
