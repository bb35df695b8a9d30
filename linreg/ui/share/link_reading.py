"""The query of a URL as an experiment. A bad value is reported and left at its default."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

from linreg import limits
from linreg.checks import check_choice, check_number
from linreg.datasets import DATASETS, Recipe
from linreg.errors import InputError
from linreg.figures.display import CLOCKS, COST_SCALES, PLANE, Display
from linreg.notation import Notation
from linreg.problem import SCALINGS
from linreg.solvers import SOLVERS
from linreg.tables import Table, read_table
from linreg.tables.workbook import sheets_of
from linreg.ui.experiment import Experiment, Model, Plan, Source, Upload, opening_experiment
from linreg.ui.share.link_writing import FORMAT, GENERATED, UPLOAD

Query = Mapping[str, list[str]]

_LONGEST = 8000  # characters in one value
_YES_NO = {"yes": True, "no": False}
_READ_OPTIONS: dict[str, tuple[type, ...]] = {
    "sheet": (int,),
    "encoding": (str,),
    "separator": (str,),
    "header": (int,),
    "all_rows": (bool,),
    "decimal": (str, dict),
    "day_first": (bool, dict),
    "kinds": (dict,),
    "missing": (list, dict),
}


class LinkReader:
    """Reads in two stages, because a link's columns only mean something once there is a table."""

    def __init__(self, query: Query, report: Callable[[str], object]) -> None:
        self._query, self._report = query, report

    @property
    def needs_upload(self) -> bool:
        return self._last("data") == UPLOAD

    def source(self) -> Source:
        """The link's bundled or generated data."""
        source = opening_experiment().source
        with self._reading("v") as version:
            if version and version != FORMAT:
                raise InputError("It was made by another release, so check the settings.")
        with self._reading("data") as data:
            if data:
                check_choice("It", data, (*DATASETS, GENERATED))
                source = data
        if source != GENERATED:
            return source
        recipe = Recipe()
        for name, value in self._pairs("recipe"):
            with self._reading("recipe"):
                check_choice("A name", name, tuple(asdict(recipe)))
                recipe = replace(recipe, **{name: value})
        return recipe

    def read_as_linked(self, upload: Upload) -> Upload:
        """The upload, with the overrides that the link's author had set."""
        with self._reading("read") as text:
            if text:
                return replace(upload, options=_read_options(text, upload.content))
        return upload

    def experiment(self, source: Source, table: Table) -> Experiment:
        experiment = opening_experiment().with_source(source)
        changes: dict[str, Any] = {
            "model": self._model(experiment.model, table, isinstance(source, Upload)),
            "display": self._display(),
        }
        with self._reading("run") as text:
            if text:
                changes["descent"] = self._plan("run", text)
        entries = self._query.get("race", [])
        with self._reading("race"):
            check_number("The number of runs", len(entries), 0, limits.MAX_RUNS)
        race = []
        for entry in entries[: limits.MAX_RUNS]:
            with self._reading("race"):
                race.append(self._plan("race", entry[:_LONGEST]))
        changes["race"] = tuple(race) or experiment.race
        with self._reading("seed") as text:
            if text:
                changes["seed"] = _number(text, 0, limits.MAX_SEED, whole=True)
        with self._reading("start") as text:
            if text:
                far = limits.MAX_UNSCALED_MAGNITUDE
                changes["start"] = tuple(float(_number(t, -far, far)) for t in text.split(","))
        return replace(experiment, **changes)

    def _model(self, model: Model, table: Table, by_position: bool) -> Model:
        def column(text: str) -> str:
            names = tuple(table.frame.columns)
            if by_position:
                return str(names[_number(text, 1, len(names), whole=True) - 1])
            return str(_choice(text, {name: name for name in names}))

        parsers: dict[str, Callable[[str], Any]] = {
            "target": column,
            "features": lambda text: tuple(map(column, text.split(","))),
            "scaling": lambda text: _choice(text, {name: name for name in SCALINGS}),
            "degree": lambda text: _number(text, 1, limits.MAX_DEGREE, whole=True),
            "intercept": lambda text: _choice(text, _YES_NO),
            "ridge": lambda text: float(_number(text, 0, limits.MAX_RIDGE)),
        }
        for name, parse in parsers.items():
            with self._reading(name) as text:
                if text:
                    model = replace(model, **{name: parse(text)})
                    model = replace(model, features=None) if name == "target" else model
        return model

    def _plan(self, key: str, text: str) -> Plan:
        solver, _, settings = text.partition(",")
        check_choice("The solver", solver, tuple(SOLVERS))
        plan = Plan(solver)
        for name, value in _split_pairs(settings):
            with self._reading(key):
                check_choice("A setting", name, ("iterations", *SOLVERS[solver].settings()))
                if name == "iterations":
                    check_number("Iterations", value, 1, limits.MAX_ITERATIONS, whole=True)
                elif isinstance(value, int) and not SOLVERS[solver].settings()[name].whole:
                    value = float(value)
                plan = plan.changed(**{name: value})
        return plan

    def _display(self) -> Display:
        def position(text: str) -> Any:
            return _number(text, PLANE, limits.MAX_TERMS, whole=True)

        parsers: dict[str, Callable[[str], Any]] = {
            **dict.fromkeys(["data_view", "across", "up"], position),
            **dict.fromkeys(["residuals", "equal_aspect"], lambda text: _choice(text, _YES_NO)),
            "cost_scale": lambda text: _choice(text, {name: name for name in COST_SCALES}),
            "clock": lambda text: _choice(text, {name: name for name in CLOCKS}),
            "notation": lambda text: _choice(text, {each.value: each for each in Notation}),
        }
        display = Display()
        for name, value in self._pairs("view"):
            with self._reading("view"):
                display = replace(display, **{name: _choice(name, parsers)(str(value))})
        return display

    def _last(self, key: str) -> str:
        return (self._query.get(key) or [""])[-1][:_LONGEST]

    def _pairs(self, key: str) -> list[tuple[str, Any]]:
        return _split_pairs(self._last(key))

    @contextmanager
    def _reading(self, key: str) -> Iterator[str]:
        try:
            yield self._last(key)
        except InputError as refusal:
            self._report(f"Part of the link (“{key}”) was ignored. {str(refusal)[:300]}")


