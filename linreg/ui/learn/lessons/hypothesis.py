"""A line moved by hand, and its cost summed term by term."""

import math
from dataclasses import replace

import numpy as np

from linreg.figures.data_view import data_view
from linreg.figures.scene import Mark, Worksheet
from linreg.run import Run, solve
from linreg.ui.learn.knobs import Knobs
from linreg.ui.learn.lesson import Demo
from linreg.ui.learn.stage import as_experiment, example, line_sliders, stage
from linreg.ui.player import Input
from linreg.wording import number, setting

_HANDLES = np.array([1000.0, 1900.0])  # sizes


def demonstrate(knobs: Knobs) -> Demo:
    problem = example("four-houses")
    run = solve(problem, iterations=0, start=line_sliders(knobs))
    heights = problem.design_at([_HANDLES]) @ run.theta

    def drag(event: Input) -> None:
        moved = np.where(np.arange(2) == event.handle, event.y, heights)
        intercept, slope = np.linalg.solve(problem.design_at([_HANDLES]), moved)
        knobs.set("intercept", intercept)
        knobs.set("slope", slope)

    scene, _ = stage([run], [data_view], knobs.display(residuals=True))
    (view,) = scene.views
    view = replace(
        view,
        figure=view.figure | {"data": view.figure["data"][:1]},  # the exact fit would give it away
        marks=(replace(view.marks[0], squares=True), Mark("handles", _HANDLES, heights)),
        caption="Size is in square feet, and price in $1,000s.",
        pointer="handles",
    )
    goal, cost = math.ceil(1.2 * problem.least_cost / 100) * 100, run.costs[0]
    facts = {"goal": setting(goal), "cost": number(cost), "least": number(problem.least_cost)}
    scene = replace(scene, views=(view,), worksheet=_sum_of_squares(run))
    return Demo(scene, facts, bool(cost < goal), as_experiment("four-houses", run), on_input=drag)


def _sum_of_squares(run: Run) -> Worksheet:
    used, guesses = run.problem.observations, run.problem.fitted(run.theta)
    misses = guesses - used.y
    table = np.column_stack([used.values[0], used.y, guesses, misses, misses**2]).round(1)
    rows = tuple(tuple((setting(value, 7),) for value in row) for row in table)
    title = f"J = {number(float(misses @ misses))} ÷ (2 × {len(misses)}) = {number(run.costs[0])}"
    columns = ("size x", "price y", "h(x)", "h(x) − y", "squared")
    return Worksheet((title,), columns, rows, "The last column is summed, and divided by 2m.")
