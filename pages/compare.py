"""Race several solvers on the same data."""

from functools import partial

import streamlit as st

from linreg.figures.compose import race_scene
from linreg.ui import session
from linreg.ui.compare.controls import race_controls
from linreg.ui.compare.entries import solve_race
from linreg.ui.compare.leaderboard import leaderboard, result_line
from linreg.ui.compare.scaling import scaling_section
from linreg.ui.compare.sweep import sweep_section
from linreg.ui.data_controls import data_controls, shape_controls
from linreg.ui.notes import notes_on_the_fit
from linreg.ui.player import play
from linreg.ui.share.menu import share_menu
from linreg.ui.start_controls import respond_to_player
from linreg.ui.widgets import Sections, tabbed

with st.sidebar:
    data_controls()
    race_area = st.container()
    shape_controls()
    problem = session.problem()
    with race_area:
        race_controls(problem)

entries = solve_race()
runs, labels = [entry.run for entry in entries], [entry.label for entry in entries]
result_line(entries)
notes_on_the_fit(problem)
scene = race_scene(runs, labels, session.current().display)
play(scene, respond_to_player, key="race-player")
sections: Sections = {
    "Leaderboard": partial(leaderboard, entries),
    "Learning-rate sweep": partial(sweep_section, entries),
    "Raw against scaled": scaling_section,
}
tabbed(sections, key="compare-tab")
share_menu(runs, labels, scene)
