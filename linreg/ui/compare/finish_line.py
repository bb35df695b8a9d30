"""How close a run must come to count as having arrived."""

import streamlit as st

from linreg.analysis.race import FINISH_LINE
from linreg.ui.binding import bound
from linreg.wording import setting

_TOLERANCES = (0.25, 0.1, 0.05, 0.01, 1e-3, 1e-4, 1e-6)
_CHOSEN = "finish-line"


def finish_line() -> float:
    return float(st.session_state.get(_CHOSEN, FINISH_LINE))


def percent(share: float) -> str:
    return f"{setting(100 * share)}%"


def finish_line_control() -> None:
    bound(
        st.selectbox,
        "Finish line",
        finish_line(),
        lambda tolerance: st.session_state.update({_CHOSEN: tolerance}),
        key="tolerance",
        options=_TOLERANCES,
        format_func=lambda tolerance: f"Within {percent(tolerance)}",
        width=170,
        help="A run arrives once every parameter is this close to the exact fit, and stays so.",
    )
