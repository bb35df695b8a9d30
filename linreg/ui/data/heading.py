"""What the data is, where it came from, and what was skipped or assumed."""

from collections.abc import Sequence

import streamlit as st

from linreg.datasets import DATASETS, Recipe
from linreg.errors import InputError
from linreg.tables import Note, Table
from linreg.ui import session
from linreg.ui.data.sources import recipe_controls
from linreg.ui.experiment import Source
from linreg.ui.notes import note_line
from linreg.ui.widgets import plain
from linreg.wording import count

_NOTES_ON_SHOW = 4
_NOTES_FOLDED = 50
_FORMULA = "y = intercept + slope × (x₁ + x₂/2 + x₃/3 + …) + curvature × (x₁ − 5)² + noise"


def heading(source: Source, table: Table) -> None:
    if isinstance(source, str):
        dataset = DATASETS[source]
        _title(dataset.title, table)
        st.markdown(plain(dataset.story))
        st.caption(plain(f"{dataset.credit} Licence: {dataset.licence}."))
    elif isinstance(source, Recipe):
        _title("Generated data", table)
        st.caption(plain(_FORMULA))
        recipe_controls(source)
    else:
        _title(source.name, table)


def all_notes(table: Table) -> None:
    """The reader's notes and the model's, those that change the fit first."""
    notes = sorted((*table.notes, *_model_notes()), key=lambda note: not note.changes_fit)
    _lines(notes[:_NOTES_ON_SHOW], key="notes")
    if rest := notes[_NOTES_ON_SHOW:]:
        label = count(len(rest), "more note")
        if len(rest) > _NOTES_FOLDED:
            label = f"The next {_NOTES_FOLDED} of {label}"
        with st.expander(label, type="compact"):
            _lines(rest[:_NOTES_FOLDED], key="more-notes")


def _title(name: str, table: Table) -> None:
    rows, columns = table.frame.shape
    with st.container(key="data-title", horizontal=True, vertical_alignment="bottom"):
        st.subheader(plain(name), anchor=False, width="content")
        st.caption(f"{count(rows, 'row')}, {count(columns, 'column')}", width="content")


def _lines(notes: Sequence[Note], key: str) -> None:
    with st.container(key=key, gap=None):
        for place, note in enumerate(notes):
            note_line(note, key=f"{key}-offer-{place}")


def _model_notes() -> tuple[Note, ...]:
    try:
        return session.problem().notes
    except InputError as refusal:
        session.report(str(refusal))  # and the page goes on, since it is where the cause shows
        return ()
