"""The coefficients, and the plots that check them."""

from collections.abc import Iterable

import pandas as pd
import streamlit as st

from linreg.analysis.diagnostics import Diagnostics, band, diagnose
from linreg.analysis.summary import Summary
from linreg.export.csv import frame_csv
from linreg.figures.model_views import fit_view, residual_views
from linreg.figures.scene import Scene
from linreg.run import Run
from linreg.ui import session
from linreg.ui.player import play
from linreg.ui.start_controls import respond_to_player
from linreg.ui.text_table import text_table
from linreg.ui.widgets import download, folded, plain
from linreg.wording import listed, number, shortened

_HEADINGS = {"coefficient": "Exact coefficient", "t": "t", "p": "p"}


def results(summary: Summary, run: Run | None) -> None:
    _coefficients(summary, run)
    if run and summary.problem.scaling.is_on:
        vector = session.current().display.notation.vector
        folded(f"Scaled {vector}, to check homework", lambda: _scaled(run), key="scaled-open")
    _plots(summary)


def _coefficients(summary: Summary, run: Run | None) -> None:
    table = summary.table()
    columns = {"Term": [shortened(term) for term in summary.terms]}
    for name, values in table.items():
        heading = _HEADINGS.get(str(name), str(name).capitalize())
        digits = 7 if name == "coefficient" else 4
        columns[heading] = [_p(p) for p in values] if name == "p" else _numbers(values, digits)
    if run:
        columns["Your descent"] = _numbers(run.coefficients, 7)
        columns["Its gap"] = _numbers(run.coefficients - summary.coefficients, 2)
    text_table("Coefficients", columns)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(plain(f"All in the data's own units. {summary.withheld or ''}"))
        hint = "The exact fit's table, with every digit."
        download("Coefficients (CSV)", lambda: frame_csv(table), "linreg-coefficients.csv", hint)


def _scaled(run: Run) -> None:
    problem, notation = run.problem, session.current().display.notation
    named = zip(notation.symbols(problem), problem.terms, strict=True)
    columns = {
        "Parameter": [f"{symbol} · {shortened(term)}" for symbol, term in named],
        f"Exact {notation.vector} (scaled)": _numbers(problem.optimum, 10),
        "Your descent (scaled)": _numbers(run.theta, 10),
        "Term less": _numbers(problem.scaling.centres, 7),
        "Divided by": _numbers(problem.scaling.spreads, 7),
    }
    text_table("Scaled parameters", columns)


def _plots(summary: Summary) -> None:
    features, shown = summary.problem.features, session.current().display.data_view
    name = features[shown if 0 <= shown < len(features) else 0].name
    along = session.recall(("band", name), lambda: band(summary, name))
    found = session.recall("diagnostics", lambda: diagnose(summary))
    views = (fit_view(summary, along), *residual_views(summary, found))
    play(Scene(views), respond_to_player, key="model-views")
    st.caption(plain(found.withheld or _influence(found)))


def _influence(found: Diagnostics) -> str:
    rule = f"Cook's distance above 4/m = {number(found.cook_threshold, 2)}"
    rows: pd.Series = found.influential["cook"]
    if rows.empty:
        return f"No row has a {rule}, so none pulls the fit far by itself."
    named = listed([f"row {row} ({number(cook, 2)})" for row, cook in rows.items()], most=len(rows))
    return f"The most influential, with {rule}: {named}."


def _numbers(values: Iterable[float], digits: int) -> list[str]:
    return [number(value, digits) for value in values]


def _p(value: float) -> str:
    return "< 0.0001" if value < 1e-4 else f"{value:.4f}"
