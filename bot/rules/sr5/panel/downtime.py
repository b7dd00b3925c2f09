"""The two pages that the party's card opens. Their fight holds only the party."""

from bot.errors import Refusal
from bot.model.party_requests import PARTY, EndParty, LeaveParty, Refresh, Rest
from bot.model.record import Note
from bot.model.requests import Act, Cast, Damage, Heal
from bot.model.stored import pack
from bot.model.wording import listed
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Action, Panel
from bot.rules.sr5.actions.acts.sorcery import spell_label
from bot.rules.sr5.characters.aftermath import care_items
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.magic.sustaining import tag_of, upkeeps
from bot.rules.sr5.mechanics.monitors import monitor_text
from bot.rules.sr5.mechanics.pending import untreated
from bot.rules.sr5.rows.actions import ACTS, SPELLS, SWITCHES
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.damage_code import TRACK_NAMES

RESTS = (
    "1 hour",
    "2 hours",
    "4 hours",
    "8 hours",
    "1 day",
    "2 days",
    "3 days",
    "7 days",
    "14 days",
    "30 days",
)
MOST_BOXES = 12
HIGHEST_FORCE = 24
# What ends each effect that a saved sheet may carry, where First Aid does not.
REMEDIES = {"dying": "Stabilize", "burning": "Extinguish", "acid": "Wash Off"}


def care_page(fight: Fight, panel: Panel) -> None:
    members = _members(fight, panel)
    panel.title = "Care"
    patients = [
        each for each in members if each.status != "dead" and (each.physical or each.stun or each.effects)
    ]
    medics = [each for each in members if each.is_up and fight.caller.controls(each.player)]
    if not patients or not medics:
        panel.say(Note("No character of yours can give care now." if patients else "Nobody needs care."))
        return
    # Whoever is worst off is offered first, and so is the best medic.
    patients.sort(key=lambda each: (not each.effects, -each.physical - each.stun))
    medics.sort(key=lambda each: -each.rating("first-aid"))
    patient = _pick_one(panel, "p", "Patient", patients)
    medic = _pick_one(panel, "m", "Who gives care", medics) if len(medics) > 1 else medics[0]
    conditions = [Item(row.name, detail=row.summary) for row in SWITCHES if row.care]
    switches = ",".join(panel.pick_several("s", "Conditions", conditions)) or None
    panel.say(Note(f"{medic.name} tends {patient.name}: {_standing(patient)}."))
    can_heal = _knows_heal(medic) and patient.physical and not patient.spell_healed
    force = _pick_force(panel, medic, patient) if can_heal else 0
    edge = bool(medic.edge_left) and bool(
        panel.pick(
            "e", "Edge", [Item("", "No Edge"), Item("push", f"Push the Limit (1 of {medic.edge_left} Edge)")]
        )
    )
    acts = _acts_for(medic, patient)
    for number, name in enumerate(acts):
        act = Act(action=name, actor=medic.name, target=patient.name, switches=switches, edge=edge)
        panel.action(name, act, "plain" if number else "primary")
    if force:
        panel.action(
            "Heal", Cast(spell="Heal", spell_force=force, actor=medic.name, target=patient.name, edge=edge)
        )
    elif not acts:
        panel.say(Note(f"{medic.name} can do no more for these wounds. Rest mends them."))


def _acts_for(medic: Combatant, patient: Combatant) -> list[str]:
    acts = [name for effect, name in REMEDIES.items() if patient.has(effect)]
    is_hurt = patient.physical or patient.stun
    if patient.has("bleedout") or patient.has("slow-death") or (is_hurt and not patient.treated):
        acts.append("First Aid")
    if medic.rating("medicine") and (untreated(patient) or (is_hurt and patient.recovery_dice is None)):
        acts.append("Medicine")
    return acts


def _knows_heal(who: Combatant) -> bool:
    knows = not who.abilities.spells or SPELLS["heal"].is_among(who.abilities.spells)
    return bool(who.rating("magic") and who.rating("spellcasting") and knows)


def _pick_force(panel: Panel, caster: Combatant, patient: Combatant) -> int:
    forces = range(1, min(2 * caster.rating("magic"), HIGHEST_FORCE) + 1)
    usual = min(patient.physical, caster.rating("magic"), HIGHEST_FORCE)
    return int(
        panel.pick("f", "Force", [Item(str(each), f"Heal at Force {each}") for each in forces], str(usual))
    )


def downtime_page(fight: Fight, panel: Panel) -> None:
    members = [each for each in _members(fight, panel) if fight.caller.controls(each.player)]
    if not members:
        raise Refusal("Your character is in a fight. Wait until it has ended.")
    panel.title = "Downtime"
    items = [Item(each.name, detail=_standing(each)) for each in members]
    picked = panel.pick_several("w", "Only these…", items) if len(members) > 1 else ()
    names = picked or [each.name for each in members]
    who = ",".join(names)
    panel.say(Note(f"For {listed(names)}. A rest heals Stun by the hour, then Physical by the day."))
    panel.action_menu("r", "Rest…", (Action(f"Rest for {each}", Rest(each, who)) for each in RESTS))
    if fight.caller.is_gm:
        _gm_controls(panel, who)
    panel.action_menu("s", "Drop a spell…", _drops(fight, members))
    if any(fight.caller.owns(each.player) for each in members):
        panel.action("Leave the party", LeaveParty())


def _drops(fight: Fight, members: list[Combatant]) -> list[Action]:
    return [
        Action(
            f"Drop {spell_label(fight.encounter, each)}",
            Act(action=ACTS["drop-spell"].name, actor=who.name, value=tag_of(each)),
            f"{who.name}'s, at Force {each.force}",
        )
        for who in members
        for each in upkeeps(who)
    ]


def _gm_controls(panel: Panel, who: str) -> None:
    amounts = {
        f"{boxes} {name}": f"{boxes}{track}"
        for track, name in TRACK_NAMES.items()
        for boxes in range(1, MOST_BOXES + 1)
    }
    panel.action_menu(
        "d",
        "Damage…",
        (Action(f"Deal {label}", Damage(target=who, amount=each)) for label, each in amounts.items()),
    )
    healing = {"everything": "all", **amounts}
    panel.action_menu(
        "h",
        "Heal…",
        (Action(f"Heal {label}", Heal(target=who, amount=each)) for label, each in healing.items()),
    )
    panel.action("Refresh Edge and ammo", Refresh(who))
    panel.action("Give 1 Edge back", Refresh(who, points=1))
    panel.action("End the party", EndParty(), "danger")


def _members(fight: Fight, panel: Panel) -> list[Combatant]:
    """Those who are in no fight."""
    members = [each for each in fight.everyone if each.group == PARTY]
    panel.stamp = b"".join(map(pack, members))
    return members


def _pick_one(panel: Panel, key: str, label: str, among: list[Combatant]) -> Combatant:
    name = panel.pick(
        key, label, [Item(each.name, f"{label}: {each.name}", _standing(each)) for each in among]
    )
    return next(each for each in among if each.name == name)


def _standing(who: Combatant) -> str:
    had = f"has had {', '.join(care_items(who))}" if care_items(who) else ""
    return " · ".join(filter(None, [monitor_text(who), *(each.title for each in who.effects), had]))
