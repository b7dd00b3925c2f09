"""/macro."""

import msgspec
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.character_requests import DeleteMacro, ListMacros, RunMacro, SaveMacro
from bot.model.choices import Choice
from bot.model.names import clean_name, find, fold
from bot.model.record import Note, Report, Section
from bot.model.requests import Request
from bot.model.step import Outcome
from bot.model.stored import unpack
from bot.store import macros as store
from bot.store.macros import StoredMacro
from bot.table.sitting import Change, Sitting

MAX_MACROS = 50
EXAMPLE = 'Save one with /macro save name:burst command:"/attack action:burst".'
TARGET_OPTIONS = ("target", "targets")


async def save(sitting: Sitting, request: SaveMacro) -> Change:
    name = clean_name(request.name, "macro's name")
    keys = {macro.key for macro in await _own(sitting)}
    if len(keys | {fold(name)}) > MAX_MACROS:
        raise Refusal(f"You can save {MAX_MACROS} macros. /macro delete makes room.")
    report = Report(
        title=f"{name} is {'replaced' if fold(name) in keys else 'saved'}",
        entries=(Note(f"/macro run name:{name} plays {request.text}"),),
        private=True,
    )
    macro = StoredMacro(fold(name), name, request.text, request.request)
    return Change(Outcome(sitting.state, (report,)), [store.save(sitting.call.player.id, macro)])


async def request_of(sitting: Sitting, run: RunMacro) -> Request:
    """What the macro asks for, at this target and with this modifier added to its own."""
    macro = await _find(sitting, run.name)
    try:
        request = unpack(macro.request, Request)
    except msgspec.ValidationError as error:
        raise Refusal(
            f"That command has changed since {macro.name} was saved. Save it again: {macro.command}"
        ) from error
    fields = msgspec.structs.asdict(request)
    aimed = next((option for option in TARGET_OPTIONS if option in fields), None)
    if run.target and not aimed:
        raise Refusal(f"{macro.name} takes no target: it is {macro.command}")
    if aimed and fields[aimed] == "" and not run.target:
        raise Refusal(f"{macro.name} needs a target, as in /macro run name:{macro.name} target:G1.")
    target = {aimed: run.target} if aimed and run.target else {}
    return replace(request, **target, modifier=fields["modifier"] + run.modifier)


async def show_all(sitting: Sitting, request: ListMacros) -> Change:
    lines = tuple(f"{macro.name}: {macro.command}" for macro in await _own(sitting))
    entry = Section("Saved", lines) if lines else Note(f"You have none yet. {EXAMPLE}")
    return sitting.reply(Report(title="Your macros", entries=(entry,), private=True))


async def delete(sitting: Sitting, request: DeleteMacro) -> Change:
    macro = await _find(sitting, request.name)
    report = Report(
        title=f"{macro.name} is deleted", entries=(Note(f"It was {macro.command}"),), private=True
    )
    return Change(Outcome(sitting.state, (report,)), [store.delete(sitting.call.player.id, macro)])


async def choices(sitting: Sitting) -> list[Choice]:
    return [Choice(macro.name, macro.command) for macro in await _own(sitting)]


async def _own(sitting: Sitting) -> list[StoredMacro]:
    return await store.owned_by(sitting.database, sitting.call.player.id)


async def _find(sitting: Sitting, typed: str) -> StoredMacro:
    own = await _own(sitting)
    return find(typed, [(macro.name, macro) for macro in own], "macro of yours", "" if own else EXAMPLE)
