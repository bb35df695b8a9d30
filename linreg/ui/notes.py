"""What was skipped or assumed in the data, and the buttons that read it another way."""

from collections.abc import Callable, Iterator

import streamlit as st

from linreg.problem import Problem
from linreg.tables import Note, Offer, merge_options
from linreg.ui import session
from linreg.ui.data.reopening import reread
from linreg.ui.experiment import Upload
from linreg.ui.widgets import guarded, plain


def notes_on_the_fit(problem: Problem) -> None:
    """The notes that bear on the columns in use, each with its other reading if it has one."""
    with st.container(key="notes", gap=None):
        for place, note in enumerate(_relevant_notes(problem)):
            note_line(note, key=f"offer-{place}")


def note_line(note: Note, key: str, accept: Callable[[Offer], object] | None = None) -> None:
    """`accept` takes up the note's offer, if it is about another file than the current data."""
    with st.container(horizontal=True, vertical_alignment="center"):
        if note.offer and note.changes_fit:  # a guess, which only the visitor can confirm
            st.markdown(f":orange[:material/warning:] {plain(note.text)}", width="content")
        else:
            st.caption(f":material/info: {plain(note.text)}", width="content")
        if note.offer and (accept or isinstance(session.current().source, Upload)):
            take_up = guarded(accept or _accept, note.offer)
            st.button(plain(note.offer.label), key=key, on_click=take_up, type="tertiary")


def _relevant_notes(problem: Problem) -> Iterator[Note]:
    used = {problem.target, *(feature.name for feature in problem.features)}
    for note in (*session.table().notes, *problem.notes):
        if note.changes_fit and (not note.columns or used.intersection(note.columns)):
            yield note


def _accept(offer: Offer) -> None:
    if isinstance(upload := session.current().source, Upload):
        reread(upload, merge_options(upload.options, offer.options))
