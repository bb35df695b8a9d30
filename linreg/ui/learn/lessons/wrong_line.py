"""Three ways for a best fit to mislead."""

from dataclasses import replace
from functools import cache

import numpy as np

from linreg.analysis.holdout import HoldOut, hold_out
from linreg.analysis.summary import summarize
from linreg.datasets import DATASETS, Recipe, generate
from linreg.figures import style
from linreg.figures.data_view import data_view
from linreg.figures.holdout_views import errors_by_degree_view
from linreg.figures.scene import Mark, Scene, View
from linreg.problem import Problem, make_problem
from linreg.run import solve
from linreg.ui.experiment import Experiment, Model, Plan
from linreg.ui.learn.knobs import Knobs
from linreg.ui.learn.lesson import Demo
from linreg.ui.learn.stage import bare, example, stage
from linreg.wording import number

_CURVED = Recipe(rows=30, slope=1, noise=2, curvature=0.6, seed=2)
_TEST_SHARE = 0.5
_OUTLIER = 6  # the row of Anscombe's first set that is moved: the one furthest right


def demonstrate(knobs: Knobs) -> Demo:
    topics = {"Quartet": _quartet, "Outlier": _outlier, "Degree": _overfitting}
    topic = knobs.choice("topic", "Look at", list(topics), "Three ways for a best fit to mislead.")
    demo = topics[topic](knobs)
    summary, degree = summarize(example("anscombe-1")), knobs.get("degree", 1)
    errors = _split(1).by_degree()
    facts = {
        "intercept": number(summary.coefficients[0], 3),
        "slope": number(summary.coefficients[1], 3),
        "r2": number(summary.r_squared, 2),
        "degree": str(degree),
        **{name: number(errors[name].loc[degree], 3) for name in ("training", "test")},
    }
    solved = bool(degree == errors["test"].idxmin()) if topic == "Degree" else None
    return replace(demo, facts=facts, solved=solved)


def _quartet(knobs: Knobs) -> Demo:
    keys = [f"anscombe-{n}" for n in range(1, 5)]
    scenes = [_fitted(example(key), knobs) for key in keys]
    views = tuple(
        bare(_framed(scene.views[0], 3, 20), name=key, title=DATASETS[key].title, caption="")
        for key, scene in zip(keys, scenes, strict=True)
    )
    return Demo(replace(scenes[0], views=views), experiment=Experiment("anscombe-2"))


def _outlier(knobs: Knobs) -> Demo:
    frame = DATASETS["anscombe-1"].load().frame.copy()
    usual = round(float(frame["y"].loc[_OUTLIER]), 1)
    height = knobs.slider("height", "One point's y", usual, (0, 14, 0.1), "Or drag its handle.")
    frame.loc[_OUTLIER, "y"] = height
    problem = make_problem(frame, scaling="none")
    scene = _fitted(problem, knobs)
    view, ends = _framed(scene.views[0], 3, 15), np.array([3.0, 15.0])
    before = example("anscombe-1").design_at([ends]) @ example("anscombe-1").optimum
    handle = Mark("handles", frame["x"].loc[[_OUTLIER]].to_numpy(), np.array([height]))
    view = replace(
        view,
        title=f"One point of {problem.rows} sets the slope to {number(problem.optimum[1], 2)}",
        figure=view.figure
        | {"data": [view.figure["data"][0], style.line(ends, before, dash="dot")]},
        marks=(*view.marks, handle),
        caption="Drag the ringed point. Dotted: the line before it moved.",
        pointer="handles",
    )
    return Demo(
        replace(scene, views=(view,)),
        experiment=Experiment("anscombe-3"),
        on_input=lambda event: knobs.set("height", event.y),
    )


def _overfitting(knobs: Knobs) -> Demo:
    errors = _split(1).by_degree()
    degree = knobs.slider("degree", "Degree", 1, (1, len(errors), 1), "The highest power of x.")
    split = _split(degree)
    scene, unseen = _fitted(split.training, knobs), split.test.observations
    (view,) = scene.views
    x = split.whole.observations.values[0]
    tests = Mark("handles", unseen.values[0], unseen.y)
    view = _framed(
        view, x.min() - 0.3, x.max() + 0.3, style.padded(0, split.whole.observations.y.max())
    )
    view = replace(
        view, marks=(*view.marks, tests), caption="Dots: training rows. Rings: test rows."
    )
    curves = errors_by_degree_view(errors.iloc[:degree], name_the_best=False)
    experiment = Experiment(_CURVED, Model(degree=degree), Plan("qr"))
    return Demo(replace(scene, views=(view, curves)), experiment=experiment)


@cache
def _split(degree: int) -> HoldOut:
    return hold_out(make_problem(generate(_CURVED), degree=degree), _TEST_SHARE)


def _fitted(problem: Problem, knobs: Knobs) -> Scene:
    run = solve(problem, iterations=0, start=problem.optimum)
    return stage([run], [data_view], knobs.display())[0]


def _framed(view: View, left: float, right: float, heights: list[float] | None = None) -> View:
    figure = style.framed(view.figure, [left, right], heights or [-0.5, 14.5])
    return replace(view, figure=figure, subject="fixed")
