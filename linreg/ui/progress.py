"""A progress bar that appears only if the work turns out to be slow."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from linreg.run import Progress

_NOTICED = 0.4  # seconds
_REFRESH = 0.15


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    bar, due = None, time.monotonic() + _NOTICED

    def show(share: float) -> None:
        nonlocal bar, due
        if time.monotonic() >= due:
            # At the foot of the window it is always in view, and moves nothing on the page.
            bar = bar or st.bottom.empty()
            bar.progress(min(share, 1.0), f"{label}…")
            due = time.monotonic() + _REFRESH

    try:
        yield show
    finally:
        if bar:
            bar.empty()
