"""The websocket that events go down, with resuming and replay."""

import asyncio
import contextlib
from collections import deque
from typing import Literal

import msgspec
from aiohttp import WSMsgType, web

from benchmarks.standin import payloads
from benchmarks.standin.payloads import Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    def __init__(self) -> None:
        self.url = ""
        self.connected = asyncio.Event()
        self._socket: web.WebSocketResponse | None = None
        # What meets each of the next tries to connect.
        self.outage: list[Literal["503", "close before hello"]] = []
        self._sequence = 0
        self._replay: deque[tuple[int, bytes]] = deque(maxlen=200)

    async def dispatch(self, name: str, data: Json) -> None:
        """An event sent while the bot is away reaches it if it resumes."""
        self._sequence += 1
        frame = msgspec.json.encode({"op": DISPATCH, "t": name, "s": self._sequence, "d": data})
        self._replay.append((self._sequence, frame))
        if self._socket is not None:
            with contextlib.suppress(ConnectionError):
                await self._socket.send_frame(frame, WSMsgType.TEXT)

    async def drop(self, code: int) -> None:
        socket, self._socket = self._socket, None
        self.connected.clear()
        if socket is not None:
            await socket.close(code=code)

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        trouble = self.outage.pop(0) if self.outage else None
        if trouble == "503":
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False, timeout=0.5)
        await socket.prepare(request)
        if trouble:
            await socket.close(code=1011)
            return socket
        try:
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 45_000}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(socket, frame.json())
        except ConnectionError:
            pass
        finally:
            if self._socket is socket:
                self._socket = None
                self.connected.clear()
        return socket

    async def _receive(self, socket: web.WebSocketResponse, packet: Json) -> None:
        if packet["op"] == HEARTBEAT:
            # discord.py notes when it sent a heartbeat only afterwards, so an instant answer confuses it.
            await asyncio.sleep(0.02)
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif packet["op"] == IDENTIFY:
            self._socket = socket
            self._replay.clear()
            await self.dispatch("READY", payloads.ready(self.url))
            await self.dispatch("GUILD_CREATE", payloads.server())
            self.connected.set()
        elif packet["op"] == RESUME:
            for sequence, frame in list(self._replay):
                if sequence > packet["d"]["seq"]:
                    await socket.send_frame(frame, WSMsgType.TEXT)
            self._socket = socket
            await self.dispatch("RESUMED", {})
            self.connected.set()
