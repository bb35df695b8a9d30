"""A lesson's controls. Their values are kept, so a drag can set them and a return finds them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from linreg.figures.display import Display
from linreg.notation import Notation
from linreg.ui.binding import bound
from linreg.ui.widgets import exact_number


class Knobs:
    def __init__(self, slug: str, notation: Notation, answer_area: Any) -> None:
        self._slug, self._answer_area, self.notation = slug, answer_area, notation
        self._values: dict[str, Any] = st.session_state.setdefault(f"lesson-{slug}", {})

    def display(self, **choices: Any) -> Display:
        return Display(notation=self.notation, **choices)

    def get(self, name: str, default: Any) -> Any:
        return self._values.get(name, default)

    def set(self, name: str, value: Any) -> None:
        self._values[name] = value

    def slider(
        self, name: str, label: str, default: float, span: tuple[float, float, float], hint: str
    ) -> Any:
        """`span` is the lowest value, the highest and the step."""
        low, high, step = span
        places = len(f"{step:g}".partition(".")[2])
        kind = float if places else int
        self.set(name, kind(round(min(max(self.get(name, default), low), high), places)))
        options = {"min_value": kind(low), "max_value": kind(high), "step": kind(step)}
        shown = f"%.{places}f" if places else "%d"
        return self._draw(st.slider, name, label, default, help=hint, format=shown, **options)

    def choice(self, name: str, label: str, choices: Sequence[str], hint: str) -> str:
        options = {"options": choices, "required": True, "width": "stretch", "help": hint}
        return str(self._draw(st.segmented_control, name, label, choices[0], **options))

    def answer(self, right: float, slack: float) -> bool | None:
        """Asks for a number, and says whether it is right, or None if there is none yet."""
        with self._answer_area:
            options = {"placeholder": "Your answer", "label_visibility": "collapsed", "width": 190}
            given = self._draw(exact_number, "answer", "Your answer", None, **options)
        return None if given is None else bool(abs(given - right) <= slack)

    def _draw(
        self, widget: Callable[..., object], name: str, label: str, default: Any, **options: Any
    ) -> Any:
        value = self.get(name, default)
        bound(widget, label, value, partial(self.set, name), key=f"{self._slug}-{name}", **options)
        return value
