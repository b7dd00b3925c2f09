"""The REST side of the stand-in, and the members who send it commands."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from aiohttp import web

from benchmarks.standin import payloads
from benchmarks.standin.gateway import Gateway
from benchmarks.standin.payloads import EPHEMERAL, Json

TOKEN = "stand-in.token.for-loopback"
GM = 7
NEW_MESSAGE, DEFERRED, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7
RETRY_AFTER_SECONDS = 0.05


class ApiError(Exception):
    def __init__(self, status: int, code: int = 0) -> None:
        self.status, self.code = status, code


class Seen(NamedTuple):
    """A request that counts against a rate limit. Replies to interactions do not."""

    at: float
    method: str
    path: str


@dataclass
class Sent:
    """An interaction, and each message that has answered it."""

    event: Json
    at: float = field(default_factory=time.perf_counter)
    acknowledged_after: float | None = None
    callbacks: int = 0
    messages: list[Json] = field(default_factory=list)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def id(self) -> int:
        return int(self.event["id"])

    @property
    def text(self) -> str:
        return "\n".join(map(payloads.text_of, self.messages))

    @property
    def is_public(self) -> bool:
        """A refusal never is."""
        return any(not each.get("flags", 0) & EPHEMERAL for each in self.messages)


class Discord:
    def __init__(self) -> None:
        self.api_base = ""
        self.gateway = Gateway()
        self.ids = payloads.Snowflakes()
        self.permissions = payloads.BOT_PERMISSIONS
        self.commands: list[Json] = []
        self.channels: defaultdict[int, dict[str, Json]] = defaultdict(dict)
        self.requests: list[Seen] = []
        self.sent: dict[str, Sent] = {}
        self._faults: list[tuple[str, ApiError]] = []

    def fail(self, pattern: str, status: int, code: int = 0, times: int = 1) -> None:
        """Answer the next requests whose `METHOD /path` matches with this error."""
        self._faults += [(pattern, ApiError(status, code))] * times

    def mend(self) -> None:
        self._faults.clear()

    def posted(self, channel: int) -> list[Json]:
        """What the bot has sent to the channel itself, not as replies."""
        return list(self.channels[channel].values())

    async def send(self, channel: int, command: str, /, member: int = GM, **options: Any) -> Sent:
        return await self._send(payloads.SLASH, payloads.command(command, options), channel, member)

    async def slash(self, channel: int, command: str, /, member: int = GM, **options: Any) -> Sent:
        return await answer_to(await self.send(channel, command, member, **options))

    async def click(self, message: Json, label: str, member: int = GM) -> Sent:
        controls = (control for row in message["components"] for control in row["components"])
        button = next(each for each in controls if each.get("label", "").startswith(label))
        data = {"component_type": 2, "custom_id": button["custom_id"]}
        channel = int(message["channel_id"])
        return await answer_to(await self._send(payloads.PRESS, data, channel, member, message=message))

    async def deliver(self, sent: Sent) -> None:
        await self.gateway.dispatch("INTERACTION_CREATE", sent.event)

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.path == "/gateway":
            return await self.gateway.serve(request)
        try:
            body = await request.read()
        except ConnectionError:
            return web.Response(status=400)
        try:
            status, answer = 200, self._route(request, msgspec.json.decode(body) if body else {})
        except ApiError as error:
            status = error.status
            answer = {"code": error.code, "message": "Stand-in error", "retry_after": RETRY_AFTER_SECONDS}
        if answer is None:
            return web.Response(status=204)
        # Without Via, discord.py takes a 429 for a ban.
        headers = {"Content-Type": "application/json", "Via": "stand-in"}
        return web.Response(status=status, body=msgspec.json.encode(answer), headers=headers)

    async def _send(self, kind: int, data: Json, channel: int, member: int, **more: Json) -> Sent:
        event = payloads.interaction(self.ids.next(), kind, data, channel, member, self.permissions) | more
        sent = self.sent[event["token"]] = Sent(event)
        await self.deliver(sent)
        return sent

    def _route(self, request: web.BaseRequest, body: Any) -> Any:
        method, path = request.method, request.path.removeprefix("/api/v10")
        parts = path.strip("/").split("/")
        if parts[0] not in ("interactions", "webhooks"):
            self.requests.append(Seen(time.perf_counter(), method, path))
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise ApiError(401)
        if fault := next((each for each in self._faults if re.search(each[0], f"{method} {path}")), None):
            self._faults.remove(fault)
            raise ApiError(fault[1].status, fault[1].code)
        match parts:
            case ["interactions", _, token, "callback"] if token in self.sent:
                answer = self._callback(self.sent[token], body)
                return answer if request.query.get("with_response") else None
            case ["webhooks", _, token, *_] if token in self.sent:
                return self._answer(self.sent[token], body)
            case ["channels", channel, "messages", *rest]:
                return self._in_channel(method, int(channel), rest, body)
            case ["applications", *_, "commands"]:
                if method == "PUT":
                    self.commands = [each | {"id": "1", "application_id": parts[1]} for each in body]
                return self.commands
            case ["users", "@me"]:
                return payloads.user(payloads.APPLICATION)
            case ["oauth2", "applications", "@me"]:
                return payloads.application()
            case ["gateway", "bot"]:
                return {"url": self.gateway.url, "shards": 1, "session_start_limit": {}}
        raise ApiError(404)

    def _callback(self, sent: Sent, body: Json) -> Json:
        sent.callbacks += 1
        if sent.acknowledged_after is not None:
            raise ApiError(400, 40060)
        sent.acknowledged_after = time.perf_counter() - sent.at
        answer: Json = {"interaction": {"id": sent.event["id"], "type": sent.event["type"]}}
        if body["type"] in (NEW_MESSAGE, UPDATE):
            answer["resource"] = {"type": body["type"], "message": self._answer(sent, body["data"])}
        return answer

    def _answer(self, sent: Sent, body: Json) -> Json:
        message = self._new_message(int(sent.event["channel_id"]), body)
        sent.messages.append(message)
        # A deferred command's placeholder is filled with bare text, and its card follows.
        if message["embeds"]:
            sent.answered.set()
        return message

    def _in_channel(self, method: str, channel: int, rest: list[str], body: Json) -> Json:
        messages = self.channels[channel]
        if method == "POST":
            message = self._new_message(channel, body)
            return messages.setdefault(message["id"], message)
        if rest[-1] not in messages:
            raise ApiError(404, 10008)
        message = messages[rest[-1]]
        if rest[0] == "pins":
            message["pinned"] = method == "PUT"
        elif method == "DELETE":
            del messages[rest[-1]]
        else:
            message.update(_shown(body))
        return message

    def _new_message(self, channel: int, body: Json) -> Json:
        return payloads.message(self.ids.next(), channel) | _shown(body)


async def answer_to(sent: Sent, patience: float = 20) -> Sent:
    async with asyncio.timeout(patience):
        await sent.answered.wait()
    return sent


@asynccontextmanager
async def stand_in() -> AsyncIterator[Discord]:
    discord = Discord()
    runner = web.ServerRunner(web.Server(discord.serve, access_log=None), shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
    address = f"127.0.0.1:{runner.addresses[0][1]}"
    discord.api_base, discord.gateway.url = f"http://{address}/api/v10", f"ws://{address}/gateway"
    try:
        yield discord
    finally:
        await runner.cleanup()


def _shown(body: Json) -> Json:
    kept = ("content", "embeds", "components", "flags")
    return {key: body[key] for key in kept if body.get(key) is not None}
