"""Choosing a solver and its settings. The widgets come from the solver's own declarations."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from linreg import wording
from linreg.arrays import Floats
from linreg.problem import Problem
from linreg.run import most_iterations
from linreg.solvers import SOLVERS, RatedSolver, Setting
from linreg.ui.binding import bound
from linreg.ui.experiment import Plan
from linreg.ui.start_controls import starting_point
from linreg.ui.widgets import exact_number

_ROUND_RATES = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)


class PlanControls:
    """Widgets for one plan. `key` tells them from those of other plans on the page."""

    def __init__(self, plan: Plan, on_change: Callable[[Plan], object], key: str) -> None:
        self.plan, self.on_change, self.key = plan, on_change, key

    def common_settings(self, problem: Problem) -> None:
        self._solver()
        self._rate(problem, starting_point(problem))
        self._rate_and_iterations(problem)

    def _solver(self) -> None:
        titles = {name: solver.title for name, solver in SOLVERS.items()}
        about = SOLVERS[self.plan.solver].about
        self._bind(
            st.selectbox, "Solver", "solver", self.plan.solver,
            options=list(titles), format_func=titles.get, help=about,
        )  # fmt: skip

    def _rate(self, problem: Problem, start: Floats) -> None:
        solver = self.plan.build().prepared(problem, start)
        if not isinstance(solver, RatedSolver) or solver.learning_rate is None:
            return
        rate = solver.learning_rate
        self._bind(
            st.select_slider, "Learning rate α", "learning_rate", rate,
            options=_rate_ladder(*solver.rate_range(problem, start), rate),
            format_func=partial(wording.setting, digits=12),
            help="How far each step goes. The scale is logarithmic, and suits this data.",
        )  # fmt: skip
        if hints := _rate_hints(solver, problem):
            st.caption(hints)

    def _rate_and_iterations(self, problem: Problem) -> None:
        """The two numbers that are most often typed, side by side."""
        solver = self.plan.build()
        if not solver.iterative:
            return
        with st.container(horizontal=True, wrap=False):
            if isinstance(solver, RatedSolver):
                self._bind(
                    exact_number, "Exact α", "learning_rate", solver.learning_rate,
                    suffix="-typed", placeholder="Automatic",
                    help="Type any learning rate, or clear this for one chosen from the data.",
                )  # fmt: skip
            most = max(most_iterations(problem, solver), self.plan.iterations)
            self._bind(
                st.number_input, "Iterations", "iterations", self.plan.iterations,
                min_value=1, max_value=most, step=100,
                help="The most steps to take. A run stops sooner if it converges or diverges.",
            )  # fmt: skip

    def other_settings(self) -> None:
        solver = self.plan.build()
        for name, setting in solver.settings().items():
            if name != "learning_rate":
                widget, options = _widget_for(setting)
                value, suffix = getattr(solver, name), f"-{solver.name}"
                self._bind(widget, setting.label, name, value, suffix, help=setting.help, **options)

    def _bind(
        self,
        widget: Callable[..., object],
        label: str,
        name: str,
        value: Any,
        suffix: str = "",
        **options: Any,
    ) -> None:
        def change(new: Any) -> None:
            self.on_change(self.plan.changed(**{name: new}))

        bound(widget, label, value, change, key=f"{self.key}-{name}{suffix}", **options)


def _widget_for(setting: Setting) -> tuple[Callable[..., object], dict[str, Any]]:
    if setting.choices:
        return st.selectbox, {"options": setting.choices, "format_func": str.capitalize}
    kind = int if setting.whole else float
    options = {"min_value": kind(setting.low), "max_value": kind(setting.high)}
    widget = partial(st.number_input, value=None) if setting.whole else exact_number
    return widget, options | {"placeholder": "Not set"}


def _rate_ladder(low: float, high: float, current: float) -> list[float]:
    """Round rates from `low` to `high`, evenly spaced on a log scale, and the current one."""
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
    rates = (float(f"{digits}e{power}") for power in powers for digits in _ROUND_RATES)
    return sorted({current, *(rate for rate in rates if low <= rate <= high)})


def _rate_hints(solver: RatedSolver, problem: Problem) -> str:
    limit, fastest = solver.stability_limit(problem), solver.fastest_rate(problem)
    if not limit:
        return ""
    hint = f"Stable below **{wording.setting(limit)}**"
    if not fastest:
        return hint
    is_close = wording.setting(fastest) == wording.setting(limit)
    return f"{hint} · fastest {'just under it' if is_close else f'**{wording.setting(fastest)}**'}"
