import html
import json
import re
import struct

import pytest


class Reading:
    """What a page shows, read from an AppTest."""

    def __init__(self, app):
        self.app = app

    @property
    def experiment(self):
        return self.app.session_state["visit"].experiment

    @property
    def text(self):
        parts = [e.value for kind in ("markdown", "caption", "text") for e in self.app.get(kind)]
        parts += [alert.value for alert in (*self.app.error, *self.app.warning)]
        parts += [html.unescape(re.sub("<.*?>", " ", body)) for body in self._html()]
        return " ".join(" ".join(parts).replace("\\", "").split())

    def table(self, name):
        """A text table, as {row: {column: cell}}."""
        (body,) = (body for body in self._html() if f'aria-label="{name}"' in body)
        head, *rows = (
            [html.unescape(cell).strip() for cell in re.findall(r"<t[hd]\b.*?>(.*?)</t[hd]>", row)]
            for row in re.findall("<tr>(.*?)</tr>", body)
        )
        return {row[0]: dict(zip(head[1:], row[1:], strict=True)) for row in rows}

    @property
    def scenes(self):
        sent = (element.proto.bytes for element in self.app.get("bidi_component"))
        return [json.loads(b[8 : 8 + struct.unpack("<Q", b[:8])[0]])["scene"] for b in sent if b]

    def button(self, label):
        return next(button for button in self.app.button if button.label.startswith(label))

    def _html(self):
        return [e.proto.body for e in self.app.get("html") if "<style>" not in e.proto.body]


@pytest.fixture
def read():
    return Reading
