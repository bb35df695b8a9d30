"""One jump, beside the crawl to the same point."""

from linreg.figures.bowl_views import contour_view
from linreg.figures.data_view import data_view
from linreg.run import solve
from linreg.ui.learn.knobs import Knobs
from linreg.ui.learn.lesson import Demo
from linreg.ui.learn.stage import as_experiment, example, stage
from linreg.wording import number

_NOTCH = 500  # steps


def demonstrate(knobs: Knobs) -> Demo:
    problem = example("restaurants")
    hint = "How long the descent may run, with the course's learning rate."
    steps = knobs.slider("steps", "Steps of descent", _NOTCH, (_NOTCH, 14 * _NOTCH, _NOTCH), hint)
    descent, jump = solve(problem, "batch", steps, learning_rate=0.01), solve(problem, "normal")
    scene, _ = stage([descent, jump], [data_view, contour_view], knobs.display())
    matches = (descent.path[::_NOTCH].round(2) == jump.theta.round(2)).all(axis=1)
    facts = {"steps": f"{steps:,}"}
    for j in range(2):
        facts |= {f"exact{j}": number(jump.theta[j]), f"theta{j}": number(descent.theta[j])}
    solved = bool(matches.any() and matches.argmax() * _NOTCH == steps)
    return Demo(scene, facts, solved, as_experiment("restaurants", descent, jump), page="compare")
