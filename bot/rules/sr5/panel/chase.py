"""Running a chase by tapping: the pages behind Add vehicles… and the GM's Chase…."""

from msgspec.structs import replace

from bot.errors import NotYours, Stale
from bot.model.chase_requests import AddVehicle, EndChase, RemoveVehicle, SetChase
from bot.model.names import fold
from bot.model.record import Note
from bot.model.stored import pack
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Action, Panel
from bot.rules.common.panels.squads import LONGEST_UNLETTERED, lettered_apart
from bot.rules.sr5.actions.chase.declaration import ADD_VEHICLES
from bot.rules.sr5.autocomplete.chase import could_join
from bot.rules.sr5.cards import chase as cards
from bot.rules.sr5.cards.action_buttons import end_turn_offer
from bot.rules.sr5.commands.chase import PURSUER, QUARRY
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.vehicles.aboard import riders_of, vehicle_around
from bot.rules.sr5.panel.actor import Actor
from bot.rules.sr5.rows.base import spelled_out
from bot.rules.sr5.rows.chases import RANGES
from bot.rules.sr5.rows.gear import VEHICLES
from bot.rules.sr5.rows.kinds import KINDS
from bot.rules.sr5.state.chase import Chase, range_name
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.ride import DIFFICULTIES, TERRAINS

THRESHOLDS = {threshold: f"Threshold {threshold}: {name}" for name, threshold in DIFFICULTIES.items()}
USUAL_MODEL = "ford-americar"


def running_chase(fight: Fight) -> Chase:
    if chase := fight.encounter.chase:
        return chase
    raise Stale("That panel belongs to a chase that has ended.")


def runs_the_chase(actor: Actor) -> bool:
    return actor.fight.encounter.has_own_chase and actor.fight.caller.is_gm


def could_join_the_chase(actor: Actor) -> bool:
    """A player who is not on the road yet. The GM's way in is Chase…."""
    encounter = actor.fight.encounter
    if encounter.chase is None or actor.fight.caller.is_gm:
        return False
    ride = vehicle_around(encounter, actor.who)
    return bool(could_join(actor.fight)) or not (ride and encounter.chase.has(ride.id))


def vehicles_page(fight: Fight, panel: Panel) -> None:
    """A vehicle of the fight, or a new one from the catalogue. A player has only their own to pick from."""
    chase = running_chase(fight)
    panel.title, panel.stamp = "Add a vehicle to the chase", pack(chase)
    panel.say(*map(Note, cards.road_picture(fight.encounter, chase).lines))
    request, vehicle = _pick_vehicle(fight, panel)
    sides = [Item(QUARRY, "The quarry", "Is being chased"), Item(PURSUER, "A pursuer", "Gives chase")]
    side = PURSUER if chase.quarry else panel.pick("s", "Side", sides)
    request = replace(_pick_crew(fight, panel, request, vehicle), side=side)
    if side == PURSUER:
        ranges = [Item(each, f"At {each} range") for each in RANGES]
        request = replace(request, range=panel.pick("r", "Range", ranges, range_name(chase.opening_range)))
    panel.action(f"Add {request.name}", request, "primary")
    panel.afterwards = (ADD_VEHICLES,)
    has_both_sides = chase.quarry or (side == QUARRY and chase.pursuers)
    if has_both_sides and fight.caller.is_gm and not fight.encounter.turn.number:
        panel.afterwards += (replace(end_turn_offer(fight), label="Begin the chase", style="plain"),)


def _pick_vehicle(fight: Fight, panel: Panel) -> tuple[AddVehicle, Combatant | None]:
    own = {f"#{each.id}": each for each in could_join(fight)}
    items = [Item(key, each.name, "in this fight", "In this fight") for key, each in own.items()]
    items += (Item(row.id, row.name, row.summary, f"New {row.kind}") for row in VEHICLES)
    # A rigger's drone is nearly always in the fight, and is seldom what is being chased.
    usual = next((key for key, each in own.items() if each.kind == "vehicle"), USUAL_MODEL)
    picked = panel.pick("v", "Vehicle", items, usual)
    if picked in own:
        return AddVehicle(name=own[picked].name), own[picked]
    row = VEHICLES[picked]
    panel.say(Note(row.numbers(), detail=True))
    taken = {fold(name) for each in fight.everyone for name in (each.name, each.group)}
    return AddVehicle(name=lettered_apart(row.called[:LONGEST_UNLETTERED], taken), vehicle=row.name), None


def _pick_crew(fight: Fight, panel: Panel, request: AddVehicle, vehicle: Combatant | None) -> AddVehicle:
    """From those whom the presser plays, and who are in no other vehicle."""
    encounter = fight.encounter
    free = [
        each
        for each in fight.everyone
        if each.traits.on_foot
        and fight.caller.controls(each.player)
        and not each.unseen
        and vehicle_around(encounter, each) in (None, vehicle)
    ]
    driver = vehicle.driver if vehicle else None
    if driver is None:
        skill = (
            vehicle.rigging.piloting if vehicle else f"pilot-{VEHICLES.find(request.vehicle or '').piloting}"
        )
        drivers = [
            Item(str(each.id), f"{each.name} drives", _training(each, skill)) for each in free if each.is_up
        ]
        usual = drivers[0].value if drivers and not (vehicle or fight.caller.is_gm) else ""
        if picked := panel.pick("d", "Driver", [Item("", "Its Pilot drives"), *drivers], usual):
            driver = int(picked)
            request = replace(request, stats=f'driver="{fight[driver].name}"')
    traits = vehicle.traits if vehicle else KINDS[VEHICLES.find(request.vehicle or "").kind]
    aboard = [each.name for each in riders_of(encounter, vehicle)] if vehicle else []
    others = [Item(each.name) for each in free if each.id != driver and each.name not in aboard]
    if traits.operated == "from-inside" and (boarding := panel.pick_several("p", "Passengers", others)):
        request = replace(request, riders=",".join([*aboard, *boarding]))
    return request


def _training(driver: Combatant, skill: str) -> str:
    rating = driver.rating(skill)
    return f"{spelled_out(skill)} {rating}" if rating else f"No {spelled_out(skill)} skill"


def chase_page(fight: Fight, panel: Panel) -> None:
    chase = running_chase(fight)
    if not fight.caller.is_gm:
        raise NotYours("Only the GM runs the chase. A driver's turn card has Maneuver….")
    panel.title, panel.stamp, panel.afterwards = "The chase", pack(chase), (cards.RUN_THE_CHASE,)
    panel.say(*cards.road_in_words(fight.encounter, chase))
    difficulties = [Action(label, SetChase(threshold=each)) for each, label in THRESHOLDS.items()]
    difficulties += (
        Action(f"{each.title()} terrain: +{added}", SetChase(terrain=each))
        for each, added in TERRAINS.items()
    )
    panel.action_menu("h", "Threshold or terrain…", difficulties)
    names = [fight[each].name for each in chase.ranges]
    moves = (
        Action(f"{name} to {band} range", SetChase(name=name, range=band), group=name)
        for name in names
        for band in RANGES
    )
    panel.action_menu("r", "Change a range…", moves)
    leaving = (
        Action(f"Remove {fight[each].name}", RemoveVehicle(fight[each].name)) for each in chase.on_the_road
    )
    panel.action_menu("x", "Take out of the chase…", leaving)
    switch = cards.environment_offer(chase)
    panel.action(switch.label, switch.press)
    panel.button(ADD_VEHICLES)
    panel.action("End the chase", EndChase(), "danger")
