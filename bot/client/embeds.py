"""Cards as Discord embeds: escaped, and cut to fit its limits."""

import re

import discord

from bot.cards.card import Card, Line, Span, Weight
from bot.model.markup import BLANK, escape, unmentioned

MAX_TITLE, MAX_DESCRIPTION, MAX_FIELD, MAX_EMBED = 256, 4096, 1024, 6000
MAX_FOOTER = 2048
# Room for the line that says what was cut, and for the blank names of overflow fields.
SLACK = 40
COLOURS = {"plain": 0x5865F2, "good": 0x3BA55C, "bad": 0xED4245, "warning": 0xFAA61A, "waiting": 0xB57BFF}
WRAPS = {"plain": "", "bold": "**", "italic": "*", "struck": "~~"}

_LINE_START = re.compile(r"^(\s*[0-9]*)((?<![0-9])[#>+-]|(?<=[0-9])\.(?=\s))")


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip("\\") + "…"


def embed_of(card: Card) -> discord.Embed:
    embed = discord.Embed(title=shortened(escape(card.title), MAX_TITLE) or None, colour=COLOURS[card.tone])
    if card.kicker:
        embed.set_author(name=shortened(unmentioned(card.kicker), MAX_TITLE))
    lines = _fitted(card.lines, MAX_EMBED - len(embed) - len(card.footer) - SLACK)
    room = MAX_EMBED - len(embed) - sum(len(text) + 1 for text in lines) - SLACK
    if footer := _footer(card, min(room, MAX_FOOTER)):
        embed.set_footer(text=footer)
    description, *overflow = _pages(lines)
    embed.description = description or None
    for page in overflow:
        embed.add_field(name=BLANK, value=page, inline=False)
    if image := next((file for file in card.files if file.name.endswith(".png")), None):
        embed.set_image(url=f"attachment://{image.name}")
    return embed


def _footer(card: Card, room: int) -> str:
    """A footer is small and takes no Markdown, which suits the arithmetic. What does not fit is cut."""
    room -= len(card.footer) + 2
    kept = []
    for text in map(unmentioned, card.small_print):
        if (room := room - len(text) - 3) < 2:
            kept.append("…")
            break
        kept.append(f"▸ {text}")
    return "\n".join(filter(None, [*kept, f"— {card.footer}" if kept and card.footer else card.footer]))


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
    return shortened(_LINE_START.sub(r"\1\\\2", "".join(map(_span, each.spans))), MAX_FIELD - 1)


def _span(span: Span) -> str:
    if span.style == "code":
        # Only dice and scores are set as code, never a user's text.
        return f"`{span.text}`"
    return f"{WRAPS[span.style]}{escape(span.text)}{WRAPS[span.style]}"
