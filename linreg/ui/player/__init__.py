"""The player: Python's side of the component. What runs in the browser is in static/."""

from linreg.ui.player.component import Input, play

__all__ = ["Input", "play"]
