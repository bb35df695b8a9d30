"""Tables as CSV files that keep every digit and are safe to open in a spreadsheet."""

import codecs
import io
import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from linreg.notation import Notation
from linreg.problem import Problem
from linreg.run import Run

# Where lists are separated by semicolons, a spreadsheet starts a new cell in mid-text.
_FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[-+=@－＋＝＠])")


def rows_used_csv(problem: Problem) -> bytes:
    """Each term in the data's own units, without the intercept, and then the target."""
    names = [*problem.terms[problem.intercept :], problem.target]
    rows = problem.observations
    return _write(names, [pa.array(column) for column in (*rows.terms(), rows.y)])


def history_csv(run: Run, notation: Notation = Notation.THETA) -> bytes:
    """Each step's cost and θ, and with scaling also its coefficients in the data's own units."""
    problem = run.problem
    symbols = zip(notation.symbols(problem), problem.terms, strict=True)
    names = ["step", "cost", "above least cost", *(f"{s} ({term})" for s, term in symbols)]
    columns = [np.arange(len(run.path)), run.costs, run.excess, *run.path.T]
    if problem.scaling.is_on:
        names += [f"coefficient ({term})" for term in problem.terms]
        columns += list(problem.scaling.coefficients(run.path).T)
    return _write(names, [pa.array(column) for column in columns])


def frame_csv(frame: pd.DataFrame) -> bytes:
    """Any table. Its index is written only if it has a name; a gap is an empty cell."""
    if frame.index.name is not None:
        frame = frame.reset_index(allow_duplicates=True)
    return _write([str(name) for name in frame.columns], [_cells(c) for _, c in frame.items()])


def _cells(column: pd.Series) -> pa.Array:
    if column.dtype.kind in "biuf":
        return pa.array(column, from_pandas=True)
    # As text, pandas writes dates no more finely than they need.
    codes, distinct = pd.factorize(column)
    texts = pa.array([_defused(text) for text in distinct.astype(str)], pa.string())
    return texts.take(pa.array(codes, mask=codes < 0))


def _defused(text: str) -> str:
    """A leading apostrophe tells a spreadsheet that what follows is text."""
    return _FORMULA_START.sub(r"\1'", text)


def _write(names: list[str], columns: list[pa.Array]) -> bytes:
    header = [_defused(" ".join(name.splitlines())) for name in names]
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)  # without it, Excel garbles θ and accents
    pyarrow.csv.write_csv(pa.table(columns, names=header), file)
    return file.getvalue()
