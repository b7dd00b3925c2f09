"""/encounter: saving a fight's set-up, and loading it."""

from functools import partial

from msgspec.structs import replace

from bot.errors import Refusal, Stale
from bot.model import encounter_requests as requests
from bot.model.choices import Choice
from bot.model.names import clean_name, find, fold
from bot.model.record import Note, Report, Section
from bot.model.step import Outcome, RefusalWithWayOut, retry_offers
from bot.resolver import prepared
from bot.resolver.resolve import resolve
from bot.resolver.rulesets import RULESETS, Encounter
from bot.store import prepared as store
from bot.store.prepared import Prepared
from bot.table.floor_plans import load_plan
from bot.table.party_fights import with_party_offered
from bot.table.sitting import Change, Sitting
from bot.table.threads import off_the_loop_if_crowded

MAX_ENCOUNTERS = 100
LONGEST_NAME = 60
# With more, the list has no room to say what each holds.
MOST_DESCRIBED = 20
MAKE_ONE = "Set a fight up with /combat start, here or in a direct message, and then use /encounter save."


async def save(sitting: Sitting, request: requests.SaveEncounter) -> Change:
    if sitting.state.encounter is None:
        raise Refusal(f"There is no fight here to save. {MAKE_ONE}")
    name, encounter = clean_name(request.name, longest=LONGEST_NAME), prepared.prepared_from(sitting.state)
    if not request.replaces and (old := _exactly(await _owned(sitting), name)):
        raise RefusalWithWayOut(
            f"You already have an encounter called {old.name}. Pick another name, or replace it.",
            "Replace it",
            replace(request, replaces=True),
        )
    return await _keep(sitting, name, encounter)


async def restore(sitting: Sitting, request: requests.RestoreEncounter) -> Change:
    if _exactly(await _owned(sitting), request.name):
        raise Refusal(f"You have saved another {request.name} since. Delete that one first.")
    return await _keep(sitting, request.name, prepared.decode(request.saved))


async def load(sitting: Sitting, request: requests.LoadEncounter) -> Change:
    row, saved = await _found(sitting, request.name)
    if row.backdrop:
        await load_plan(sitting.database, row.backdrop)
    # Whoever starts a fight is its GM.
    context = replace(sitting.context, caller=replace(sitting.context.caller, is_gm=True))
    loading = partial(resolve, sitting.state, requests.BringIn(saved), context)
    outcome = await off_the_loop_if_crowded(sitting.state, loading)
    # A name such as "Ambush" is no business of the players'.
    reports = tuple(replace(each, discreet=request.typed and not each.private) for each in outcome.reports)
    change = Change(replace(outcome, reports=reports))
    return change if sitting.state.encounter else await with_party_offered(sitting, change)


async def delete(sitting: Sitting, request: requests.DeleteEncounter) -> Change:
    row, saved = await _found(sitting, request.name)
    memo, offers = retry_offers(
        sitting.call.step, {"Bring it back": requests.RestoreEncounter(row.name, saved)}
    )
    report = Report(title=f"{row.name} is deleted", offers=offers, private=True)
    return Change(Outcome(sitting.state, (report,), memo=memo), [store.delete(row)])


async def show_all(sitting: Sitting, request: requests.ListEncounters) -> Change:
    rows = await _owned(sitting)
    lines = tuple(
        f"{row.name}: {_described(row)}" if len(rows) <= MOST_DESCRIBED else row.name for row in rows
    )
    entry = (
        Section(f"{len(rows)} saved, of {MAX_ENCOUNTERS} at most", lines)
        if rows
        else Note(f"You have none yet. {MAKE_ONE}")
    )
    return sitting.reply(Report(title="Your encounters", entries=(entry,), private=True))


async def choices(sitting: Sitting) -> list[Choice]:
    return [Choice(row.name, _described(row)) for row in await _owned(sitting)]


async def _keep(sitting: Sitting, name: str, encounter: Encounter) -> Change:
    rows = await _owned(sitting)
    if len(rows) >= MAX_ENCOUNTERS and not _exactly(rows, name):
        raise Refusal(f"You can save {MAX_ENCOUNTERS} encounters. /encounter delete makes room.")
    backdrop = encounter.map.backdrop if encounter.map else ""
    summary = prepared.summary(encounter)
    row = Prepared(sitting.call.player.id, "encounter", fold(name), name, encounter.rules, summary, backdrop)
    notes = (Note(f"{summary}."), Note("/encounter load brings it into any channel.", detail=True))
    saying = sitting.reply(Report(title=f"{name} is saved", entries=notes, private=True))
    return saying.writing(store.save(row, prepared.encode(encounter)))


async def _found(sitting: Sitting, typed: str) -> tuple[Prepared, bytes]:
    rows = await _owned(sitting)
    if not rows:
        raise Refusal(f"You have no saved encounter. {MAKE_ONE}")
    row = find(typed, [(row.name, row) for row in rows], "saved encounter of yours")
    saved = await store.read(sitting.database, row)
    if saved is None:
        raise Stale(f"{row.name} has just been deleted.")
    return row, saved


async def _owned(sitting: Sitting) -> list[Prepared]:
    return await store.owned_by(sitting.database, sitting.call.player.id, "encounter")


def _exactly(rows: list[Prepared], name: str) -> Prepared | None:
    return next((row for row in rows if row.key == fold(name)), None)


def _described(row: Prepared) -> str:
    return f"{row.summary} ({RULESETS[row.rules].name})"
