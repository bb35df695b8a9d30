from dataclasses import replace
from urllib.parse import parse_qs

import numpy as np
import pytest

from linreg.datasets import DATASETS, Recipe
from linreg.figures.display import Display
from linreg.notation import Notation
from linreg.solvers import SOLVERS
from linreg.ui.experiment import Experiment, Model, Plan, Upload, opening_experiment
from linreg.ui.share.link_reading import LinkReader
from linreg.ui.share.link_writing import write_link
from linreg.ui.workbench import Workbench

SECRET = b"salary;age, in years;code\n1,5;20;7\n2,5;31;-9\n4,5;45;3\n5,5;50;4\n7,5;66;9\n"


def read(query, upload=None):
    faults = []
    reader = LinkReader(parse_qs(query), faults.append)
    source = reader.read_as_linked(upload) if reader.needs_upload else reader.source()
    return reader.experiment(source, Workbench(source).table), faults


def random_plan(rng):
    plan = Plan(str(rng.choice(list(SOLVERS))), int(rng.integers(1, 5000)))
    for name, setting in SOLVERS[plan.solver].settings().items():
        if setting.choices:
            value = str(rng.choice(setting.choices))
        else:
            value = rng.uniform(setting.low, min(setting.high, 100))
        plan = plan.changed(**{name: round(value) if setting.whole else value})
    return plan


@pytest.mark.parametrize("source", [*DATASETS, Recipe(rows=40, features=3, noise=0.25, seed=9)])
def test_a_link_holds_the_whole_experiment(source):
    rng, bench = np.random.default_rng(len(str(source))), Workbench(source)
    model, _ = bench.usable(opening_experiment().with_source(source).model)
    experiment = Experiment(
        source,
        replace(model, scaling="minmax", degree=2, intercept=False, ridge=1e-7),
        random_plan(rng),
        tuple(random_plan(rng) for _ in range(8)),
        start=(rng.normal() * 1e20, -0.1, 3.0),
        seed=4_000_000_000,
        display=Display(-2, True, "excess", "pass", 2, 0, True, Notation.WEIGHTS),
    )
    assert read(write_link(experiment, bench.table)) == (experiment, [])


def test_the_documented_format_keeps_its_meaning():
    experiment, faults = read(
        "v=1&data=houses&target=price&features=size&scaling=none&degree=2&intercept=no&ridge=3"
        "&run=momentum,iterations:200,learning_rate:1e-07,momentum:0.5&race=adam&race=sgd"
        "&start=1,-2.5&seed=7&view=cost_scale:log,notation:weights"
    )
    assert not faults
    assert experiment == Experiment(
        "houses",
        Model("price", ("size",), "none", 2, False, 3.0),
        Plan("momentum", 200, (("learning_rate", 1e-7), ("momentum", 0.5))),
        (Plan("adam"), Plan("sgd")),
        (1.0, -2.5),
        7,
        Display(cost_scale="log", notation=Notation.WEIGHTS),
    )


def test_a_link_holds_nothing_of_an_upload_but_keeps_its_settings():
    upload = Upload("staff.csv", SECRET, {"missing": {"code": ("-9",)}, "separator": ";"})
    model = Model("salary", ("code", "age, in years"), "none")
    link = write_link(Experiment(upload, model), Workbench(upload).table)
    assert not any(word in link for word in ("staff", "salary", "age", "code"))
    experiment, faults = read(link, Upload("copy.csv", SECRET))
    assert (experiment.model, faults) == (model, [])
    assert Workbench(experiment.source).problem(model).rows == 4


@pytest.mark.parametrize(
    "bad",
    [
        "v=9",
        "data=nothing",
        "data=generated&recipe=rows:1e12",
        "data=generated&recipe=noise:nan",
        "data=generated&recipe=noise:loud",
        "data=generated&recipe=colour:3",
        "target=nothing",
        "features=population,nothing",
        "scaling=other",
        "degree=11",
        "degree=1.5",
        "intercept=maybe",
        "ridge=-1",
        "run=nothing",
        "run=batch,iterations:100001",
        "run=batch,learning_rate:inf",
        "run=batch,momentum:0.5",
        "run=batch,solver:adam",
        "&".join(["race=batch"] * 9),
        "seed=-1",
        "start=1,nan",
        "start=1,2,3",
        "view=across:1e9",
        "view=size:3",
    ],
)
def test_a_bad_value_is_reported_and_the_rest_still_opens(open_app, bad):
    app = open_app(f"{bad}&race=newton" if "race" not in bad else bad)
    assert not app.exception
    (error,) = app.error
    assert "Part of the link" in error.value
    assert app.session_state["visit"].experiment.race in {(Plan("newton"),), (Plan(),) * 8}


@pytest.mark.parametrize(
    "overrides",
    ["[", "3", '{"source":"x"}', '{"header":"x"}', '{"kinds":{"9":"text"}}', '{"sheet":1}'],
)
def test_bad_overrides_in_a_link_are_reported(overrides):
    experiment, faults = read(f"data=upload&read={overrides}", Upload("a.csv", SECRET))
    assert len(faults) == 1
    assert experiment.source.options == {}


def test_a_link_made_with_an_upload_asks_for_the_file(open_app):
    app = open_app("v=1&data=upload&target=1&features=2&scaling=none&run=adam,iterations:77")
    assert "Upload that file" in app.info[0].value
    app.file_uploader[0].set_value(("mine.csv", SECRET, "text/csv")).run()
    experiment = app.session_state["visit"].experiment
    assert experiment.model == Model("salary", ("age, in years",), "none")
    assert experiment.descent == Plan("adam", 77)
    assert not app.info
