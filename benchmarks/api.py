"""The Python API beside its peers. Our times include `make_problem` from a DataFrame."""

import io
from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression, SGDRegressor
from statsmodels.api import OLS, add_constant

import linreg
from benchmarks.measuring import Result, milliseconds, sample_frame
from linreg.analysis.sweep import sweep_momentum
from linreg.arrays import Floats
from linreg.datasets import DATASETS

STEPS, RATE = 1500, 0.01


def results() -> Iterator[Result]:
    yield _descent(1_000_000, 10, target=300)
    yield _descent(97, 1, target=1)
    for rows, features in ((1_000_000, 10), (100_000, 100)):
        yield from _exact(rows, features, "", 0.3)
        yield from _exact(rows, features, ", correlated at 0.999", 0.999)
    yield from _exact(200, 3, "", 0.3, judged=False)
    yield _stochastic(97, 1)
    yield _stochastic(100_000, 10)
    yield from _reading()
    yield _sweep()


def _standardised(frame: pd.DataFrame) -> tuple[Floats, Floats]:
    x = frame.iloc[:, :-1].to_numpy()
    return (x - x.mean(axis=0)) / x.std(axis=0), frame["y"].to_numpy()


def _descent(rows: int, features: int, target: float) -> Result:
    frame = sample_frame(rows, features)
    found = {}

    def ours() -> None:
        problem = linreg.make_problem(frame)
        found["ours"] = linreg.solve(problem, "batch", STEPS, learning_rate=RATE, tolerance=0).costs

    def textbook() -> None:
        x, y = _standardised(frame)
        x, theta, costs = np.column_stack([np.ones(rows), x]), np.zeros(features + 1), []
        for _ in range(STEPS):
            errors = x @ theta - y
            costs.append(errors @ errors / (2 * rows))
            theta = theta - RATE / rows * (x.T @ errors)
        found["textbook"] = np.array(costs)

    if rows > 1000:  # one textbook run takes too long to take turns
        (mine,), (theirs,) = milliseconds(ours), milliseconds(textbook)
    else:
        mine, theirs = milliseconds(ours, textbook)
    np.testing.assert_allclose(found["ours"][:-1], found["textbook"], rtol=1e-9)
    work = f"1,500 batch steps with costs, {rows:,} × {features}"
    return Result(work, mine, "the textbook NumPy loop", theirs, target, speedup=True)


def _exact(
    rows: int, features: int, remark: str, shared: float, judged: bool = True
) -> Iterator[Result]:
    frame, shape = sample_frame(rows, features, shared), f"{rows:,} × {features}{remark}"
    x, y = frame.iloc[:, :-1], frame["y"]
    mine, theirs = milliseconds(
        lambda: linreg.solve(linreg.make_problem(frame), "qr").coefficients,
        lambda: LinearRegression().fit(x, y).coef_,
    )
    yield Result(f"Exact fit, {shape}", mine, "scikit-learn", theirs, 2 * judged, speedup=True)
    mine, theirs = milliseconds(
        lambda: linreg.summarize(linreg.make_problem(frame)).standard_errors,
        lambda: OLS(y, add_constant(x)).fit().bse,
    )
    yield Result(f"With standard errors, {shape}", mine, "statsmodels", theirs, 4 * judged, True)


def _stochastic(rows: int, features: int, steps: int = 10_000) -> Result:
    frame = sample_frame(rows, features)

    def peer() -> None:
        # It keeps the path but is spared the full cost at each step, which ours includes.
        (x, y), path = _standardised(frame), []
        model = SGDRegressor(penalty=None, learning_rate="constant", eta0=RATE)
        for row in np.arange(steps) % rows:
            path.append(model.partial_fit(x[row : row + 1], y[row : row + 1]).coef_.copy())

    mine, theirs = milliseconds(
        lambda: linreg.solve(linreg.make_problem(frame), "sgd", steps, learning_rate=RATE).costs,
        peer,
    )
    work = f"10,000 SGD steps with the path, {rows:,} × {features}"
    return Result(work, mine, "`partial_fit` a step", theirs, 20, speedup=True)


def _reading() -> Iterator[Result]:
    clean = sample_frame(720_000, 10).round(6).to_csv(index=False).encode()
    messy = b"Measurements, spring\n\n" + clean.replace(b",", b";").replace(b".", b",")
    mine, pandas, european = milliseconds(
        lambda: linreg.read_table(clean),
        lambda: pd.read_csv(io.BytesIO(clean)),
        lambda: linreg.read_table(messy),
    )
    pd.testing.assert_frame_equal(linreg.read_table(clean).frame, linreg.read_table(messy).frame)
    yield Result(f"Read a clean {len(clean) / 1e6:.0f} MB file", mine, "pandas", pandas, 1.5)
    yield Result("With semicolons, decimal commas and a title", european, "the clean file", mine, 2)


def _sweep() -> Result:
    problem = linreg.make_problem(DATASETS["restaurants"].load(), scaling="none")
    run = linreg.solve(problem, "momentum")
    swept = sweep_momentum(run)

    def separately() -> None:
        for momentum in swept.momenta:
            for rate in swept.rates:
                linreg.solve(problem, "momentum", learning_rate=rate, momentum=momentum)

    mine, theirs = milliseconds(lambda: sweep_momentum(run), separately)
    work = f"A {len(swept.rates)} × {len(swept.momenta)} sweep of α and β"
    return Result(work, mine, "separate solves", theirs, 20, speedup=True)