def _split_pairs(text: str) -> list[tuple[str, Any]]:
    parts = (part.partition(":") for part in text.split(",")[:16] if part)
    return [(name, _value(value)) for name, _, value in parts]


def _value(text: str) -> Any:
    """A number if it is one, and otherwise the text, for a check to accept or refuse."""
    try:
        number = float(text)
    except ValueError:
        return text
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _number(text: str, low: float, high: float, whole: bool = False) -> Any:
    check_number("It", _value(text), low, high, whole=whole)
    return _value(text)


def _choice(text: str, choices: Mapping[str, Any]) -> Any:
    check_choice("It", text, tuple(choices))
    return choices[text]


def _read_options(text: str, content: bytes) -> dict[str, Any]:
    """Overrides whose sheet and columns are given by position, with this file's names put in."""
    try:
        options = dict(json.loads(text))
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError("It is not a set of overrides.") from error
    for name, value in options.items():
        if not isinstance(value, _choice(name, _READ_OPTIONS)):
            raise InputError(f"The override “{name}” cannot be {value!r}.")
    if "sheet" in options:
        sheets = sheets_of(content)
        options["sheet"] = sheets[_number(str(options["sheet"]), 1, len(sheets), whole=True) - 1]
    by_column = {name: value for name, value in options.items() if isinstance(value, dict)}
    if by_column:
        layout = {name: value for name, value in options.items() if name not in by_column}
        columns = read_table(content, require_numbers=False, **layout).frame.columns
        names = {"": "", **{str(place): name for place, name in enumerate(columns, 1)}}
        for name, value in by_column.items():
            options[name] = {_choice(place, names): each for place, each in value.items()}
    return options
