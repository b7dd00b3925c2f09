"""The page for an attack with a weapon, for suppressive fire and for a spell."""

from functools import partial

from msgspec.structs import replace

from bot.model.record import Note
from bot.model.requests import Attack, Cast, Suppress
from bot.rules.common.on_the_map.sight import tokens
from bot.rules.common.panels.acting import pick_modifier, pick_together
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Panel
from bot.rules.common.roster import find_combatant
from bot.rules.sr5.actions.attack.area import suppression
from bot.rules.sr5.actions.attack.planning.arming import pick_action
from bot.rules.sr5.cards.action_buttons import squad_of, volley_label
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.hands import find_weapon, why_it_is_dead
from bot.rules.sr5.mechanics.usual_attack import usual_spell, usual_weapon
from bot.rules.sr5.panel import common_menus as menus
from bot.rules.sr5.panel.actor import Actor
from bot.rules.sr5.panel.aim import pick_aim
from bot.rules.sr5.panel.likely_target import likely_target
from bot.rules.sr5.panel.preview import preview
from bot.rules.sr5.panel.spell import pick_cast, spell_for_a_friend
from bot.rules.sr5.rows.actions import SpellRow
from bot.rules.sr5.rows.shots import SHOTS
from bot.rules.sr5.rows.spellbook import CASTABLE, find_spell, spell_row
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.last_choice import LastChoice
from bot.rules.sr5.state.weapon import UNARMED, Weapon

# Begins a spell's value among the weapons. No weapon's name holds a comma.
SPELL = "spell,"
SHOT_SHELVES = {
    "general": "Tricks",
    "body": "Body locations",
    "vehicle": "Vehicle parts",
    "ammo": "Special ammo",
}


def fill(actor: Actor, panel: Panel) -> bool:
    """False, with nothing drawn, if there is nobody to attack."""
    fight, who = actor.fight, actor.who
    last = fight.encounter.last_choices.get(who.id, LastChoice())
    casts = bool(who.rating("magic") and who.rating("spellcasting"))
    targets = [each for each in fight.everyone if each.status != "dead" and (casts or each is not who)]
    targets = [each for each in targets if each.has_a_place]
    if not targets:
        return False
    people = menus.people(actor, targets)
    likely = likely_target(actor, people, _picked_spell(actor, panel) if casts else None, last)
    target = panel.pick("t", "Target", people, likely)
    distance = next(iter(panel.peek("r", menus.ranges(actor, None))), None)
    given = {"target": target, "range": distance, "switches": menus.peek_luck(panel)}
    if not positions_in(fight.encounter).sees(who.id, find_combatant(fight.encounter, target).id):
        # The weapons are those that could fire blind. The live line says that it takes the switch.
        given["switches"] = ",".join(filter(None, [given["switches"], "blind fire"]))
    means = _pick_means(actor, panel, given, last, casts=casts)
    request: Attack | Cast | Suppress
    if means.startswith(SPELL):
        label = "Cast"
        spell = find_spell(who.abilities.spells, means.removeprefix(SPELL))
        request = pick_cast(actor, panel, spell, target)
    else:
        request = _with_weapon(actor, panel, find_weapon(who, means), target, given, last)
        label = "Suppress" if isinstance(request, Suppress) else "Attack"
    # The live line warns of any ally who would be caught, so the button does not ask again.
    request = replace(request, despite_allies=bool(fight.encounter.map))
    panel.title = f"{who.name} on {'themselves' if target == who.name else target}"
    panel.say_if_shown(partial(preview, actor, request))
    if (held := who.in_hand) and held.feeds and not held.rounds and not held.blast:
        panel.say(Note(f"The {held.name} is empty. Reload is under Other actions….", tone="warning"))
    if held and (reason := why_it_is_dead(who, held)):
        panel.say(Note(reason, tone="warning"))
    panel.action(label, request, "primary")
    return True


def _picked_spell(actor: Actor, panel: Panel) -> SpellRow | None:
    spells = {SPELL + row.name: row for row in (*CASTABLE, *map(spell_row, actor.who.abilities.spells))}
    picked = panel.peek("w", [Item(value) for value in spells])
    return spells[picked[0]] if picked else None


def _pick_means(
    actor: Actor, panel: Panel, given: dict[str, str | None], last: LastChoice, *, casts: bool
) -> str:
    """A weapon's name, or a spell's after SPELL."""
    who = actor.who
    weapons = [] if given["target"] == who.name else actor.legal("attack", "weapon", **given)
    spells = actor.legal("cast", "spell", target=given["target"]) if casts else []
    items = menus.shelved(weapons, "Weapons")
    items += (
        Item(SPELL + each.value, each.value, each.detail, _spell_shelf(who, each.value)) for each in spells
    )
    spell = CASTABLE.rows.get(last.spell) or usual_spell(actor.fight.encounter, who)
    if (subject := find_combatant(actor.fight.encounter, given["target"] or who.name)).team == who.team:
        legal = [find_spell(who.abilities.spells, each.value) for each in spells]
        spell = spell_for_a_friend(subject, legal) or spell
    harmless = [each.value for each in weapons if not find_weapon(who, each.value).blast]
    preferred = [*([SPELL + spell.name] if spell else []), usual_weapon(who).name, *harmless]
    default = next((each for each in preferred if any(item.value == each for item in items)), None)
    # With nothing legal, the preview says why.
    label = "Weapon or spell" if spells else "Weapon"
    return panel.pick("w", label, items or [Item(UNARMED.name)], default)


def _spell_shelf(caster: Combatant, name: str) -> str:
    return f"{find_spell(caster.abilities.spells, name).category or 'other'} spells".capitalize()


