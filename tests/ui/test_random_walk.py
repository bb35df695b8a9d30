"""Any control, in any order, on any page: never a traceback, a stale picture or a lost upload."""

import os
import random

import pytest
from streamlit.testing.v1.element_tree import Selectbox

from linreg.ui.learn.lessons import LESSONS

PAGES = ["descent", "descent", "compare", "model", "data", "learn"]
TABS = {
    "compare-tab": ["Leaderboard", "Learning-rate sweep", "Raw against scaled"],
    "model-tab": ["Coefficients and plots", "Predict", "Hold-out test"],
}
ROWS = (f"{day:02}.03.2024;{'ab'[day % 2]};{day % 7},5;{day * day}\n" for day in range(1, 25))
FILES = [
    f"Title\n\nwhen;kind;x;y\n{''.join(ROWS)}".encode(),
    b"a,b,y\n1,2,1\n2,4,3\n3,6,2\n4,8,5\n",
    b"x,y\n1e-30,2e30\n2e-30,4e30\n4e-30,8e30\n",
    b"no,numbers\nhere,either\n",
    b"",
]
NUMBERS = [0, 1, 2, 3, 10, 300, 0.5, 1e-3, -4.0, 1e9]


def typed(rng, widget):
    whole = isinstance(widget.value, int) or widget.proto.data_type == widget.proto.INT
    low = widget.min if widget.proto.has_min else -1e99
    high = min(widget.max if widget.proto.has_max else 1e99, 300 if whole else 1e99)
    value = min(max(rng.choice(NUMBERS), low), high)
    return int(value) if whole else float(value)


def move(rng, app):
    values = {
        "selectbox": lambda w: rng.choice(w.options),
        "multiselect": lambda w: [option for option in w.options if rng.random() < 0.6],
        "number_input": lambda w: typed(rng, w),
        "slider": lambda w: type(w.value)(rng.choice([w.min, w.max])),
        "toggle": lambda w: not w.value,
        "segmented_control": lambda w: rng.choice(["none", "standard", "minmax"]),
        "button": lambda w: True,
        "file_uploader": lambda w: ("mine.csv", rng.choice(FILES), "text/csv"),
    }
    only = {"multiselect": "features", "segmented_control": "scaling"}
    kind, widget = rng.choice(
        [
            (kind, widget)
            for kind in values
            for widget in getattr(app, kind)
            if not widget.disabled and widget.key == only.get(kind, widget.key)
        ]
    )
    widget.set_value(values[kind](widget))


@pytest.fixture(autouse=True)
def menus_accept_their_labels(monkeypatch):
    """AppTest picks an option by its label, and then formats that label a second time."""
    formatter = Selectbox.format_func.fget
    lenient = property(lambda menu: lambda v: v if v in menu.options else formatter(menu)(v))
    monkeypatch.setattr(Selectbox, "format_func", lenient)


# LINREG_WALKS=200 takes a longer look.
@pytest.mark.parametrize("seed", range(int(os.environ.get("LINREG_WALKS", "5"))))
def test_a_random_walk_over_the_controls(app, read, seed):
    rng, had_upload, visit = random.Random(seed), False, app.session_state["visit"]
    for _ in range(60):
        if rng.random() < 0.2:
            app.switch_page(f"pages/{rng.choice(PAGES)}.py")
            app.session_state["last-lesson"] = rng.choice(list(LESSONS))
        else:
            move(rng, app)
        for key in ("shape-open", "settings-open", "scaled-open"):
            app.session_state[key] = True
        for key, tabs in TABS.items():
            app.session_state[key] = rng.choice(tabs)
        app.run()

        assert not app.exception, app.exception[0].stack_trace
        assert visit.uploads or not had_upload
        had_upload = bool(visit.uploads)
        for scene in read(app).scenes:
            if scene["equation"]:
                assert scene["equation"][0] == f"{visit.experiment.model.target} = "
                assert scene["runners"][0]["label"] == visit.experiment.descent.build().title
