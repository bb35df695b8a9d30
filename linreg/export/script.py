"""A run as a short NumPy script, built from the source of its solver's own rule."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from typing import Any

from linreg.arrays import Floats
from linreg.problem import Problem
from linreg.run import Run
from linreg.solvers import RatedSolver
from linreg.solvers.base import pins
from linreg.solvers.batches import gradient_on, shuffled_rows
from linreg.solvers.schedules import SCHEDULES

# (centres, spreads) for each scaling, with an intercept and without.
_SCALINGS = {
    ("standard", True): "X.mean(axis=0), X.std(axis=0)",
    ("standard", False): "0, np.sqrt((X**2).mean(axis=0))",
    ("minmax", True): "X.min(axis=0), X.max(axis=0) - X.min(axis=0)",
    ("minmax", False): "0, np.abs(X).max(axis=0)",
}


def numpy_script(run: Run, csv_name: str) -> str:
    """A script that repeats `run` on `rows_used_csv(run.problem)`, saved as `csv_name`.

    The file's name and the columns' names appear only as string literals.
    """
    functions, setup, arguments = _ingredients(run)
    sources = dict.fromkeys(s for f in (*functions, type(run.solver).descend) for s in _sources(f))
    loop = [
        f"theta = {_literal(run.path[0])}",
        f"steps = descend({', '.join(arguments)})",
        f"for _ in range({run.steps}):",
        "    theta = next(steps)",
    ]
    paragraphs = (_reading(run.problem, csv_name), setup, loop, _reporting(run.problem))
    head = f'"""Linear regression: {run.solver.title}."""\n\nimport numpy as np'
    body = "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
    return "\n\n\n".join([head, *sources, body]) + "\n"


def _reading(problem: Problem, csv_name: str) -> list[str]:
    lines = [
        f'data = np.loadtxt({csv_name!r}, delimiter=",", skiprows=1, encoding="utf-8")',
        "X, y = data[:, :-1], data[:, -1]",
        "m = len(y)",
    ]
    if scaling := _SCALINGS.get((problem.scaling.name, problem.intercept)):
        lines += [f"centres, spreads = {scaling}", "X = (X - centres) / spreads"]
    if problem.intercept:
        lines.append("X = np.column_stack([np.ones(m), X])")
    lines.append(f"penalty = np.full(X.shape[1], {problem.ridge!r} / m)  # ridge")
    if problem.intercept and problem.ridge:
        lines.append("penalty[0] = 0  # the intercept goes free")
    return lines


def _ingredients(run: Run) -> tuple[list[Callable[..., Any]], list[str], list[str]]:
    """What the rule asks for: functions to copy, lines that prepare it, and its arguments."""
    solver, problem, needs = run.solver, run.problem, run.solver.needs()
    functions: list[Callable[..., Any]] = []
    lines, passed = [], {name: name for name in ("theta", "gradient", "hessian", "rates", "X", "y")}
    if "gradient" in needs:
        functions.append(gradient_on)
        if isinstance(solver, RatedSolver) and solver.is_stochastic(problem):
            functions.append(shuffled_rows)
            lines += [
                f"order = shuffled_rows(m, size={solver.batch_rows(problem)}, seed={run.seed})",
                "batches = ((X[rows], y[rows]) for rows in order)",
                "gradient = lambda theta: gradient_on(*next(batches), penalty, theta)",
            ]
        else:
            lines.append("gradient = lambda theta: gradient_on(X, y, penalty, theta)")
    if "hessian" in needs:
        lines.append("hessian = X.T @ X / m + np.diag(penalty)")
    if isinstance(solver, RatedSolver):
        rate, steps = float(solver.learning_rate or 0), run.iterations
        if solver.schedule == "constant":
            lines.append(f"rates = [{rate!r}] * {steps}")
        else:
            functions.append(schedule := SCHEDULES[solver.schedule])
            lines.append(f"rates = {rate!r} * {schedule.__name__}(np.arange({steps}), {steps})")
    if "X" in needs:
        lines += _system(problem)
        passed |= {"X": "A", "y": "b"}
    arguments = [passed.get(name) or f"{name}={_literal(getattr(solver, name))}" for name in needs]
    return functions, lines, arguments


def _system(problem: Problem) -> list[str]:
    lines = [
        "A, b = X / np.sqrt(m), y / np.sqrt(m)  # the cost is half the square of A @ theta - b"
    ]
    if problem.ridge:
        lines.append("A = np.vstack([A, np.diag(np.sqrt(penalty))])")
    if problem.collinear:
        lines.append(
            "# Some columns are collinear. These rows choose the smallest of the best fits."
        )
        lines.append(f"A = np.vstack([A, {_literal(pins(problem))}])")
    if len(lines) > 1:
        lines.append("b = np.append(b, np.zeros(len(A) - m))")
    return lines


def _reporting(problem: Problem) -> list[str]:
    lines = ["coefficients = theta"]
    if problem.scaling.is_on:
        lines = ["coefficients = theta / spreads  # in the data's own units"]
        if problem.intercept:
            lines = [
                "slopes = theta[1:] / spreads  # in the data's own units",
                "coefficients = np.append(theta[0] - slopes @ centres, slopes)",
            ]
    return [
        *lines,
        'print("theta:", theta.tolist())',
        'print("cost:", np.mean((X @ theta - y) ** 2) / 2 + penalty @ theta**2 / 2)',
        f"for term, coefficient in zip({list(problem.terms)!r}, coefficients):",
        "    print(term, coefficient)",
    ]


def _literal(value: Floats | float | str) -> str:
    if isinstance(value, int | float | str | None):
        return repr(float(value) if isinstance(value, float) else value)
    return f"np.array({value.tolist()!r})"


def _sources(function: Callable[..., Any]) -> list[str]:
    """The source of each function that this one calls, then its own, without annotations."""
    text = textwrap.dedent(inspect.getsource(function))
    tree, lines = ast.parse(text).body[0], text.splitlines()
    assert isinstance(tree, ast.FunctionDef)
    sources = []
    for node in (node for statement in tree.body for node in ast.walk(statement)):
        if isinstance(node, ast.AnnAssign):
            annotation = f": {ast.get_source_segment(text, node.annotation)}"
            lines[node.lineno - 1] = lines[node.lineno - 1].replace(annotation, "", 1)
        elif isinstance(node, ast.Name):
            called = function.__globals__.get(node.id)
            sources += _sources(called) if inspect.isfunction(called) else []
    signature = f"def {tree.name}({', '.join(inspect.signature(function).parameters)}):"
    return [*sources, "\n".join([signature, *lines[tree.body[0].lineno - 1 :]])]
