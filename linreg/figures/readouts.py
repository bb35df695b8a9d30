"""The words and numbers that follow the step on show."""

from collections.abc import Sequence

import numpy as np

from linreg.arrays import Floats
from linreg.figures.display import Display
from linreg.figures.scene import Number, Text, Worksheet
from linreg.figures.tracks import Track
from linreg.problem import Problem
from linreg.solvers import RatedSolver
from linreg.tables import Kind
from linreg.wording import count, number, shortened

MOST_TERMS = 12
_EQUATION_TERMS = 5
_ALL_SCALED = 7  # parameters that fit on one line


def equation(problem: Problem, coefficients: Floats, most: int = _EQUATION_TERMS) -> Text:
    """The fit in the data's own units, from coefficients of shape (ticks, n)."""
    parts: list[str | Number] = [f"{shortened(problem.target)} = "]
    dates = {f.name for f in problem.features if f.kind is Kind.DATE}
    for j, term in enumerate(problem.terms[:most]):
        parts.append(Number(coefficients[:, j], signed=j > 0))
        unit = " (days since 1970)" * (term in dates)
        parts.append(" " if problem.intercept and j == 0 else f" × {shortened(term)}{unit} ")
    if len(problem.terms) > most:
        rest = f"+ {count(len(problem.terms) - most, 'more term')}"
        parts.append(rest.replace(" ", "\N{NO-BREAK SPACE}"))
    return tuple(parts)


def written(text: Text) -> str:
    """Text as it stands at its last tick, for showing outside the player."""

    def write(part: Number) -> str:
        value = float(part.values[-1])
        sign = ("− " if value < 0 else "+ ") if part.signed else "−" * (value < 0)
        return sign + number(abs(value), part.digits)

    return "".join(part if isinstance(part, str) else write(part) for part in text).strip()


def standing(track: Track, display: Display) -> tuple[Text, ...]:
    """Where the run is: its scaled θ, if that differs from the equation's numbers, and its cost."""
    problem = track.run.problem
    name = "J with ridge " if problem.ridge else "J "
    cost = (name, Number(track.costs, 5), f" (least {number(problem.least_cost, 5)})")
    if not problem.scaling.is_on:
        return (cost,)
    shown: Sequence[int] = range(len(problem.terms))
    if len(shown) > _ALL_SCALED:
        shown = display.axes(problem)
    symbols = display.notation.symbols(problem)
    thetas = [part for j in shown for part in (f"  {symbols[j]} ", Number(track.parameters[j]))]
    return (("Scaled:", *thetas, "  …" * (len(shown) < len(problem.terms))), cost)


def hover(track: Track, display: Display) -> tuple[Text, ...]:
    problem = track.run.problem
    symbols = display.notation.symbols(problem)
    scaled = " (scaled)" * problem.scaling.is_on
    return (
        ("Step ", Number(track.steps.astype(np.float64), 0)),
        *(
            (f"{symbols[j]}{scaled} = ", Number(track.parameters[j], 6))
            for j in display.axes(problem)
        ),
        ("J = ", Number(track.costs, 6)),
    )


def arithmetic(track: Track, display: Display, digits: int = 9) -> Worksheet | None:
    """The update that led to the step on show, or at the start the one to come."""
    run, solver, problem = track.run, track.run.solver, track.run.problem
    if not run.steps:
        return None
    steps, name = np.maximum(track.steps, 1), display.notation.vector
    before, after = run.path[steps - 1], run.path[steps]
    gradient = problem.gradient(before)
    shown = range(min(len(problem.terms), MOST_TERMS))

    def numbers(values: Floats, digits: int, lead: str = "") -> list[Text]:
        return [(lead, Number(values[:, j], digits)) for j in shown]

    named = zip(display.notation.symbols(problem), problem.terms[:MOST_TERMS], strict=False)
    columns: dict[str, list[Text]] = {
        "Parameter": [(f"{symbol} · {shortened(term)}",) for symbol, term in named]
    }
    slope, old = numbers(gradient, digits), numbers(before, digits)
    if isinstance(solver, RatedSolver):
        rates = solver.rates(run.iterations)[steps - 1]
        rate = ("− ", Number(rates, 4))
        if solver.direction is None:
            columns |= {name: old, "− α": [rate for _ in shown]}
            columns["× gradient"] = numbers(gradient, digits, "× ")
        else:
            direction = (before - after) / np.where(rates > 0, rates, np.nan)[:, None]
            columns |= {"gradient": slope, name: old, "− α": [rate for _ in shown]}
            columns[f"× {solver.direction}"] = numbers(direction, 6, "× ")
    else:
        columns |= {"gradient": slope, name: old}
        columns[f"+ {solver.move}"] = [(Number((after - before)[:, j], 6, True),) for j in shown]
    columns[f"= new {name}"] = numbers(after, digits, "= ")

    notes = []
    if problem.scaling.is_on:
        notes.append(f"These are scaled {name}, not coefficients in the data's own units.")
    if len(shown) < len(problem.terms):
        notes.append(f"The first {len(shown)} of {len(problem.terms)} parameters are shown.")
    title = ("From step ", Number(steps - 1.0, 0), " to step ", Number(steps + 0.0, 0))
    rows = tuple(zip(*columns.values(), strict=True))
    return Worksheet(title, tuple(columns), rows, " ".join(notes))
