"""Decides who sees which card of a step, and builds each as a message."""

import io
from dataclasses import dataclass
from typing import Any

import discord
from msgspec.structs import replace

from bot.cards.card import Card
from bot.cards.draw import draw
from bot.client.components import view_of
from bot.client.embeds import embed_of
from bot.model.record import Offer
from bot.model.redaction import has_secrets
from bot.model.requests import Press
from bot.table.gm import DETAILS
from bot.table.sitting import Played

MAX_PINGS = 50


@dataclass(frozen=True)
class Message:
    """An `announcement` goes to the channel, since a reply would show the command's options."""

    card: Card
    private: bool = False
    replaces: bool = False
    announcement: bool = False

    def payload(self, *, editing: bool = False) -> dict[str, Any]:
        pinged = [discord.Object(player.id) for player in self.card.pings[:MAX_PINGS]]
        payload: dict[str, Any] = {
            "content": " ".join(f"<@{user.id}>" for user in pinged) or None,
            "embed": embed_of(self.card),
            "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=pinged),
        }
        if self.card.offers or editing:
            payload["view"] = view_of(self.card.offers) if self.card.offers else None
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
        if has_secrets(report) and played.changed:
            details = Offer("GM view", Press("table", DETAILS, played.step, str(number)))
            report = replace(report, offers=(*report.offers, details))
        card = draw(report, for_gm=False)
        messages.append(Message(card, replaces=report.replaces, announcement=report.discreet))
    return messages
