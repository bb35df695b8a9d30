"""Points placed by hand, with the descent that fits them."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from linreg.errors import InputError
from linreg.figures import readouts, style
from linreg.figures.bowl_views import contour_view, surface_view
from linreg.figures.scene import Mark, Scene, View
from linreg.paths import APP_ROOT
from linreg.problem import make_problem
from linreg.run import solve
from linreg.ui import session
from linreg.ui.experiment import Upload
from linreg.ui.learn.knobs import Knobs
from linreg.ui.learn.lesson import Demo
from linreg.ui.learn.stage import stage
from linreg.ui.player import Input
from linreg.wording import count

Points = tuple[tuple[float, float], ...]

MOST_POINTS = 200
_SIDE = 10.0
_FIRST: Points = ((1, 2.5), (2.5, 4), (4, 3.5), (5.5, 6), (7, 5.5), (8.5, 8))


def demonstrate(knobs: Knobs) -> Demo:
    points: Points = knobs.get("points", _FIRST)
    frame = pd.DataFrame(points, columns=["x", "y"], dtype=float)
    handles = Mark("handles", frame["x"].to_numpy(), frame["y"].to_numpy())
    span = style.padded(0, _SIDE, 0.02)
    paper = style.flat_figure([], style.axis("x", span), style.axis("y", span))
    canvas = View("data", "Your points", paper, (handles,), pointer="edit", subject="sandbox")
    try:
        run = solve(make_problem(frame, "y", ["x"], "none"), iterations=5000)
    except InputError:
        scene, status = Scene((canvas,)), "A line needs two points that differ in both x and y."
    else:
        scene, (track,) = stage([run], [contour_view, surface_view], knobs.display())
        ends = np.array(span)
        line = Mark("line", ends, track.thetas @ run.problem.design_at([ends]).T, runner=0)
        scene = replace(scene, views=(replace(canvas, marks=(line, handles)), *scene.views))
        exact = readouts.written(readouts.equation(run.problem, run.problem.optimum[None]))
        status = f"The exact fit to your {count(len(points), 'point')} is **{exact}**."
    _controls(knobs, frame, fits=scene.clock is not None)
    return Demo(scene, {"status": status}, on_input=partial(_edit, knobs))


def _controls(knobs: Knobs, frame: pd.DataFrame, fits: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        hint = "For placing points from the keyboard."
        x, y = (st.number_input(name, 0.0, _SIDE, 5.0, 0.5, help=hint, width=90) for name in "xy")
        st.button("Add", on_click=_edit, args=(knobs, Input("press", x=x, y=y)))
        nearest = int(np.hypot(frame["x"] - x, frame["y"] - y).argmin()) if len(frame) else None
        remove = (knobs, Input("delete", handle=nearest))
        st.button("Delete the nearest", on_click=_edit, args=remove, disabled=frame.empty)
        st.button("Clear", on_click=knobs.set, args=("points", ()), disabled=frame.empty)
        if st.button("Use these points as the dataset", disabled=not fits, type="primary"):
            upload = Upload("Sandbox points", frame.to_csv(index=False).encode())
            session.open_experiment(session.current().with_source(upload))
            st.switch_page(APP_ROOT / "pages" / "descent.py")


def _edit(knobs: Knobs, event: Input) -> None:
    points = list(knobs.get("points", _FIRST))
    point = tuple(round(min(max(value, 0.0), _SIDE), 2) for value in (event.x, event.y))
    if event.handle is not None:
        points[event.handle : event.handle + 1] = [] if event.action == "delete" else [point]
    elif len(points) < MOST_POINTS:
        points.append(point)
    else:
        raise InputError(f"The sandbox holds {MOST_POINTS} points. For more, upload a file.")
    knobs.set("points", tuple(points))
