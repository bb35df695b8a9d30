"""Streamlit's widgets as this app uses them, and text that is safe to show in them."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from linreg.errors import InputError
from linreg.ui import session
from linreg.ui.experiment import Upload

Sections = Mapping[str, Callable[[], object]]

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


def folded(label: str, *parts: Callable[[], object], key: str) -> None:
    """An expander whose parts are drawn only while it is open, since each widget costs time."""
    if (expander := st.expander(label, key=key, on_change="rerun")).open:
        with expander:
            for part in parts:
                part()


def tabbed(sections: Sections, key: str) -> None:
    """Tabs of which only the open one is worked out. A refusal is shown inside it."""
    tabs = st.tabs(list(sections), key=key, on_change="rerun")
    for tab, section in zip(tabs, sections.values(), strict=True):
        if tab.open:
            with tab:
                try:
                    section()
                except InputError as refusal:
                    st.warning(plain(str(refusal)), icon=":material/info:")


def file_input(label: str, on_file: Callable[[Upload], object], *, key: str, help: str) -> None:
    """An uploader that hands over each file and is then empty again, which a new key brings."""
    count = st.session_state.get(f"{key}-count", 0)

    def receive() -> None:
        if file := st.session_state[f"{key}-{count}"]:
            st.session_state[f"{key}-count"] = count + 1
            on_file(Upload(file.name, file.getvalue()))

    st.file_uploader(label, key=f"{key}-{count}", on_change=guarded(receive), help=help)


def download(label: str, build: Callable[[], str | bytes], name: str, hint: str) -> None:
    """A button that builds its file when pressed, outside the script and so without a session."""
    st.download_button(label, build, name, help=hint, on_click="ignore", icon=":material/download:")


def exact_number(label: str, **options: Any) -> None:
    """A number input that shows every digit typed, and may be empty."""
    st.number_input(label, value=None, format="%g", **options)
