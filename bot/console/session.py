"""One sitting at the terminal table: a line in, what was played out."""

import re
import time

from msgspec.structs import replace

from bot.console.buttons import KEPT_CARDS, Buttons, chosen
from bot.console.commands import player_named, read_command, read_pairs
from bot.dice.source import RandomDice, ScriptedDice
from bot.errors import NotYours, Refusal, Stale
from bot.model.durations import read_seconds
from bot.model.names import fold
from bot.model.people import Player
from bot.model.record import Form, Offer, Report
from bot.model.redaction import refusal_report
from bot.model.requests import Request
from bot.model.wording import listed
from bot.resolver import views
from bot.store.database import Database
from bot.table import practice
from bot.table.details import with_details
from bot.table.sitting import Call, Played
from bot.table.table import Table

CHANNEL = 1
SERVER = 1
GM = player_named("GM")
LINE_KINDS = "A line is a /command, or starts with dice, press, choose, form or wait."
# `3#1d20` and `name:#1` are not comments, and neither is anything in quotes.
_BEFORE_COMMENT = re.compile(r'(?:"(?:[^"\\]|\\.)*"|[^#]|(?<=\S)#)*')


class Session:
    def __init__(self, database: Database, seed: int | None = None) -> None:
        self.dice = ScriptedDice(RandomDice(seed))
        self.table = Table(database, self.dice, self._now)
        self.buttons = Buttons()
        self._waited = 0
        self._forms: dict[int, Form] = {}
        # By GM and title.
        self._asides: dict[int, dict[str, Report]] = {}

    async def resume(self) -> None:
        """Bring back the buttons of the cards that an earlier run showed."""
        for step, entry in await self.table.recent(CHANNEL, KEPT_CARDS):
            for number, report in enumerate(entry.reports):
                self.buttons.show(with_details(report, step, number), entry.player)
        for channel in await practice.channels_in_use(self.table.database):
            for step, entry in await self.table.recent(channel, KEPT_CARDS):
                for number, report in enumerate(entry.reports):
                    self.buttons.show(practice.shown(with_details(report, step, number)), entry.player)

    async def play(self, text: str) -> Played | None:
        """None for a blank line, a comment or a dice line."""
        code = _BEFORE_COMMENT.match(text)
        text, player = (code[0] if code else text).strip(), GM
        if speaker := re.match(r"@(\S+)\s*", text):
            text, player = text[speaker.end() :], player_named(speaker[1])
        elif not text:
            return None
        try:
            played = await self._dispatch(player, text)
        except Refusal as refusal:
            played = await self._said(player, refusal_report(refusal), ok=False)
        if played:
            played = self._with_asides(played, player)
            self._remember(played, player)
        return played

    def call(self, player: Player) -> Call:
        return Call(CHANNEL, self.table.own_step(), player, manager=player.id == GM.id, server=SERVER)

    async def _dispatch(self, player: Player, text: str) -> Played | None:
        if text.startswith("/"):
            return await self._submit(player, await read_command(text))
        verb, rest = [*text.split(maxsplit=1), "", ""][:2]
        match verb.lower():
            case "dice":
                self.dice.groups = _read_faces(rest)
                return None
            case "press":
                label, actor = _read_actor(rest)
                return await self._press(player, self.buttons.named(label, player, actor), label)
            case "choose":
                return await self._choose(player, *_read_actor(rest))
            case "form":
                return await self._fill_form(player, rest)
            case "wait":
                return await self._wait(player, rest)
        raise Refusal(f"I cannot read “{text[:40]}”. {LINE_KINDS}")

    async def _submit(self, player: Player, request: Request, button: str = "") -> Played:
        queued = self.dice.groups
        played = await self.table.play(replace(self.call(player), button=button), request)
        assert played, "every line has an id of its own"
        if not played.ok:
            self.dice.groups = queued
        return played

    async def _press(self, player: Player, offers: list[Offer], label: str) -> Played:
        refused = []
        for offer in offers if fold(label) else ():
            played = await self._submit(player, offer.press, "" if offer.options else offer.label)
            if not isinstance(played.refusal, NotYours | Stale):
                return played
            refused.append(played)
        if refused:
            return refused[0]
        labels = listed(self.buttons.labels(player), "or")
        raise Refusal(f"No live button starts with “{label[:40]}”." + (f" Try {labels}." if labels else ""))

    async def _choose(self, player: Player, typed: str, actor: str | None) -> Played:
        answered, refusals = [], []
        for menu in self.buttons.menus(player, actor):
            try:
                answered.append(replace(menu, press=chosen(menu, typed, actor)))
            except Refusal as refusal:
                refusals.append(refusal)
        if not answered or not typed:
            raise refusals[0] if refusals else Refusal("Answer an open menu, as in: choose Stunned, Slowed.")
        return await self._press(player, answered, typed)

    async def _fill_form(self, player: Player, text: str) -> Played:
        form = self._forms.get(player.id)
        if form is None:
            raise Refusal("No form is open for you. Press the button that asks for one first.")
        head, typed = read_pairs(text)
        keys = [field.key for field in form.fields]
        fields = {field.key: typed.get(field.key, field.default) for field in form.fields}
        if head or set(typed) - set(keys) or any(f.required and not fields[f.key] for f in form.fields):
            raise Refusal(f"This form takes: form {' '.join(f'{key}:…' for key in keys)}")
        played = await self._submit(player, replace(form.press, fields=fields))
        if played.ok:
            del self._forms[player.id]
        return played

    async def _wait(self, player: Player, text: str) -> Played:
        self._waited += read_seconds(text)
        settled = [played for _, played in await self.table.settle_overdue()]
        passed = await self._said(player, Report(title=f"{text} later"))
        reports = tuple(report for played in settled for report in played.reports)
        rolls = tuple(roll for played in settled for roll in played.rolls)
        asides = tuple(aside for played in settled for aside in played.asides)
        return replace(passed, reports=passed.reports + reports, rolls=rolls, asides=asides)

    async def _said(self, player: Player, report: Report, *, ok: bool = True) -> Played:
        channel = await self.table.channels.peek(CHANNEL)
        is_gm = player.id in (GM.id, *(gm.id for gm in channel.record.gms))
        return Played(0, channel.state, (report,), is_gm, ok)

    def _with_asides(self, played: Played, player: Player) -> Played:
        """A line shows only what its speaker may see, so a GM's cards wait for that GM's next line."""
        for gm, report in played.asides:
            self._asides.setdefault(gm.id, {})[report.title] = report
        waiting = self._asides.pop(player.id, {})
        return replace(played, reports=(*waiting.values(), *played.reports)) if waiting else played

    def _remember(self, played: Played, player: Player) -> None:
        if played.changed:
            for kind, tracker in views.trackers(played.state).items():
                self.buttons.show(replace(tracker, key=f"tracker {kind}"), player)
        for report in played.reports:
            self.buttons.show(report, player)
        if played.form:
            self._forms[player.id] = played.form

    def _now(self) -> float:
        return time.time() + self._waited


def _read_actor(text: str) -> tuple[str, str | None]:
    label, *actor = re.split(r"(?:^|\s)as:", text, maxsplit=1)
    return label.strip().strip('"'), actor[0].strip().strip('"') if actor else None


def _read_faces(text: str) -> tuple[tuple[int, ...], ...]:
    if not re.fullmatch(r"(?:[\s,|]|[1-9][0-9]{0,3}(?![0-9]))*", text):
        raise Refusal("A dice line holds faces, with | between draws, as in: dice 6 6 5 | 5 1")
    groups = text.split("|") if text.strip() else []
    return tuple(tuple(int(face) for face in re.findall("[0-9]+", group)) for group in groups)
