"""The order of play, and where everyone stands."""

from typing import Literal

from msgspec.structs import replace

from bot.model.record import Bar, Entry, Note, Offer, Report, Row
from bot.model.requests import Press
from bot.model.wording import counted
from bot.rules.common.turn_order import tracker_report
from bot.rules.sr5.actions.attack.area.grenades import grenade_text
from bot.rules.sr5.actions.attack.area.suppression import zone_text
from bot.rules.sr5.cards.action_buttons import END_TURN
from bot.rules.sr5.cards.chase import ending_offers, environment_offer, road_in_words
from bot.rules.sr5.cards.matrix_view import with_the_matrix
from bot.rules.sr5.cards.rigging import control_labels
from bot.rules.sr5.engine.services import bond_of
from bot.rules.sr5.mechanics.clouds import cloud_text
from bot.rules.sr5.mechanics.distances import distance_text
from bot.rules.sr5.mechanics.effects import described, secret_modifiers
from bot.rules.sr5.mechanics.environment import COLUMNS, condition_name
from bot.rules.sr5.mechanics.initiative import in_order
from bot.rules.sr5.mechanics.monitors import health_word
from bot.rules.sr5.mechanics.morale import breaking
from bot.rules.sr5.mechanics.vehicles.driving import riding_labels
from bot.rules.sr5.mechanics.vehicles.gunnery import pilot_defense
from bot.rules.sr5.mechanics.zones import suppression
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.scene import Scene


def tracker(encounter: Encounter) -> Report:
    entries: list[Entry] = [row(encounter, who) for who in in_order(encounter)]
    notes = [
        *(zone_text(encounter, zone) for zone in encounter.field.zones),
        *(cloud_text(encounter, cloud) for cloud in encounter.field.clouds),
        *(
            grenade_text(encounter, each)
            for each in encounter.field.grenades
            if each.trigger in ("timer", "manual")
        ),
    ]
    entries += (Note(text, tone="warning") for text in notes)
    entries += (Note("", secret=text) for text in breaking(encounter).values())
    if scene := scene_text(encounter.scene):
        entries.append(Note(f"Scene: {scene}", detail=True))
    label = "Next turn" if encounter.turn.number else "Roll initiative"
    move_on = Offer(label, Press("fight", END_TURN, encounter.turn.phase), style="primary")
    chase = encounter.chase
    entries += road_in_words(encounter, chase) if chase else ()
    report = tracker_report(encounter, turn_text(encounter), entries, move_on)
    if chase is None:
        return report
    return replace(report, offers=(*report.offers, *(ending_offers(encounter) or [environment_offer(chase)])))


def turn_text(encounter: Encounter) -> str:
    turn = encounter.turn
    return f"Round {turn.number}, pass {turn.initiative_pass}" if turn.number else "Before initiative"


def scene_text(scene: Scene) -> str:
    conditions = [
        condition_name(column, getattr(scene, column)) for column in COLUMNS if getattr(scene, column)
    ]
    if scene.background:
        conditions.append(f"background count {scene.background}")
    return ", ".join([*conditions, *([distance_text(scene.distance)] if scene.distance else [])])


def _outlasts_the_turn(encounter: Encounter, effect: Effect) -> bool:
    timed = effect.ends == "turn" and effect.until > max(encounter.turn.number, 1)
    return timed or (effect.ends in ("removed", "healed") and effect.id != "prone" and not effect.once)


def _lasting(encounter: Encounter, who: Combatant) -> list[str]:
    labels = [
        # How long someone dying has left would give their Body away.
        effect.title.lower() if effect.id == "dying" else described(encounter, who, effect)
        for effect in who.effects
        if _outlasts_the_turn(encounter, effect)
    ]
    # A spell that they sustain on themselves is named once.
    for spell in (each for each in who.effects if each.casting and each.source == who.id):
        label, upkeep = described(encounter, who, spell), f"sustaining {spell.name}"
        if label != upkeep and label in labels and upkeep in labels:
            labels.remove(upkeep)
            labels[labels.index(label)] = f"sustaining {label}"
    return labels


def _stances(encounter: Encounter, who: Combatant) -> list[str]:
    labels = [
        described(encounter, who, each) for each in who.effects if not _outlasts_the_turn(encounter, each)
    ]
    if who.ride:
        labels += riding_labels(encounter, who)
    if hold := encounter.hold_of(who):
        other = encounter.combatants[hold.held if hold.holder == who.id else hold.holder].name
        verbs = ("clinching", "clinched by") if hold.kind == "clinch" else ("subduing", "subdued by")
        labels.append(f"{verbs[hold.held == who.id]} {other} ({hold.net})")
    states = {
        f"suppressed (−{suppression(encounter, who)})": suppression(encounter, who),
        f"{who.cover} cover": who.cover != "none",
        f"aiming ({len(who.aims)})": who.aims,
        "holding an action": who.initiative.delay == "holding",
        "seized the initiative": who.initiative.seizes == encounter.turn.number > 0,
        "unaware": who.unaware,
    }
    if who.traits.piloted:
        labels += control_labels(encounter, who)
    return labels + [label for label, holds in states.items() if holds]


def row(encounter: Encounter, who: Combatant) -> Row:
    score, operator, hidden = encounter.score(who), encounter.operator(who), encounter.hides(who)
    place: Literal["acting", "waiting", "done", "out"] = (
        "done" if operator.initiative.acted or (score or 0) <= 0 < encounter.turn.number else "waiting"
    )
    place = "out" if not who.is_up else "acting" if who.id == encounter.actor else place
    if who.has_one_monitor:
        bars: tuple[Bar, ...] = (Bar("", who.physical + who.stun, who.physical_boxes),)
    else:
        bars = (Bar("P", who.physical, who.physical_boxes), Bar("S", who.stun, who.stun_boxes))
    alive = who.status != "dead"
    labels = _lasting(encounter, who) if alive else []
    if who.wound_modifier and who.is_up and not hidden:
        labels.insert(0, f"wounds −{-who.wound_modifier}")
    if "services" in who.stats and alive and not hidden:
        labels.insert(0, f"owes {counted(who.stat('services'), bond_of(who).service)}")
    plain = Row(
        name=who.name,
        score="" if score is None or not who.is_up else str(score).replace("-", "−"),
        place=place,
        health=health_word(who),
        bars=bars,
        effects=tuple(labels),
        stances=tuple(_stances(encounter, who)) if alive else (),
        details=_details(encounter, who) if hidden and who.is_up else "",
        veiled=hidden,
    )
    is_online = who.traits.rated or who.matrix.host or who.matrix.own.boxes
    return with_the_matrix(encounter, who, plain) if is_online else plain


def _details(encounter: Encounter, who: Combatant) -> str:
    weapon, operator = who.in_hand, encounter.operator(who)
    on_pilot = pilot_defense(encounter, who) if who.traits.piloted else None
    reflexes = operator.rating("reaction") + operator.rating("intuition")
    parts = [
        f"defense {on_pilot[0].total if on_pilot else reflexes}",
        f"Body {who.rating('body')}",
        f"armor {who.armor}",
        f"wounds −{-who.wound_modifier}" if who.wound_modifier else "",
        f"Edge {who.edge_left}",
        counted(who.stat("services"), bond_of(who).service) if "services" in who.stats else "",
        weapon.name + (f" {weapon.rounds}/{weapon.capacity}" if weapon.feeds else "") if weapon else "",
        f"recoil {who.recoil}" if who.recoil else "",
        *secret_modifiers(encounter, who),
    ]
    return " · ".join(filter(None, parts))
