"""Cards as Discord embeds: escaped, and cut to fit its limits."""

import re

import discord

from bot.cards.card import Card, Line, Span, Weight
from bot.model.markup import BLANK, escape

MAX_TITLE, MAX_DESCRIPTION, MAX_FIELD, MAX_EMBED = 256, 4096, 1024, 6000
MAX_FOOTER = 200
COLOURS = {"plain": 0x5865F2, "good": 0x3BA55C, "bad": 0xED4245, "warning": 0xFAA61A, "waiting": 0xB57BFF}
WRAPS = {"plain": "", "bold": "**", "italic": "*", "struck": "~~"}

_LINE_START = re.compile(r"^(\s*[0-9]*)((?<![0-9])[#>+-]|(?<=[0-9])\.(?=\s))")


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip("\\") + "…"


def embed_of(card: Card) -> discord.Embed:
    embed = discord.Embed(title=shortened(escape(card.title), MAX_TITLE) or None, colour=COLOURS[card.tone])
    if card.kicker:
        embed.set_author(name=shortened(card.kicker, MAX_TITLE))
    if card.footer:
        embed.set_footer(text=shortened(card.footer, MAX_FOOTER))
    description, *overflow = _pages(_fitted(card.lines, MAX_EMBED - len(embed) - 100))
    embed.description = description or None
    for page in overflow:
        embed.add_field(name=BLANK, value=page, inline=False)
    if image := next((file for file in card.files if file.name.endswith(".png")), None):
        embed.set_image(url=f"attachment://{image.name}")
    return embed


def _fitted(lines: tuple[Line, ...], room: int) -> list[str]:
    marked = [(_markdown(each), each.weight) for each in lines]
    for lightest in Weight:
        kept = [text for text, weight in marked if weight >= lightest]
        if sum(len(text) + 1 for text in kept) <= room:
            return kept
    shown = 0
    while (room := room - len(kept[shown]) - 1) >= 0:
        shown += 1
    return [*kept[:shown], f"… and {len(kept) - shown} more lines"]


def _pages(lines: list[str]) -> list[str]:
    pages = [""]
    for text in lines:
        if len(pages[-1]) + len(text) + 1 > (MAX_DESCRIPTION if len(pages) == 1 else MAX_FIELD):
            pages.append("")
        pages[-1] += f"\n{text}" if pages[-1] else text
    return pages


def _markdown(each: Line) -> str:
    text = shortened(_LINE_START.sub(r"\1\\\2", "".join(map(_span, each.spans))), MAX_FIELD - 4)
    return f"-# {text}" if each.weight == Weight.SMALL_PRINT else text


def _span(span: Span) -> str:
    if span.style == "code":
        # Only dice and scores are set as code, never a user's text.
        return f"`{span.text}`"
    return f"{WRAPS[span.style]}{escape(span.text)}{WRAPS[span.style]}"
