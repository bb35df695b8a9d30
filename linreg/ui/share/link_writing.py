"""An experiment as the query of a URL. docs/sharing.md gives the format."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

from linreg.datasets import Recipe
from linreg.figures.display import Display
from linreg.tables import Table
from linreg.ui.experiment import Experiment, Plan, Upload

FORMAT = "1"
GENERATED, UPLOAD = "generated", "upload"


def write_link(experiment: Experiment, table: Table) -> str:
    """Nothing from an upload goes in, not even a name: its columns are given by position."""
    source, model = experiment.source, experiment.model
    query: dict[str, Any] = {"v": FORMAT, "data": source}
    names = {str(name): str(name) for name in table.frame.columns}
    if isinstance(source, Recipe):
        query |= {"data": GENERATED, "recipe": _pairs(asdict(source).items())}
    elif isinstance(source, Upload):
        names = {name: str(place) for place, name in enumerate(names, 1)}
        sheets = table.found.sheets if table.found else ()
        query |= {"data": UPLOAD, "read": _reading(source.options, names, sheets)}

    query |= asdict(model)
    query["target"] = names.get(model.target or "", "")
    query["features"] = ",".join(names[name] for name in model.features or () if name in names)
    query["run"] = _plan(experiment.descent)
    query["race"] = [_plan(plan) for plan in experiment.race]
    query["start"] = ",".join(map(_text, experiment.start or ()))
    query["seed"] = experiment.seed
    usual = asdict(Display())
    query["view"] = _pairs(
        item for item in asdict(experiment.display).items() if item[1] != usual[item[0]]
    )
    written = {k: v if isinstance(v, list) else _text(v) for k, v in query.items() if v != ""}
    return urlencode(written, doseq=True, safe=",:")


def _plan(plan: Plan) -> str:
    return f"{plan.solver},{_pairs([('iterations', plan.iterations), *plan.settings])}"


def _reading(options: Mapping[str, Any], places: Mapping[str, str], sheets: Sequence[str]) -> str:
    anonymous = {
        option: {
            places.get(name, ""): each for name, each in value.items() if name in {"", *places}
        }
        if isinstance(value, Mapping)
        else value
        for option, value in options.items()
        if value is not None
    }
    if "sheet" in anonymous:
        anonymous["sheet"] = sheets.index(options["sheet"]) + 1
    return json.dumps(anonymous, separators=(",", ":")) if anonymous else ""


def _pairs(items: Iterable[tuple[str, object]]) -> str:
    return ",".join(f"{name}:{_text(value)}" for name, value in items)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    # Python writes the shortest digits that read back as the same float.
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
