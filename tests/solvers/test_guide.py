"""The guide to adding a solver, followed to the letter on a copy of the package."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from linreg.solvers import SOLVERS

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "solvers.md").read_text(encoding="utf-8")

USE_IT = """
import numpy as np, pandas as pd, linreg
from linreg.analysis.sweep import tune
from linreg.analysis.verdict import judge
from linreg.export.script import numpy_script
from linreg.solvers import SOLVERS

data = pd.DataFrame({"x": [1.0, 2, 4, 5], "y": [2.0, 5, 7, 12]})
data.to_csv("rows.csv", index=False)
problem, name = linreg.make_problem(data), list(SOLVERS)[-1]
run = linreg.solve(problem, name)
tuned = linreg.solve(problem, name, learning_rate=tune(run))
exec(numpy_script(run, "rows.csv"), script := {})
print(name, judge(run).tone, tuned.steps < run.steps, np.allclose(script["theta"], run.theta))
"""


def test_one_new_file_adds_a_solver(tmp_path):
    path, source = re.search(r"```python\n# (linreg/solvers/\S+)\n(.*?)```", GUIDE, re.S).groups()
    shutil.copytree(ROOT / "linreg", tmp_path / "linreg")
    (tmp_path / path).write_text(source, encoding="utf-8")
    printed = subprocess.check_output([sys.executable, "-c", USE_IT], cwd=tmp_path, text=True)
    assert printed.splitlines()[-1] == "clipped good True True"


def test_the_guide_lists_every_solver_and_setting():
    for name, solver in SOLVERS.items():
        assert all(f"| `{word}` |" in GUIDE for word in (name, *solver.settings()))
