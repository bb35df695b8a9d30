"""How the model does on rows that it has not seen."""

import streamlit as st

from linreg.analysis.holdout import SHARE, hold_out
from linreg.figures.holdout_views import errors_by_degree_view, errors_by_step_view
from linreg.figures.scene import Scene
from linreg.ui import session
from linreg.ui.player import play
from linreg.ui.start_controls import seed_control
from linreg.wording import count, number


def holdout_section() -> None:
    experiment = session.current()
    with st.container(horizontal=True, width=480, gap="medium"):
        percent = st.slider(
            "Rows held out",
            5,
            50,
            round(100 * SHARE),
            step=5,
            format="%d%%",
            key="held-out",
            persist_state="session",
            help="These rows are hidden from the fit and from the scaling, and only test them.",
        )
        seed_control()
    key = ("hold-out", percent, experiment.seed)
    with st.spinner("Fitting each degree…"):
        split = session.recall(
            key, lambda: hold_out(session.problem(), percent / 100, experiment.seed)
        )
        by_degree = session.recall((*key, "degrees"), split.by_degree)
    training, test = split.errors(split.training.optimum)
    st.markdown(
        f"The exact fit to {count(split.training.rows, 'row')} has an RMSE of "
        f"**{number(float(training))}** on them, and **{number(float(test))}** on the "
        f"{count(split.test.rows, 'row')} held out."
    )
    run = session.run(experiment.descent, on=split.training)
    by_step = errors_by_step_view(split.by_step(run), run.solver.title)
    play(Scene((by_step, errors_by_degree_view(by_degree))), key="holdout-views")
