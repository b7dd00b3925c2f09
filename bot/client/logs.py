"""The bot's log, on standard error and with no secret in it."""

import logging
import re

from bot.settings import Settings

# An interaction's own token is part of the address of each reply to it.
_REPLY_TOKEN = re.compile(r"(/(?:interactions|webhooks)/[0-9]+/)[^/\s'\"?]+")


class SecretFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return _REPLY_TOKEN.sub(r"\1[token]", super().format(record).replace(self._token, "[token]"))


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(SecretFormatter(settings.token))
    logging.basicConfig(level=settings.log_level, handlers=[handler])
    # At DEBUG these two print whole payloads: users' text, private cards and reply tokens.
    for library in ("discord", "aiosqlite"):
        logging.getLogger(library).setLevel(max(logging.INFO, logging.getLogger().level))
