"""Choosing the data and the model."""

import streamlit as st

from linreg import limits
from linreg.datasets import DATASETS, Recipe
from linreg.paths import APP_ROOT
from linreg.tables import Kind, kind_of
from linreg.ui import session
from linreg.ui.binding import bound
from linreg.ui.experiment import Source
from linreg.ui.widgets import exact_number, file_input, folded

SCALING_NAMES = {"none": "Off", "standard": "Standard", "minmax": "Min–max"}


def data_controls() -> None:
    """What every page has at the top of its sidebar."""
    source_menu()
    uploader()
    if session.visit().refused:
        st.page_link(
            APP_ROOT / "pages/data.py", label="Read it another way", icon=":material/tune:"
        )
    column_controls()
    scaling_control()


def source_menu() -> None:
    state = session.visit()
    source = state.experiment.source
    sources: dict[str, Source] = {
        dataset.title + " (synthetic)" * dataset.synthetic: key for key, dataset in DATASETS.items()
    }
    sources["Generated data"] = source if isinstance(source, Recipe) else Recipe()
    sources = {**{f"Your data: {upload.name}": upload for upload in state.uploads}, **sources}
    bound(
        st.selectbox,
        "Dataset",
        next(label for label, each in sources.items() if each == source),
        lambda label: session.open_source(sources[label]),
        key="dataset",
        options=list(sources),
        help="A bundled example, or your own file. The Data page describes it.",
    )


def uploader() -> None:
    hint = "CSV, text or Excel, with or without a header. It is never saved or shared."
    file_input("Your own table", session.open_source, key="upload", help=hint)


def column_controls() -> None:
    frame, model = session.table().frame, session.current().model
    features = model.features or ()

    def choose_target(target: str) -> None:
        # Choosing a feature as the target swaps the two.
        swapped = tuple(model.target if name == target else name for name in features)
        session.update_model(target=target, features=swapped)

    bound(
        st.selectbox,
        "Target",
        model.target,
        choose_target,
        key="target",
        options=[name for name, column in frame.items() if kind_of(column) is Kind.NUMBER],
        help="The column to predict: y.",
    )
    bound(
        st.multiselect,
        "Features",
        list(features),
        lambda names: session.update_model(features=tuple(names)),
        key="features",
        options=[name for name in frame.columns if name != model.target],
        help="The columns to predict it from: x. They can hold numbers, categories or dates.",
    )


def scaling_control() -> None:
    bound(
        st.segmented_control,
        "Scaling",
        session.current().model.scaling,
        lambda scaling: session.update_model(scaling=scaling),
        key="scaling",
        options=list(SCALING_NAMES),
        format_func=SCALING_NAMES.get,
        required=True,
        width="stretch",
        help="Puts the features on one scale, which makes the bowl rounder and descent faster.",
    )


def shape_controls() -> None:
    """The rarer choices about the model, folded away."""
    folded("Model shape", _shape_controls, key="shape-open")


def _shape_controls() -> None:
    model = session.current().model
    bound(
        st.number_input,
        "Polynomial degree",
        model.degree,
        lambda degree: session.update_model(degree=degree),
        key="degree",
        min_value=1,
        max_value=limits.MAX_DEGREE,
        help="Adds the powers of each numeric feature up to this one, so that the fit can bend.",
    )
    bound(
        exact_number,
        "Ridge penalty",
        model.ridge,
        lambda ridge: session.update_model(ridge=ridge or 0.0),
        key="ridge",
        min_value=0.0,
        max_value=limits.MAX_RIDGE,
        step=1.0,
        help="Adds to the cost for large parameters, which pulls them towards zero.",
    )
    bound(
        st.toggle,
        "Intercept",
        model.intercept,
        lambda intercept: session.update_model(intercept=intercept),
        key="intercept",
        help="Without one, the fit passes through the origin.",
    )
