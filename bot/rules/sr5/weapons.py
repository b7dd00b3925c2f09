"""/weapon."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import listed
from bot.model.requests import Act, ChangeWeapon
from bot.rules.common.roster import find_actors
from bot.rules.sr5.combatant import Combatant
from bot.rules.sr5.exchange import begin
from bot.rules.sr5.fight import Fight
from bot.rules.sr5.hands import carried_weapon
from bot.rules.sr5.switches import read_switches
from bot.rules.sr5.weapon import Weapon
from bot.rules.sr5.weapon_stats import READER, new_weapon, weapon_text, with_weapon_stats

MAX_WEAPONS = 25
DONE = {"add": "added and in hand", "set": "changed", "remove": "removed", "ready": "changed"}


def armed_with(who: Combatant, weapon: Weapon, *, off_hand: bool = False) -> Combatant:
    """The sheet with this weapon added and in hand. A second of one name is numbered."""
    if len(who.weapons) >= MAX_WEAPONS:
        raise Refusal(f"A combatant carries at most {MAX_WEAPONS} weapons. /weapon remove makes room.")
    names = (
        weapon.name if number == 1 else f"{weapon.name} {number}" for number in range(1, MAX_WEAPONS + 2)
    )
    weapon = replace(weapon, name=next(name for name in names if not who.weapon(name)))
    return replace(
        who, weapons=(*who.weapons, weapon), **{"off_hand" if off_hand else "main_hand": weapon.name}
    )


def change(fight: Fight, request: ChangeWeapon) -> None:
    owners = find_actors(fight.encounter, request.actor, fight.caller)
    if request.verb != "ready" or request.stats:
        weapons = [_change(fight, owner, request) for owner in owners]
        hidden = next(filter(fight.encounter.hides, owners), None)
        if request.verb != "remove":
            fight.note(secret=f"{weapon_text(weapons[0])}.", about=hidden)
        title = f"{listed(each.name for each in owners)}: {weapons[0].name} {DONE[request.verb]}"
        fight.report(title, discreet=bool(hidden and request.verb != "remove"))
    if request.verb == "ready":
        begin(
            fight,
            [each.id for each in owners],
            Act(action="ready", value=request.name, switches=request.switches, force=request.force),
        )


def _change(fight: Fight, owner: Combatant, request: ChangeWeapon) -> Weapon:
    if request.verb == "add":
        weapon = new_weapon(owner, request.name, request.stats)
        return fight.put(
            armed_with(owner, weapon, off_hand="off-hand" in read_switches(request.switches))
        ).weapons[-1]
    weapon = carried_weapon(owner, request.name)
    if request.verb == "remove":
        fight.let_fall(owner.id, weapon)
        fight.change(owner.id, weapons=tuple(each for each in owner.weapons if each is not weapon))
        return weapon
    if not (line := READER.read(request.stats)):
        raise Refusal('Say what to change, as in stats:"loaded=apds rounds=7".')
    changed = with_weapon_stats(weapon, line)
    fight.change(owner.id, weapons=tuple(changed if each is weapon else each for each in owner.weapons))
    if changed.dropped or changed.destroyed:
        fight.let_fall(owner.id, changed)
    return changed
