"""One run at many learning rates. Choosing a point loads it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import numpy as np
import streamlit as st

from linreg.analysis.sweep import MomentumMap, RateSweep, has_momentum, sweep_momentum, sweep_rates
from linreg.arrays import Floats
from linreg.errors import InputError
from linreg.figures.scene import Scene
from linreg.figures.sweep_views import fan_view, map_view, steps_view
from linreg.run import Progress, Run
from linreg.ui import session
from linreg.ui.binding import bound
from linreg.ui.compare.entries import Entry, replace_plan, select, selected
from linreg.ui.compare.finish_line import finish_line, finish_line_control
from linreg.ui.player import Input, play
from linreg.ui.progress import progress_bar
from linreg.ui.widgets import plain
from linreg.wording import setting

Swept = TypeVar("Swept")


def sweep_section(entries: Sequence[Entry]) -> None:
    by_place = {entry.place: entry for entry in entries}
    entry = by_place.get(selected(), entries[0])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        places = {each.label: each.place for each in entries}
        bound(
            st.selectbox,
            "Run to sweep",
            entry.label,
            lambda label: select(places[label]),
            key="swept",
            options=list(places),
            width=300,
            help="It is repeated at 40 learning rates, with its other settings as they are.",
        )
        finish_line_control()
        rates = _swept(entry, sweep_rates, "learning_rate")
        best = float(rates.rates[rates.best])
        load = partial(_load, entry, learning_rate=best)
        st.button(f"Use the best here: α = {setting(best)}", on_click=load)

    views, grid = [fan_view(rates, entry.run), steps_view(rates, entry.run)], None
    if has_momentum(entry.run.solver):
        try:
            grid = _swept(entry, sweep_momentum, "learning_rate", "momentum")
            views.append(map_view(grid, entry.run))
        except InputError as refusal:
            st.caption(plain(f"There is no map over α and β. {refusal}"))
    play(Scene(tuple(views)), partial(_choose, entry, rates, grid), key="sweep-views")


def _swept(entry: Entry, sweep: Callable[[Run, float, Progress], Swept], *varied: str) -> Swept:
    """A sweep does not depend on what it varies, so loading a point repeats nothing."""
    experiment, rest = session.current(), entry.plan.changed(**dict.fromkeys(varied))

    def compute() -> Swept:
        with progress_bar("Sweeping") as progress:
            return sweep(entry.run, finish_line(), progress)

    return session.recall((sweep, rest, experiment.start, experiment.seed, finish_line()), compute)


def _choose(entry: Entry, rates: RateSweep, grid: MomentumMap | None, event: Input) -> None:
    if event.view == "map" and grid:
        momentum = float(grid.momenta[np.abs(grid.momenta - event.y).argmin()])
        _load(entry, learning_rate=_nearest(grid.rates, event.x), momentum=momentum)
    else:
        _load(entry, learning_rate=_nearest(rates.rates, event.x))


def _nearest(rates: Floats, rate: float) -> float:
    return float(rates[np.abs(np.log(rates / rate)).argmin()])


def _load(entry: Entry, **settings: float) -> None:
    replace_plan(entry.place, entry.plan.changed(**settings))
