"""What other learning rates, and momenta, would do to a run."""

import math
from typing import Any

import numpy as np

from linreg.analysis.sweep import MomentumMap, RateSweep
from linreg.arrays import Floats
from linreg.figures import style
from linreg.figures.scene import Mark, View
from linreg.run import Run
from linreg.wording import count, setting

_RATE = "learning rate α"
_CHOOSE = "Click to load a point."
_FAN_EVERY = 3
_NEVER = 2.2  # where runs that never arrive are drawn, as a multiple of the iterations


def fan_view(sweep: RateSweep, run: Run) -> View:
    start = float(run.excess[0]) or 1.0
    curves = np.maximum(sweep.curves, start * 1e-14)
    shown = sorted({*range(0, len(sweep.rates), _FAN_EVERY)} - {sweep.best})
    traces = []
    for j in (*shown, sweep.best):
        if j == sweep.best:
            trace = style.line(sweep.curve_steps, curves[j], run.solver.colour, 3)
        else:
            colour = style.MUTED if sweep.diverged[j] else style.POINTS
            dash = "dot" if sweep.diverged[j] else "solid"
            trace = style.line(sweep.curve_steps, curves[j], colour, 1.5, dash=dash)
        hover = f"α = {setting(sweep.rates[j])}: {_fate(sweep.steps[j], sweep.diverged[j])}"
        traces.append(trace | {"hoverinfo": "text", "hovertext": hover})
    low = min(float(np.nanmin(curves)), start / 10)
    figure = style.flat_figure(
        traces,
        style.axis("step", style.padded(0, run.iterations, 0.02)),
        style.log_axis("J above the least cost", low, start * 100, 0.02),
    )
    caption = f"Bold: the best, α = {setting(sweep.rates[sweep.best])}. Dotted: diverging."
    return View("fan", "Cost at each rate", figure, caption=caption, subject=str(sweep.rates))


def steps_view(sweep: RateSweep, run: Run) -> View:
    arrives, never = np.isfinite(sweep.steps), _NEVER * max(run.iterations, 2)
    heights = np.where(arrives, np.maximum(sweep.steps, 1), never)
    symbols = np.select([arrives, sweep.diverged], ["circle", "x-thin-open"], "circle-open")
    fates = zip(sweep.rates, sweep.steps, sweep.diverged, strict=True)
    points = {
        "type": "scatter",
        "mode": "markers",
        "x": sweep.rates,
        "y": heights,
        "marker": {"color": run.solver.colour, "symbol": symbols.tolist(), "size": 7},
        "hoverinfo": "text",
        "hovertext": [f"α = {setting(rate)}: {_fate(*fate)}" for rate, *fate in fates],
    }
    joined = style.line(sweep.rates, np.where(arrives, heights, np.nan), run.solver.colour)
    low, high = min(heights.min(), run.iterations / 4) / 1.5, never * 1.4
    rate = getattr(run.solver, "learning_rate", sweep.rates[0])
    traces, notes = [joined, points, _upright(rate, low, high, "solid", 1)], []
    if sweep.cliff:
        traces.append(_upright(sweep.cliff, low, high, "dash", 1.5))
        name = "stability limit" if sweep.cliff_is_exact else "first to diverge"
        place = {"yref": "paper", "xanchor": "left", "yanchor": "bottom", "textangle": -90}
        notes.append(
            style.note(f"{name} {setting(sweep.cliff)}", math.log10(sweep.cliff), 0, **place)
        )
    x_axis = style.log_axis(_RATE, sweep.rates[0], sweep.rates[-1], 0.03)
    figure = style.flat_figure(traces, x_axis, style.log_axis("steps to arrive", low, high, 0.01))
    figure["layout"]["annotations"] = notes
    caption = f"○ has not arrived, × diverges; the thin line is the rate in use. {_CHOOSE}"
    subject = str(sweep.rates)
    return View("steps", "Steps to arrive", figure, (), caption, pointer="pick", subject=subject)


def map_view(grid: MomentumMap, run: Run) -> View:
    fates = [
        [
            f"α = {setting(rate)}, β = {setting(momentum)}: {_fate(*fate)}"
            for rate, *fate in zip(grid.rates, steps, diverged, strict=True)
        ]
        for momentum, steps, diverged in zip(grid.momenta, grid.steps, grid.diverged, strict=True)
    ]
    top = math.log10(max(run.iterations, 10))
    levels = np.log10(np.maximum(grid.steps, 1))
    low = min(float(np.nanmin(levels, initial=top)), top - 0.5)
    ticks = [n for n in np.outer(10 ** np.arange(6), [1, 3]).ravel().tolist() if n <= 10**top]
    cells = {"type": "heatmap", "x": _edges(grid.rates), "y": grid.momenta, "hoverinfo": "skip"}
    arrivals = cells | {
        "z": levels,
        "zmin": low,
        "zmax": top,
        "colorscale": [[0, style.DEEP], [1, style.BOWL[-1]]],
        "colorbar": {
            "title": {"text": "steps"},
            "tickvals": np.log10(ticks).tolist(),
            "ticktext": [f"{n:,}" for n in ticks],
            "thickness": 12,
            "outlinewidth": 0,
        },
        "hoverinfo": "text",
        "hovertext": fates,
    }
    escapes = cells | {
        "z": np.where(grid.diverged, 1.0, np.nan),
        "colorscale": [[0, style.WARNING_FILL], [1, style.WARNING_FILL]],
        "showscale": False,
    }
    limit = style.line(grid.limits, grid.momenta, style.INK, dash="dash")
    x_axis = style.log_axis(_RATE, grid.rates[0], grid.rates[-1], 0.013)
    y_axis = style.axis("momentum β", [-0.0125, 1], showgrid=False)
    figure = style.flat_figure([escapes, arrivals, limit], x_axis | {"showgrid": False}, y_axis)
    now = [np.array([getattr(run.solver, name)]) for name in ("learning_rate", "momentum")]
    best = Mark("optimum", grid.rates[[grid.best[1]]], grid.momenta[[grid.best[0]]], label="best")
    marks = (best, Mark("start", now[0], now[1], label="in use"))
    caption = f"Blank: has not arrived. Red, past the dashed limit: diverges. {_CHOOSE}"
    title = "Steps to arrive, by α and β"
    return View("map", title, figure, marks, caption, pointer="pick", subject=str(grid.rates))


def _upright(x: float, low: float, high: float, dash: str, width: float) -> dict[str, Any]:
    return style.line([x, x], np.array([low, high]), style.MUTED, width, dash=dash)


def _edges(rates: Floats) -> Floats:
    """Halfway between rates on a log scale, where Plotly would go halfway on a linear one."""
    half = (rates[-1] / rates[0]) ** (0.5 / (len(rates) - 1))
    return np.geomspace(rates[0] / half, rates[-1] * half, len(rates) + 1)


def _fate(steps: float, diverged: bool) -> str:
    if diverged:
        return "diverges"
    return "has not arrived" if math.isnan(steps) else f"arrives in {count(int(steps), 'step')}"
