"""The attack page's menus for a spell."""

from collections.abc import Iterator, Sequence

from bot.model.record import Note
from bot.model.requests import Cast
from bot.rules.common.panels.acting import pick_modifier
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Panel
from bot.rules.common.roster import find_combatant
from bot.rules.sr5.actions.magic.checks import least_force
from bot.rules.sr5.mechanics.magic.magical_tests import LOWEST_DRAIN
from bot.rules.sr5.mechanics.usual_attack import usual_force
from bot.rules.sr5.panel import common_menus as menus
from bot.rules.sr5.panel.actor import Actor
from bot.rules.sr5.panel.aim import pick_aim
from bot.rules.sr5.rows.actions import SWITCHES, SpellRow
from bot.rules.sr5.rows.base import figures
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.last_choice import LastChoice

REAGENTS = [
    Item("", "No reagents"),
    *(Item(str(drams), f"Reagents: limit {drams}") for drams in range(1, 13)),
]


def spell_for_a_friend(friend: Combatant, legal: Sequence[SpellRow]) -> SpellRow | None:
    """Heal for the wounded, and else whatever helps."""
    kinds = ("heal", "helpful") if friend.physical else ("helpful", "heal")
    return next((row for kind in kinds for row in legal if row.kind == kind), None)


def pick_cast(actor: Actor, panel: Panel, spell: SpellRow, target: str) -> Cast:
    """Force sets the Drain, so it stays on the first screen, ahead of how near the bystanders are."""
    who, subject = actor.who, find_combatant(actor.fight.encounter, target)
    aimed = menus.pick_who_is_near(actor, panel, target) if spell.area else target
    at = pick_aim(actor, panel, target) if spell.area else None
    force = panel.pick("p", "Force", _forces(who, spell), str(_sensible_force(actor, spell, subject)))
    if spell.area:
        menus.pick_how_near(actor, panel, target)
    panel.say(*_notes(who, spell, subject))
    is_resisted = spell.is_hostile or subject.team != who.team
    return Cast(
        actor=who.name,
        spell=spell.name,
        target=aimed,
        at=at,
        spell_force=int(force),
        edge=menus.pick_edge(actor, panel),
        switches=_pick_switches(actor, panel, target, is_resisted=is_resisted),
        reagents=pick_reagents(panel),
        touch_attack=spell.touch,
        range=None if subject.id == who.id else menus.pick_range(actor, panel, None),
        modifier=pick_modifier(panel),
        defense_modifier=pick_modifier(panel, "d", "Defense modifier") if is_resisted else 0,
    )


def pick_reagents(panel: Panel) -> int | None:
    return int(panel.pick("u", "Reagents", REAGENTS) or 0) or None


def _pick_switches(actor: Actor, panel: Panel, target: str, *, is_resisted: bool) -> str | None:
    if is_resisted:
        return menus.pick_switches(actor, panel, "cast", target=target)
    reckless = SWITCHES["reckless"]
    items = [Item(reckless.name, detail=reckless.summary)]
    return ",".join(panel.pick_several(menus.SWITCHES_KEY, "Switches", items)) or None


def _forces(caster: Combatant, spell: SpellRow) -> list[Item]:
    magic = caster.rating("magic")
    return [
        Item(
            str(force),
            f"Force {force}",
            figures(
                f"Drain {max(force + spell.drain, LOWEST_DRAIN)}",
                f"Physical with over {magic} hits" if force > magic else "",
                f"reaches {force} m" if spell.area else "",
            ),
        )
        for force in range(1, 2 * magic + 1)
    ]


def _sensible_force(actor: Actor, spell: SpellRow, subject: Combatant) -> int:
    """The last for this spell, else their usual one, and enough for it to work."""
    encounter, who = actor.fight.encounter, actor.who
    last = encounter.last_choices.get(who.id, LastChoice())
    usual = usual_force(encounter, who) if spell.category == "combat" else who.rating("magic")
    least = 1 if actor.fight.hides_from_caller(subject) else least_force(spell, subject)
    return min(max(last.forces.get(spell.id, usual), least), 2 * who.rating("magic"))


def _notes(caster: Combatant, spell: SpellRow, subject: Combatant) -> Iterator[Note]:
    """What it does, and whether the target looks like a slip of the thumb."""
    is_a_friend = subject.team == caster.team
    if spell.is_hostile and is_a_friend:
        whom = "you" if subject.id == caster.id else f"{subject.name}, who is on your side"
        yield Note(f"This would harm {whom}.", tone="warning")
    elif spell.kind in ("heal", "helpful") and not spell.resisted_by and not is_a_friend:
        yield Note(f"This would help {subject.name}, who is not on your side.", tone="warning")
    elif spell.kind == "heal" and not subject.physical:
        yield Note(f"{subject.name} has no Physical damage to heal.", tone="warning")
    if spell.kind == "unlisted":
        yield Note("This rolls its hits and Drain. What it does is the GM's call.", detail=True)
    elif spell.summary:
        yield Note(spell.summary, detail=True)
