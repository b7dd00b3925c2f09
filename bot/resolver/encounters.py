"""Starting, ending and configuring an encounter, which is the same in every ruleset."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.errors import NotYours, Refusal
from bot.model.names import find
from bot.model.people import Caller
from bot.model.record import Note, Report, Row, Section
from bot.model.requests import ChangeSetting, StartCombat
from bot.model.step import Context, Outcome
from bot.resolver import chases
from bot.resolver.map.view import map_view
from bot.resolver.rulesets import RULESETS, ruleset_of
from bot.resolver.setup.opening import my_view_offers, opening_card
from bot.resolver.state import ChannelState
from bot.rules.common.on_the_map.sight import MAP_SIGHT
from bot.rules.common.ruleset import HasPrivateView
from bot.rules.common.settings import COMMON_SETTINGS, Setting


def start(state: ChannelState, request: StartCombat, context: Context) -> Outcome[ChannelState]:
    if state.encounter is not None:
        raise Refusal("This channel already has a fight. The GM ends it with /combat end, or use a thread.")
    ruleset = find(request.rules, RULESETS.items(), "ruleset")
    encounter = replace(ruleset.start(), settings=state.chase.settings if state.chase else {})
    return Outcome(replace(state, encounter=encounter), (opening_card(encounter, context.caller),))


def end(state: ChannelState) -> Outcome[ChannelState]:
    encounter = state.require_encounter()
    ruleset = ruleset_of(encounter)
    rows = [entry for entry in ruleset.tracker(encounter).entries if isinstance(entry, Row)]
    final = tuple(
        replace(row, score="", stances=(), details="", place="out" if row.place == "out" else "waiting")
        for row in rows
    )
    report = Report(title="The fight is over", entries=final, footer=ruleset.name)
    return Outcome(replace(state, encounter=None, locations={}), (report,))


def status(state: ChannelState, caller: Caller) -> Outcome[ChannelState]:
    """The fight and the chase, or whichever of them there is."""
    reports = chases.status(state.chase) if state.chase else []
    if state.encounter or not state.chase:
        encounter = state.require_encounter()
        ruleset = ruleset_of(encounter)
        tracker = ruleset.tracker(encounter)
        if isinstance(ruleset, HasPrivateView):
            tracker = replace(tracker, entries=(*tracker.entries, *ruleset.private_view(encounter, caller)))
        if encounter.map:
            tracker = replace(tracker, entries=(*tracker.entries, map_view(encounter)))
        offers = (*tracker.offers, *my_view_offers(encounter, caller))
        reports[:0] = (replace(tracker, footer=ruleset.name, offers=offers), *ruleset.waiting(encounter))
    return Outcome(state, tuple(replace(report, private=True, pings=()) for report in reports))


def settings_of(state: ChannelState) -> Sequence[Setting]:
    if state.chase and not state.encounter:
        return COMMON_SETTINGS
    encounter = state.require_encounter()
    return (*ruleset_of(encounter).settings, *([MAP_SIGHT] if encounter.map else []))


def find_setting(state: ChannelState, typed: str) -> Setting:
    settings = dict.fromkeys([*settings_of(state), MAP_SIGHT])
    return find(typed, [(name, each) for each in settings for name in (each.name, *each.aliases)], "setting")


def change_setting(state: ChannelState, request: ChangeSetting, context: Context) -> Outcome[ChannelState]:
    """A fight and a chase in one channel share their settings."""
    settings = settings_of(state)
    encounter = state.running[0]
    if request.value is None:
        shown = [find_setting(state, request.name)] if request.name else settings
        sections = tuple(
            Section(f"{each.name}: {each.of(encounter)}", (f"{each.summary} ({', '.join(each.values)}).",))
            for each in shown
        )
        return Outcome(state, (Report(title="Settings", entries=sections, private=True),))
    if not context.caller.is_gm:
        raise NotYours("Only the GM may change a setting.")
    if request.name is None:
        raise Refusal("Name the setting too, as in /combat settings name:npcs value:open.")
    setting = find_setting(state, request.name)
    value = setting.read(request.value)
    values = {**encounter.settings, setting.name: value}
    changed = replace(
        state,
        encounter=state.encounter and replace(state.encounter, settings=values),
        chase=state.chase and replace(state.chase, settings=values),
    )
    report = Report(title=f"{setting.name} is now {value}", entries=(Note(f"{setting.summary}."),))
    return Outcome(changed, (report,))
