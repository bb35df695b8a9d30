"""Predictions for a file of new rows."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from linreg.analysis.prediction import Predictions, predict
from linreg.analysis.summary import Summary
from linreg.errors import InputError
from linreg.export.csv import frame_csv
from linreg.tables import Note, Offer, merge_options, read_table
from linreg.ui import session
from linreg.ui.experiment import Upload
from linreg.ui.notes import note_line
from linreg.ui.text_table import text_table
from linreg.ui.widgets import download, file_input, plain
from linreg.wording import count, number, setting, shortened

_NEW_ROWS = "new-rows"
_ROWS_SHOWN = 100
_COLUMNS_SHOWN = 14


def file_prediction(summary: Summary) -> None:
    hint = "A table with the features' columns, by name or, without a header, in their order."
    file_input("Or a file of new rows", _keep, key="prediction-upload", help=hint)
    upload: Upload | None = st.session_state.get(_NEW_ROWS)
    if upload is None:
        return
    try:
        found, notes = session.recall(("predictions", upload), lambda: _predict(summary, upload))
    except InputError as refusal:
        raise InputError(f"“{upload.name}” cannot be used. {refusal}") from refusal

    def accept(offer: Offer) -> None:
        _keep(replace(upload, options=merge_options(upload.options, offer.options)))

    table = found.table().rename_axis("row")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(plain(_tally(upload, found)))
        hint = "Every row, with its intervals and any flag."
        download("Predictions (CSV)", lambda: frame_csv(table), "linreg-predictions.csv", hint)
    for place, note in enumerate(notes):
        note_line(note, f"new-rows-offer-{place}", accept)
    shown = table.iloc[:_ROWS_SHOWN, -_COLUMNS_SHOWN:]
    columns = {"Row": [str(row) for row in shown.index]}
    for place, (name, column) in enumerate(shown.items()):
        columns[shortened(str(name), 28) + " " * place] = _cells(column, name in found.inputs)
    text_table("Predictions", columns)
    if shown.shape != table.shape:
        st.caption("Part of the table is shown. The download has all of it.")


def _keep(upload: Upload) -> None:
    st.session_state[_NEW_ROWS] = upload


def _predict(summary: Summary, upload: Upload) -> tuple[Predictions, tuple[Note, ...]]:
    table = read_table(upload.content, require_numbers=False, **upload.options)
    return predict(summary, table), tuple(note for note in table.notes if note.changes_fit)


def _tally(upload: Upload, found: Predictions) -> str:
    gaps, far = int(pd.isna(found.fitted).sum()), int(found.extrapolated.sum())
    parts = [f"“{upload.name}”: {count(len(found.fitted), 'row')}"]
    parts += [f"{gaps:,} with a gap and so no prediction"] * bool(gaps)
    parts += [count(far, "extrapolation")] * bool(far)
    return "; ".join(parts) + "."


def _cells(column: pd.Series, given: bool) -> list[str]:
    if column.dtype.kind == "f":
        return [setting(value, 10) if given else number(value, 6) for value in column]
    return column.astype(str).where(column.notna(), "").tolist()
