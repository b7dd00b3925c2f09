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
GM = payloads.GM
NEW_MESSAGE, DEFERRED, DEFERRED_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
RETRY_AFTER_SECONDS = 0.05
# In place of a status: the connection closes with no response.
HANG_UP = 0


class ApiError(Exception):
    def __init__(self, status: int, code: int = 0) -> None:
        self.status, self.code = status, code


class Fault(NamedTuple):
    pattern: str
    error: ApiError
    # The request takes effect, and only its response is lost.
    taken: bool


class MenuStuck(Exception):
    """Discord's client sends nothing for the option that a menu shows as picked."""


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
    # Its token died before the bot heard of it.
    expired: bool = False
    callbacks: int = 0
    choices: list[Json] = field(default_factory=list)
    modal: Json | None = None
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
        self.emojis: list[Json] = []
        self.server_commands: defaultdict[str, list[Json]] = defaultdict(list)
        # The channels that are private threads, and whether the bot has been mentioned in each.
        self.private_threads: dict[int, bool] = {}
        self.channels: defaultdict[int, dict[str, Json]] = defaultdict(dict)
        self.requests: list[Seen] = []
        self.sent: dict[str, Sent] = {}
        self._faults: list[Fault] = []
        # By message, then by member and menu. An edit clears a message's.
        self._picked: defaultdict[str, dict[tuple[int, str], str]] = defaultdict(dict)

    def fail(self, pattern: str, status: int, code: int = 0, times: int = 1, *, taken: bool = False) -> None:
        """Answer the next requests whose `METHOD /path` matches with this error."""
        self._faults.extend(Fault(pattern, ApiError(status, code), taken) for _ in range(times))

    def mend(self) -> None:
        self._faults.clear()

    def posted(self, channel: int) -> list[Json]:
        """What the bot has sent to the channel itself, not as replies."""
        return list(self.channels[channel].values())

    def history(self, channel: int) -> list[Json]:
        """What everyone sees in the channel, oldest first."""
        replies = (each for sent in self.sent.values() for each in sent.messages)
        public = {
            each["id"]: each
            for each in (*replies, *self.posted(channel))
            if each["channel_id"] == str(channel)
            and not each.get("deleted")
            and not each.get("flags", 0) & EPHEMERAL
        }
        return [public[each] for each in sorted(public, key=int)]

    async def send(self, channel: int, command: str, /, member: int = GM, **options: Any) -> Sent:
        return await self._send(payloads.SLASH, payloads.command(command, options), channel, member)

    async def slash(self, channel: int, command: str, /, member: int = GM, **options: Any) -> Sent:
        return await answer_to(await self.send(channel, command, member, **options))

    async def send_late(self, channel: int, command: str, /, age: float = 60, **options: Any) -> Sent:
        """As a resume replays a command that its user saw fail."""
        data = payloads.command(command, options)
        return await self._send(payloads.SLASH, data, channel, GM, expired=True, id=self.ids.aged(age))

    async def complete(self, channel: int, command: str, /, member: int = GM, **options: Any) -> list[Json]:
        """The choices for the last option. Picking one puts its `name` in the box, to be sent as it is."""
        data = payloads.command(command, options, typing=True)
        return (await answer_to(await self._send(payloads.AUTOCOMPLETE, data, channel, member))).choices

    async def click(self, message: Json, label: str, member: int = GM) -> Sent:
        button = next(each for each in payloads.controls(message) if each.get("label", "").startswith(label))
        data = {"component_type": payloads.BUTTON, "custom_id": button["custom_id"]}
        return await self._use(payloads.PRESS, data, message, member)

    async def pick(self, message: Json, label: str, member: int = GM) -> Sent:
        """From the message's first menu."""
        menu = next(each for each in payloads.controls(message) if each["type"] == payloads.MENU)
        value = next(each["value"] for each in menu["options"] if each["label"].startswith(label))
        picked = self._picked[message["id"]]
        if picked.get((member, menu["custom_id"])) == value:
            raise MenuStuck(label)
        picked[member, menu["custom_id"]] = value
        data = {"component_type": payloads.MENU, "custom_id": menu["custom_id"], "values": [value]}
        return await self._use(payloads.PRESS, data, message, member)

    async def fill(self, opened: Sent, member: int = GM, **fields: str) -> Sent:
        """Send the form that answered `opened`."""
        assert opened.modal, "no form was opened"
        boxes = [{"type": 4, "custom_id": key, "value": text} for key, text in fields.items()]
        data = {
            "custom_id": opened.modal["custom_id"],
            "components": [{"type": 18, "component": box} for box in boxes],
        }
        return await self._use(payloads.FORM, data, opened.event["message"], member)

    async def deliver(self, sent: Sent) -> None:
        await self.gateway.dispatch("INTERACTION_CREATE", sent.event)

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.path == "/gateway":
            return await self.gateway.serve(request)
        try:
            body = await _document_of(request)
        except ConnectionError:
            return web.Response(status=400)
        try:
            status, answer = 200, self._route(request, msgspec.json.decode(body) if body else {})
        except ApiError as error:
            if error.status == HANG_UP and request.transport:
                request.transport.close()
                return web.Response()
            status = error.status
            answer = {"code": error.code, "message": "Stand-in error", "retry_after": RETRY_AFTER_SECONDS}
        if answer is None:
            return web.Response(status=204)
        # Without Via, discord.py takes a 429 for a ban.
        headers = {"Content-Type": "application/json", "Via": "stand-in"}
        return web.Response(status=status, body=msgspec.json.encode(answer), headers=headers)

    async def _use(self, kind: int, data: Json, message: Json, member: int) -> Sent:
        return await answer_to(
            await self._send(kind, data, int(message["channel_id"]), member, message=message)
        )

    async def _send(
        self, kind: int, data: Json, channel: int, member: int, *, expired: bool = False, **more: Any
    ) -> Sent:
        event = payloads.interaction(self.ids.next(), kind, data, channel, member, self.permissions) | more
        if channel in self.private_threads:
            event["channel"] = payloads.private_thread(channel)
        sent = self.sent[event["token"]] = Sent(event, expired=expired)
        await self.deliver(sent)
        return sent

    def _route(self, request: web.BaseRequest, body: Any) -> Any:
        method, path = request.method, request.path.removeprefix("/api/v10")
        parts = path.strip("/").split("/")
        if parts[0] not in ("interactions", "webhooks"):
            self.requests.append(Seen(time.perf_counter(), method, path))
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise ApiError(401)
        fault = next((each for each in self._faults if re.search(each.pattern, f"{method} {path}")), None)
        if fault is None:
            return self._carry_out(request, parts, body)
        self._faults.remove(fault)
        if fault.taken:
            self._carry_out(request, parts, body)
        raise fault.error

    def _carry_out(self, request: web.BaseRequest, parts: list[str], body: Any) -> Any:
        method = request.method
        match parts:
            case ["interactions", _, token, "callback"] if token in self.sent:
                answer = self._callback(self.sent[token], body)
                return answer if request.query.get("with_response") else None
            case ["webhooks", _, token, "messages", message_id] if message_id.isdecimal():
                return self._by_token(method, token, message_id, body)
            case ["webhooks", _, token, *_] if token in self.sent:
                return self._answer(self.sent[token], body, editing=method == "PATCH")
            case ["channels", channel, "messages", *rest]:
                return self._in_channel(method, int(channel), rest, body)
            case ["applications", _, "commands"]:
                return _registered(self.commands, method, body)
            case ["applications", _, "guilds", server, "commands"]:
                return _registered(self.server_commands[server], method, body)
            case ["applications", _, "emojis"]:
                return self._add_emoji(body) if method == "POST" else {"items": self.emojis}
            case ["users", "@me", "channels"]:
                user = int(body["recipient_id"])
                return {"id": str(conversation_with(user)), "type": 1, "recipients": [payloads.user(user)]}
            case ["users", "@me"]:
                return payloads.user(payloads.APPLICATION)
            case ["oauth2", "applications", "@me"]:
                return payloads.application()
            case ["gateway", "bot"]:
                return {"url": self.gateway.url, "shards": 1, "session_start_limit": {}}
        raise ApiError(404)

    def _add_emoji(self, body: Json) -> Json:
        """`image` is the stand-in's own key."""
        if any(each["name"] == body["name"] for each in self.emojis):
            raise ApiError(400, 50035)
        self.emojis.append({"id": str(self.ids.next()), "name": body["name"], "image": body["image"]})
        return self.emojis[-1]

    def _callback(self, sent: Sent, body: Json) -> Json:
        sent.callbacks += 1
        if sent.expired:
            raise ApiError(404, 10062)
        if sent.acknowledged_after is not None:
            raise ApiError(400, 40060)
        sent.acknowledged_after = time.perf_counter() - sent.at
        answer: Json = {"interaction": {"id": sent.event["id"], "type": sent.event["type"]}}
        if body["type"] in (NEW_MESSAGE, UPDATE):
            message = self._answer(sent, body["data"], editing=body["type"] == UPDATE)
            answer["interaction"]["response_message_id"] = message["id"]
            answer["resource"] = {"type": body["type"], "message": message}
        elif body["type"] == CHOICES:
            sent.choices = body["data"]["choices"]
            sent.answered.set()
        elif body["type"] == MODAL:
            sent.modal = body["data"]
            sent.answered.set()
        return answer

    def _answer(self, sent: Sent, body: Json, *, editing: bool) -> Json:
        if editing and "message" in sent.event:
            message = self._edit(sent.event["message"], body)
        else:
            message = self._new_message(int(sent.event["channel_id"]), body)
        # A deferred command's placeholder is filled with bare text, and its card follows.
        if body.get("embeds"):
            sent.answered.set()
        sent.messages.append(message)
        return message

    def _in_channel(self, method: str, channel: int, rest: list[str], body: Json) -> Json:
        if not self.private_threads.get(channel, True):
            raise ApiError(403, 50001)
        messages = self.channels[channel]
        if method == "POST":
            message = self._new_message(channel, body)
            return messages.setdefault(message["id"], message)
        found = messages.get(rest[-1]) or self._reply(rest[-1])
        if found is None or found.get("deleted") or found.get("flags", 0) & EPHEMERAL:
            raise ApiError(404, 10008)
        if rest[0] == "pins":
            found["pinned"] = method == "PUT"
        elif method == "DELETE":
            messages.pop(rest[-1], None)
            found["deleted"] = True
        else:
            self._edit(found, body)
        return found

    def _by_token(self, method: str, token: str, message_id: str, body: Json) -> Json | None:
        """`deleted` is the stand-in's own key."""
        if token not in self.sent or self.sent[token].expired:
            raise ApiError(401, 50027)
        found = next((each for each in self.sent[token].messages if each["id"] == message_id), None)
        if found is None or found.get("deleted"):
            raise ApiError(404, 10008)
        if method == "DELETE":
            found["deleted"] = True
            return None
        return self._edit(found, body)

    def _reply(self, message_id: str) -> Json | None:
        replies = (message for sent in self.sent.values() for message in sent.messages)
        return next((each for each in replies if each["id"] == message_id), None)

    def _new_message(self, channel: int, body: Json) -> Json:
        """`pinged` is the stand-in's own key. Only a new message notifies, so no edit changes it."""
        return (
            payloads.message(self.ids.next(), channel) | _shown(body) | {"pinged": payloads.pinged_by(body)}
        )

    def _edit(self, message: Json, body: Json) -> Json:
        self._picked.pop(message["id"], None)
        message.update(_shown(body))
        return message


def conversation_with(user: int) -> int:
    """The channel of the bot's direct messages to them."""
    return 1_000_000 + user


async def _document_of(request: web.BaseRequest) -> bytes | str:
    """A message with files is a form, and has its JSON in one field."""
    if request.content_type == "multipart/form-data":
        return str((await request.post())["payload_json"])
    return await request.read()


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


def _registered(commands: list[Json], method: str, body: list[Json]) -> list[Json]:
    if method == "PUT":
        commands[:] = [each | {"id": "1", "application_id": payloads.APPLICATION} for each in body]
    return commands


def _shown(body: Json) -> Json:
    shown = {key: body[key] for key in ("embeds", "components", "flags") if body.get(key) is not None}
    if "content" in body:
        shown["content"] = body["content"] or ""
    return shown
