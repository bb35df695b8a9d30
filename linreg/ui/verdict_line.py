"""What became of a run, and the button that mends it."""

import streamlit as st

from linreg.analysis.verdict import judge
from linreg.run import Run
from linreg.ui import session
from linreg.ui.widgets import guarded, plain

_ICONS = {
    "good": ":green[:material/check_circle:]",
    "caution": ":orange[:material/pending:]",
    "bad": ":red[:material/error:]",
}


def verdict_line(run: Run) -> None:
    verdict = judge(run, session.current().display.notation)
    with st.container(key="verdict", horizontal=True, vertical_alignment="center"):
        st.markdown(f"{_ICONS[verdict.tone]} {plain(verdict.text)}", width="content")
        if fix := verdict.fix:
            mend = guarded(lambda: session.adopt(session.current().with_fix(fix.changes)))
            st.button(plain(fix.label), key="fix", on_click=mend)
