"""What autocomplete and a phase's buttons offer in a chase."""

from bot.errors import Refusal
from bot.model.chase_requests import MakeManeuver
from bot.model.choices import Choice, Typing
from bot.rules.common.roster import name_choices
from bot.rules.sr2.chase import legality
from bot.rules.sr2.chase.options import switch_examples
from bot.rules.sr2.chase.outlook import outlook
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import LOST, Chase, Vehicle
from bot.rules.sr2.rows import MANEUVERS, VEHICLES, Maneuver


def legal_maneuvers(chase: Chase, driver: Vehicle, target: str | None = None) -> list[Maneuver]:
    """A pursuer may Flee and the quarry Pursue, but neither is offered."""
    unusual = legality.SPRINTS[not driver.is_quarry]
    return [row for row in MANEUVERS if row.id != unusual and is_legal(chase, driver, row, target)]


def choices(road: Road, typing: Typing) -> list[Choice]:
    chase = road.encounter
    if typing.option == "vehicle":
        return [Choice(row.name, row.stats) for row in VEHICLES]
    if typing.option == "riders":
        everyone = road.fight.combatants.values() if road.fight else ()
        return [*(Choice(who.name) for who in everyone if road.caller.controls(who.player)), Choice("none")]
    if typing.option in ("as", "name"):
        return name_choices(chase, [each for each in road.everyone if road.caller.controls(each.player)])
    row = MANEUVERS.match(typing.others.get("maneuver", ""))
    if typing.option == "with":
        return [Choice(each) for each in switch_examples(row)]
    driver = road.drivers(typing.others.get("as"))[0]
    if typing.option == "target":
        others = (each for each in road.everyone if each.id != driver.id and each.range != LOST)
        return [
            Choice(each.name, "the quarry" if each.is_quarry else f"{each.stage} range")
            for each in others
            if row is None or is_legal(chase, driver, row, each.name)
        ]
    return _maneuver_choices(road, driver, typing)


def _maneuver_choices(road: Road, driver: Vehicle, typing: Typing) -> list[Choice]:
    """Each with its effect and chance: against the typed target, else the usual one, else the first legal."""
    typed, pool_dice = typing.others.get("target"), typing.others.get("pool-dice", "")
    dice = min(int(pool_dice[:3]), driver.spare_dice) if pool_dice.isdecimal() else 0
    outlooks: dict[str, str] = {}
    for target in dict.fromkeys((typed, None, *(each.name for each in road.everyone))):
        for row in legal_maneuvers(road.encounter, driver, target):
            if row.id not in outlooks:
                request = MakeManeuver(maneuver=row.id, target=target, pool_dice=dice if row.tested else 0)
                outlooks[row.id] = str(outlook(road, driver, request))
    return [Choice(row.name, outlooks[row.id]) for row in MANEUVERS if row.id in outlooks]


def is_legal(chase: Chase, driver: Vehicle, row: Maneuver, target: str | None) -> bool:
    try:
        legality.check(Road.looking_at(chase), driver, row, target)
    except Refusal:
        return False
    return True
