"""Reading the same data another way, without losing the model that was chosen for it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from linreg.problem.columns import default_target
from linreg.tables import Kind, Table, kind_of
from linreg.ui import session
from linreg.ui.experiment import Experiment, Model, Source, Upload

_LAST_CHANGE = "model-wanted-and-given"


def reread(upload: Upload, options: Mapping[str, Any]) -> None:
    """Read the file on show, or one that was refused, with these keywords for `read_table`."""
    changed = replace(upload, options=options)
    if is_on_show(upload):
        reopen(changed)
    else:
        session.open_source(changed)


def is_on_show(upload: Upload) -> bool:
    """Whether the table on show came from this file, however it was read."""
    source = session.current().source
    return isinstance(source, Upload) and source.content is upload.content


def reopen(source: Source, **model_changes: Any) -> None:
    """Change to another version of the data on show, keeping every choice that still applies."""
    experiment = session.current()
    # Choices that the last change could not keep come back when that change is undone.
    wanted, given = st.session_state.get(_LAST_CHANGE, (None, None))
    wanted = replace(wanted if given is experiment.model else experiment.model, **model_changes)
    moved = replace(
        experiment, source=source, start=None, display=experiment.display.for_other_terms()
    )

    def adapt(table: Table) -> Experiment:
        return replace(moved, model=_on_columns_of(table.frame, wanted))

    session.open_experiment(moved, adapt)
    st.session_state[_LAST_CHANGE] = wanted, session.current().model


def _on_columns_of(frame: pd.DataFrame, model: Model) -> Model:
    target = model.target
    if target not in frame or kind_of(frame[target]) is not Kind.NUMBER:
        target = default_target(frame)
        if model.target in frame:
            session.report(f"“{model.target}” no longer holds numbers, so it is not the target.")
    features = tuple(name for name in model.features or () if name in frame and name != target)
    return replace(model, target=target, features=features or None)
