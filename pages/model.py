"""The exact fit: its statistics, its predictions, and how it does on unseen rows."""

from functools import partial

import streamlit as st

from linreg.errors import InputError
from linreg.run import Run
from linreg.ui import session
from linreg.ui.data_controls import data_controls, shape_controls
from linreg.ui.model.file_prediction import file_prediction
from linreg.ui.model.headline import descent_card, exact_card
from linreg.ui.model.holdout import holdout_section
from linreg.ui.model.results import results
from linreg.ui.model.typed_prediction import typed_prediction
from linreg.ui.notes import notes_on_the_fit
from linreg.ui.share.menu import share_menu
from linreg.ui.widgets import Sections, tabbed

with st.sidebar:
    data_controls()
    shape_controls()

summary = session.summary()
run: Run | None = None
try:
    run = session.run(session.current().descent)
except InputError as refusal:  # the exact fit stands without it
    session.report(f"The descent is left out. {refusal}")

exact, descent = st.columns([4, 3], gap="xsmall", border=True)
with exact.container(gap="xxsmall"):
    exact_card(summary)
if run:
    with descent.container(key="descent-card", gap="xxsmall"):
        descent_card(run)
notes_on_the_fit(summary.problem)


def predictions() -> None:
    typed_prediction(summary, run)
    file_prediction(summary)


sections: Sections = {
    "Coefficients and plots": partial(results, summary, run),
    "Predict": predictions,
    "Hold-out test": holdout_section,
}
tabbed(sections, key="model-tab")
if run:
    share_menu([run])
