"""What became of a run, and the button that mends it."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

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
    with news_line(verdict.tone, verdict.text):
        if fix := verdict.fix:
            mend = guarded(lambda: session.adopt(session.current().with_fix(fix.changes)))
            st.button(plain(fix.label), key="fix", on_click=mend)


def news_line(tone: str, text: str) -> DeltaGenerator:
    """A line of plain text under an icon for its tone, with room for a button."""
    line = st.container(key="verdict", horizontal=True, vertical_alignment="center")
    line.markdown(f"{_ICONS[tone]} {plain(text)}", width="content")
    return line
