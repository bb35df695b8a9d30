"""One HTML file that plays a scene, with no server and no network."""

import base64
import html
import json
from string import Template

from linreg.figures.payload import payload
from linreg.figures.scene import Scene
from linreg.ui.player.assets import PLOTLY, STATIC, read


def offline_page(scene: Scene, title: str, summary: str) -> str:
    """`title` and `summary` are plain text."""
    # The player's own modules go in as they are, but for where they look for each other.
    modules = {
        path.name: _data_url(read(path).replace('from "./', 'from "'))
        for path in sorted(STATIC.glob("*.js"))
    }
    return Template(read(STATIC.with_name("offline.html"))).substitute(
        title=html.escape(title),
        summary=html.escape(summary),
        style=read(STATIC / "player.css"),
        plotly=_data_url(read(PLOTLY)),
        modules=json.dumps({"imports": modules}),
        payload=base64.b64encode(payload(scene)).decode(),
    )


def _data_url(script: str) -> str:
    return f"data:text/javascript;charset=utf-8;base64,{base64.b64encode(script.encode()).decode()}"
