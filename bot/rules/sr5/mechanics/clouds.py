"""Clouds of smoke and gas: who is in them, what gas does to those who stay, and what smoke hides."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from bot.geometry.squares import Square
from bot.model.wording import listed
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.engine.typed_positions import IN_A_CLOUD, cloud_among, lurks_in
from bot.rules.sr5.mechanics.toxins import poison, resist_toxin, why_unharmed
from bot.rules.sr5.rows.gear import TOXINS
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.field import Cloud, Grenade
from bot.rules.sr5.state.scene import Scene

CLOUD_TURNS = 4
HEAVY_SMOKE = 3
THROUGH_SMOKE = "through-smoke"


def billow(fight: Fight, grenade: Grenade) -> None:
    """A smoke or gas grenade goes off."""
    positions = positions_in(fight.encounter)
    cloud = Cloud(
        id=grenade.id,
        warhead=grenade.warhead,
        until=max(fight.encounter.turn.number, 1) + CLOUD_TURNS - 1,
        at=grenade.at,
        smothered=grenade.smothered_by is not None,
    )
    for combatant_id, metres in positions.from_blast(grenade).items():
        cloud = positions.with_cloud_place(cloud, combatant_id, inside=metres <= cloud.radius)
    place_cloud(fight, cloud)
    fight.verdict(cloud_text(fight.encounter, cloud), "warning")
    if cloud.area and fight.encounter.map:
        fight.entries.append(cloud.area)
    follow_clouds(fight)


def place_cloud(fight: Fight, cloud: Cloud) -> None:
    clouds = {each.id: each for each in fight.encounter.field.clouds} | {cloud.id: cloud}
    fight.change_field(clouds=tuple(clouds.values()))


def set_cloud_place(fight: Fight, cloud: Cloud, combatant_id: int, *, inside: bool) -> None:
    """Where no map says it."""
    who = fight[combatant_id]
    mark = Effect(id=IN_A_CLOUD, place=cloud.id, ends="turn", until=cloud.until)
    others = tuple(each for each in who.effects if (each.id, each.place) != (mark.id, mark.place))
    fight.change(who.id, effects=(*others, mark) if inside and who.unseen else others)
    if not who.unseen:
        place_cloud(fight, positions_in(fight.encounter).with_cloud_place(cloud, who.id, inside=inside))


def cloud_text(encounter: Encounter, cloud: Cloud) -> str:
    names = listed(encounter.combatants[each].name for each in positions_in(encounter).in_cloud(cloud))
    where = f" at {cloud.at}" if cloud.at else ""
    return f"{cloud.name}{where} hangs over {names or 'nobody'} until round {cloud.until} ends"


def follow_clouds(fight: Fight) -> None:
    """Gas doses whoever has come into it, and loses count of whoever has gone."""
    for number, cloud in enumerate(fight.encounter.field.clouds):
        if cloud.gas:
            _flush_out(fight, cloud)
        for who in fight.everyone:
            if not who.unseen and lurks_in(who, cloud):
                set_cloud_place(fight, fight.encounter.field.clouds[number], who.id, inside=True)
        cloud = cloud_among(fight.encounter.field.clouds[number], fight.encounter.combatants)
        if cloud.gas:
            now = max(fight.encounter.turn.number, 1)
            inside = [
                each for each in positions_in(fight.encounter).in_cloud(cloud) if not fight[each].unseen
            ]
            _dose(fight, cloud, (each for each in inside if each not in cloud.entered))
            cloud = replace(cloud, entered={each: cloud.entered.get(each, now) for each in inside})
        place_cloud(fight, cloud)


def _flush_out(fight: Fight, cloud: Cloud) -> None:
    """Gas gives away the unseen whom it harms. A step of the unseen is secret, so the next one does it."""
    if not fight.encounter.unseen or fight.is_trial or fight.replaying or fight.in_exchange:
        return
    if any(each.unseen for each in fight.everyone):
        return
    positions, gas = positions_in(fight.encounter), TOXINS[cloud.gas]
    for who in list(fight.encounter.unseen.values()):
        square = fight.encounter.unseen_squares.get(who.id)
        is_exposed = who.status != "dead" and not why_unharmed(who, gas, gas.vectors)
        if is_exposed and (lurks_in(who, cloud) or (square and positions.is_clouded(cloud, square))):
            fight.flush_out(who.id)


def pass_through(fight: Fight, combatant_id: int, squares: Collection[Square]) -> None:
    """After a move: one dose from each gas that lay on the way, but at neither end of it."""
    positions = positions_in(fight.encounter)
    for cloud in fight.encounter.field.clouds:
        is_at_an_end = combatant_id in cloud.entered or combatant_id in positions.in_cloud(cloud)
        if cloud.gas and not is_at_an_end and any(positions.is_clouded(cloud, each) for each in squares):
            _dose(fight, cloud, [combatant_id])


def _dose(fight: Fight, cloud: Cloud, combatant_ids: Iterable[int]) -> None:
    for each in combatant_ids:
        if fight[each].status != "dead":
            poison(fight, each, TOXINS[cloud.gas])


def linger(fight: Fight) -> None:
    """As a round ends: those who have stayed in gas test again, and old clouds clear."""
    if not fight.encounter.field.clouds:
        return
    follow_clouds(fight)
    now, clouds = fight.encounter.turn.number, fight.encounter.field.clouds
    for cloud in clouds:
        for combatant_id, since in cloud.entered.items():
            who, gas = fight[combatant_id], TOXINS[cloud.gas]
            # The first interval's test is that of their dose.
            intervals, part = divmod(now - since, max(gas.speed, 1))
            is_exposed = who.status != "dead" and not why_unharmed(who, gas, gas.vectors)
            if intervals > 1 and not part and is_exposed:
                power = gas.power + intervals - 1
                fight.note(f"{who.name} is still in the {gas.name} (Power {power}).")
                resist_toxin(fight, who.id, gas, power)
        if cloud.until <= now:
            fight.note(f"{cloud.name} clears.", tone="good")
    fight.change_field(clouds=tuple(each for each in clouds if each.until > now))


def scene_between(
    encounter: Encounter, viewer: int, target: int | Square | None = None, switches: Collection[str] = ()
) -> Scene:
    """The scene, with any smoke that lies on this line of sight."""
    if not encounter.field.clouds:
        return encounter.scene
    positions = positions_in(encounter)
    smokes = [
        cloud.smoke
        for cloud in encounter.field.clouds
        if cloud.smoke and (THROUGH_SMOKE in switches or positions.looks_through(cloud, viewer, target))
    ]
    if not smokes:
        return encounter.scene
    return replace(encounter.scene, visibility=HEAVY_SMOKE, thermal_smoke="thermal" in smokes)
