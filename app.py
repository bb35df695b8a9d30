"""The app's navigation."""

import streamlit as st

from linreg.ui import shell


def main() -> None:
    pages = [
        st.Page("pages/descent.py", title="Descent", default=True),
        st.Page("pages/compare.py", title="Compare"),
        st.Page("pages/model.py", title="Model"),
        st.Page("pages/data.py", title="Data"),
        st.Page("pages/learn.py", title="Learn"),
    ]
    shell.show(st.navigation(pages, position="top"))


# With a plain script, a link straight to a page would skip this file on a cold server.
app = st.App(main)
