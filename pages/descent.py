"""Watch one solver fit the data."""

from functools import partial

import streamlit as st

from linreg.figures.compose import descent_scene
from linreg.ui import session
from linreg.ui.data_controls import data_controls, shape_controls
from linreg.ui.notes import notes_on_the_fit
from linreg.ui.plan_controls import PlanControls
from linreg.ui.player import play
from linreg.ui.share.menu import share_menu
from linreg.ui.solver_card import solver_card
from linreg.ui.start_controls import respond_to_player, start_controls
from linreg.ui.verdict_line import verdict_line
from linreg.ui.widgets import folded

experiment = session.current()
controls = PlanControls(experiment.descent, lambda plan: session.update(descent=plan), "descent")

with st.sidebar:
    data_controls()
    solver_area = st.container()
    shape_controls()
    problem = session.problem()
    with solver_area:
        controls.common_settings(problem)
        start = partial(start_controls, problem)
        folded("Start and solver settings", controls.other_settings, start, key="settings-open")

run = session.run(experiment.descent)
verdict_line(run)
notes_on_the_fit(problem)
scene = descent_scene(run, experiment.display)
play(scene, respond_to_player, key="descent-player")
solver_card(run.solver, experiment.display.notation)
share_menu([run], scene=scene)
