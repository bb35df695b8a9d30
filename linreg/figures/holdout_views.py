"""Error on the training rows, beside error on rows that the fit has not seen."""

import numpy as np
import pandas as pd

from linreg.analysis.sample import sample_steps
from linreg.figures import style
from linreg.figures.scene import View

_KEY = "Dashed: training rows. Solid: test rows."
_MOST_STEPS = 800


def errors_by_step_view(errors: pd.DataFrame, solver: str) -> View:
    figure = _curves(errors.iloc[sample_steps(len(errors) - 1, _MOST_STEPS)], "step")
    return View("by-step", f"Error by step: {solver}", figure, caption=_KEY)


def errors_by_degree_view(errors: pd.DataFrame, name_the_best: bool = True) -> View:
    caption = (
        _KEY + f" The test error is least at degree {errors['test'].idxmin()}." * name_the_best
    )
    figure = _curves(errors, "polynomial degree")
    return View("by-degree", "Error of the exact fit by degree", figure, caption=caption)


def _curves(errors: pd.DataFrame, title: str) -> style.Figure:
    x, few = errors.index.to_numpy(), len(errors) <= 12
    # A perfect fit has no error, which a log axis cannot show.
    heights = errors.clip(lower=(errors.to_numpy().max() or 1.0) * 1e-12)
    traces = [
        style.line(x, heights[name].to_numpy(), colour, 2, dash=dash)
        | {"mode": "lines+markers" if few else "lines", "hoverinfo": "all"}
        | {"hovertemplate": f"{title} %{{x}}<br>{name} RMSE %{{y:,.4r}}<extra></extra>"}
        for name, colour, dash in (
            ("training", style.DEEP, "dash"),
            ("test", style.ACCENT, "solid"),
        )
    ]
    x_axis = style.axis(title, style.padded(x[0], x[-1], 0.04), **({"dtick": 1} if few else {}))
    values = heights.to_numpy()
    return style.flat_figure(traces, x_axis, style.log_axis("RMSE", np.min(values), np.max(values)))
