"""Decides who sees which card of a step, and builds each as a message."""

import io
from typing import Any

import discord
from msgspec import Struct
from msgspec.structs import replace

from bot.cards.card import Card
from bot.cards.draw import draw, lay_out
from bot.client.components import Controls, rows_of
from bot.client.embeds import embed_of
from bot.model.redaction import redact
from bot.table.gm import details_offer
from bot.table.sitting import Played

MAX_PINGS = 50


class Message(Struct, frozen=True):
    """An `announcement` goes to the channel, since a reply would show the command's options."""

    card: Card
    private: bool = False
    replaces: bool = False
    announcement: bool = False

    def body(self) -> dict[str, Any]:
        """As Discord's JSON, without the files."""
        pinged = [player.id for player in self.card.pings[:MAX_PINGS]]
        return {
            "content": " ".join([f"<@{user}>" for user in pinged]) or None,
            "embeds": [embed_of(self.card)],
            "components": rows_of(self.card.offers),
            "allowed_mentions": {"parse": [], "users": pinged},
        }

    def payload(self, *, editing: bool = False) -> dict[str, Any]:
        """As the arguments of discord.py's ways to send or edit."""
        body = self.body()
        pinged = [discord.Object(user) for user in body["allowed_mentions"]["users"]]
        payload: dict[str, Any] = {
            "content": body["content"],
            "embed": discord.Embed.from_dict(body["embeds"][0]),
            "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=pinged),
        }
        if body["components"] or editing:
            payload["view"] = Controls(body["components"]) if body["components"] else None
        if self.card.files:
            attached = [discord.File(io.BytesIO(file.content), file.name) for file in self.card.files]
            payload["attachments" if editing else "files"] = attached
        return payload


def messages_of(played: Played) -> list[Message]:
    messages = []
    for number, report in enumerate(played.reports):
        if report.private or report.discreet:
            card = draw(replace(report, pings=()), for_gm=played.is_gm)
            messages.append(Message(card, private=True, replaces=report.replaces))
        if report.private:
            continue
        public = redact(report, for_gm=False)
        if played.changed and public != report:
            public = replace(public, offers=(*public.offers, details_offer(played.step, number)))
        card = lay_out(public)
        messages.append(Message(card, replaces=report.replaces, announcement=report.discreet))
    return messages
