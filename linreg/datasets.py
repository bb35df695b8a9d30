"""The bundled examples, and data generated to order."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from linreg import limits
from linreg.checks import check_number
from linreg.paths import APP_ROOT
from linreg.tables import Table, read_table

FOLDER = APP_ROOT / "data"


@dataclass(frozen=True)
class Dataset:
    key: str
    title: str
    story: str
    credit: str
    licence: str
    units: Mapping[str, str]
    target: str
    features: tuple[str, ...]
    synthetic: bool = False

    def load(self) -> Table:
        return _read(self.key)


@cache
def _read(key: str) -> Table:
    return read_table(FOLDER / f"{key}.csv")


DATASETS = {
    key: Dataset(key, **entry | {"features": tuple(entry["features"])})
    for key, entry in tomllib.loads((FOLDER / "datasets.toml").read_text("utf-8")).items()
}


def _choice(default: float, label: str, low: float, high: float, hint: str) -> Any:
    return field(default=default, metadata={"label": label, "low": low, "high": high, "help": hint})


@dataclass(frozen=True)
class Recipe:
    """y = intercept + slope × (x₁ + x₂/2 + x₃/3 + …) + curvature × (x₁ − 5)² + noise."""

    rows: int = _choice(100, "Rows", 3, 1_000_000, "How many rows to make.")
    features: int = _choice(1, "Features", 1, 10, "Each has a mean of 5 and a spread of 2.")
    slope: float = _choice(2.0, "Slope", -1e6, 1e6, "Of the first feature; the second has half.")
    intercept: float = _choice(4.0, "Intercept", -1e6, 1e6, "The line's height where x is 0.")
    noise: float = _choice(2.0, "Noise", 0.0, 1e6, "The standard deviation around the line.")
    outliers: float = _choice(0.0, "Outliers", 0.0, 0.5, "The share of rows thrown far upwards.")
    curvature: float = _choice(0.0, "Curvature", -1e3, 1e3, "Bends the line into a parabola.")
    correlation: float = _choice(0.0, "Correlation", 0.0, 0.999, "Between any two features.")
    seed: int = _choice(0, "Seed", 0, limits.MAX_SEED, "The same seed makes the same rows.")

    def __post_init__(self) -> None:
        for choice in fields(self):
            label, low, high = (choice.metadata[key] for key in ("label", "low", "high"))
            check_number(label, getattr(self, choice.name), low, high, whole=choice.type is int)


def generate(recipe: Recipe) -> Table:
    # Links hold only the recipe, and this is the generator whose stream NumPy promises to keep.
    random, rows = np.random.RandomState(recipe.seed), recipe.rows
    shared, noise, kicks = random.standard_normal((3, rows))
    thrown = random.permutation(rows)[: round(recipe.outliers * rows)]
    own = random.standard_normal((recipe.features, rows))
    x = 5 + 2 * (np.sqrt(recipe.correlation) * shared + np.sqrt(1 - recipe.correlation) * own)

    y = recipe.intercept + recipe.slope / np.arange(1, recipe.features + 1) @ x
    y += recipe.curvature * (x[0] - 5) ** 2 + recipe.noise * noise
    y[thrown] += (3 + np.abs(kicks[thrown])) * y.std()
    names = [f"x{j + 1}" for j in range(recipe.features)] if recipe.features > 1 else ["x"]
    columns = {**dict(zip(names, x, strict=True)), "y": y}
    return Table(pd.DataFrame(columns, index=pd.RangeIndex(1, rows + 1)))
