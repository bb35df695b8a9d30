"""The visitor's experiment, and its results. Pages read and change state only through here."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import streamlit as st

from linreg.analysis.summary import Summary, summarize
from linreg.errors import InputError
from linreg.problem import Problem
from linreg.run import Progress, Run, solve
from linreg.tables import Table
from linreg.ui.experiment import Experiment, Model, Plan, Source, Upload, opening_experiment
from linreg.ui.progress import progress_bar
from linreg.ui.workbench import Workbench

Value = TypeVar("Value")

_UPLOADS_KEPT = 3


@dataclass
class Visit:
    experiment: Experiment = field(default_factory=opening_experiment)
    workbench: Workbench | None = None
    # The last few that worked, newest first, kept while other data is on show.
    uploads: tuple[Upload, ...] = ()
    refused: Upload | None = None  # the last one that did not, for another try with overrides
    refusal: str = ""  # why it did not
    # A link that was made with an upload, ready to open once its file arrives.
    awaiting: Callable[[Upload], None] | None = None
    messages: list[str] = field(default_factory=list)  # shown once, at the top of the page


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    state: Visit = st.session_state["visit"]
    return state


def current() -> Experiment:
    return visit().experiment


def adopt(experiment: Experiment) -> None:
    visit().experiment = experiment


def update(**changes: Any) -> None:
    adopt(replace(current(), **changes))


def update_model(**changes: Any) -> None:
    adopt(current().with_model(**changes))


def update_display(**changes: Any) -> None:
    update(display=replace(current().display, **changes))


def report(message: str) -> None:
    visit().messages.append(message)


def open_source(source: Source) -> None:
    if (awaiting := visit().awaiting) and isinstance(source, Upload):
        awaiting(source)
    else:
        open_experiment(current().with_source(source))


# Around all of it, since Streamlit may abandon a run as a spinner ends.
@st.spinner("Reading the table…")
def open_experiment(
    experiment: Experiment, adapt: Callable[[Table], Experiment] | None = None
) -> None:
    """Change to an experiment on other data. If nothing can be fitted, the old one stays.

    `adapt` gives the experiment anew once its table has been read.
    """
    state, source = visit(), experiment.source
    try:
        workbench = Workbench(source)
        experiment = adapt(workbench.table) if adapt else experiment
        model, compromise = workbench.usable(experiment.model)
    except InputError as refusal:
        if not isinstance(source, Upload):
            raise
        state.refused, state.refusal = source, f"“{source.name}” cannot be used. {refusal}"
        raise InputError(state.refusal) from refusal
    if compromise:
        report(compromise)
        experiment = replace(experiment, start=None)
    state.experiment, state.workbench = replace(experiment, model=model), workbench
    state.refused = state.awaiting = None
    if isinstance(source, Upload):
        others = (upload for upload in state.uploads if upload.name != source.name)
        state.uploads = (source, *others)[:_UPLOADS_KEPT]


def table() -> Table:
    return _workbench().table


def problem(model: Model | None = None) -> Problem:
    return _workbench().problem(model or current().model)


def summary() -> Summary:
    def compute() -> Summary:
        with st.spinner("Finding the exact fit…"):
            return summarize(problem())

    return recall("summary", compute)


def recall(key: Hashable, compute: Callable[[], Value]) -> Value:
    """A result that depends only on the current problem and `key`, worked out once."""
    return _workbench().recall(current().model, key, compute)


def run(plan: Plan, on: Problem | None = None, progress: Progress | None = None) -> Run:
    """The plan, solved from the shared start and seed: on the current problem, or a part of it.

    It has a progress bar of its own, unless it reports to that of a larger job.
    """
    start, seed = current().start, current().seed

    def compute() -> Run:
        with progress_bar(f"Running {plan.build().title}") as own:
            settings: dict[str, Any] = {"progress": progress or own, **dict(plan.settings)}
            return solve(on or problem(), plan.solver, plan.iterations, start, seed, **settings)

    return recall((plan, start, seed, on), compute)


def _workbench() -> Workbench:
    state = visit()
    if state.workbench is None or state.workbench.source != state.experiment.source:
        state.workbench = Workbench(state.experiment.source)
    return state.workbench
