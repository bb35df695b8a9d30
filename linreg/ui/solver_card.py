"""A solver's rule, and what to expect of it."""

import streamlit as st

from linreg.notation import Notation
from linreg.solvers import Solver
from linreg.ui.widgets import plain


def solver_card(solver: Solver, notation: Notation) -> None:
    with st.container(border=True):
        st.markdown(f"**{plain(solver.title)}.** {plain(solver.about)}")
        st.latex(notation.latex(solver.rule))
        st.caption(f"Source: {plain(solver.source)}")
