"""Choose the data, and see how it was read."""

import streamlit as st

from linreg.ui import session
from linreg.ui.data import STYLE
from linreg.ui.data.heading import all_notes, heading
from linreg.ui.data.pictures import pictures
from linreg.ui.data.preview import column_list, row_window
from linreg.ui.data.reading import reading_panel, rescue_panel
from linreg.ui.data.sources import paste_box
from linreg.ui.data_controls import (
    column_controls,
    scaling_control,
    shape_controls,
    source_menu,
    uploader,
)
from linreg.ui.experiment import Upload

experiment, table = session.current(), session.table()
st.html(STYLE)

with st.sidebar:
    source_menu()
    uploader()
    paste_box()
    column_controls()
    scaling_control()
    shape_controls()

# In one container, so that the pictures keep their place as notes come and go.
with st.container(key="data-about", gap="xsmall"):
    with st.container():
        rescue_panel()
    heading(experiment.source, table)
    all_notes(table)
    reading_panel()

# The first question about a file is whether it was read rightly; about other data, how it looks.
upper, lower = st.container(gap="xsmall"), st.container(gap="xsmall")
tables, plots = (upper, lower) if isinstance(experiment.source, Upload) else (lower, upper)

with tables.container(key="data-tables", horizontal=True, gap="xsmall"):
    with st.container(gap="xxsmall"):
        column_list(table, experiment)
    with st.container(gap="xxsmall"):
        row_window(table)

with plots:
    pictures(table, experiment.model)
