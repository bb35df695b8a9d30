"""Widgets that show the experiment's own values, and text that is safe to show."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from linreg.errors import InputError
from linreg.ui import session

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Links and emoji are found after escapes are removed, so an invisible character breaks them up.
_FOUND_LATER = re.compile(r"(?<=:)(?=[^\s\d])|(?<=www)(?=\.)|(?<=@)|(?<=:)(?=\d+:)", re.IGNORECASE)


def plain(text: str) -> str:
    """Text for anywhere that Streamlit reads Markdown: labels, captions, alerts and help."""
    broken_up = _FOUND_LATER.sub("\N{WORD JOINER}", " ".join(text.split()))
    return _PUNCTUATION.sub(r"\\\g<0>", broken_up)


def guarded(action: Callable[..., object], *args: Any) -> Callable[[], None]:
    """The action, as a callback that shows a refusal as a message."""

    def callback() -> None:
        try:
            action(*args)
        except InputError as refusal:
            session.report(str(refusal))

    return callback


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
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    callback = guarded(lambda: on_change(st.session_state[key]))
    widget(label, key=key, on_change=callback, **options)


@contextmanager
def folded(label: str, key: str) -> Iterator[bool]:
    """An expander, and whether it is open. Widgets left out while it is shut cost no time."""
    expander = st.expander(label, key=key, on_change="rerun")
    with expander:
        yield bool(expander.open)


def exact_number(label: str, **options: Any) -> None:
    """A number input that shows every digit typed, and may be empty."""
    st.number_input(label, value=None, format="%g", **options)
