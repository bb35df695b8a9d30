"""The cost surface in 3D: a whole bowl, or a stretch of a ravine."""

import numpy as np

from linreg.analysis.landscape import Landscape
from linreg.arrays import Floats
from linreg.figures import style

_RINGS, _SPOKES = 13, 97
_BAND_RATIO = 0.72  # of each band's radius to the next one's


def surface_figure(
    land: Landscape, rim: float, frame: Floats, titles: tuple[str, str, str]
) -> tuple[style.Figure, Floats]:
    """The surface up to an excess cost of `rim`, and the half-widths of the box that holds it."""
    # Meshed along its own contours, so that even a narrow ravine has a smooth floor.
    spokes = land.rings(np.array([rim]), _SPOKES)[0] - land.centre
    reach = frame if land.is_ravine else np.clip(np.abs(spokes).max(axis=0), frame, 4 * frame)
    within_box = np.minimum(1, 1 / np.abs(spokes / reach).max(axis=1))
    radii = np.linspace(0, 1, _RINGS)[:, None] * within_box
    mesh = land.centre + radii[..., None] * spokes
    surface = {
        "type": "surface",
        "x": mesh[..., 0],
        "y": mesh[..., 1],
        "z": land.least + land.excess(mesh),
        "surfacecolor": radii,
        "cmin": 0,
        "cmax": 1,
        "colorscale": _bands(),
        "showscale": False,
        "hoverinfo": "skip",
        "lighting": {"ambient": 0.96, "diffuse": 0.12, "specular": 0, "fresnel": 0},
        "contours": {name: {"highlight": False} for name in "xyz"},
    }
    spans = np.column_stack([land.centre - reach, land.centre + reach]).tolist()
    spans.append(style.padded(land.least, land.least + rim, 0.02))
    return style.solid_figure([surface], titles, spans, _eye(land, reach)), reach


def _bands() -> list[list[float | str]]:
    """A colour scale in steps, each a fixed factor in cost from the next."""
    edges = [0.0, *(_BAND_RATIO ** np.arange(len(style.BOWL) - 1, -1, -1)).tolist()]
    return [[edges[j + side], colour] for j, colour in enumerate(style.BOWL) for side in (0, 1)]


def _eye(land: Landscape, reach: Floats) -> tuple[float, float, float]:
    """Facing the usual start, so that the path comes down the far wall, and along any ravine."""
    facing = np.where(land.centre >= 0, 1.0, -1.0)
    if land.is_ravine:
        floor = np.linalg.eigh(land.curvature * np.outer(reach, reach)).eigenvectors[:, 0]
        facing = floor if floor @ (land.centre / reach) >= 0 else -floor
    angle = np.arctan2(facing[1], facing[0]) + 0.12
    # A bowl's floor can only be seen from high enough to look over its rim.
    away, height = (1.75, 1.2) if land.is_ravine else (1.55, 1.55)
    return away * float(np.cos(angle)), away * float(np.sin(angle)), height
