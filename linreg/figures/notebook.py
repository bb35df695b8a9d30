"""The player's views as ordinary Plotly figures, with the path as traces."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from linreg.errors import InputError
from linreg.figures import style
from linreg.figures.compose import race_scene
from linreg.figures.display import Display
from linreg.figures.feature_axis import as_dates
from linreg.figures.scene import Mark, Runner, View
from linreg.run import Run

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_SYMBOLS = {"start": "circle-open", "optimum": "cross"}


def views(*runs: Run, display: Display | None = None) -> dict[str, "Figure"]:
    """The "data", "cost", "contours" and "surface" figures of runs on one problem."""
    if not all(isinstance(run, Run) for run in runs) or len({run.problem for run in runs}) != 1:
        raise InputError("Give one run, or several runs that solve the same Problem.")
    scene = race_scene(runs, [run.solver.title for run in runs], display or Display())
    return {view.name: _figure(view, scene.runners) for view in scene.views}


def _figure(view: View, runners: Sequence[Runner]) -> "Figure":
    from plotly.graph_objects import Figure  # slow to import, and the app never needs it

    layout = view.figure["layout"]
    moving = [trace for mark in view.marks for trace in _traces(mark, runners)]
    if layout.get("xaxis", {}).get("type") == "date":
        moving = [trace | {"x": as_dates(trace["x"])} for trace in moving]
    still = [trace | {"showlegend": False} for trace in view.figure["data"]]
    return Figure(still + moving, layout).update_layout(
        template="none",
        title=view.title,
        margin_t=48,
        showlegend=len(runners) > 1,
        paper_bgcolor=style.PAPER,
    )


def _traces(mark: Mark, runners: Sequence[Runner]) -> Iterator[dict[str, Any]]:
    """A mark as it stands at the last tick."""
    given = {"x": mark.x, "y": mark.y, "z": mark.z}
    points = {
        name: np.atleast_2d(values)[-1] for name, values in given.items() if values is not None
    }
    trace: dict[str, Any] = {"type": "scatter3d" if "z" in points else "scatter", **points}
    if mark.runner is None:
        marker = {
            "color": style.INK,
            "symbol": _SYMBOLS[mark.shape],
            "size": 6 if "z" in points else 10,
        }
        yield trace | {"mode": "markers", "marker": marker, "name": mark.label, "showlegend": False}
        return
    runner = runners[mark.runner]
    trace["name"] = runner.label
    if mark.shape == "sheet":
        yield trace | {"type": "mesh3d", "color": runner.colour, "opacity": 0.35}
    elif mark.shape == "dots":
        yield trace | {"mode": "markers", "marker": {"color": runner.colour}}
    else:
        yield trace | {"mode": "lines", "line": {"color": runner.colour, "width": 3}}
    if mark.residuals:
        x, y = mark.residuals
        fitted, gaps = np.interp(x, points["x"], points["y"]), np.full_like(y, np.nan)
        stems = style.line(np.repeat(x, 3), np.ravel([y, fitted, gaps], "F"), runner.colour, 1)
        yield stems | {"showlegend": False}
