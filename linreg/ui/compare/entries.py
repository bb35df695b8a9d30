"""The runs of the race: solving them, naming them and changing them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from linreg.errors import InputError
from linreg.run import Run
from linreg.ui import session
from linreg.ui.experiment import Plan
from linreg.ui.progress import progress_bar
from linreg.wording import count, setting

_SELECTED = "selected-run"


@dataclass(frozen=True, eq=False)
class Entry:
    place: int  # in the experiment's race
    label: str
    plan: Plan
    run: Run


def solve_race() -> list[Entry]:
    """Each run that can be made. One that is refused is reported, and the others go on."""
    plans, runs = session.current().race, {}
    with progress_bar("Running the race") as show:

        def advance(finished: int, share: float) -> None:
            show((finished + share) / len(plans))

        for place, plan in enumerate(plans):
            try:
                runs[place] = session.run(plan, progress=partial(advance, place))
            except InputError as refusal:
                session.report(f"Run {place + 1} is left out. {refusal}")
    if not runs:
        raise InputError("No run is left to show. Change a run's settings in the sidebar.")
    return [
        Entry(place, f"{place + 1} {_name(run, list(runs.values()))}", plans[place], run)
        for place, run in runs.items()
    ]


def selected() -> int:
    """The place of the run whose settings are on show."""
    return min(int(st.session_state.get(_SELECTED, 0)), len(session.current().race) - 1)


def select(place: int) -> None:
    st.session_state[_SELECTED] = place


def replace_plan(place: int, *plans: Plan) -> None:
    """Put any number of plans where one was."""
    race = session.current().race
    session.update(race=(*race[:place], *plans, *race[place + 1 :]))


def _name(run: Run, runs: Sequence[Run]) -> str:
    """The solver, and what sets this run apart from others of the same solver."""
    twins = [_settings(other) for other in runs if other.solver.name == run.solver.name]
    shared = Counter(words for settings in twins for words in settings)
    own = [words for words in _settings(run) if shared[words] < len(twins)]
    return ", ".join([run.solver.title.removesuffix(" gradient descent"), *own])


def _settings(run: Run) -> list[str]:
    words = []
    for name, declared in run.solver.settings().items():
        value = getattr(run.solver, name)
        if isinstance(value, str):
            words.append(value)
        elif value is not None:
            label = "α" if name == "learning_rate" else declared.label
            words.append(f"{label[0].lower()}{label[1:]} {setting(value, 6)}")
    return [*words, count(run.iterations, "iteration")]
