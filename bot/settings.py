"""Settings, from the environment or a `.env` file in the working folder."""

import io
import logging
import os
import re
from collections.abc import Iterator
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
    given = {**_from_file(Path(".env")), **os.environ}
    values = {key: value.strip() for key, value in given.items() if value and value.strip()}
    if problems := list(_problems(values)):
        raise Refusal(" ".join(problems))
    return Settings(
        database_path=Path(
            values.get("DATABASE_PATH") or user_data_path("nethits") / "nethits.db"
        ).expanduser(),
        token=values.get("DISCORD_TOKEN", ""),
        guild_id=int(values.get("DISCORD_GUILD_ID", 0)) or None,
        log_level=values.get("LOG_LEVEL", Settings.log_level).upper(),
        rate_limit=int(values.get("RATE_LIMIT", Settings.rate_limit)),
        api_base=values.get("DISCORD_API_BASE", ""),
        gateway_url=values.get("DISCORD_GATEWAY_URL", ""),
    )


def _from_file(path: Path) -> dict[str, str | None]:
    try:
        # Notepad starts a file with a byte-order mark.
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except UnicodeDecodeError:
        raise Refusal("The .env file is not UTF-8 text. Save it again as UTF-8.") from None
    return dotenv_values(stream=io.StringIO("\n".join(map(_keeping_backslashes, lines))))


def _keeping_backslashes(line: str) -> str:
    r"""Between quotes, dotenv would take the \n of a Windows path such as "C:\nethits" for a line break."""
    is_quoted = line.partition("=")[2].lstrip().startswith(('"', "'"))
    has_lone_backslash = "\\" in line.replace("\\\\", "")
    return line.replace("\\", "\\\\") if is_quoted and has_lone_backslash else line


def _problems(values: dict[str, str]) -> Iterator[str]:
    if values.get("LOG_LEVEL", Settings.log_level).upper() not in logging.getLevelNamesMapping():
        yield "LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR."
    if not re.fullmatch(r"[!-~]*", values.get("DISCORD_TOKEN", "")):
        yield "DISCORD_TOKEN holds a space or a character that no token has. Copy it again."
    for name in ("DISCORD_GUILD_ID", "RATE_LIMIT"):
        if name in values and not re.fullmatch(r"\d{1,20}", values[name]):
            yield f"{name} must be a whole number, not “{values[name][:40]}”."
    if ("DISCORD_API_BASE" in values) != ("DISCORD_GATEWAY_URL" in values):
        yield "Set both DISCORD_API_BASE and DISCORD_GATEWAY_URL, or neither."
    for name, scheme in (("DISCORD_API_BASE", "http"), ("DISCORD_GATEWAY_URL", "ws")):
        if name in values and not re.match(rf"{scheme}s?://\S+$", values[name]):
            yield f"{name} must start with {scheme}:// or {scheme}s://."
