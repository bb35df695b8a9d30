"""The current data, raw and scaled."""

import streamlit as st

from linreg.analysis.race_scaling import raw_and_scaled
from linreg.figures.scaling_scene import scaling_scene
from linreg.ui import session
from linreg.ui.compare.finish_line import finish_line, finish_line_control
from linreg.ui.player import play


def scaling_section() -> None:
    finish_line_control()
    tolerance = finish_line()
    sides = session.recall(
        ("sides", tolerance), lambda: raw_and_scaled(session.problem(), tolerance=tolerance)
    )
    play(scaling_scene(sides, session.current().display), key="scaling-views")
    st.caption(
        "Batch gradient descent from zero, each at half its own stability limit. The condition "
        "number is the bowl's steepest curvature over its gentlest: 1 is perfectly round."
    )
