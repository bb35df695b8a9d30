"""What a lesson is: a Markdown file, and a function that sets up its demonstration."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from linreg.figures.scene import Scene
from linreg.notation import Notation
from linreg.ui.experiment import Experiment
from linreg.ui.learn.knobs import Knobs
from linreg.ui.player import Input

_FOLDER = Path(__file__).with_name("lessons")
_IN_WEIGHTS = {"θ₀": "b", "θ₁": "w", r"\theta_0": "b", r"\theta_1": "w", "θ": "w", r"\theta": "{w}"}


@dataclass(frozen=True)
class Demo:
    scene: Scene
    facts: Mapping[str, str] = field(
        default_factory=dict
    )  # what each «name» in the text stands for
    solved: bool | None = None  # None until the challenge has been tried
    experiment: Experiment | None = None
    page: str = "descent"  # where the experiment opens
    on_input: Callable[[Input], object] | None = None


@dataclass(frozen=True)
class Lesson:
    slug: str
    demonstrate: Callable[[Knobs], Demo]  # draws the controls, and works out what they lead to

    @cached_property
    def _sections(self) -> dict[str, str]:
        text = (_FOLDER / f"{self.slug.replace('-', '_')}.md").read_text(encoding="utf-8")
        title, _, rest = text.partition("\n")
        opening, *parts = re.split(r"^## (.+)\n", rest, flags=re.MULTILINE)
        named = dict(zip(parts[::2], parts[1::2], strict=True))
        return {"Title": title.removeprefix("# "), "Opening": opening, **named}

    @property
    def title(self) -> str:
        return self._sections["Title"]

    def text(self, section: str, facts: Mapping[str, str], notation: Notation) -> str:
        """A section, with [[θ wording||b and w wording]] settled and each «fact» filled in."""
        text, weights = self._sections.get(section, "").strip(), notation is Notation.WEIGHTS
        text = re.sub(r"\[\[(.*?)\|\|(.*?)\]\]", lambda pair: pair[1 + weights], text, flags=re.S)
        for theta, weight in _IN_WEIGHTS.items() if weights else ():
            text = text.replace(theta, weight)
        return re.sub(r"«(.+?)»", lambda name: facts[name[1]], text)
