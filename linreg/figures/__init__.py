"""Results -> Plotly figures. Nothing here solves anything or knows about Streamlit."""

from linreg.figures.display import Display
from linreg.figures.notebook import views

__all__ = ["Display", "views"]
