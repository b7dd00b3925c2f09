"""Cover, posture, movement, and zones and grenades to get away from."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.wording import listed
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.actions.attack.area import blasts, grenades
from bot.rules.sr5.actions.attack.resolution.defend import COVER_DICE
from bot.rules.sr5.actions.attack.resolution.defense_choice import go_on_full_defense
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics import movement
from bot.rules.sr5.mechanics.effects import add_effect, fall_prone, remove_effect
from bot.rules.sr5.mechanics.pools import attribute_pool, skill_pool
from bot.rules.sr5.mechanics.travel import get_clear
from bot.rules.sr5.mechanics.zones import covered_by, expose, expose_to_all, suppression
from bot.rules.sr5.state.field import Zone
from bot.rules.sr5.state.rounding import part_of

STAND_THRESHOLD = 2
SHORT_STRIDERS = ("dwarf", "troll")


def take_cover(context: ActContext) -> None:
    is_good = context.row.id == "take-good-cover" or _has_good_cover(context)
    cover = context.value_among(("partial", "good"), "good" if is_good else "partial")
    context.fight.change(context.actor_id, cover=cover)
    context.did(f"takes {cover} cover (+{COVER_DICE[cover]} to defend)")


def _has_good_cover(context: ActContext) -> bool:
    """On the map, against a foe who can see them."""
    positions, who = positions_in(context.fight.encounter), context.actor
    foes = (each for each in context.fight.everyone if each.team != who.team and each.is_up)
    return any(
        positions.cover(each.id, who.id) == "good" and positions.sees(each.id, who.id) for each in foes
    )


def leave_cover(context: ActContext) -> None:
    context.fight.change(context.actor_id, cover="none")
    context.did("leaves cover")
    expose_to_all(context.fight, context.actor_id)


def stand(context: ActContext) -> None:
    if (
        context.actor.wound_modifier
        and not context.test(attribute_pool(context.actor, "body", "willpower"), None, STAND_THRESHOLD).passed
    ):
        context.did("is too hurt to get up", well=False)
        return
    get_up(context)
    context.did("stands up")


def get_up(context: ActContext) -> None:
    remove_effect(context.fight, context.actor_id, "prone")
    expose_to_all(context.fight, context.actor_id)


def drop_prone(context: ActContext) -> None:
    fall_prone(context.fight, context.actor_id)
    context.did("drops prone")


def move(context: ActContext) -> None:
    metres = context.metres()
    if metres is None:
        raise Refusal("Say how far, as in /act action:move value:6.")
    context.did(f"moves {metres} m")
    _go(context, metres)


def run(context: ActContext) -> None:
    context.did("runs" + (f" {context.metres()} m" if context.metres() else ""))
    if context.actor.has("running"):
        # Running has taken this pass's Free Action already.
        context.paid = True
    movement.begin_run(context.fight, context.actor_id)
    _go(context, context.metres())


def sprint(context: ActContext) -> None:
    fight = context.fight
    who = context.actor
    if len(who.this_turn.sprints) >= max(part_of(who.rating("running"), 2), 1):
        fight.forbid(f"{who.name} has sprinted as often as half their Running skill allows this round.")
    roll = context.test(skill_pool(who, "running", "strength"), who.physical_limit, ignoring=["running"])
    gained = roll.scored * (1 if who.metatype in SHORT_STRIDERS else 2)
    fight.change_this_turn(who.id, sprints=(*who.this_turn.sprints, gained))
    add_effect(fight, who.id, "sprinting")
    context.did(f"sprints, for {gained} m more this round")
    movement.start_running(fight, who.id)
    _go(context, context.metres())


def full_defense(context: ActContext) -> None:
    go_on_full_defense(context.fight, context.actor_id)
    context.did("goes on Full Defense")


def enter_zone(context: ActContext) -> None:
    fight, who = context.fight, context.actor
    goes_inside = context.value_among(("inside", "beside"), "inside") == "inside"
    already_there = (
        positions_in(fight.encounter).inside if goes_inside else positions_in(fight.encounter).beside
    )
    zones = [
        zone for zone in _named_zones(context) if zone.firer != who.id and who.id not in already_there(zone)
    ]
    if not zones:
        raise Refusal(f"{who.name} has no other zone to go into.")
    if len(zones) > 1:
        firers = listed((fight[zone.firer].name for zone in zones), "or")
        raise Refusal(f"Name whose zone with target: {firers}.")
    zone = positions_in(fight.encounter).with_place(zones[0], who.id, "inside" if goes_inside else "beside")
    _leave(context, zones)
    fight.change_field(
        zones=tuple(zone if each.firer == zone.firer else each for each in fight.encounter.field.zones)
    )
    fight.note(
        f"{who.name} moves {'into' if goes_inside else 'next to'} {fight[zone.firer].name}'s fire: "
        f"−{suppression(fight.encounter, context.actor)} to actions."
    )
    if goes_inside:
        expose(fight, zone, who.id)


def leave_zone(context: ActContext) -> None:
    fight, who = context.fight, context.actor
    left = [zone for zone in _named_zones(context) if who.id in covered_by(fight.encounter, zone)]
    if not left:
        raise Refusal(f"{who.name} is in no zone of theirs. Leave out target to get clear of all.")
    context.did(f"gets clear of the fire from {listed(fight[zone.firer].name for zone in left)}")
    if any(zone.cone for zone in left) and fight.encounter.square_of(who.id):
        get_clear(fight, who.id, left)
        left = [zone for zone in left if not zone.cone]
    _leave(context, left)


def detonate(context: ActContext) -> None:
    fight = context.fight
    own = [
        each
        for each in fight.encounter.field.grenades
        if each.thrower == context.actor_id and each.trigger == "manual"
    ]
    if context.declared.targets:
        own = [positions_in(fight.encounter).moved_to(each, context.declared.targets) for each in own]
    if own:
        blasts.explode(fight, own)


def react_to_grenade(context: ActContext) -> None:
    fight, who = context.fight, context.actor
    grenade = blasts.nearest_grenade(fight.encounter, who.id)
    if grenade is None:
        raise Refusal(f"There is no live grenade near {who.name}.")
    if problem := grenades.reaction_problem(fight, who.id, grenade, context.row):
        fight.forbid(problem)
    context.pay()
    grenades.react(
        fight,
        who.id,
        grenade,
        context.row,
        context.declared,
        run=context.metres(),
        at=context.declared.targets,
    )
    if not blasts.lies_waiting(grenade):
        fight.excuse(who.id, "blast")
    elif moved := blasts.live(fight, grenade.id):
        grenades.announce_waiting(fight, moved)


def _go(context: ActContext, metres: int | None) -> None:
    """A move is away from any grenade that lies waiting, unless `target` says who is now how far from it."""
    fight, declared = context.fight, context.declared
    waiting = [each for each in fight.encounter.field.grenades if blasts.lies_waiting(each)]
    if metres is not None:
        movement.move(fight, context.actor_id, metres)
        if square := fight.encounter.square_of(context.actor_id):
            fight.note(
                f"{context.actor.name}'s token stays at {square}. /move goes across the map.", detail=True
            )
    if waiting and declared.gives_metres:
        restated = positions_in(fight.encounter).with_metres(waiting[-1], declared.targets)
        if positions_in(fight.encounter).from_blast(restated).get(restated.smothered_by or 0):
            restated = replace(restated, smothered_by=None)
        blasts.place(fight, restated)
        grenades.announce_waiting(fight, restated)
    else:
        blasts.step_away(fight, context.actor_id, metres or 0, waiting)


def _leave(context: ActContext, left: list[Zone]) -> None:
    fight = context.fight
    zones = (
        positions_in(fight.encounter).with_place(zone, context.actor_id, "clear") if zone in left else zone
        for zone in fight.encounter.field.zones
    )
    fight.change_field(zones=tuple(zones))
    movement.leave_position(fight, context.actor_id)


def _named_zones(context: ActContext) -> list[Zone]:
    firers = {each.id for each in context.targets}
    return [zone for zone in context.fight.encounter.field.zones if not firers or zone.firer in firers]
