"""Linear regression by gradient descent. Importing this loads neither Streamlit nor Plotly."""

from linreg.analysis.summary import Summary, summarize
from linreg.errors import InputError
from linreg.problem import Problem, make_problem
from linreg.run import Outcome, Run, solve
from linreg.tables import Table, read_table

__all__ = [
    "InputError",
    "Outcome",
    "Problem",
    "Run",
    "Summary",
    "Table",
    "make_problem",
    "read_table",
    "solve",
    "summarize",
]
