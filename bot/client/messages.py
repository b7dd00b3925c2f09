"""Decides who sees which card of a step, and builds each as a message."""

import io
from collections.abc import Sequence, Set
from typing import Any

import discord
from msgspec import Struct, field
from msgspec.structs import replace

from bot.cards.brief import brief
from bot.cards.card import Card
from bot.cards.digest import few_cards
from bot.cards.draw import draw
from bot.client.command_mentions import NO_COMMANDS, CommandIds, with_mentions
from bot.client.components import view_of
from bot.client.embeds import DIGITS, DieCodes, embed_of
from bot.table.details import without_details
from bot.table.sitting import Played

MAX_PINGS = 50


class Message(Struct, frozen=True):
    card: Card
    private: bool = False
    # Drawn over the message whose control was used.
    replaces: bool = False
    # Posted in the channel, since a reply would show the command's options.
    announcement: bool = False
    dice: DieCodes = field(default_factory=dict)
    # Its report's place among those of the step.
    number: int = 0
    # It stands for several reports, and its one button is never out of date.
    is_digest: bool = False
    # The users whom it mentions without notifying them.
    quiet: frozenset[int] = frozenset()

    @property
    def pinged(self) -> list[int]:
        # A user who has deleted their data stays in the fight with the id 0.
        return [player.id for player in self.card.pings[:MAX_PINGS] if player.id]

    def payload(self, *, editing: bool = False) -> dict[str, Any]:
        """The arguments of discord.py's ways to send or edit."""
        payload = pinging(self.pinged, quiet=self.quiet)
        payload["embed"] = embed_of(self.card, self.dice)
        if self.card.offers:
            payload["view"] = view_of(self.card.offers)
        elif editing:
            payload["view"] = None
        if self.card.files:
            attached = [
                discord.File(io.BytesIO(file.content), file.name, description=file.alt_text or None)
                for file in self.card.files
            ]
            payload["attachments" if editing else "files"] = attached
        return payload


def pinging(user_ids: Sequence[int], text: str = "", *, quiet: Set[int] = frozenset()) -> dict[str, Any]:
    """The arguments that mention these users before `text`. The client's default is to ping nobody."""
    if not user_ids:
        return {"content": text or None}
    mentions = " ".join(f"<@{each}>" for each in user_ids)
    users = [discord.Object(each) for each in user_ids if each not in quiet]
    return {
        "content": f"{mentions} {text}".rstrip(),
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users),
    }


def messages_of(played: Played, dice: DieCodes = DIGITS, commands: CommandIds = NO_COMMANDS) -> list[Message]:
    messages = []
    for number, report in few_cards(played.reports):
        if report.private or report.discreet:
            whole = replace(without_details(report), pings=())
            card = with_mentions(
                brief(report) if report.brief else draw(whole, for_gm=played.is_gm), commands
            )
            messages.append(Message(card, private=True, replaces=report.replaces, dice=dice))
        if not report.private:
            messages.append(
                Message(
                    brief(report),
                    replaces=report.replaces,
                    announcement=report.discreet,
                    dice=dice,
                    number=number or 0,
                    is_digest=number is None,
                    quiet=frozenset(each.id for each in report.pinged_before),
                )
            )
    return messages
