"""What the bot needs of Discord's HTTP responses that discord.py does not pass on."""

from email.utils import parsedate_to_datetime
from http import HTTPStatus

import aiohttp
import discord

from bot.client.clock import DiscordClock

TOO_OFTEN_EDITED = 30046


def watching_responses(clock: DiscordClock) -> aiohttp.TraceConfig:
    """For the client's `http_trace`."""

    async def on_response(_: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
        response = ended.response
        if not clock.is_set and "Date" in response.headers:
            clock.set(parsedate_to_datetime(response.headers["Date"]))
        if response.status == HTTPStatus.TOO_MANY_REQUESTS and response.content_type == "application/json":
            error = await response.json()
            # discord.py would wait and try five times, as for any rate limit. A new message is quicker.
            if error.get("code") == TOO_OFTEN_EDITED:
                raise discord.HTTPException(response, error)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(on_response)
    return trace
