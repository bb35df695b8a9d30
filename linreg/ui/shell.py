"""What surrounds every page: its title, styles, messages and the notation switch."""

from pathlib import Path

import streamlit as st

from linreg.notation import Notation
from linreg.ui import session
from linreg.ui.binding import bound, drawing
from linreg.ui.share import address
from linreg.ui.widgets import guarded, plain

_HERE = Path(__file__).parent
_STYLE = f"<style>{(_HERE / 'app.css').read_text(encoding='utf-8')}</style>"
_ICON = (_HERE / "icon.svg").read_text(encoding="utf-8")
_LOGO = _ICON.replace('viewBox="0 0 32 32" width="32"', 'viewBox="0 0 110 32" width="110"')
_NOTATIONS = {Notation.THETA: "θ₀, θ₁", Notation.WEIGHTS: "b, w"}


def show(page: st.Page) -> None:
    st.set_page_config(f"{page.title} · linreg", _ICON, layout="wide")
    st.logo(_LOGO, size="large", icon_image=_ICON)
    st.html(_STYLE)
    # Always there, so that a message does not move the player in the page and remount it.
    messages, body = st.container(key="messages"), st.container(key="page")
    guarded(address.follow_link)()
    with messages:
        address.ask_for_the_file()
    with drawing(page.url_path):
        with body:
            guarded(page.run)()
        with st.sidebar:
            _notation_switch()
    pending = session.visit().messages
    for message in pending:
        messages.error(plain(message), icon=":material/error:")
    pending.clear()
    if page.url_path != "learn":  # whose address names a lesson
        address.keep_in_step(page.url_path)


def _notation_switch() -> None:
    bound(
        st.segmented_control,
        "Notation",
        session.current().display.notation,
        lambda notation: session.update_display(notation=notation),
        key="notation",
        options=list(_NOTATIONS),
        format_func=_NOTATIONS.get,
        required=True,
        width="stretch",
        help="The first edition of Andrew Ng's course writes θ₀ and θ₁; the newer one, b and w.",
    )
