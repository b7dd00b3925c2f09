"""/gear, and handing the caller's own weapons to the requests that name one."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.choices import Choice
from bot.model.gear import DeleteGear, Gear, ListGear, OwnWeapon, SaveGear
from bot.model.names import clean_name, find, fold
from bot.model.record import Note, Report, Section
from bot.model.requests import AddCombatant, ChangeWeapon, Request
from bot.resolver import characters
from bot.store import gear as store
from bot.table.sitting import Change, Sitting

MAX_WEAPONS = 100
EXAMPLE = 'Save one with /gear save name:Betsy stats:"class=heavy-pistol damage=9P accuracy=5 ammo=8(c)".'


async def save(sitting: Sitting, request: SaveGear) -> Change:
    name, own = clean_name(request.name, "weapon's name"), await own_weapons(sitting)
    if any(fold(each.name) == fold(name) for each in own):
        raise Refusal(f"You already have a {name}. Pick another name, or /gear delete that one first.")
    if len(own) >= MAX_WEAPONS:
        raise Refusal(f"You can save {MAX_WEAPONS} weapons. /gear delete makes room.")
    weapon = OwnWeapon(name, request.rules or sitting.state.rules, " ".join(request.stats.split()))
    notes = (
        Note(f"{characters.own_weapon_text(weapon)}."),
        Note("Name it as you would any other, in /weapon add or under weapons.", detail=True),
    )
    report = Report(title=f"{name} is in your catalogue", entries=notes, private=True)
    return sitting.reply(report).writing(store.save(sitting.call.player.id, weapon))


async def delete(sitting: Sitting, request: DeleteGear) -> Change:
    own = await own_weapons(sitting)
    weapon = find(
        request.name, [(each.name, each) for each in own], "weapon of yours", "" if own else EXAMPLE
    )
    note = Note(f"It was {weapon.stats}. Whoever carries one keeps it.")
    report = Report(title=f"{weapon.name} is deleted", entries=(note,), private=True)
    return sitting.reply(report).writing(store.delete(sitting.call.player.id, weapon))


async def show_all(sitting: Sitting, request: ListGear) -> Change:
    lines = tuple(f"{each.name} ({each.rules}): {each.stats}" for each in await own_weapons(sitting))
    heading = f"{len(lines)} saved, of {MAX_WEAPONS} at most"
    entry = Section(heading, lines) if lines else Note(f"You have none yet. {EXAMPLE}")
    return sitting.reply(Report(title="Your weapons", entries=(entry,), private=True))


def may_name_one(request: Request) -> bool:
    if isinstance(request, AddCombatant):
        return bool(request.weapons)
    return isinstance(request, ChangeWeapon) and request.verb == "add"


async def with_own_weapons(sitting: Sitting) -> Sitting:
    """Of every game, since between fights it is not yet known whose sheet is meant."""
    return replace(sitting, context=replace(sitting.context, gear=await own_weapons(sitting)))


async def choices(sitting: Sitting, rules: str | None = None) -> list[Choice]:
    own = await own_weapons(sitting)
    return [Choice(each.name, f"yours: {each.stats}") for each in own if rules in (None, each.rules)]


async def own_weapons(sitting: Sitting) -> Gear:
    return tuple(await store.owned_by(sitting.database, sitting.call.player.id))
