"""/weapon."""

from bot.errors import Refusal
from bot.model.requests import Act, ChangeWeapon
from bot.model.wording import listed
from bot.rules.common.roster import find_actors
from bot.rules.sr5.characters.weapon_line import (
    READER,
    armed_with,
    new_weapon,
    weapon_text,
    with_weapon_stats,
)
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.runner import begin
from bot.rules.sr5.mechanics.hands import carried_weapon
from bot.rules.sr5.mechanics.matrix.outages import follow_gun
from bot.rules.sr5.mechanics.switches import read_switches
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.matrix import Icon
from bot.rules.sr5.state.weapon import Weapon

DONE = {"add": "added and in hand", "set": "changed", "remove": "removed", "ready": "changed"}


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
        weapon = new_weapon(owner, request.name, request.stats, fight.context.gear)
        return fight.put(
            armed_with(owner, weapon, off_hand="off-hand" in read_switches(request.switches))
        ).weapons[-1]
    weapon = carried_weapon(owner, request.name)
    if request.verb == "remove":
        fight.let_fall(owner.id, weapon)
        fight.change(owner.id, weapons=tuple(each for each in owner.weapons if each is not weapon))
        follow_gun(fight, Icon(owner.id, weapon.name))
        return weapon
    if not (line := READER.read(request.stats)):
        raise Refusal('Say what to change, as in stats:"loaded=apds rounds=7".')
    changed = with_weapon_stats(weapon, line)
    fight.change(owner.id, weapons=tuple(changed if each is weapon else each for each in owner.weapons))
    if changed.dropped or changed.destroyed:
        fight.let_fall(owner.id, changed)
    return changed
