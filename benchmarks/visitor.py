"""A visitor without a browser: it speaks Streamlit's own protocol to a server on loopback."""

import asyncio
import time
import urllib.request
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

# Uploads from outside a browser have no cookie to show.
SERVER_FLAGS = ("--server.enableXsrfProtection=false",)
_PATIENCE = 60  # seconds


class Visitor:
    def __init__(self, url: str, socket: ClientConnection) -> None:
        self._url, self._socket = url, socket
        self._rate = self._uploader = ""

    async def set_rate(self, rate: float) -> float:
        """Types a learning rate, and gives the seconds until the server has sent everything."""
        return await self.rerun(WidgetState(id=self._rate, double_value=rate))

    async def upload(self, content: bytes) -> None:
        request = BackMsg()
        request.file_urls_request.request_id = "1"
        request.file_urls_request.file_names.append("mine.csv")
        request.file_urls_request.session_id = self._session
        await self._socket.send(request.SerializeToString())
        urls = (await self._until("file_urls_response")).file_urls_response.file_urls[0]
        head = b'--cut\r\nContent-Disposition: form-data; name="f"; filename="mine.csv"\r\n\r\n'
        put = urllib.request.Request(
            self._url + urls.upload_url,
            head + content + b"\r\n--cut--\r\n",
            {"Content-Type": "multipart/form-data; boundary=cut"},
            method="PUT",
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        await asyncio.to_thread(lambda: direct.open(put, timeout=_PATIENCE).close())
        state, used = WidgetState(id=self._uploader), self._uploader
        state.file_uploader_state_value.uploaded_file_info.add(
            name="mine.csv", size=len(content), file_id=urls.file_id, file_urls=urls
        )
        await self.rerun(state)
        if self._uploader == used:
            raise RuntimeError("The app did not take the upload.")

    async def rerun(self, *states: WidgetState) -> float:
        request = BackMsg()
        request.rerun_script.widget_states.widgets.extend(states)
        began = time.perf_counter()
        await self._socket.send(request.SerializeToString())
        await self._until("script_finished")
        return time.perf_counter() - began

    async def _until(self, kind: str) -> ForwardMsg:
        while True:
            data = await asyncio.wait_for(self._socket.recv(decode=False), _PATIENCE)
            message: ForwardMsg = ForwardMsg.FromString(data)
            element = message.delta.new_element
            if element.HasField("exception") or element.HasField("alert"):
                raise RuntimeError(f"The app showed an error: {element}")
            if message.HasField("new_session"):
                self._session = message.new_session.initialize.session_id
            if element.number_input.label == "Exact α":
                self._rate = element.number_input.id
            self._uploader = element.file_uploader.id or self._uploader
            if message.WhichOneof("type") == kind:
                return message


@asynccontextmanager
async def visiting(url: str) -> AsyncIterator[Visitor]:
    """A visitor on the Descent page."""
    stream = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
    async with connect(stream, max_size=None, proxy=None) as socket:
        visitor = Visitor(url, socket)
        await visitor.rerun()
        yield visitor
