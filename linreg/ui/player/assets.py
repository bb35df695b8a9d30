"""The files that the browser needs."""

from importlib.resources import files
from pathlib import Path

STATIC = Path(__file__).with_name("static")
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
