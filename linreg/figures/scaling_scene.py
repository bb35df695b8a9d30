"""The same data's contours, raw and scaled, side by side."""

from collections.abc import Sequence
from dataclasses import replace

from linreg.analysis.race_scaling import Side
from linreg.figures.compose import floor_view, runners
from linreg.figures.display import Display
from linreg.figures.scene import Scene
from linreg.figures.tracks import synchronise
from linreg.wording import number, setting

_NAMES = ("Raw", "Scaled")


def scaling_scene(sides: Sequence[Side], display: Display) -> Scene:
    clock, tracks = synchronise([side.run for side in sides])
    views = []
    for name, side, track in zip(_NAMES, sides, tracks, strict=True):
        view = floor_view([track], display)
        needed = f"{setting(side.steps_needed, 3)} step{'s' * (side.steps_needed != 1)}"
        title = f"{name}: {needed} to arrive"
        caption = f"Condition number {number(side.condition, 3)}."
        views.append(
            replace(view, name=name, title=title, caption=caption, options=(), pointer=None)
        )
    return Scene(tuple(views), runners(tracks, ["", ""], display), clock)
