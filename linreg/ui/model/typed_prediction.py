"""A prediction for values typed in."""

import datetime
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from linreg.analysis.diagnostics import typical_value
from linreg.analysis.prediction import predict
from linreg.analysis.summary import Summary
from linreg.arrays import Floats
from linreg.problem import Feature
from linreg.run import Run
from linreg.tables import Kind
from linreg.ui import session
from linreg.ui.widgets import plain
from linreg.wording import number, shortened

_EPOCH = datetime.datetime(1970, 1, 1)


def typed_prediction(summary: Summary, run: Run | None) -> None:
    used = summary.problem.observations
    pairs = list(zip(used.features, used.values, strict=True))
    usual = session.recall("typical", lambda: [_usual(*pair) for pair in pairs])
    with st.container(horizontal=True):
        typed = {f.name: [_input(f, value)] for f, value in zip(used.features, usual, strict=True)}
    if any(value is None for (value,) in typed.values()):
        st.caption("Give every feature a value.")
        return

    row = pd.DataFrame(typed)
    found = predict(summary, row)
    answer = f"{shortened(summary.problem.target)} = {number(found.fitted[0], 6)}"
    st.html(f'<p class="headline-equation" role="status">Predicted {escape(answer)}</p>')
    remarks = []
    for limits, what in (
        (found.prediction, "one new row"),
        (found.confidence, "the mean of such rows"),
    ):
        if limits is not None:
            remarks.append(
                f"95% interval for {what}: {number(limits[0, 0])} to {number(limits[0, 1])}."
            )
    remarks = remarks or [summary.withheld or ""]
    if run:
        remarks.append(f"Your descent gives {number(run.predict(row)[0], 6)}.")
    st.caption(plain(" ".join(remarks)))
    if found.extrapolated[0]:
        reason = f"This is an extrapolation, so trust it less: {found.reasons[0]}."
        st.warning(plain(reason), icon=":material/warning:")


def _usual(feature: Feature, values: Floats) -> Any:
    """A typical value to start from, in the form that its widget takes."""
    typical = typical_value(feature, values)
    if feature.kind is Kind.TEXT:
        return feature.levels[int(typical)]
    nearest = float(values[abs(values - typical).argmin()])  # a real value looks like the data
    if feature.kind is Kind.NUMBER:
        short = float(f"{nearest:.4g}")
        return short if abs(short - nearest) < values.std() / 10 else nearest
    moment = _EPOCH + datetime.timedelta(days=nearest)
    return moment if (values % 1).any() else moment.date()


def _input(feature: Feature, usual: Any) -> Any:
    label = plain(shortened(feature.name, 22))
    # The key holds the usual value, so that other data starts from its own.
    shared: dict[str, Any] = {
        "key": f"predict-{feature.name}-{usual}",
        "persist_state": "session",
        "width": 180,
        "help": plain(f"The value of “{feature.name}”, in the data's own units."),
    }
    if feature.kind is Kind.TEXT:
        return st.selectbox(label, feature.levels, feature.levels.index(usual), **shared)
    if feature.kind is Kind.NUMBER:
        return st.number_input(label, value=usual, step=1.0, format="%g", **shared)
    reach = datetime.date(1, 1, 2), datetime.date(9999, 12, 30)
    widget = st.datetime_input if isinstance(usual, datetime.datetime) else st.date_input
    return widget(label, usual, *reach, **shared)
