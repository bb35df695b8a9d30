"""The same descent in a ravine and in a round bowl."""

from dataclasses import replace

import numpy as np

from linreg.figures.bowl_views import contour_view, surface_view
from linreg.figures.data_view import data_view
from linreg.run import solve
from linreg.ui.data_controls import SCALING_NAMES
from linreg.ui.learn.knobs import Knobs
from linreg.ui.learn.lesson import Demo
from linreg.ui.learn.stage import as_experiment, example, stage
from linreg.wording import count, number, setting

_TOWN = 12.0
_EARLY = 10  # steps
_PATIENCE = 10_000


def demonstrate(knobs: Knobs) -> Demo:
    scalings = {title: name for name, title in SCALING_NAMES.items()}
    hint = "Min–max squeezes the feature between 0 and 1, and does not centre it."
    scaling = scalings[knobs.choice("scaling", "Scaling", list(scalings), hint)]
    run = solve(example("restaurants", scaling), iterations=_PATIENCE)
    drawings = [data_view, contour_view, surface_view]
    scene, _ = stage([run], drawings, knobs.display(equal_aspect=True))
    data, contours, surface = scene.views
    contours = replace(contours, title=f"Converged in {count(run.steps, 'step')}")

    raw, scaled = example("restaurants"), example("restaurants", "standard")
    shares = solve(raw, iterations=_EARLY).theta / raw.optimum
    prediction = float((raw.design_at([np.array([_TOWN])]) @ raw.optimum)[0])
    numbers = {
        "ratio": raw.bowl.condition,
        "mean": scaled.scaling.centres[1],
        "spread": scaled.scaling.spreads[1],
        "theta0": scaled.optimum[0],
        "theta1": scaled.optimum[1],
        "intercept": raw.optimum[0],
        "slope": raw.optimum[1],
        "prediction": prediction,
    }
    facts = {name: number(value, 3) for name, value in numbers.items()} | {
        "town": setting(_TOWN),
        "early": str(_EARLY),
        "intercept share": f"{shares[0]:z.0%}",
        "slope share": f"{shares[1]:.0%}",
    }
    scene = replace(scene, views=(data, contours, surface))
    return Demo(scene, facts, knobs.answer(prediction, 0.06), as_experiment("restaurants", run))
