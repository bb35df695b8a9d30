"""What the lessons' demonstrations share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from linreg.datasets import DATASETS
from linreg.figures.compose import runners
from linreg.figures.display import Display
from linreg.figures.scene import Scene, View
from linreg.figures.tracks import Track, synchronise
from linreg.problem import Problem, make_problem
from linreg.run import Run
from linreg.ui.experiment import Experiment, Model, Plan
from linreg.ui.learn.knobs import Knobs

Drawing = Callable[[Sequence[Track], Display], View]

_MOST_TICKS = 1200


@cache
def example(key: str, scaling: str = "none", intercept: bool = True) -> Problem:
    return make_problem(DATASETS[key].load(), scaling=scaling, intercept=intercept)


def stage(
    runs: Sequence[Run], drawings: Sequence[Drawing], display: Display, labels: Sequence[str] = ()
) -> tuple[Scene, list[Track]]:
    """The app's own views of some runs, without the menus and the pointer of the other pages."""
    clock, tracks = synchronise(runs, most_ticks=_MOST_TICKS)
    views = tuple(bare(draw(tracks, display)) for draw in drawings)
    names = labels or [run.solver.title for run in runs]
    return Scene(views, runners(tracks, names, display), clock), tracks


def bare(view: View, **changes: Any) -> View:
    caption = "" if view.pointer else view.caption
    return replace(view, **{"options": (), "pointer": None, "caption": caption, **changes})


def as_experiment(key: str, *runs: Run) -> Experiment:
    """The first run for the Descent page, and all of them for Compare."""
    problem, start = runs[0].problem, runs[0].path[0]
    features = tuple(feature.name for feature in problem.features)
    model = Model(problem.target, features, problem.scaling.name, intercept=problem.intercept)
    plans = tuple(
        Plan(run.solver.name, run.iterations or Plan.iterations).changed(
            **{name: getattr(run.solver, name) for name in run.solver.settings()}
        )
        for run in runs
    )
    experiment = Experiment(
        key, model, plans[0], start=tuple(start.tolist()) if start.any() else None
    )
    return replace(experiment, race=plans) if len(plans) > 1 else experiment


def line_sliders(knobs: Knobs, with_intercept: bool = True) -> list[float]:
    """The parameters of a line through the four houses."""
    b, w = knobs.notation.symbols(example("four-houses"))
    theta = []
    if with_intercept:
        hint = "The line's height at a size of zero."
        theta.append(knobs.slider("intercept", f"Intercept {b}", 150, (-300, 300, 1), hint))
    hint = "What each square foot adds to the price."
    return [*theta, knobs.slider("slope", f"Slope {w}", 0.05, (-0.05, 0.5, 0.001), hint)]
