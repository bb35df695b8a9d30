"""Widgets that show the experiment's own values, and report only the visitor's own edits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from linreg.ui.widgets import guarded

_RECEIPT = "receipt"


@dataclass
class _Screen:
    """What is known of the widgets in the browser, which may be a run or two behind."""

    run: int = 0
    finished_page: str | None = None  # None if the last run was interrupted
    before: dict[str, object] = field(default_factory=dict)  # widgets that it is sure to have
    now: dict[str, object] = field(default_factory=dict)
    # Values that have been replaced, but that it may still show, and send back with any click.
    outdated: dict[str, list[Any]] = field(default_factory=dict)

    @property
    def is_behind(self) -> bool:
        return st.session_state.get(_RECEIPT) != self.run


@contextmanager
def drawing(page: str) -> Iterator[None]:
    """Around a whole run."""
    screen = st.session_state.setdefault("screen", _Screen())
    if not screen.is_behind:
        screen.outdated.clear()
    screen.before = screen.now if screen.finished_page == page else {}
    screen.run, screen.now, screen.finished_page = screen.run + 1, {}, None
    yield
    # Hidden. The browser sends it back too, which tells which run it had last received.
    st.session_state[_RECEIPT] = screen.run
    st.number_input(_RECEIPT, step=1, key=_RECEIPT)
    screen.finished_page = page


def bound(
    widget: Callable[..., object],
    label: str,
    value: Any,
    on_change: Callable[[Any], object],
    *,
    key: str,
    **options: Any,
) -> None:
    """Draw a widget that shows `value` and passes each edit to `on_change`.

    The experiment is the only state, so a link, a fix or a drag moves the widgets with it.
    """
    screen: _Screen = st.session_state["screen"]

    def receive() -> None:
        sent = st.session_state[key]
        if not (screen.is_behind and sent in screen.outdated.get(key, ())):
            on_change(sent)

    screen.now[key] = (label, {name: each for name, each in options.items() if not callable(each)})
    shown = st.session_state.get(key, value)
    if shown != value:
        screen.outdated.setdefault(key, []).append(shown)
    # A widget that is new to the browser shows its default unless it is told otherwise. One that
    # already shows the value is left alone, since telling it would undo typing in progress.
    if screen.before.get(key) != screen.now[key] or shown != value:
        st.session_state[key] = value
    widget(label, key=key, on_change=guarded(receive), **options)
