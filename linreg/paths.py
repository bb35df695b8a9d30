"""Where the app's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# app.py, pages/, data/ and .streamlit/ are beside the package in a checkout, and in it in a wheel.
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
