"""A scene as JSON for the player."""

import base64
import json
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from linreg.figures.scene import Scene
from linreg.figures.style import IN_THE_DARK


def payload(scene: Scene) -> dict[str, Any]:
    """Arrays go once each, as raw doubles, and are referred to by their place in "arrays"."""
    arrays: dict[int, tuple[int, np.ndarray]] = {}

    def pack(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return {"array": arrays.setdefault(id(value), (len(arrays), value))[0]}
        if isinstance(value, tuple):
            return [pack(item) for item in value]
        if isinstance(value, dict):
            # A figure goes as text, so that the player sees at a glance whether it has changed.
            return json.dumps(value, default=_typed_array, separators=(",", ":"))
        if is_dataclass(value):
            return {field.name: pack(getattr(value, field.name)) for field in fields(value)}
        return value

    packed = pack(scene)
    return {
        "scene": packed,
        "arrays": [_typed_array(array) for _, array in arrays.values()],
        "dark": IN_THE_DARK,
    }


def _typed_array(array: np.ndarray) -> dict[str, str]:
    """Plotly's own form for binary data."""
    data = base64.b64encode(np.ascontiguousarray(array, dtype="<f8").data).decode()
    return {"dtype": "f8", "bdata": data, "shape": ",".join(map(str, array.shape))}
