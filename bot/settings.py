"""Settings, from the environment or a `.env` file in the working folder."""

import logging
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.errors import Refusal


@dataclass(frozen=True)
class Settings:
    database_path: Path
    token: str = field(default="", repr=False)
    guild_id: int | None = None
    log_level: str = "INFO"
    rate_limit: int = 120
    api_base: str = ""
    gateway_url: str = ""


def load_settings() -> Settings:
    try:
        # Notepad starts a file with a byte-order mark.
        from_file = dotenv_values(".env", encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("The .env file is not UTF-8 text. Save it again as UTF-8.") from None
    given = {**from_file, **os.environ}
    values = {key: value.strip() for key, value in given.items() if value and value.strip()}
    level = values.get("LOG_LEVEL", "INFO").upper()
    if level not in logging.getLevelNamesMapping():
        raise Refusal("LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")
    if ("DISCORD_API_BASE" in values) != ("DISCORD_GATEWAY_URL" in values):
        raise Refusal("Set both DISCORD_API_BASE and DISCORD_GATEWAY_URL, or neither.")
    token = values.get("DISCORD_TOKEN", "")
    if not re.fullmatch(r"[!-~]*", token):
        raise Refusal("DISCORD_TOKEN holds a space or a character that no token has. Copy it again.")
    return Settings(
        database_path=Path(
            values.get("DATABASE_PATH") or user_data_path("nethits") / "nethits.db"
        ).expanduser(),
        token=token,
        guild_id=_whole_number("DISCORD_GUILD_ID", values.get("DISCORD_GUILD_ID", "0")) or None,
        log_level=level,
        rate_limit=_whole_number("RATE_LIMIT", values.get("RATE_LIMIT", "120")),
        api_base=_address("DISCORD_API_BASE", values, "http"),
        gateway_url=_address("DISCORD_GATEWAY_URL", values, "ws"),
    )


def _address(name: str, values: dict[str, str], scheme: str) -> str:
    if name in values and not re.match(rf"{scheme}s?://\S+$", values[name]):
        raise Refusal(f"{name} must start with {scheme}:// or {scheme}s://.")
    return values.get(name, "")


def _whole_number(name: str, text: str) -> int:
    if not text.isdecimal() or len(text) > 20:
        raise Refusal(f"{name} must be a whole number, not “{text[:40]}”.")
    return int(text)
