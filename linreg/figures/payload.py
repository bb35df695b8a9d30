"""A scene as bytes for the player: the length of some JSON, that JSON, then raw doubles."""

import base64
import json
import struct
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from linreg.figures.scene import Scene
from linreg.figures.style import IN_THE_DARK

_DOUBLE = 8  # bytes


def payload(scene: Scene, **extra: object) -> bytes:
    """`extra` goes into the JSON beside the scene. Equal arrays are sent once."""
    offsets: dict[bytes, int] = {}
    size = 0

    def pack(value: Any) -> Any:
        nonlocal size
        if isinstance(value, np.ndarray):
            data = _doubles(value)
            if data not in offsets:
                offsets[data], size = size, size + len(data)
            width = value.shape[1] if value.ndim > 1 else 0
            return {"offset": offsets[data], "length": value.size, "width": width}
        if isinstance(value, tuple):
            return [pack(item) for item in value]
        if isinstance(value, dict):
            return figure_json(value)  # as text, so that a change is seen at a glance
        if is_dataclass(value):
            return {field.name: pack(getattr(value, field.name)) for field in fields(value)}
        return value

    text = json.dumps({"scene": pack(scene), "dark": IN_THE_DARK, **extra}).encode()
    text += b" " * (-len(text) % _DOUBLE)
    return b"".join([struct.pack("<Q", len(text)), text, *offsets])


def figure_json(figure: dict[str, Any]) -> str:
    return json.dumps(figure, default=_typed_array, separators=(",", ":"))


def _typed_array(array: np.ndarray) -> dict[str, str]:
    """Plotly's own form for binary data."""
    data = base64.b64encode(_doubles(array)).decode()
    return {"dtype": "f8", "bdata": data, "shape": ",".join(map(str, array.shape))}


def _doubles(array: np.ndarray) -> bytes:
    return array.astype("<f8", copy=False).tobytes()
