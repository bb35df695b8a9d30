"""Puts a scene on the page, and brings back what the user does to it."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

import streamlit as st
from streamlit.components.v1 import declare_component

from linreg.figures.payload import payload
from linreg.figures.scene import Scene
from linreg.ui.player.assets import PLOTLY, STATIC, read
from linreg.ui.widgets import guarded

_MOUNT = read(STATIC.with_name("mount.js"))
_STYLE = read(STATIC / "player.css")


@dataclass(frozen=True)
class Input:
    """A choice in a view's heading (`name`, `value`), or the pointer at (`x`, `y`) in a view."""

    action: Literal["option", "press", "drag", "delete"]
    name: str = ""
    value: Any = None
    view: str = ""
    x: float = 0.0
    y: float = 0.0
    handle: int | None = None


def play(scene: Scene, on_input: Callable[[Input], object] | None = None, *, key: str) -> None:
    """Show a scene. `on_input` runs before the rerun that the user's input causes."""
    answered = f"{key}-answered"

    def receive() -> None:
        if event := dict(st.session_state[key].get("input") or {}):
            st.session_state[answered] = event.pop("id")
            if on_input:
                on_input(Input(**event))

    # Registered on each run, since the register belongs to the running server.
    script = _MOUNT.replace("SCRIPTS_URL", _serve(STATIC))
    script = script.replace("PLOTLY_URL", f"{_serve(PLOTLY.parent)}/{PLOTLY.name}")
    component = st.components.v2.component("player", js=script, css=_STYLE, isolate_styles=False)
    data = payload(scene, answered=st.session_state.get(answered))
    component(data=data, key=key, on_input_change=guarded(receive))


def _serve(folder: Path) -> str:
    """Have the app's own server hand out a folder, and give its relative URL."""
    return f"component/{declare_component(_version(folder), path=folder).name}"


@cache
def _version(folder: Path) -> str:
    """Part of the URL, so that a browser never keeps the scripts of an earlier release."""
    scripts = b"".join(path.read_bytes() for path in sorted(folder.glob("*.js")))
    return hashlib.sha256(scripts).hexdigest()[:12]
