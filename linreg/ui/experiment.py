"""Everything that a visitor has chosen, as one frozen value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeAlias

from linreg.datasets import DATASETS, Recipe
from linreg.figures.display import Display
from linreg.run import ITERATIONS
from linreg.solvers import SOLVERS, Solver, make_solver

# The examples from the course open with its settings, so that its figures appear.
_COURSE_SCALING = {"restaurants": "none", "houses": "standard"}
_COURSE_RATE = 0.01


@dataclass(frozen=True, eq=False)
class Upload:
    """A visitor's own data. It lives in their session and nowhere else."""

    name: str
    content: bytes = field(repr=False)
    options: Mapping[str, Any] = field(default_factory=dict)  # for `read_table`


Source: TypeAlias = str | Recipe | Upload  # a string is the key of a bundled dataset


@dataclass(frozen=True)
class Model:
    """The arguments of `make_problem`."""

    target: str | None = None
    features: tuple[str, ...] | None = None
    scaling: str = "standard"
    degree: int = 1
    intercept: bool = True
    ridge: float = 0.0


@dataclass(frozen=True)
class Plan:
    """One run. A setting that is not listed has its default, and a rate its automatic value."""

    solver: str = "batch"
    iterations: int = ITERATIONS
    settings: tuple[tuple[str, Any], ...] = ()

    def build(self) -> Solver:
        return make_solver(self.solver, **dict(self.settings))

    def changed(self, **changes: Any) -> Self:
        """With another solver, iterations or settings. A new solver starts from its defaults."""
        solver = changes.pop("solver", self.solver)
        iterations = changes.pop("iterations", self.iterations)
        settings = (dict(self.settings) if solver == self.solver else {}) | changes
        chosen = {name: value for name, value in settings.items() if value is not None}
        make_solver(solver, **chosen)  # refuses a bad value before it is kept
        declared = SOLVERS[solver].settings()
        kept = sorted(item for item in chosen.items() if item[1] != declared[item[0]].default)
        return replace(self, solver=solver, iterations=iterations, settings=tuple(kept))


@dataclass(frozen=True)
class Experiment:
    source: Source
    model: Model = Model()
    descent: Plan = Plan()
    race: tuple[Plan, ...] = (Plan("batch"), Plan("momentum"), Plan("adam"), Plan("minibatch"))
    start: tuple[float, ...] | None = None
    seed: int = 0
    display: Display = field(default_factory=Display)

    def with_source(self, source: Source) -> Self:
        """On other data, without the choices that only made sense for the old data."""
        model, descent = Model(), self.descent.changed(learning_rate=None)
        if isinstance(source, str):
            dataset = DATASETS[source]
            model = Model(dataset.target, dataset.features, _COURSE_SCALING.get(source, "standard"))
            if source in _COURSE_SCALING and descent.solver == "batch":
                descent = descent.changed(learning_rate=_COURSE_RATE)
        return replace(
            self,
            source=source,
            model=model,
            descent=descent,
            race=tuple(plan.changed(learning_rate=None) for plan in self.race),
            start=None,
            display=self.display.for_other_terms(),
        )

    def with_model(self, **changes: Any) -> Self:
        """A start is a point in one space of parameters, so it is dropped when that changes."""
        model = replace(self.model, **changes)
        changed = {name for name in changes if getattr(model, name) != getattr(self.model, name)}
        start = self.start if changed <= {"ridge"} else None
        same_terms = changed <= {"ridge", "scaling"}
        display = self.display if same_terms else self.display.for_other_terms()
        return replace(self, model=model, start=start, display=display)

    def with_fix(self, changes: Mapping[str, Any]) -> Self:
        """With the changes that a verdict offers."""
        experiment, plan = self, dict(changes)
        if "scaling" in plan:
            experiment = self.with_model(scaling=plan.pop("scaling"))
            plan.setdefault("learning_rate", None)
        return replace(experiment, descent=self.descent.changed(**plan))


def opening_experiment() -> Experiment:
    return Experiment("restaurants").with_source("restaurants")
