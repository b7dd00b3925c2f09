"""The menus for /summon."""

from functools import partial

from bot.model.requests import Act, Summon
from bot.rules.common.panels.acting import pick_modifier
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Panel
from bot.rules.sr5.mechanics.magic.optional_powers import on_offer
from bot.rules.sr5.mechanics.magic.servants import servants_of
from bot.rules.sr5.panel import common_menus as menus
from bot.rules.sr5.panel.actor import Actor
from bot.rules.sr5.panel.preview import preview
from bot.rules.sr5.rows.powers import FORCE_AN_OPTIONAL_POWER, HIGHEST_FORCE, POWERS, SPIRITS

SUMMON_PAGE = "summon"
DRAMS = (4, 6, 8, 10, 12, 15, 20)


def can_summon(actor: Actor) -> bool:
    who = actor.who
    return who.is_up and bool(who.rating("magic") and who.rating("summoning"))


def fill(actor: Actor, panel: Panel) -> None:
    who, magic = actor.who, actor.who.rating("magic")
    panel.title = f"{who.name} summons"
    last_type, last_force = actor.fight.encounter.last_summoned.get(who.id, (None, magic))
    row = SPIRITS[
        panel.pick("t", "Spirit", [Item(each.id, each.name, each.summary) for each in SPIRITS], last_type)
    ]
    most = min(max(2 * magic, 1), HIGHEST_FORCE)
    forces = [
        Item(str(each), f"Force {each}", f"Drain is {'Physical' if each > magic else 'Stun'}")
        for each in range(1, most + 1)
    ]
    force = int(panel.pick("f", "Force", forces, str(min(max(last_force, 1), most))))
    room = force // FORCE_AN_OPTIONAL_POWER
    offered = [
        Item(power_id, name, POWERS[power_id].summary if power_id in POWERS else "A spell")
        for name, power_id in on_offer(row, who.abilities.spells)
    ]
    powers = panel.pick_several("p", f"Optional powers, up to {room}", offered) if room else ()
    drams = panel.pick(
        "r", "Reagents", [Item("", "No reagents"), *(Item(str(n), f"Reagents: limit {n}") for n in DRAMS)]
    )
    request = Summon(
        actor=who.name,
        spirit=row.name,
        spirit_force=force,
        powers=",".join(powers) or None,
        reagents=int(drams) if drams else None,
        edge=menus.pick_edge(actor, panel),
        modifier=pick_modifier(panel),
    )
    panel.say_if_shown(partial(preview, actor, request))
    panel.action("Summon", request, "primary")
    # There can be only one, so this is the way out of the refusal above.
    for unbound in (each for each in servants_of(who, sprites=False) if not each.bound):
        panel.action(f"Dismiss {unbound.name}", Act(action="dismiss", actor=who.name, value=unbound.name))
