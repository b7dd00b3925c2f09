"""Makes the commands that a card names clickable."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from bot.cards.card import Card, Span

# By a command's whole name, such as "combat next", the id of its top-level command.
CommandIds = Mapping[str, int]
NO_COMMANDS: CommandIds = {}


def with_mentions(card: Card, ids: CommandIds) -> Card:
    if not any(span.command for line in card.lines for span in line.spans):
        return card
    lines = (
        replace(line, spans=tuple(part for span in line.spans for part in _mentioned(span, ids)))
        for line in card.lines
    )
    return replace(card, lines=tuple(lines))


def _mentioned(span: Span, ids: CommandIds) -> Iterator[Span]:
    """Its second word is a subcommand, or else just the next word of the sentence."""
    words = span.text.removeprefix("/")
    name = next((each for each in (words, words.partition(" ")[0]) if each in ids), None)
    if not span.command or name is None:
        yield span
        return
    yield replace(span, text=f"/{name}", command_id=ids[name])
    yield Span(words.removeprefix(name))
