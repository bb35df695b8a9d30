"""The cost at each step."""

from collections.abc import Sequence

import numpy as np

from linreg.arrays import Floats
from linreg.figures import style
from linreg.figures.display import CLOCKS, COST_SCALES, Display
from linreg.figures.scene import Mark, Option, View
from linreg.figures.tracks import Track

# Below this share of the starting cost, a log axis would show only rounding error.
_DEEPEST = 1e-16


def cost_view(tracks: Sequence[Track], display: Display) -> View:
    problem = tracks[0].run.problem
    scale = display.cost_scale or ("linear" if len(tracks) == 1 else "excess")
    starting = max(float(track.costs[0]) for track in tracks) or 1.0
    heights = {track: _heights(track, scale, starting * _DEEPEST) for track in tracks}
    # A run that diverges sets the frame only when there is no other to spoil.
    framed = [heights[track] for track in tracks if not track.diverged] or list(heights.values())
    low, high = min(h.min() for h in framed), max(h.max() for h in framed)
    if scale != "excess":
        low = min(low, max(problem.least_cost, low / 1e3))
    if len(framed) < len(tracks):
        high *= 1.5 if scale == "linear" else 10

    if scale == "linear":
        y_axis = style.axis("cost J", [-0.03 * high, 1.08 * high or 1.0])
    else:
        y_axis = style.log_axis("cost J" if scale == "log" else "J above the least cost", low, high)
    last = max(track.run.steps * track.stride for track in tracks) or 1.0
    span = style.padded(0, last, 0.025)
    whole = {"dtick": 1} if 1 <= last < 8 else {}
    x_axis = style.axis(
        "step" if display.clock == "step" else "passes over the data", span, **whole
    )

    least = style.line(span, np.full(2, problem.least_cost), dash="dot")
    traces = [] if scale == "excess" else [least]
    marks = [
        Mark("path", np.multiply(t.steps, t.stride), heights[t], runner=t.runner) for t in tracks
    ]
    options = [Option("cost_scale", "Scale", scale, tuple(COST_SCALES.items()))]
    if display.clock == "pass" or any(t.run.solver.passes_per_step(problem) != 1 for t in tracks):
        hint = "A stochastic step reads only a few rows, so passes compare the work done."
        options.insert(0, Option("clock", "Count", display.clock, tuple(CLOCKS.items()), hint))
    return View(
        "cost",
        "Cost",
        style.flat_figure(traces, x_axis, y_axis),
        tuple(marks),
        "Dotted: the least cost." if traces else "A straight line is steady progress.",
        tuple(options),
        subject=f"{scale} {display.clock} {problem.reduction.extents.means[-1]}",
    )


def _heights(track: Track, scale: str, floor: float) -> Floats:
    if scale == "linear":
        return track.costs
    return np.maximum(track.excess if scale == "excess" else track.costs, floor)
