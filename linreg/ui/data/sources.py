"""Data that is pasted or generated."""

from dataclasses import fields, replace
from functools import partial
from typing import Any

import streamlit as st

from linreg.datasets import Recipe
from linreg.ui import session
from linreg.ui.binding import bound
from linreg.ui.data.reopening import reopen
from linreg.ui.experiment import Upload
from linreg.ui.widgets import exact_number, guarded

_FINE_STEP = 0.05  # for a share or a correlation


def paste_box() -> None:
    def receive() -> None:
        # The signature at the start settles the encoding.
        content = st.session_state["pasted"].encode("utf-8-sig")
        session.open_source(Upload("Pasted table", content))

    with st.expander("Paste a table"), st.form("paste", border=False):
        st.text_area(
            "Cells or text",
            key="pasted",
            height=140,
            placeholder="size,price\n50,120\n80,185\n120,260",
            help="Cells copied from a spreadsheet, or lines of text with one row on each.",
        )
        st.form_submit_button("Use this table", key="use-pasted", on_click=guarded(receive))


def recipe_controls(recipe: Recipe) -> None:
    with st.container(key="recipe", horizontal=True, gap="xsmall"):
        for choice in fields(recipe):
            about, whole = choice.metadata, choice.type is int
            bound(
                st.number_input if whole else exact_number,
                about["label"],
                getattr(recipe, choice.name),
                partial(_change, choice.name, choice.default),
                key=f"recipe-{choice.name}",
                min_value=about["low"],
                max_value=about["high"],
                step=1 if whole else _FINE_STEP if about["high"] <= 1 else 0.5,
                help=about["help"],
                disabled=choice.name == "correlation" and recipe.features == 1,
            )


def _change(name: str, default: Any, value: Any) -> None:
    if isinstance(recipe := session.current().source, Recipe):
        changed = replace(recipe, **{name: default if value is None else value})
        if name == "features":
            reopen(changed, features=None)  # so that the model takes in the new ones
        else:
            reopen(changed)
