"""The least of Discord's JSON that discord.py accepts."""

import re
import time
from typing import Any

Json = dict[str, Any]

APPLICATION, SERVER = "100000000000000001", "100000000000000002"
DISCORD_EPOCH_MS = 1_420_070_400_000
EPHEMERAL = 1 << 6
# View Channel, Send Messages, Embed Links, Attach Files, Read History, Send in Threads, Pin Messages.
# With Manage Server, so that they may run all of a benchmark's tables.
GM, MANAGE_SERVER = 7, 1 << 5
BOT_PERMISSIONS = sum(1 << bit for bit in (10, 11, 14, 15, 16, 38, 51))
SLASH, PRESS, AUTOCOMPLETE, FORM = 2, 3, 4, 5
BUTTON, MENU = 2, 3
MOMENT = "2026-01-01T00:00:00+00:00"


class Member(str):
    """A member's id, as the value of an option."""


OPTION_TYPES = {str: 3, int: 4, bool: 5, Member: 6}


class Snowflakes:
    """Rising ids that hold their time, as Discord's do. `ahead` moves that clock, in seconds."""

    def __init__(self) -> None:
        self.ahead = 0.0
        self._last = 0

    def next(self) -> str:
        milliseconds = int((time.time() + self.ahead) * 1000) - DISCORD_EPOCH_MS
        self._last = max(self._last + 1, milliseconds << 22)
        return str(self._last)

    def aged(self, seconds: float) -> str:
        return str(int(self.next()) - (int(seconds * 1000) << 22))


def user(user_id: int | str) -> Json:
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def application() -> Json:
    blank = {"name": "Stand-in", "description": "", "icon": None, "verify_key": ""}
    return {"id": APPLICATION, "owner": user(1), "bot_public": True, "bot_require_code_grant": False, **blank}


def ready(gateway_url: str) -> Json:
    return {
        "user": user(APPLICATION),
        "guilds": [{"id": SERVER, "unavailable": True}],
        "session_id": "session",
        "resume_gateway_url": gateway_url,
        "shard": [0, 1],
        "application": {"id": APPLICATION, "flags": 0},
    }


def server() -> Json:
    return {"id": SERVER, "name": "Stand-in", "owner_id": "1", "member_count": 2}


def message(message_id: str, channel: int) -> Json:
    return {
        "id": message_id,
        "channel_id": str(channel),
        "type": 0,
        "author": user(APPLICATION),
        "content": "",
        "timestamp": MOMENT,
        "edited_timestamp": None,
        **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
        **{key: [] for key in ("embeds", "components", "attachments", "mentions", "mention_roles")},
    }


def command(name: str, options: Json, *, typing: bool = False) -> Json:
    """`as_` stands for `as`. A name with a space is a subcommand. `typing` is in the last option."""
    top, _, subcommand = name.partition(" ")
    given = [
        {"name": key.rstrip("_").replace("_", "-"), "type": OPTION_TYPES[type(value)], "value": _plain(value)}
        for key, value in options.items()
    ]
    if typing:
        given[-1]["focused"] = True
    if subcommand:
        given = [{"name": subcommand, "type": 1, "options": given}]
    data: Json = {"id": "1", "type": 1, "name": top, "options": given}
    if members := [value for value in options.values() if isinstance(value, Member)]:
        data["resolved"] = {"users": {str(each): user(each) for each in members}}
    return data


def _plain(value: object) -> object:
    return str(value) if isinstance(value, Member) else value


def interaction(interaction_id: str, kind: int, data: Json, channel: int, member: int, allowed: int) -> Json:
    return {
        "id": interaction_id,
        "token": f"reply-{interaction_id}",
        "type": kind,
        "data": data,
        "version": 1,
        "application_id": APPLICATION,
        "guild_id": SERVER,
        "channel_id": str(channel),
        "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
        "member": {
            "user": user(member),
            "roles": [],
            "joined_at": MOMENT,
            "flags": 0,
            "permissions": str(MANAGE_SERVER if member == GM else 0),
        },
        "app_permissions": str(allowed),
        "attachment_size_limit": 10 << 20,
    }


def private_thread(channel: int) -> Json:
    metadata = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": MOMENT}
    counts = {"message_count": 0, "member_count": 1}
    place = {"id": str(channel), "guild_id": SERVER, "parent_id": "1", "owner_id": "1"}
    return {"type": 12, "name": "aside", "thread_metadata": metadata, **place, **counts}


def pinged_by(body: Json) -> list[int]:
    """Whom a new message notifies."""
    allowed = [int(each) for each in body.get("allowed_mentions", {}).get("users", ())]
    return [each for each in map(int, re.findall(r"<@(\d+)>", body.get("content") or "")) if each in allowed]


def controls(shown: Json) -> list[Json]:
    return [control for row in shown["components"] for control in row["components"]]


def text_of(shown: Json) -> str:
    """What a reader sees of a message."""
    embeds = shown.get("embeds") or []
    parts = [embed.get(key) for embed in embeds for key in ("title", "description")]
    return "\n".join(filter(None, [shown.get("content"), *parts]))
