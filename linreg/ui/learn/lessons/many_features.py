"""The design matrix of the house data, one row at a time."""

from dataclasses import replace

import numpy as np

from linreg.figures.data_view import data_view
from linreg.figures.display import PLANE
from linreg.figures.scene import Mark, Worksheet
from linreg.run import Run, solve
from linreg.ui.learn.knobs import Knobs
from linreg.ui.learn.lesson import Demo
from linreg.ui.learn.stage import as_experiment, example, stage
from linreg.wording import number, setting

_ASKED = 20
_ROWS_SHOWN = 7


def demonstrate(knobs: Knobs) -> Demo:
    problem = example("houses")
    house = knobs.slider("house", "House i", 1, (1, problem.rows, 1), "A row of the matrix X.")
    run = solve(problem, iterations=0, start=problem.optimum)
    scene, _ = stage([run], [data_view], knobs.display(data_view=PLANE))
    (view,), used, row = scene.views, problem.observations, [house - 1]
    ring = Mark(
        "start", used.values[0][row], used.values[1][row], used.y[row], label=f"house {house}"
    )
    view = replace(view, marks=(*view.marks, ring))
    return Demo(
        replace(scene, views=(view,), worksheet=_matrix(run, house)),
        {"m": str(problem.rows), "n": str(len(problem.features)), "asked": str(_ASKED)},
        knobs.answer(used.values[0][_ASKED - 1], slack=1),
        as_experiment("houses", solve(example("houses", "standard"))),
    )


def _matrix(run: Run, house: int) -> Worksheet:
    problem, x = run.problem, run.problem.design()
    first = int(np.clip(house - 1 - _ROWS_SHOWN // 2, 0, problem.rows - _ROWS_SHOWN))
    table = np.column_stack([x, problem.observations.y, x @ run.theta]).round()
    rows = tuple(
        ((f"{'▸ ' * (i + 1 == house)}{i + 1}",), *((setting(value),) for value in table[i]))
        for i in range(first, first + _ROWS_SHOWN)
    )
    terms = zip(run.theta, table[house - 1], strict=False)
    products = " + ".join(f"{number(t)} × {setting(value)}" for t, value in terms).replace(
        "+ −", "− "
    )
    columns = ("i", "x₀", "x₁ size", "x₂ bedrooms", "y price", "h(x)")
    caption = f"House {house}: {products} ≈ {setting(table[house - 1, -1], 3)}"
    return Worksheet(("The matrix X, beside y and the exact fit",), columns, rows, caption)
