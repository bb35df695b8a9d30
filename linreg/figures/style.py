"""Colours and layout that every figure shares. Figures are plain dicts in Plotly's schema."""

import html
import math
import re
from typing import Any, TypeAlias

from linreg.arrays import Floats
from linreg.solvers import SOLVERS
from linreg.wording import shortened

Figure: TypeAlias = dict[str, Any]

INK = "#1f2937"
MUTED = "#5b6677"
GRID = "#e6eaf0"
PAPER = "#ffffff"
POINTS = "rgba(52,94,158,0.6)"
ACCENT = "#e4571e"
CONTOUR_LINE = "rgba(62,104,168,0.35)"
CONTOUR_FILL = "rgba(72,118,190,0.05)"
# From the bottom of the bowl to its rim.
BOWL = ("#7398cf", "#83a4d5", "#93b0db", "#a3bce1", "#b3c8e7", "#c2d3ec", "#d1def1", "#dfe8f6")
_BOWL_IN_THE_DARK = (
    *("#5578ad", "#4d6e9f", "#456492", "#3e5a85"),
    *("#375178", "#30476b", "#2a3e5e", "#253652"),
)
DEEP = "#1d4a94"
BAND = "rgba(72,118,190,0.13)"
WARNING_FILL = "rgba(214,69,65,0.16)"
CLEAR = "rgba(0,0,0,0)"


def _lightened(colour: str) -> str:
    return "#" + bytes(round(part + (255 - part) * 0.3) for part in bytes.fromhex(colour[1:])).hex()


# Figures are built for a light page. On a dark one, the player swaps these colours.
IN_THE_DARK = {
    INK: "#e5e9f0",
    MUTED: "#9ba7b9",
    GRID: "#283243",
    PAPER: "#161d2a",
    DEEP: "#9cc0f7",
    BAND: "rgba(120,162,228,0.14)",
    POINTS: "rgba(132,172,232,0.65)",
    CONTOUR_LINE: "rgba(132,172,232,0.28)",
    CONTOUR_FILL: "rgba(104,150,222,0.045)",
    **{solver.colour: _lightened(solver.colour) for solver in SOLVERS.values()},
    **dict(zip(BOWL, _BOWL_IN_THE_DARK, strict=True)),
}

_ENTITIES = str.maketrans({"$": "&#36;", "{": "&#123;"})


def literal(text: str) -> str:
    """Users' text for a 2D label or hover, where Plotly would read tags, %{...} and $...$."""
    return html.escape(shortened(text), quote=False).translate(_ENTITIES)


def literal_3d(text: str) -> str:
    """The same for a 3D axis, which shows entities as typed: look-alikes stand in."""
    text = shortened(text, 24).replace("<", "˂").replace(">", "˃").replace("%{", "% {")
    return re.sub(r"&(?=#?\w+;)", "＆", text)


def padded(low: float, high: float, share: float = 0.06) -> list[float]:
    margin = (high - low) * share or abs(high) * share or 1.0
    return [float(low - margin), float(high + margin)]


def axis(title: str, span: list[Any] | None = None, **extra: Any) -> dict[str, Any]:
    """A 2D axis. `title` must have been through `literal` if a user wrote it."""
    return {
        "title": {"text": title, "standoff": 6, "font": {"color": INK}},
        **({"range": span} if span else {}),
        "gridcolor": GRID,
        "zeroline": False,
        "ticks": "",
        "automargin": True,
        "exponentformat": "power",
        "minexponent": 6,
        "separatethousands": False,
        "ticklabelstandoff": 4,
        **extra,
    }


def log_axis(title: str, low: float, high: float, share: float = 0.06) -> dict[str, Any]:
    """Ticks at powers of ten, and between them only if there are few."""
    decades = padded(math.log10(low), math.log10(high), share)
    span = decades[1] - decades[0]
    ticks = {"dtick": int(span // 6 + 1) if span > 2 else "D2"} if span > 0.8 else {}
    written = "none" if decades[0] > -5 and decades[1] < 7 else "power"
    return axis(
        title, decades, type="log", minorloglabels="complete", exponentformat=written, **ticks
    )


def note(text: str, x: Any, y: Any, **place: Any) -> dict[str, Any]:
    """A few words inside a figure. On a log axis, a position is its logarithm."""
    font = {"color": INK, "size": 12}
    return {"text": text, "x": x, "y": y, "showarrow": False, "font": font, **place}


def flat_figure(traces: list[dict[str, Any]], x: dict[str, Any], y: dict[str, Any]) -> Figure:
    margin = {"l": 56, "r": 12, "t": 6, "b": 42}
    return {"data": traces, "layout": {**_layout(), "xaxis": x, "yaxis": y, "margin": margin}}


def framed(figure: Figure, across: list[float], up: list[float]) -> Figure:
    """A 2D figure with other ranges on its axes."""
    layout = figure["layout"]
    axes = {"xaxis": layout["xaxis"] | {"range": across}, "yaxis": layout["yaxis"] | {"range": up}}
    return figure | {"layout": layout | axes}


def solid_figure(
    traces: list[dict[str, Any]],
    titles: tuple[str, str, str],
    spans: list[list[float]],
    eye: tuple[float, float, float],
) -> Figure:
    scene: dict[str, Any] = {
        f"{name}axis": {
            "title": {"text": literal_3d(title), "font": {"color": INK, "size": 13}},
            "range": span,
            "gridcolor": GRID,
            "showbackground": False,
            "zeroline": False,
            "showspikes": False,
            "nticks": 5,
            "exponentformat": "power",
            "minexponent": 6,
            "tickangle": 0,
            "tickfont": {"size": 11},
        }
        for name, title, span in zip("xyz", titles, spans, strict=True)
    }
    below = min(0.3, eye[2] / 4)  # the higher the eye, the lower the near corner's labels hang
    scene |= {
        "aspectmode": "manual",
        "aspectratio": {"x": 1.35, "y": 1.35, "z": 0.6},
        "camera": {"eye": dict(zip("xyz", eye, strict=True)), "center": {"z": -below}},
        "dragmode": "turntable",
        "hovermode": False,
    }
    margin = dict.fromkeys("lrtb", 0)
    return {"data": traces, "layout": {**_layout(), "scene": scene, "margin": margin}}


def line(
    x: Any, y: Floats, colour: str = MUTED, width: float = 1.5, **style: Any
) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "line": {"color": colour, "width": width, **style},
        "hoverinfo": "skip",
    }


def dots(x: Any, y: Floats, rows: Any, x_name: str, y_name: str) -> dict[str, Any]:
    """Data points, whose hover names the row. The names are users' text."""
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": y,
        "customdata": rows,
        "marker": {"color": POINTS, "size": dot_size(len(y))},
        "hovertemplate": f"Row %{{customdata}}<br>{literal(x_name)}: %{{x}}<br>"
        f"{literal(y_name)}: %{{y}}<extra></extra>",
    }


def dot_size(points: int) -> float:
    return 10 if points <= 20 else 7 if points <= 200 else 5 if points <= 800 else 3.5


def _layout() -> dict[str, Any]:
    return {
        "font": {"color": MUTED, "size": 12},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "showlegend": False,
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": PAPER, "bordercolor": GRID, "font": {"color": INK}},
        "modebar": {"bgcolor": PAPER, "color": MUTED, "activecolor": INK},
    }
