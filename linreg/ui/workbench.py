"""One visitor's table, and what has been worked out from it."""

import gc
from collections.abc import Callable, Hashable
from dataclasses import asdict, replace
from typing import Any, TypeVar

from linreg.datasets import DATASETS, Recipe, generate
from linreg.errors import InputError
from linreg.problem import Problem, make_problem
from linreg.problem.columns import default_features, default_target
from linreg.tables import Kind, Table, kind_of, read_table
from linreg.ui.experiment import Model, Source

Value = TypeVar("Value")

_PROBLEMS = 3
_RESULTS = 24  # for each problem: a full race, and what is made from it
_TARGETS_TRIED = 3
_LARGE_FILE = 2**22  # bytes


class Workbench:
    """Results are found by the choices that made them. Data is never hashed or shared."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.table = _load(source)
        self._problems: dict[Hashable, tuple[Problem, dict[Hashable, Any]]] = {}

    def problem(self, model: Model) -> Problem:
        return self._entry(model)[0]

    def recall(self, model: Model, key: Hashable, compute: Callable[[], Value]) -> Value:
        """The result of `compute`, which must depend only on the model and `key`."""
        result: Value = _recall(self._entry(model)[1], key, compute, _RESULTS)
        return result

    def usable(self, model: Model) -> tuple[Model, str | None]:
        """`model` with its columns named or, if that has no fit, a simpler one and the reason."""
        try:
            model = self._named(model)
            self.problem(model)
        except InputError as refusal:
            frame = self.table.frame
            numeric = [name for name in frame if kind_of(frame[name]) is Kind.NUMBER]
            for target in numeric[::-1][:_TARGETS_TRIED]:
                try:
                    simpler = self._named(replace(model, target=str(target), features=None))
                    simpler = replace(simpler, features=(simpler.features or ())[:1], degree=1)
                    self.problem(simpler)
                except InputError:
                    continue
                return simpler, f"{refusal} For now, “{target}” is fitted to one feature."
            raise
        return model, None

    def _named(self, model: Model) -> Model:
        if len(self.table.frame) < 2:
            return model  # which `make_problem` refuses with the true cause
        target = model.target or default_target(self.table.frame)
        features = model.features or default_features(self.table.frame, target)
        return replace(model, target=target, features=features)

    def _entry(self, model: Model) -> tuple[Problem, dict[Hashable, Any]]:
        def build() -> tuple[Problem, dict[Hashable, Any]]:
            return make_problem(self.table, **asdict(model)), {}

        return _recall(self._problems, model, build, _PROBLEMS)


def _load(source: Source) -> Table:
    if isinstance(source, str):
        return DATASETS[source].load()
    if isinstance(source, Recipe):
        return generate(source)
    if len(source.content) > _LARGE_FILE:
        # Tables of visitors who have left wait for a full collection, which Python starts by the
        # number of objects and not by their size.
        gc.collect()
    return read_table(source.content, **source.options)


def _recall(
    memory: dict[Hashable, Value], key: Hashable, compute: Callable[[], Value], most: int
) -> Value:
    value = memory[key] = memory.pop(key) if key in memory else compute()
    if len(memory) > most:
        del memory[next(iter(memory))]  # the one unused for longest
    return value
