"""The app's navigation."""

import streamlit as st

from linreg.paths import APP_ROOT
from linreg.ui import shell

PAGES = APP_ROOT / "pages"


def main() -> None:
    pages = [
        st.Page(PAGES / "descent.py", title="Descent", default=True),
        st.Page(PAGES / "compare.py", title="Compare"),
        st.Page(PAGES / "model.py", title="Model"),
        st.Page(PAGES / "data.py", title="Data"),
        st.Page(PAGES / "learn.py", title="Learn"),
    ]
    shell.show(st.navigation(pages, position="top"))


# With a plain script, a link straight to a page would skip this file on a cold server.
app = st.App(main)
