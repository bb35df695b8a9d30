"""The Share menu. Each download is built only when its button is pressed."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from linreg.export.csv import history_csv, rows_used_csv
from linreg.export.script import numpy_script
from linreg.figures.scene import Scene
from linreg.run import Run
from linreg.ui import session
from linreg.ui.experiment import Upload
from linreg.ui.share import address
from linreg.ui.share.offline import offline_page
from linreg.ui.widgets import download
from linreg.wording import listing

_ROWS_FILE = "linreg-rows.csv"


def share_menu(runs: Sequence[Run], labels: Sequence[str] = (), scene: Scene | None = None) -> None:
    """`labels` name the runs of a race. With a scene, the menu offers it as a page."""
    menu = st.popover("Share", icon=":material/ios_share:", key="share", on_change="rerun")
    if not menu.open:
        return
    with menu.container(key="share-menu", gap="xsmall"):
        _link()
        if scene:
            _offline_page(scene, runs, labels)
        chosen = 0
        if len(runs) > 1:
            hint = "The run whose history and script are downloaded."
            chosen = st.selectbox(
                "Run", range(len(runs)), format_func=labels.__getitem__, help=hint
            )
        _files_of(runs[chosen])
        st.caption("To save a view as an image, point at it and press its camera button.")


def _link() -> None:
    st.code("?".join(filter(None, [st.context.url, address.query()])), language=None)
    private = isinstance(session.current().source, Upload)
    ending = "Your data is not in it: whoever opens it is asked for the file." * private
    st.caption(f"This link opens the same experiment. {ending}")


def _offline_page(scene: Scene, runs: Sequence[Run], labels: Sequence[str]) -> None:
    problem = runs[0].problem
    title = f"“{problem.target}” from {listing([feature.name for feature in problem.features])}"
    summary = f"{', '.join(labels) or runs[0].solver.title}, on {problem.rows:,} rows."
    download(
        "Offline player (HTML)",
        partial(offline_page, scene, title, summary),
        "linreg.html",
        "One file that plays these views anywhere. It holds the points that are drawn.",
    )


def _files_of(run: Run) -> None:
    download(
        "Step history (CSV)",
        partial(history_csv, run, session.current().display.notation),
        "linreg-history.csv",
        "The cost and the parameters at every step.",
    )
    download(
        "NumPy script",
        partial(numpy_script, run, _ROWS_FILE),
        "linreg-run.py",
        "Repeats this run with NumPy alone. Save the rows used beside it.",
    )
    download(
        "Rows used (CSV)",
        partial(rows_used_csv, run.problem),
        _ROWS_FILE,
        "The model's terms and target, in the data's own units.",
    )
