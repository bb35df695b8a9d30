"""The Descent page, without a browser."""

import gc
import weakref

import numpy as np
import pytest

from linreg.datasets import DATASETS
from linreg.solvers import SOLVERS
from linreg.ui import session
from linreg.ui.experiment import Model, Upload
from linreg.ui.workbench import Workbench


def experiment(app):
    return app.session_state["visit"].experiment


def verdict(app):
    return app.main.markdown[0].value.replace("\\", "")


def upload(app, name, content):
    return app.file_uploader[0].set_value((name, content, "text/csv")).run()


def test_it_opens_on_the_course_example_and_one_click_finishes_the_run(app):
    assert "θ₀ is 7% short after 1,500 steps" in verdict(app)
    assert app.select_slider[0].value == 0.01
    assert "0.02432" in app.sidebar.caption[0].value
    assert "Converged at step" in verdict(app.button("fix").click().run())


def test_the_slider_and_the_typed_rate_move_together(app):
    app.number_input("descent-learning_rate-typed").set_value(0.0123456).run()
    assert app.select_slider[0].value == 0.0123456
    app.select_slider[0].set_value(0.03).run()
    assert app.number_input("descent-learning_rate-typed").value == 0.03
    assert "Diverged" in verdict(app)


def test_a_rate_that_cannot_be_is_refused_and_the_old_one_stays(app):
    app.number_input("descent-learning_rate-typed").set_value(-1.0).run()
    assert "Learning rate must be" in app.error[0].value
    assert app.number_input("descent-learning_rate-typed").value == 0.01


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_runs_and_only_true_limits_are_shown(app, solver):
    app.session_state["settings-open"] = True
    app.selectbox("descent-solver").set_value(solver).run()
    assert not app.exception
    assert not app.error
    has_limit = any("Stable below" in caption.value for caption in app.sidebar.caption)
    assert has_limit == (solver in {"batch", "momentum", "nesterov"})


def test_every_dataset_opens_on_a_fit(app):
    for label in app.selectbox("dataset").options:
        app.selectbox("dataset").set_value(label).run()
        assert not app.exception
        assert not app.error


def test_an_upload_starts_scaled_with_an_automatic_rate_and_survives_other_data(app):
    app.session_state["settings-open"] = True
    app.run().number_input("start-0").set_value(5.0).run()
    upload(app, "mine.csv", b"a,b\n1000,3\n2000,5\n4000,8\n")
    assert experiment(app).model == Model("b", ("a",), "standard")
    assert (experiment(app).descent.settings, experiment(app).start) == ((), None)
    assert "Converged" in verdict(app)
    app.selectbox("dataset").set_value(DATASETS["engel"].title).run()
    app.selectbox("dataset").set_value("Your data: mine.csv").run()
    assert experiment(app).model.target == "b"


@pytest.mark.parametrize(
    "content", [b"", b"a,b\n", b"a,b\n1,2\n", b"a,b\n1,5\n2,5\n", b"%PDF-1.7\n"]
)
def test_a_file_that_cannot_be_used_leaves_the_data_in_place(app, content):
    before = experiment(app)
    upload(app, "bad.csv", content)
    assert "cannot be used" in app.error[0].value
    assert experiment(app) == before


def test_a_file_whose_usual_model_fails_opens_on_a_simpler_one_and_says_so(app):
    upload(app, "mine.csv", b"a,b,c\n1,3,7\n2,5,7\n4,8,7\n")
    assert experiment(app).model == Model("b", ("a",))
    assert "same in every row" in app.error[0].value


def test_choosing_a_feature_as_the_target_swaps_them(app):
    app.selectbox("target").set_value("population").run()
    assert experiment(app).model.features == ("profit",)


def test_a_model_with_no_fit_shows_why_and_no_stale_picture(app):
    app.multiselect("features").set_value([]).run()
    assert "at least one feature" in app.error[0].value
    assert not app.main.markdown
    assert "7% short" in verdict(app.multiselect("features").set_value(["population"]).run())


def test_nothing_is_solved_again_unless_its_inputs_change(app, monkeypatch):
    monkeypatch.setattr(session, "solve", lambda *_, **__: pytest.fail("solved again"))
    app.segmented_control("notation").set_value("weights").run()
    assert "b is 7% short" in verdict(app)


def test_large_files_that_differ_in_one_cell_are_never_confused(app):
    rows = [f"{x},{x % 7}" for x in range(120_000)]
    slopes = []
    for cell in (0, 9_000_000):
        rows[77_777] = f"77777,{cell}"
        upload(app, "same-name.csv", "\n".join(["x,y", *rows]).encode())
        visit = app.session_state["visit"]
        problem = visit.workbench.problem(visit.experiment.model)
        slopes.append(problem.scaling.coefficients(problem.optimum)[1])
        y = [float(row.split(",")[1]) for row in rows]
        assert slopes[-1] == pytest.approx(np.polyfit(range(120_000), y, 1)[0], rel=1e-6)


def test_old_problems_are_let_go():
    bench = Workbench(Upload("a.csv", b"a,b\n1,3\n2,5\n4,8\n"))
    first = weakref.ref(bench.problem(Model()))
    for ridge in range(1, 5):
        bench.problem(Model(ridge=ridge))
    gc.collect()
    assert first() is None
