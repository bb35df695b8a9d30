"""The exact fit, and beside it how far the descent has got."""

import re
from html import escape

import streamlit as st

from linreg.analysis.summary import Summary
from linreg.arrays import Floats
from linreg.figures.readouts import equation, written
from linreg.problem import Problem
from linreg.run import Run
from linreg.ui.verdict_line import verdict_line
from linreg.ui.widgets import plain
from linreg.wording import count, number


def exact_card(summary: Summary) -> None:
    problem = summary.problem
    ridge = " · with a ridge penalty" * bool(problem.ridge)
    st.caption(f"**The exact fit** · {count(problem.rows, 'row')}{ridge}")
    st.html(f'<p class="headline-equation">{escape(_equation(problem, summary.coefficients))}</p>')
    share = "The share of the target's variation that the fit explains."
    uncentred = "With no intercept, the share of the target's sum of squares that is explained."
    label, meaning = ("R²", share) if problem.has_constant else ("Uncentred R²", uncentred)
    scores = {
        label: (summary.r_squared, meaning),
        "Adjusted R²": (summary.adjusted_r_squared, "R², marked down for each parameter used."),
        "RMSE": (summary.rmse, "The root of the mean squared residual, in the target's units."),
        "MAE": (summary.mae, "The mean size of a residual, in the target's units."),
    }
    with st.container(key="scores", horizontal=True, gap="medium"):
        for name, (value, hint) in scores.items():
            if value is not None:
                st.markdown(f"{name} **{number(value)}**", help=hint, width="content")


def descent_card(run: Run) -> None:
    st.caption(f"**Your descent** · {plain(run.solver.title)}, after {count(run.steps, 'step')}")
    st.text(_equation(run.problem, run.coefficients))
    verdict_line(run)


def _equation(problem: Problem, coefficients: Floats) -> str:
    """Its lines break only between terms."""
    text = written(equation(problem, coefficients[None]))
    return re.sub(r" (?![+−] )", "\N{NO-BREAK SPACE}", text)
