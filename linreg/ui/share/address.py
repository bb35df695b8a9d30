"""The browser's address: read when a visit begins, and kept in step with the experiment after."""

from functools import partial

import streamlit as st

from linreg.ui import session
from linreg.ui.experiment import Experiment, Source, Upload, opening_experiment
from linreg.ui.share.link_reading import LinkReader
from linreg.ui.share.link_writing import write_link

# st.query_params would add to the browser's history with every move of a slider.
_REPLACE_QUERY = """export default ({ data }) => {
  const embedding = location.search.slice(1).split("&").filter((part) => part.startsWith("embed"));
  const query = [...embedding, data.query].filter(Boolean).join("&");
  history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
}"""


def follow_link() -> None:
    """On a visit's first run, open the experiment in its address."""
    if "link-followed" in st.session_state:
        return
    st.session_state["link-followed"] = True
    query = {key: st.query_params.get_all(key) for key in st.query_params}
    reader = LinkReader(query, session.report)
    if reader.needs_upload:
        session.visit().awaiting = partial(_open_upload, reader)
    elif query:
        _open(reader, reader.source())


def ask_for_the_file() -> None:
    state = session.visit()
    if state.awaiting is None:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.info(
            "This link was made with someone's own data, which a link never holds. Upload that "
            "file and the link's settings will be applied. Until then, this is an example.",
            icon=":material/upload_file:",
        )
        st.button("Forget the link", on_click=setattr, args=(state, "awaiting", None))


def query() -> str:
    experiment = session.current()
    return "" if experiment == opening_experiment() else write_link(experiment, session.table())


def keep_in_step(page: str) -> None:
    if session.visit().awaiting is None:
        component = st.components.v2.component("address", js=_REPLACE_QUERY)
        component(data={"query": query(), "page": page}, key="address")


def _open_upload(reader: LinkReader, upload: Upload) -> None:
    _open(reader, reader.read_as_linked(upload))


def _open(reader: LinkReader, source: Source) -> None:
    session.open_experiment(Experiment(source), partial(reader.experiment, source))
    start, terms = session.current().start, session.problem().terms
    if start is not None and len(start) != len(terms):
        session.update(start=None)
        session.report(f"Part of the link (“start”) was ignored. It needs {len(terms)} numbers.")
