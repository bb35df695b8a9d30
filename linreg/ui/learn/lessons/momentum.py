"""Four solvers in one ravine."""

import math
from functools import cache

from linreg.analysis.race import FINISH_LINE, arrival
from linreg.figures.bowl_views import contour_view
from linreg.figures.cost_view import cost_view
from linreg.run import Run, solve
from linreg.ui.learn.knobs import Knobs
from linreg.ui.learn.lesson import Demo
from linreg.ui.learn.stage import as_experiment, example, stage

_STEPS, _RATE = 1500, 0.01


def demonstrate(knobs: Knobs) -> Demo:
    problem = example("restaurants")
    beta = knobs.slider("beta", "Momentum β", 0.6, (0, 0.99, 0.01), "The share of velocity kept.")
    batch = knobs.slider("batch", "Mini-batch size", 16, (2, 64, 1), "Rows read at each step.")
    runs = [
        solve(problem, "sgd", _STEPS, learning_rate=_RATE / 4),
        solve(problem, "minibatch", _STEPS, learning_rate=_RATE, batch_size=batch),
        _with_momentum(beta),
        solve(problem, "adam", _STEPS),
    ]
    scene, _ = stage(runs, [contour_view, cost_view], knobs.display(cost_scale="excess"))
    taken, (goal, plain) = arrival(runs[2], FINISH_LINE), _goal_and_plain()
    facts = {
        "tolerance": f"{FINISH_LINE:.0%}",
        "goal": str(goal),
        "plain": f"{plain:,}",
        "result": f"takes {taken:,} steps" if taken else f"is not there after {_STEPS:,} steps",
    }
    solved = bool(taken and taken < goal)
    return Demo(scene, facts, solved, as_experiment("restaurants", *runs), page="compare")


def _with_momentum(beta: float, steps: int = _STEPS) -> Run:
    return solve(example("restaurants"), "momentum", steps, learning_rate=_RATE, momentum=beta)


@cache
def _goal_and_plain() -> tuple[int, int]:
    """A round number of steps that only a good β beats, and the steps taken with none."""
    taken = [
        arrival(_with_momentum(b / 100, 5000), FINISH_LINE) or 5000 for b in (0, *range(85, 98))
    ]
    return math.ceil(1.3 * min(taken) / 10) * 10, taken[0]
