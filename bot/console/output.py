"""Shows what a line played: as cards for people, or as JSON for programs."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.panel import Panel
from rich.text import Text

from bot.cards.card import Card, Line, Weight, line
from bot.cards.draw import draw, drawn_offers
from bot.cards.pictures import with_map_in_characters
from bot.model.record import Form, Offer, Roll
from bot.model.redaction import redact
from bot.resolver import views
from bot.table.sitting import Played

WIDTH = 90
STYLES = {"plain": "", "bold": "bold", "italic": "italic", "struck": "strike", "code": "bold green"}
BORDERS = {"plain": "blue", "good": "green", "bad": "red", "warning": "yellow", "waiting": "magenta"}


def cards_of(played: Played) -> list[Card]:
    cards = [with_map_in_characters(draw(report, for_gm=played.is_gm)) for report in played.reports]
    return [*cards, _form_card(played.form)] if played.form else cards


def as_json(played: Played) -> dict[str, Any]:
    offers = [offer for report in played.reports for offer in report.offers]
    cards = cards_of(played)
    return {
        "ok": played.ok,
        "text": "\n\n".join(card.text for card in cards),
        "controls": [offer.label for offer in _drawn(played)],
        "buttons": [offer.label for offer in offers if not offer.options],
        "menus": {
            offer.label: [option.label for option in offer.options] for offer in offers if offer.options
        },
        "files": {file.name: file.content.decode() for report in played.reports for file in report.files},
        "rolls": [_roll_json(roll) for roll in played.rolls],
        **views.snapshot(played.state),
        **{key: value for report in played.reports for key, value in report.data.items()},
    }


def _drawn(played: Played) -> Iterator[Offer]:
    """The controls as Discord shows them, where a public card is the same for the GM as for players."""
    for report in played.reports:
        yield from drawn_offers(redact(report, for_gm=report.private and played.is_gm))


def print_cards(console: Console, played: Played) -> None:
    for card in cards_of(played):
        body = [Text(_printable(card.title), "bold")] if card.title else []
        body += map(_styled, card.lines)
        body += (Text(_printable(text), "dim") for text in card.small_print)
        if buttons := [f"[{offer.label}]" for offer in card.offers if not offer.options]:
            body.append(Text(" ".join(buttons), "cyan"))
        body += (Text(_menu_hint(offer), "cyan") for offer in card.offers if offer.options)
        console.print(
            Panel(
                Text("\n").join(body),
                title=Text(_printable(card.kicker)) if card.kicker else None,
                title_align="left",
                subtitle=Text(card.footer) if card.footer else None,
                subtitle_align="right",
                border_style=BORDERS[card.tone],
                width=min(console.width, WIDTH),
            )
        )


def _printable(text: str) -> str:
    """Without escape codes, which would let a label restyle the terminal."""
    return "".join(c if c >= " " and not "\x7f" <= c <= "\x9f" else " " for c in text)


def _styled(each: Line) -> Text:
    spans = ((_printable(span.text), STYLES[span.style]) for span in each.spans)
    return Text.assemble(*spans, style="dim" if each.weight == Weight.DETAIL else "")


def _menu_hint(offer: Offer) -> str:
    labels = (("✓ " if option.id in offer.picked else "") + option.label for option in offer.options)
    return f"{offer.label} (choose {' | '.join(labels)})"


def _form_card(form: Form) -> Card:
    questions = (line(f"{field.key}: {field.label}") for field in form.fields)
    answer = " ".join(f"{field.key}:{field.default or '…'}" for field in form.fields)
    return Card(form.title, (*questions, line(f"Answer with: form {answer}")), tone="waiting")


def _roll_json(roll: Roll) -> dict[str, Any]:
    modifiers: Counter[str] = Counter()
    for term in roll.pool.modifiers:
        modifiers[term.label] += term.value
    optional = {"tn": roll.tn, "total": roll.total, "threshold": roll.threshold, "label": roll.label or None}
    return {
        "kind": roll.kind,
        "by": roll.by,
        "pool": roll.size,
        "limit": roll.limit,
        "faces": list(roll.faces + roll.dropped),
        "hits": roll.hits,
        "glitch": roll.glitch,
        "modifiers": dict(modifiers),
        **{key: value for key, value in optional.items() if value is not None},
    }


def save_files(console: Console, played: Played) -> None:
    """Write the files that were asked for to the working folder, over nothing that is there."""
    for file in (file for report in played.reports for file in report.files):
        named = Path(Path(file.name).name)
        names = (named.with_stem(f"{named.stem}-{number}") if number > 1 else named for number in count(1))
        path = next(each for each in names if not each.exists())
        path.write_bytes(file.content)
        console.print(f"Saved {path}", style="dim")
