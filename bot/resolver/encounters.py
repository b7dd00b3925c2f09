"""Starting, ending and configuring an encounter, which is the same in every ruleset."""

from msgspec.structs import replace

from bot.errors import NotYours, Refusal
from bot.model.names import find
from bot.model.record import Note, Offer, Report, Row, Section
from bot.model.requests import ChangeSetting, Press, StartCombat
from bot.model.step import Context, Outcome
from bot.resolver.rulesets import RULESETS, Encounter, ruleset_of
from bot.resolver.state import ChannelState
from bot.rules.common.settings import Setting


def start(state: ChannelState, request: StartCombat, context: Context) -> Outcome[ChannelState]:
    if state.encounter is not None:
        raise Refusal("This channel already has a fight. The GM ends it with /combat end, or use a thread.")
    ruleset = find(request.rules, RULESETS.items(), "ruleset")
    report = Report(
        title="A fight begins",
        entries=(
            Note(f"{context.caller.player.name} is the GM."),
            Note("Bring everyone in with /combat add, then roll initiative with /combat next."),
        ),
        footer=ruleset.name,
        offers=(Offer("Join", Press("table", "join"), style="primary"),) if request.rules == "sr5" else (),
    )
    return Outcome(replace(state, encounter=ruleset.start()), (report,))


def end(state: ChannelState) -> Outcome[ChannelState]:
    encounter = state.require_encounter()
    ruleset = ruleset_of(encounter)
    rows = [entry for entry in ruleset.tracker(encounter).entries if isinstance(entry, Row)]
    final = tuple(replace(row, score="", place="out" if row.place == "out" else "waiting") for row in rows)
    report = Report(title="The fight is over", entries=final, footer=ruleset.name)
    return Outcome(replace(state, encounter=None), (report,))


def status(state: ChannelState) -> Outcome[ChannelState]:
    encounter = state.require_encounter()
    ruleset = ruleset_of(encounter)
    reports = (replace(ruleset.tracker(encounter), footer=ruleset.name), *ruleset.waiting(encounter))
    return Outcome(state, tuple(replace(report, private=True, pings=()) for report in reports))


def find_setting(encounter: Encounter, typed: str) -> Setting:
    settings = ruleset_of(encounter).settings
    return find(typed, [(name, each) for each in settings for name in (each.name, *each.aliases)], "setting")


def change_setting(state: ChannelState, request: ChangeSetting, context: Context) -> Outcome[ChannelState]:
    encounter = state.require_encounter()
    if request.value is None:
        shown = [find_setting(encounter, request.name)] if request.name else ruleset_of(encounter).settings
        sections = tuple(
            Section(f"{each.name}: {each.of(encounter)}", (f"{each.summary} ({', '.join(each.values)}).",))
            for each in shown
        )
        return Outcome(state, (Report(title="Settings", entries=sections, private=True),))
    if not context.caller.is_gm:
        raise NotYours("Only the GM may change a setting.")
    if request.name is None:
        raise Refusal("Name the setting too, as in /combat settings name:npcs value:open.")
    setting = find_setting(encounter, request.name)
    value = setting.read(request.value)
    changed = replace(encounter, settings={**encounter.settings, setting.name: value})
    report = Report(title=f"{setting.name} is now {value}", entries=(Note(f"{setting.summary}."),))
    return Outcome(replace(state, encounter=changed), (report,))
