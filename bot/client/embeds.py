"""Cards as Discord embeds: escaped, and cut to fit its limits."""

import re
from collections.abc import Mapping

import discord

from bot.cards.card import Card, Die, Line, Span, Style, Weight
from bot.model.markup import BLANK, escape, unmentioned

MAX_TITLE, MAX_DESCRIPTION, MAX_FIELD, MAX_EMBED = 256, 4096, 1024, 6000
MAX_FOOTER = 2048
# Room for the line that says what was cut, and for the blank names of overflow fields.
SLACK = 40
COLOURS = {"plain": 0x5865F2, "good": 0x3BA55C, "bad": 0xED4245, "warning": 0xFAA61A, "waiting": 0xB57BFF}
WRAPS = {"plain": "", "bold": "**", "italic": "*", "struck": "~~", "code": "`"}

DieCodes = Mapping[Die, str]
DIGITS: DieCodes = {}

_LINE_START = re.compile(r"^(\s*[0-9]*)((?<![0-9])[#>+-]|(?<=[0-9])\.(?=\s))")


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip("\\") + "…"


def embed_of(card: Card, emoji: DieCodes = DIGITS) -> discord.Embed:
    title, kicker = shortened(escape(card.title), MAX_TITLE), shortened(unmentioned(card.kicker), MAX_TITLE)
    room = MAX_EMBED - len(title) - len(kicker) - SLACK
    lines = _fitted(card.lines, room - len(card.footer), emoji)
    footer = _footer(card, min(room - _length(lines), MAX_FOOTER))
    description, *overflow = _pages(lines)
    embed = discord.Embed(title=title or None, description=description or None, colour=COLOURS[card.tone])
    if kicker:
        embed.set_author(name=kicker)
    for page in overflow:
        embed.add_field(name=BLANK, value=page, inline=False)
    if footer:
        embed.set_footer(text=footer)
    if pictures := [file.name for file in card.files if file.name.endswith((".png", ".webp"))]:
        embed.set_image(url=f"attachment://{pictures[0]}")
    return embed


def _footer(card: Card, room: int) -> str:
    """A footer is small and takes no Markdown, which suits the small print. What does not fit is cut."""
    room -= len(card.footer) + 1
    kept = []
    for text in map(unmentioned, card.small_print):
        kept.append(shortened(text, max(room, 1)))
        if (room := room - len(text) - 1) < 2:
            break
    return "\n".join(filter(None, [*kept, card.footer]))


def _length(lines: list[str]) -> int:
    return sum(map(len, lines)) + len(lines)


def _fitted(lines: tuple[Line, ...], room: int, emoji: DieCodes) -> list[str]:
    """An emoji takes some thirty characters, so a long card goes back to digits before anything is cut."""
    marked = [_markdown(each, emoji) for each in lines]
    if _length(marked) <= min(room, MAX_DESCRIPTION):
        return marked
    marked = [shortened(_markdown(each, DIGITS), MAX_FIELD - 1) for each in lines]
    if _length(marked) <= room:
        return marked
    for lightest in Weight:
        kept = [text for text, each in zip(marked, lines, strict=True) if each.weight >= lightest]
        if _length(kept) <= room:
            return kept
    shown = 0
    while (room := room - len(kept[shown]) - 1) >= 0:
        shown += 1
    return [*kept[:shown], f"… and {len(kept) - shown} more lines"]


def _pages(lines: list[str]) -> list[str]:
    if _length(lines) <= MAX_DESCRIPTION:
        return ["\n".join(lines).lstrip("\n")]
    pages = [""]
    for text in lines:
        if len(pages[-1]) + len(text) + 1 > (MAX_DESCRIPTION if len(pages) == 1 else MAX_FIELD):
            pages.append("")
        pages[-1] += f"\n{text}" if pages[-1] else text
    return pages


def _markdown(each: Line, emoji: DieCodes) -> str:
    text = "".join(_span(span, emoji) for span in each.spans)
    if start := _LINE_START.match(text):
        text = f"{start[1]}\\{text[start.end(1) :]}"
    return text


def _span(span: Span, emoji: DieCodes) -> str:
    if span.moment:
        return f"<t:{span.moment}:f> (<t:{span.moment}:R>)"
    if span.command_id:
        return f"<{span.text}:{span.command_id}>"
    if span.dice and emoji:
        # A six that was rolled again shows more than any picture does.
        return "".join(emoji.get(die) or f" {_wrapped(str(die.face), span.style)} " for die in span.dice)
    return _wrapped(span.text, span.style)


def _wrapped(text: str, style: Style) -> str:
    # Only dice and scores are set as code, never a user's text.
    return f"{WRAPS[style]}{text if style == 'code' else escape(text)}{WRAPS[style]}"
