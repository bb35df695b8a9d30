"""Runs -> the scene that plays them."""

from collections.abc import Sequence
from dataclasses import replace

from linreg.figures import readouts
from linreg.figures.bowl_views import contour_view, parabola_view, surface_view
from linreg.figures.cost_view import cost_view
from linreg.figures.data_view import data_view, values_per_tick
from linreg.figures.display import Display
from linreg.figures.scene import Runner, Scene, View
from linreg.figures.tracks import MOST_TICKS, Track, synchronise
from linreg.run import Run

# What goes to the browser is bounded: the more that moves, the fewer ticks.
_MOST_VALUES = 120_000
_FEWEST_TICKS = 160


def descent_scene(run: Run, display: Display) -> Scene:
    """The four views of one run, with its equation and its arithmetic."""
    written = 4 * min(len(run.problem.terms), readouts.MOST_TERMS)
    scene, (track,) = _scene([run], [run.solver.title], display, written)
    coefficients = run.problem.scaling.coefficients(track.thetas)
    return replace(
        scene,
        equation=readouts.equation(run.problem, coefficients),
        figures=readouts.standing(track, display),
        worksheet=readouts.arithmetic(track, display),
    )


def race_scene(runs: Sequence[Run], labels: Sequence[str], display: Display) -> Scene:
    """The four views of several runs on one problem."""
    return _scene(runs, labels, display)[0]


def four_views(tracks: Sequence[Track], display: Display) -> tuple[View, ...]:
    solid = [surface_view] * (len(tracks[0].run.problem.terms) > 1)
    return tuple(view(tracks, display) for view in (data_view, cost_view, floor_view, *solid))


def floor_view(tracks: Sequence[Track], display: Display) -> View:
    """The contours or, where there is only one parameter, the parabola."""
    view = contour_view if len(tracks[0].run.problem.terms) > 1 else parabola_view
    return view(tracks, display)


def runners(tracks: Sequence[Track], labels: Sequence[str], display: Display) -> tuple[Runner, ...]:
    """Runs without labels each have a view to themselves, and so need no legend or dashes."""
    return tuple(
        Runner(
            label,
            track.run.solver.colour,
            track.runner * bool(label),
            readouts.hover(track, display),
        )
        for track, label in zip(tracks, labels, strict=True)
    )


def _scene(
    runs: Sequence[Run], labels: Sequence[str], display: Display, written: int = 0
) -> tuple[Scene, list[Track]]:
    per_tick = len(runs) * (values_per_tick(runs[0].problem, display) + 6) + written
    ticks = min(max(_MOST_VALUES // per_tick, _FEWEST_TICKS), MOST_TICKS)
    clock, tracks = synchronise(runs, display.clock, ticks)
    return Scene(four_views(tracks, display), runners(tracks, labels, display), clock), tracks