def _with_weapon(
    actor: Actor, panel: Panel, weapon: Weapon, target: str, given: dict[str, str | None], last: LastChoice
) -> Attack | Suppress:
    given = given | {"weapon": weapon.name}
    probe = actor.probe("suppress", target=target)
    zones = {
        title: kind
        for kind, title in suppression.TITLES.items()
        if "FA" in weapon.modes and probe.allows(Suppress(targets=target, kind=kind, weapon=weapon.name))
    }
    actions = actor.legal("attack", "action", **given)
    actions += (Item(title, detail=f"Complex · {suppression.ROUNDS} bullets over an area") for title in zones)
    usual = pick_action(actor.fight, weapon, None).name
    if len(actions) > 1:
        action = panel.pick("a", "Move" if weapon.is_melee else "Firing action", actions, usual)
    else:
        action = actions[0].value if actions else usual
    if action in zones:
        return _suppress(actor, panel, Suppress(targets=target, kind=zones[action], weapon=weapon.name))
    given |= {"action": action}
    attack = Attack(target=target, weapon=weapon.name, action=action)
    if weapon.blast:
        attack = replace(
            attack, target=menus.pick_near(actor, panel, target), at=pick_aim(actor, panel, target)
        )
    else:
        attack = _with_called_shot(actor, panel, attack, given, last)
        others = panel.pick_several("o", "More targets", menus.others_than(actor, target, actor.who.name))
        attack = replace(attack, target=",".join([target, *others]))
    given |= {"shot": attack.shot, "location": attack.location}
    attack = replace(
        attack,
        range=menus.pick_range(actor, panel, weapon),
        switches=menus.pick_switches(actor, panel, "attack", **given | {"switches": menus.peek_luck(panel)}),
        edge=menus.pick_edge(actor, panel),
        actor=_pick_volley(actor, panel),
        weapon=_with_second_weapon(actor, panel, weapon, given),
        modifier=pick_modifier(panel),
        defense_modifier=pick_modifier(panel, "d", "Defense modifier"),
    )
    return attack if attack.actor == actor.who.name else _as_each_is_armed(actor, attack, weapon)


def _as_each_is_armed(actor: Actor, volley: Attack, weapon: Weapon) -> Attack:
    """In a swarm with different mounts, each fires its own gun in its usual way."""
    if all(each.weapon(weapon.name) for each in squad_of(actor.fight, actor.who)):
        return volley
    return replace(volley, weapon=None, action=None)


def _pick_volley(actor: Actor, panel: Panel) -> str:
    squad = squad_of(actor.fight, actor.who)
    return pick_together(panel, actor.who, squad, volley_label(squad))


def _with_called_shot(
    actor: Actor, panel: Panel, attack: Attack, given: dict[str, str | None], last: LastChoice
) -> Attack:
    legal = actor.legal("calledshot", "shot", **given)
    items = [replace(each, group=SHOT_SHELVES[SHOTS.find(each.value).family]) for each in legal]
    if not items:
        return attack
    same = SHOTS[last.shot].name if last.shot in SHOTS else None
    shot = panel.pick("c", "Called shot", [Item("", "No called shot", group=items[0].group), *items], same)
    if not shot:
        return attack
    location = panel.pick("l", "Location", actor.legal("calledshot", "location", shot=shot, **given))
    side = ""
    if SHOTS.find(location or shot).part:
        side = panel.pick(
            "h", "Side", [Item("", "Either side"), Item("Left ", "Left"), Item("Right ", "Right")]
        )
    effects = actor.legal("calledshot", "effects", shot=shot, location=location)
    return replace(
        attack,
        shot=shot if location else side + shot,
        location=side + location if location else None,
        effects=",".join(panel.pick_several("f", "Effects, chosen ahead", effects)) or None,
    )


def _with_second_weapon(actor: Actor, panel: Panel, first: Weapon, given: dict[str, str | None]) -> str:
    pairs = {each.name: f"{first.name},{each.name}" for each in actor.who.weapons if each.name != first.name}
    probe = actor.probe("attack", **given)
    items = [
        Item(pair, f"With {name} too") for name, pair in pairs.items() if probe.allows_attack(weapon=pair)
    ]
    if not items:
        return first.name
    return panel.pick("x", "Second weapon", [Item(first.name, "One weapon"), *items])


def _suppress(actor: Actor, panel: Panel, request: Suppress) -> Suppress:
    named, at = [request.targets, actor.who.name], pick_aim(actor, panel, request.targets)
    if all(menus.is_on_the_map(actor, name) for name in named):
        named += (each.name for each, _ in tokens(actor.fight.encounter))
    inside = panel.pick_several("o", "Who else is in the zone?", _off_the_map(actor, named))
    beside = panel.pick_several("b", "Who is beside it?", _off_the_map(actor, [*named, *inside]))
    return replace(
        request,
        actor=actor.who.name,
        # Whoever is named counts as in the cone, wherever it is aimed.
        targets=",".join(inside if at else [request.targets, *inside]),
        at=at,
        beside=",".join(beside) or None,
        range=menus.pick_range(actor, panel, find_weapon(actor.who, request.weapon)),
        switches=menus.pick_switches(actor, panel, "suppress", target=request.targets, weapon=request.weapon),
        edge=menus.pick_edge(actor, panel),
        modifier=pick_modifier(panel),
    )


def _off_the_map(actor: Actor, answered: list[str]) -> list[Item]:
    """Those about whom there is still something to ask. A group is asked about only with its members."""
    items = menus.others_than(actor, *answered)
    return items if any(each.group != "Groups" for each in items) else []
