"""The gradient as an arrow, and one update in real numbers."""

from dataclasses import replace

import numpy as np

from linreg.figures import readouts, style
from linreg.figures.bowl_views import contour_view
from linreg.figures.scene import Mark
from linreg.run import solve
from linreg.ui.learn.knobs import Knobs
from linreg.ui.learn.lesson import Demo
from linreg.ui.learn.stage import as_experiment, example, stage
from linreg.ui.player import Input
from linreg.wording import number, setting


def demonstrate(knobs: Knobs) -> Demo:
    problem, display = example("four-houses", "minmax"), knobs.display(equal_aspect=True)
    rate = knobs.slider(
        "rate", "Learning rate α", 0.5, (0.1, 1.5, 0.1), "The length of the stride."
    )
    run = solve(problem, iterations=1, start=knobs.get("start", (60, 100)), learning_rate=rate)
    start, after = run.path[0], run.theta

    def move(event: Input) -> None:
        knobs.set("start", (round(event.x), round(event.y)))

    scene, (track,) = stage([run], [contour_view], display)
    (view,) = scene.views
    uphill = np.column_stack([start, start + rate * problem.gradient(start)])
    marks = [mark for mark in view.marks if mark.shape != "start"]
    view = replace(
        view,
        figure=style.framed(view.figure, [-150, 450], [-30, 380]),
        marks=(*marks, Mark("arrow", uphill[0], uphill[1], label="α × gradient")),
        pointer="pick",
        caption="The arrow points uphill. The step is its opposite.",
    )
    worksheet = readouts.arithmetic(track, display, digits=5)
    gradient = problem.gradient(after)[0]
    following = after[0] - rate * gradient
    numbers = {
        "now": after[0],
        "gradient": gradient,
        "next": following,
        "together": after[1],
        "staggered": start[1] - rate * problem.gradient([after[0], start[1]])[1],
    }
    return Demo(
        replace(scene, views=(view,), worksheet=worksheet),
        {"rate": setting(rate), **{name: number(value, 5) for name, value in numbers.items()}},
        knobs.answer(following, slack=0.1),
        as_experiment("four-houses", replace(run, iterations=100)),
        on_input=move,
    )
