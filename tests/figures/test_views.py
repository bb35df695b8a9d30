"""Figures are tested by their data."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg
from linreg import figures
from linreg.analysis.landscape import survey
from linreg.analysis.sample import sample_rows, sample_steps
from linreg.datasets import DATASETS, Recipe, generate
from linreg.figures.compose import descent_scene, race_scene
from linreg.figures.display import PLANE, PREDICTED, Display
from linreg.figures.payload import figure_json, payload
from linreg.figures.tracks import synchronise
from linreg.solvers import SOLVERS


def views_of(run, **display):
    return {view.name: view for view in descent_scene(run, Display(**display)).views}


def written(text, tick):
    return [part if isinstance(part, str) else part.values[tick] for part in text]


def test_every_view_shows_the_same_step(restaurants):
    run = linreg.solve(restaurants, learning_rate=0.01)
    views = views_of(run)
    line, cost, path, climb = (views[name].marks[0] for name in views)
    for step in (0, 1, 700, 1500):
        theta = run.path[step]
        assert_allclose(line.y[step], theta[0] + theta[1] * line.x, atol=1e-12)
        assert (cost.x[step], cost.y[step]) == (step, run.costs[step])
        assert (path.x[step], path.y[step]) == tuple(theta)
        assert (climb.x[step], climb.y[step], climb.z[step]) == (*theta, run.costs[step])


def test_contours_and_surface_are_the_true_cost(restaurants):
    views = views_of(linreg.solve(restaurants))
    for ring in views["contours"].figure["data"]:
        costs = restaurants.cost(np.column_stack([ring["x"], ring["y"]]))
        assert_allclose(costs, costs[0], rtol=1e-9)
    (surface,) = views["surface"].figure["data"]
    assert_allclose(restaurants.cost(np.stack([surface["x"], surface["y"]], -1)), surface["z"])


def test_the_surface_holds_other_parameters_at_their_best(houses):
    land, point = survey(houses, (1, 2)), np.array([5e4, -3e4])
    x, y = houses.design(), houses.observations.y
    best = np.append(np.mean(y - x[:, 1:] @ point), point)
    assert_allclose(land.least + land.excess(point), houses.cost(best))

    run = linreg.solve(houses, "momentum")
    path = views_of(run, across=1, up=2)["surface"].marks[0]
    under = land.least + land.excess(np.column_stack([path.x, path.y]))
    assert (path.z >= under * (1 - 1e-12)).all()


@pytest.mark.parametrize("scaling", ["none", "standard", "minmax"])
@pytest.mark.parametrize("key", DATASETS)
def test_the_frame_holds_the_start_the_optimum_and_the_path(key, scaling):
    dataset = DATASETS[key]
    problem = linreg.make_problem(dataset.load(), dataset.target, dataset.features, scaling)
    run = linreg.solve(problem, "momentum", start=-3 * problem.optimum)
    views = views_of(run)
    for layout in (views["contours"].figure["layout"], views["surface"].figure["layout"]["scene"]):
        for j, name in enumerate(["xaxis", "yaxis"]):
            low, high = layout[name]["range"]
            held = np.append(run.path[:, j], problem.optimum[j])
            assert low <= held.min()
            assert held.max() <= high


def test_the_bowl_is_not_redrawn_when_the_rate_moves(restaurants):
    sent = [
        descent_scene(linreg.solve(restaurants, learning_rate=rate), Display())
        for rate in (0.0001, 0.01, 0.024)
    ]
    for view in (0, 2, 3):
        assert len({figure_json(each.views[view].figure) for each in sent}) == 1


def test_a_diverging_run_leaves_the_frame_and_does_not_stretch_it(restaurants):
    good, bad = (linreg.solve(restaurants, learning_rate=rate) for rate in (0.01, 0.03))
    alone = views_of(good)
    _, cost, contours, _ = race_scene(
        [good, bad], ["good", "bad"], Display(cost_scale="linear")
    ).views
    assert contours.figure["layout"] == alone["contours"].figure["layout"]
    assert cost.figure["layout"]["yaxis"]["range"][1] < 2 * good.costs[0]
    assert np.nanmax(contours.marks[1].y) > contours.figure["layout"]["yaxis"]["range"][1]


def test_the_arithmetic_adds_up(restaurants):
    run = linreg.solve(restaurants, learning_rate=0.01)
    sheet = descent_scene(run, Display()).worksheet
    assert written(sheet.title, 7) == ["From step ", 6, " to step ", 7]
    for j, row in enumerate(sheet.rows):
        old, rate, gradient, new = (written(cell, 7)[-1] for cell in row[1:])
        assert (old, rate, new) == (run.path[6, j], 0.01, run.path[7, j])
        assert_allclose(old - rate * gradient, new, rtol=1e-14)


def test_the_equation_is_in_original_units_and_scaled_theta_is_labelled(houses):
    run = linreg.solve(houses)
    scene = descent_scene(run, Display())
    assert_allclose(written(scene.equation, -1)[1::2], run.coefficients)
    label, *thetas = written(scene.figures[0], -1)
    assert label == "Scaled:"
    assert_allclose(thetas[1::2], run.theta)


def test_other_data_views_show_the_same_predictions(houses):
    run = linreg.solve(houses)
    frame = houses.observations.frame
    assert_allclose(views_of(run, data_view=PREDICTED)["data"].marks[0].y[-1], run.predict(frame))
    sheet = views_of(run, data_view=PLANE)["data"].marks[0]
    assert_allclose(sheet.z[-1], run.predict(pd.DataFrame({"size": sheet.x, "bedrooms": sheet.y})))
    line = views_of(run, data_view=1)["data"].marks[0]
    at_mean = pd.DataFrame({"size": frame["size"].mean(), "bedrooms": line.x})
    assert_allclose(line.y[-1], run.predict(at_mean))


def test_a_polynomial_is_a_curve_and_one_parameter_a_parabola():
    frame = pd.DataFrame({"x": np.arange(9.0), "y": np.arange(9.0) ** 2})
    run = linreg.solve(linreg.make_problem(frame, degree=2), "qr")
    curve = views_of(run)["data"].marks[0]
    assert_allclose(curve.y[-1], curve.x**2, atol=1e-9)

    problem = linreg.make_problem(frame, intercept=False)
    views = views_of(linreg.solve(problem))
    (parabola,) = views["contours"].figure["data"]
    assert "surface" not in views
    assert_allclose(parabola["y"], problem.cost(parabola["x"][:, None]))


def test_dates_are_on_a_date_axis():
    frame = pd.DataFrame({"day": pd.date_range("2024-03-01", periods=5), "y": [1.0, 3, 2, 5, 4]})
    figure = figures.views(linreg.solve(linreg.make_problem(frame)))["data"]
    assert figure.layout.xaxis.type == "date"
    assert figure.data[0].x[0].startswith("2024-03-01T00:00")
    assert figure.data[-1].x[0].startswith("2024-02-29")


def test_column_names_are_not_markup():
    frame = pd.DataFrame({"<b>%{x}$a$": [1.0, 2, 4], "z": [1.0, 0, 2], "<a href='u'>": [1.0, 3, 2]})
    run = linreg.solve(linreg.make_problem(frame))
    for shown in (0, PLANE, PREDICTED):
        for view in descent_scene(run, Display(data_view=shown)).views:
            assert not any(markup in figure_json(view.figure) for markup in ("<b>", "<a ", "%{x}$"))


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("scale", ["linear", "log", "excess"])
def test_every_solver_can_be_drawn_on_awkward_data(solver, scale):
    x = np.arange(1.0, 9)
    perfect = linreg.make_problem(pd.DataFrame({"x": x, "y": 2 * x}))
    doubled = linreg.make_problem(pd.DataFrame({"a": x, "b": 2 * x, "y": x**2}), ridge=1e-3)
    for problem in (perfect, doubled):
        scene = descent_scene(linreg.solve(problem, solver, 50), Display(cost_scale=scale, up=2))
        for view in scene.views:
            json.loads(figure_json(view.figure), parse_constant=pytest.fail)


def test_what_is_sent_is_bounded_whatever_the_rows_and_steps():
    problem = linreg.make_problem(generate(Recipe(rows=200_000, features=10)))
    run = linreg.solve(problem, iterations=50_000, learning_rate=1e-5)
    scene = descent_scene(run, Display())
    assert len(payload(scene)) < 1_300_000
    assert "of 200,000 rows are drawn" in scene.views[0].caption
    assert scene.clock.positions[-1] == 50_000


def test_thinned_steps_keep_the_first_ones_and_the_zigzag():
    steps = sample_steps(100_000, 2000)
    assert len(steps) <= 2000
    assert steps[:500].tolist() == list(range(500))
    assert steps[-1] == 100_000
    assert all({step - 1, step + 1} & set(steps) for step in steps[500::37])


def test_a_sample_keeps_outliers_that_are_extreme_in_neither_column():
    x = np.random.default_rng(1).uniform(size=100_000)
    y = x.copy()
    x[777], y[777] = 0.2, 0.8
    rows = sample_rows(x, y, 500)
    assert 777 in rows
    assert len(rows) <= 500


def test_passes_line_up_stochastic_and_batch_runs(restaurants):
    runs = [linreg.solve(restaurants, solver, 300) for solver in ("batch", "sgd")]
    clock, (batch, sgd) = synchronise(runs, "pass")
    tick = int(np.abs(clock.positions - 2).argmin())
    assert (batch.steps[tick], sgd.steps[tick]) == (2, 2 * 97)
    assert (batch.steps[-1], sgd.steps[-1]) == (300, 300)


def test_notebook_figures_hold_the_path_as_traces(restaurants):
    run = linreg.solve(restaurants, learning_rate=0.01)
    views = figures.views(run, display=Display(residuals=True))
    assert list(views) == ["data", "cost", "contours", "surface"]
    (path,) = views["surface"].select_traces({"name": run.solver.title})
    assert_allclose(np.column_stack([path.x, path.y]), run.path)
    assert_allclose(path.z, run.costs)


def test_a_path_that_leaves_the_surface_says_when(restaurants):
    steady, wild = (
        descent_scene(linreg.solve(restaurants, learning_rate=rate), Display()).views[3].marks[0]
        for rate in (0.01, 0.03)
    )
    assert steady.exit is None
    assert np.isfinite(wild.z[: wild.exit + 1]).all()
    assert np.isnan(wild.z[wild.exit + 1 :]).all()
