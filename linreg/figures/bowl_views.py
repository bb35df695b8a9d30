"""The cost over the parameters, with the path on it: contours, a surface or a parabola."""

from collections.abc import Sequence

import numpy as np

from linreg.analysis.landscape import Landscape, grown, survey
from linreg.arrays import Floats
from linreg.figures import style
from linreg.figures.data_view import subject_of
from linreg.figures.display import Display
from linreg.figures.scene import Mark, Option, View
from linreg.figures.surface import surface_figure
from linreg.figures.tracks import Track, leaving
from linreg.memo import remembered
from linreg.problem import Problem
from linreg.wording import shortened

_CONTOURS, _WIDER_CONTOURS = 15, 4
_CONTOUR_RATIO = 2.2  # of each level's excess cost to the next one's
_MINIMUM = "minimum"

_survey = remembered(survey)


def contour_view(tracks: Sequence[Track], display: Display) -> View:
    problem = tracks[0].run.problem
    land = _survey(problem, display.axes(problem))
    reach = _frame(land, tracks)
    corners = land.centre + reach * np.array([[1, 1], [1, -1]])
    highest = max(float(land.excess(corners).max()), land.depth * 1e-6)
    beyond = _WIDER_CONTOURS * display.equal_aspect  # one scale widens the frame along one axis
    rings = land.rings(highest / _CONTOUR_RATIO ** np.arange(-beyond, _CONTOURS), points=97)
    fill = {"fill": "toself", "fillcolor": style.CONTOUR_FILL}
    outlines = rings.transpose(0, 2, 1)
    traces = [style.line(x, y, style.CONTOUR_LINE, 1, simplify=False) | fill for x, y in outlines]

    x_axis, y_axis = (
        style.axis(style.literal(title), [middle - half, middle + half], showgrid=False)
        for title, middle, half in zip(_titles(problem, display), land.centre, reach, strict=True)
    )
    if display.equal_aspect:
        y_axis["scaleanchor"] = "x"
    paths = [[track.parameters[j] for j in land.axes] for track in tracks]
    hint = "Draw both axes at one scale, to see that the gradient crosses contours at right angles."
    equal = Option("equal_aspect", "Equal aspect", display.equal_aspect, help=hint)
    held = " Other parameters are at their best for each point." if _has_more(problem) else ""
    return View(
        "contours",
        "Contours",
        style.flat_figure(traces, x_axis, y_axis),
        _marks(tracks, paths, land.centre, 3 * reach),
        "Click or drag to move the start." + held,
        (*_axis_options(problem, display), equal),
        pointer="pick",
        subject=f"{_subject(problem, land)} {display.equal_aspect}",
    )


def surface_view(tracks: Sequence[Track], display: Display) -> View:
    problem = tracks[0].run.problem
    land = _survey(problem, display.axes(problem))
    rim = _rim(land, tracks)
    across, up = (display.notation.symbols(problem)[j] for j in land.axes)
    figure, reach = surface_figure(land, rim, _frame(land, tracks), (across, up, "cost J"))
    paths = [[*(track.parameters[j] for j in land.axes), track.costs] for track in tracks]
    marks = _marks(tracks, paths, np.append(land.centre, land.least), 1.25 * np.append(reach, rim))
    above = " The path is at its true cost, so on or above the surface." * _has_more(problem)
    caption, subject = "Drag to turn." + above, _subject(problem, land)
    title = "Cost surface" + f" over scaled {display.notation.vector}" * problem.scaling.is_on
    return View("surface", title, figure, marks, caption, subject=subject)


def parabola_view(tracks: Sequence[Track], display: Display) -> View:
    """With one parameter, the bowl is a parabola."""
    problem = tracks[0].run.problem
    land = _survey(problem, (0,))
    rim = _rim(land, tracks)
    reach = np.sqrt(2 * rim / land.curvature[0])
    thetas = land.centre + reach * np.linspace(-1, 1, 101)
    curve = style.line(thetas, land.least + land.excess(thetas[:, None]), style.POINTS, 2.5)
    figure = style.flat_figure(
        [curve],
        style.axis(style.literal(_titles(problem, display)[0]), [thetas[0], thetas[-1]]),
        style.axis("cost J", style.padded(land.least, land.least + rim, 0.1)),
    )
    paths = [[track.parameters[0], track.costs] for track in tracks]
    bottom = np.append(land.centre, land.least)
    marks = _marks(tracks, paths, bottom, 3 * np.append(reach, rim))
    caption = "Click or drag to move the start."
    subject = _subject(problem, land)
    return View("contours", "Cost curve", figure, marks, caption, pointer="pick", subject=subject)


def _marks(
    tracks: Sequence[Track],
    paths: Sequence[list[Floats]],
    optimum: Floats,
    reach: Floats,
) -> tuple[Mark, ...]:
    def mark(shape: str, coordinates: Sequence[Floats], **extra: object) -> Mark:
        return Mark(shape, *coordinates, **extra)  # type: ignore[arg-type]

    def path_of(track: Track, path: list[Floats]) -> Mark:
        if not track.diverged:
            return mark("path", path, runner=track.runner)
        inside, exit_tick = leaving(np.column_stack(path), optimum, reach)
        return mark("path", list(inside.T), runner=track.runner, exit=exit_tick)

    return (
        *map(path_of, tracks, paths),
        mark("optimum", list(optimum[:, None]), label=_MINIMUM),
        mark("start", [values[:1] for values in paths[0]], label="start"),
    )


def _to_frame(track: Track) -> tuple[Floats, Floats]:
    """The θ and excess costs that a frame must hold: of a diverging run, only its start."""
    held = slice(1 if track.diverged else None)
    return track.thetas[held], track.excess[held]


def _frame(land: Landscape, tracks: Sequence[Track]) -> Floats:
    return land.frame([_to_frame(track)[0][:, land.axes] for track in tracks])


def _rim(land: Landscape, tracks: Sequence[Track]) -> float:
    highest = max(_to_frame(track)[1].max() for track in tracks)
    if all(track.diverged for track in tracks):
        highest *= 2  # room to be seen climbing
    return float(grown(np.array(1.3 * land.depth), highest, growth=2))


def _titles(problem: Problem, display: Display) -> list[str]:
    symbols, scaled = display.notation.symbols(problem), problem.scaling.is_on
    names = (f"{symbols[j]} · {problem.terms[j]}" for j in display.axes(problem))
    return [shortened(name, 18 if scaled else 26) + " (scaled)" * scaled for name in names]


def _axis_options(problem: Problem, display: Display) -> list[Option]:
    if not _has_more(problem):
        return []
    named = zip(display.notation.symbols(problem), problem.terms, strict=True)
    labels = [shortened(f"{symbol} {term}", 18) for symbol, term in named]
    across, up = display.axes(problem)
    return [
        Option(name, label, chosen, tuple((j, text) for j, text in enumerate(labels) if j != other))
        for name, label, chosen, other in (
            ("across", "Across", across, up),
            ("up", "Up", up, across),
        )
    ]


def _has_more(problem: Problem) -> bool:
    return len(problem.terms) > 2


def _subject(problem: Problem, land: Landscape) -> str:
    return f"{subject_of(problem)} {problem.scaling.name} {land.axes}"
