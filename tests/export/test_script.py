import ast
import runpy

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from linreg import make_problem, solve
from linreg.export.csv import rows_used_csv
from linreg.export.script import numpy_script
from linreg.solvers import SOLVERS

A, B, NOISE = np.random.default_rng(0).normal(size=(3, 30))
DATA = pd.DataFrame({"a": A + 1, "b": 2 * B, "kind": list("pqr") * 10, "y": 4 + A - B + NOISE})
MODELS = [
    {},
    {"scaling": "none", "ridge": 7},
    {"scaling": "minmax", "features": ["kind", "a"], "degree": 2},
    {"scaling": "standard", "intercept": False, "ridge": 2},
    {"scaling": "minmax", "intercept": False, "features": ["b"]},
]


@pytest.fixture
def reproduce(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def check(run, name="rows.csv"):
        script = numpy_script(run, name)
        (tmp_path / name).write_bytes(rows_used_csv(run.problem))
        (tmp_path / "fit.py").write_text(script, encoding="utf-8")
        found = runpy.run_path("fit.py")
        assert_allclose(found["theta"], run.theta, rtol=1e-7, atol=1e-10)
        assert_allclose(found["coefficients"], run.coefficients, rtol=1e-7, atol=1e-10)
        cost = capsys.readouterr().out.splitlines()[1].removeprefix("cost: ")
        assert float(cost) == pytest.approx(run.costs[-1])
        return script

    return check


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_on_every_kind_of_model(reproduce, solver):
    collinear = make_problem(DATA.assign(copy=3 * DATA.a), "y", scaling="none")
    for problem in [*(make_problem(DATA, **model) for model in MODELS), collinear]:
        start = np.arange(len(problem.terms)) - 0.5
        script = reproduce(solve(problem, solver, 25, start, seed=5))
        assert script.count("import ") == 1
        assert len(script.splitlines()) < 70


@pytest.mark.parametrize("schedule", SOLVERS["batch"].settings()["schedule"].choices)
@pytest.mark.parametrize(
    ("solver", "settings"),
    [("batch", {}), ("adam", {"batch_size": 7, "beta2": 0.9}), ("nesterov", {"momentum": 0.5})],
)
def test_schedules_batches_and_settings(reproduce, schedule, solver, settings):
    problem = make_problem(DATA, ridge=3)
    reproduce(solve(problem, solver, 600, tolerance=0.01, schedule=schedule, **settings))


def test_names_stay_text(reproduce):
    names = ['"""\nraise SystemExit #', "'); raise SystemExit; ('\\"]
    problem = make_problem(DATA[["a", "b", "y"]].set_axis([*names, "{raise}"], axis=1))
    script = reproduce(solve(problem), "it's.csv")
    assert not any(isinstance(node, ast.Raise) for node in ast.walk(ast.parse(script)))
