"""Setting a chase up by tapping: the pages behind Join the chase and Add vehicles…."""

from msgspec.structs import replace

from bot.errors import NotYours
from bot.model.chase_requests import AddVehicle
from bot.model.names import fold
from bot.model.record import Note, Offer
from bot.model.wording import listed
from bot.rules.common.panels.address import opener
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Panel
from bot.rules.common.panels.setup_openers import JOIN_CHASE
from bot.rules.common.panels.squads import LONGEST_UNLETTERED, SQUAD_SIZES, lettered_apart
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import LOST, PURSUER, QUARRY, STAGES, Vehicle
from bot.rules.sr2.phase_cards import end_turn_offer
from bot.rules.sr2.rows import VEHICLES

VEHICLES_PAGE = "vehicles"
ADD_VEHICLES = opener("Add vehicles…", VEHICLES_PAGE, scope="chase")
# By the key of its menu: a driver's stat, its label, and the ratings on offer.
DRIVER_MENUS = {
    "k": ("skill", "Vehicle skill", range(1, 13)),
    "r": ("reaction", "Reaction", range(1, 16)),
    "p": ("control-pool", "Control Pool", range(16)),
    "g": ("rig", "Control rig", range(4)),
}


def opening_offers(road: Road) -> tuple[Offer, ...]:
    return JOIN_CHASE, ADD_VEHICLES, _begin_offer(road)


def join_page(road: Road, panel: Panel) -> None:
    panel.title = "What do you drive?"
    player = road.caller.player
    # A comma would part the name in two.
    name = player.name.replace(",", "")[:LONGEST_UNLETTERED].strip() or "Driver"
    request = _pick_vehicle(road, panel, name)
    panel.action(f"Join as {request.name}", replace(request, player=player), "primary")


def vehicles_page(road: Road, panel: Panel) -> None:
    if not road.caller.is_gm:
        raise NotYours(f"Only the GM may add NPCs' vehicles. {JOIN_CHASE.label} brings in your own.")
    panel.title = "Add vehicles"
    request = _pick_vehicle(road, panel)
    if request.side == QUARRY:
        panel.action("Add the quarry", request, "primary")
        panel.afterwards = (ADD_VEHICLES,)
        return
    chase = road.encounter
    ranges = [Item(stage, f"At {stage} range") for stage in STAGES[:LOST]]
    request = replace(request, range=panel.pick("d", "Range", ranges, STAGES[chase.range]))
    for size in SQUAD_SIZES:
        panel.action(f"Add {size}", replace(request, count=size), "primary")
    is_ready = chase.quarry and not chase.turn.number
    panel.afterwards = (ADD_VEHICLES, _begin_offer(road)) if is_ready else (ADD_VEHICLES,)


def _begin_offer(road: Road) -> Offer:
    """Not "Roll initiative", which the card of a fight in the same channel says."""
    return replace(end_turn_offer(road, "Begin the chase"), style="plain")


def _pick_vehicle(road: Road, panel: Panel, name: str = "") -> AddVehicle:
    """Without a `name`, it is called after its side."""
    panel.stamp = repr([each.id for each in road.everyone]).encode()
    if present := listed(f"{each.name} ({each.side})" for each in road.everyone):
        panel.say(Note(f"On the road: {present}."))
    sides = [Item(QUARRY, "The quarry", "Is being chased"), Item(PURSUER, "A pursuer", "Gives chase")]
    side = PURSUER if road.encounter.quarry else panel.pick("s", "Side", sides)
    model = VEHICLES[panel.pick("v", "Vehicle", [Item(row.id, row.name, row.summary) for row in VEHICLES])]
    panel.say(Note(model.numbers(), detail=True))
    stats = []
    for key, (stat, label, ratings) in DRIVER_MENUS.items():
        items = [Item(str(rating), f"{label} {rating}") for rating in ratings]
        usual = str(Vehicle.defaults.get(stat, 0))
        # What is not stated may still come from the fight, as a rider's skill does.
        if (rating := panel.pick(key, label, items, usual)) != usual:
            stats.append(f"{stat}={rating}")
    taken = {fold(each) for vehicle in road.everyone for each in (vehicle.name, vehicle.group)}
    return AddVehicle(
        name=lettered_apart(name or side.title(), taken),
        side=side,
        vehicle=model.name,
        stats=" ".join(stats) or None,
    )
