"""The Compare page, without a browser."""

import pytest

from linreg.ui import session
from linreg.ui.experiment import Plan


@pytest.fixture
def race(open_app, read):
    def open_race(query="", tab=None):
        app = open_app(query)
        if tab:
            app.session_state["compare-tab"] = tab
        app.switch_page("pages/compare.py").run()
        assert not app.exception
        return read(app)

    return open_race


def steps(page):
    return {run: row["Steps to arrive"] for run, row in page.table("Leaderboard").items()}


def test_it_opens_on_a_race_with_real_differences(race):
    page = race()
    board = page.table("Leaderboard")
    assert len({row["Final excess cost"] for row in board.values()}) == 5
    assert {"Converged", "Not there yet"} <= {row["Outcome"] for row in board.values()}
    assert board["Exact fit"]["intercept"] == "−3.8958"
    assert f"Run {next(iter(board))[0]} " in page.text


def test_runs_are_added_up_to_eight_and_removed_down_to_one(race):
    page = race()
    for _ in range(4):
        page.button("Add a run").click().run()
    assert len(page.scenes[0]["runners"]) == 8
    assert page.button("Add a run").disabled
    for _ in range(7):
        page.button("Remove").click().run()
    assert page.experiment.race == (Plan("batch"),)
    assert page.button("Remove").disabled


def test_twins_are_named_by_what_differs(race):
    page = race("race=batch,learning_rate:0.01&race=batch,learning_rate:0.02&race=adam")
    labels = [runner["label"] for runner in page.scenes[0]["runners"]]
    assert labels == ["1 Batch, α 0.01", "2 Batch, α 0.02", "3 Adam"]


def test_changing_one_run_solves_only_that_run(race, monkeypatch):
    page, solved, solve = race(), [], session.solve
    monkeypatch.setattr(session, "solve", lambda *a, **k: solved.append(a[1]) or solve(*a, **k))
    page.app.segmented_control("run").set_value(1).run()
    page.app.number_input("race-learning_rate-typed").set_value(0.002).run()
    assert solved == ["momentum"]


def test_tuning_lets_a_badly_set_run_win(race):
    page = race("race=momentum,learning_rate:0.0001&race=batch,learning_rate:0.024&race=qr")
    assert steps(page)["1 Momentum"] == "–"
    page.button("Tune all").click().run()
    assert list(steps(page))[:3] == ["3 QR decomposition", "1 Momentum", "2 Batch"]
    assert int(steps(page)["1 Momentum"]) < 100


def test_runs_too_long_to_tune_share_one_message(race, monkeypatch):
    monkeypatch.setattr("linreg.analysis.sweep_trials.MAX_SWEEP_WORK", 10_000)
    page = race("race=batch&race=momentum&race=adam")
    page.button("Tune all").click().run()
    assert len(page.app.error) == 1
    assert "Run 1 was not tuned, nor 2 others. Trying 128 settings" in page.text


def test_counting_passes_changes_the_winner(race):
    query = "data=engel&race=batch&race=minibatch,batch_size:8,schedule:cosine"
    assert "Run 1 (Batch) is first" in race(query).text
    page = race(f"{query}&view=clock:pass")
    page.app.selectbox("tolerance").set_value(0.25).run()
    assert "Run 2 (Mini-batch) is first: within 25%" in page.text


def test_a_refused_run_leaves_the_others_and_its_own_controls(race):
    too_much = "race=minibatch,iterations:100000,batch_size:4000"
    page = race(f"data=generated&recipe=rows:5000&{too_much}&race=adam")
    assert "Run 1 is left out" in page.text
    assert list(steps(page)) == ["2 Adam", "Exact fit"]
    page.app.number_input("race-iterations").set_value(10).run()
    assert len(steps(page)) == 3


def test_the_sweep_marks_the_cliff_and_loads_its_best_rate(race):
    page = race("race=batch&race=momentum&race=qr", tab="Learning-rate sweep")
    _, steps_view = page.scenes[1]["views"]
    assert "stability limit 0.02432" in steps_view["figure"]
    page.app.session_state["compare-tab"] = "Learning-rate sweep"
    page.button("Use the best").click().run()
    assert 0.018 < dict(page.experiment.race[0].settings)["learning_rate"] < 0.02432


@pytest.mark.parametrize(
    ("solver", "views"), [("momentum", 3), ("adam", 3), ("rmsprop", 2), ("sgd", 2)]
)
def test_only_a_solver_with_momentum_has_a_map(race, solver, views):
    assert len(race(f"race={solver}", tab="Learning-rate sweep").scenes[1]["views"]) == views


def test_a_solver_without_a_rate_has_no_sweep(race):
    assert "has no learning rate" in race("race=qr", tab="Learning-rate sweep").text


def test_raw_against_scaled(race):
    raw, scaled = race(tab="Raw against scaled").scenes[1]["views"]
    assert (raw["title"], raw["caption"]) == ("Raw: 2,108 steps to arrive", "Condition number 456.")
    assert scaled["title"] == "Scaled: 1 step to arrive"
