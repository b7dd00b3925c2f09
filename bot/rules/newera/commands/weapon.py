"""/weapon."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.requests import Act, ChangeWeapon
from bot.model.wording import listed
from bot.rules.common.roster import find_actors
from bot.rules.newera.characters.weapon_line import (
    EXAMPLE,
    READER,
    armed_with,
    new_weapon,
    weapon_text,
    with_weapon_stats,
)
from bot.rules.newera.commands.act import act
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.hands import carried, why_unwieldy, wielding
from bot.rules.newera.mechanics.options import read_switches
from bot.rules.newera.state.combatant import Combatant, Weapon


def change(fight: Fight, request: ChangeWeapon) -> None:
    if request.verb != "ready" or request.stats:
        _change_sheet(fight, request)
    if request.verb == "ready":
        act(fight, Act(action="ready", value=request.name, actor=request.actor, switches=request.switches))


def _change_sheet(fight: Fight, request: ChangeWeapon) -> None:
    owners, line = find_actors(fight.encounter, request.actor, fight.caller), READER.read(request.stats)
    off_hand = "off-hand" in read_switches(request.switches)
    for who in owners:
        if request.verb == "add":
            weapon = new_weapon(request.name, line, fight.context.gear)
            fight.put(armed_with(who, weapon, off_hand=off_hand))
        elif request.verb == "remove":
            weapon = carried(who, request.name)
            fight.change(who.id, weapons=tuple(each for each in who.weapons if each != weapon))
        elif line:
            weapon = with_weapon_stats(carried(who, request.name), line)
            fight.put(_refitted(who, weapon))
        else:
            raise Refusal(f'Say what to change, as in stats:"{EXAMPLE}".')
    hidden = next(filter(fight.encounter.hides, owners), None)
    if request.verb != "remove":
        fight.note(secret=f"{weapon_text(weapon)}.", about=hidden)
    done = {"add": "added and in hand", "remove": "removed"}.get(request.verb, "changed")
    fight.report(
        f"{listed(each.name for each in owners)}: {weapon.name} {done}", discreet=bool(hidden and line)
    )


def _refitted(who: Combatant, weapon: Weapon) -> Combatant:
    """The sheet with a changed weapon, which stays in hand if it still can."""
    stowed = replace(weapon, held=())
    who = replace(who, weapons=tuple(stowed if each.name == weapon.name else each for each in who.weapons))
    if not weapon.held or why_unwieldy(who, weapon):
        return who
    return wielding(who, weapon, off_hand=weapon.held == ("left",))
