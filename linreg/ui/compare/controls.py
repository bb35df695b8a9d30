"""The sidebar's controls for the race."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from linreg import limits
from linreg.analysis.sweep import tune
from linreg.errors import InputError
from linreg.problem import Problem
from linreg.solvers import SOLVERS
from linreg.ui import session
from linreg.ui.binding import bound
from linreg.ui.compare.entries import Entry, replace_plan, select, selected
from linreg.ui.compare.finish_line import finish_line
from linreg.ui.experiment import Plan
from linreg.ui.plan_controls import PlanControls
from linreg.ui.progress import progress_bar
from linreg.ui.start_controls import start_controls
from linreg.ui.widgets import folded
from linreg.wording import count


def race_controls(problem: Problem) -> None:
    race, place = session.current().race, selected()
    bound(
        st.segmented_control,
        "Run to change",
        place,
        select,
        key="run",
        options=range(len(race)),
        format_func=lambda each: str(each + 1),
        required=True,
        width="stretch",
        help=f"Up to {limits.MAX_RUNS} runs share the data, the start and the seed.",
    )
    with st.container(horizontal=True, wrap=False):
        full, last = len(race) >= limits.MAX_RUNS, len(race) == 1
        st.button("Add a run", on_click=_add, disabled=full, width="stretch")
        st.button("Remove", on_click=_remove, disabled=last, width="stretch")
    controls = PlanControls(race[place], partial(replace_plan, place), "race")
    controls.common_settings(problem)
    start = partial(start_controls, problem)
    folded("Start and solver settings", controls.other_settings, start, key="settings-open")


def tune_all(entries: Sequence[Entry]) -> None:
    """Give each run its best rate."""
    refusals = {}
    for entry in entries:
        try:
            with progress_bar(f"Tuning run {entry.place + 1} of {len(entries)}") as progress:
                rate = tune(entry.run, finish_line(), progress)
        except InputError as refusal:
            refusals[entry.place + 1] = refusal
            continue
        if rate is not None:
            replace_plan(entry.place, entry.plan.changed(learning_rate=rate))
    if refusals:
        first, others = min(refusals), len(refusals) - 1
        also = f", nor {count(others, 'other')}" * bool(others)
        session.report(f"Run {first} was not tuned{also}. {refusals[first]}")


def _add() -> None:
    race = session.current().race
    if len(race) < limits.MAX_RUNS:
        racing = {plan.solver for plan in race}
        solver = next(name for name in SOLVERS if name not in racing)
        session.update(race=(*race, Plan(solver, race[-1].iterations)))
        select(len(race))


def _remove() -> None:
    if len(session.current().race) > 1:
        replace_plan(selected())
