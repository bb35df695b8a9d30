"""Where runs start: typed, or picked on the contours."""

from functools import partial

import numpy as np
import streamlit as st

from linreg import limits
from linreg.arrays import Floats
from linreg.problem import Problem
from linreg.ui import session
from linreg.ui.binding import bound
from linreg.ui.player import Input
from linreg.ui.widgets import exact_number


def starting_point(problem: Problem) -> Floats:
    start = session.current().start
    return np.zeros(len(problem.terms)) if start is None else np.array(start)


def start_controls(problem: Problem) -> None:
    display, start = session.current().display, starting_point(problem)
    symbols = display.notation.symbols(problem)
    with st.container(horizontal=True, wrap=False):
        for place, j in enumerate(display.axes(problem)):
            bound(
                exact_number,
                f"Start {symbols[j]}",
                float(start[j]),
                partial(_type_start, j),
                key=f"start-{place}",
                help="Where this parameter begins, in scaled units if scaling is on.",
            )
    st.button(
        "Start from zero", on_click=lambda: session.update(start=None), disabled=not start.any()
    )
    seed_control()


def seed_control() -> None:
    bound(
        st.number_input,
        "Seed",
        session.current().seed,
        lambda seed: session.update(seed=seed),
        key="seed",
        min_value=0,
        max_value=limits.MAX_SEED,
        help="Fixes all that is random: the order of stochastic steps, and the rows held out.",
    )


def respond_to_player(event: Input) -> None:
    """The player reports a choice in a view's heading, or a new start."""
    if event.action == "option":
        session.update_display(**{event.name: event.value})
    else:
        axes = session.current().display.axes(session.problem())
        # A pixel is worth no more digits than this, and short numbers can be checked by hand.
        picked = (float(f"{value:.5g}") for value in (event.x, event.y))
        _move_start(dict(zip(axes, picked, strict=False)))


def _type_start(parameter: int, value: float | None) -> None:
    _move_start({parameter: value or 0.0})


def _move_start(values: dict[int, float]) -> None:
    start, limit = starting_point(session.problem()), limits.MAX_UNSCALED_MAGNITUDE
    start[list(values)] = np.clip(list(values.values()), -limit, limit)
    session.update(start=tuple(start.tolist()) if start.any() else None)
