"""The cost as a parabola, and then as a bowl."""

from dataclasses import replace

from linreg.figures.bowl_views import surface_view
from linreg.figures.compose import floor_view
from linreg.figures.data_view import data_view
from linreg.figures.scene import View
from linreg.run import solve
from linreg.ui.learn.knobs import Knobs
from linreg.ui.learn.lesson import Demo
from linreg.ui.learn.stage import as_experiment, example, line_sliders, stage
from linreg.ui.player import Input
from linreg.wording import number


def demonstrate(knobs: Knobs) -> Demo:
    bowl, parabola = example("four-houses"), example("four-houses", intercept=False)
    choices = ("Held at 0", "Free")
    free = knobs.choice("shape", "The intercept", choices, "One parameter, or two.") == "Free"
    run = solve(bowl if free else parabola, iterations=0, start=line_sliders(knobs, free))

    def drag(event: Input) -> None:
        knobs.set("slope", event.y if free else event.x)
        if free:
            knobs.set("intercept", event.x)

    drawings = [data_view, floor_view, *[surface_view] * free]
    scene, _ = stage([run], drawings, knobs.display(residuals=True))
    data, floor, *solid = map(_as_your_line, scene.views)
    floor = replace(floor, pointer="pick", caption="Drag to move the line.")
    costs = {"cost": run.costs[0], "floor": parabola.least_cost, "least": bowl.least_cost}
    return Demo(
        replace(scene, views=(data, floor, *solid)),
        {name: number(value) for name, value in costs.items()},
        bool(free and run.costs[0] < parabola.least_cost),
        as_experiment("four-houses", run),
        on_input=drag,
    )


def _as_your_line(view: View) -> View:
    marks = (replace(m, label="your line") if m.shape == "start" else m for m in view.marks)
    return replace(view, marks=tuple(marks))
