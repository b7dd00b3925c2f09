"""The pages behind a chase's Actions… and Other…."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from bot.dice.chances import percent
from bot.model.chase_requests import MakeManeuver
from bot.model.panels import ACTIONS_PAGE, ANSWERS_PAGE
from bot.model.record import Entry, Note, Verdict
from bot.model.wording import counted, listed
from bot.rules.common.panels import acting
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Panel
from bot.rules.common.panels.setup_openers import JOIN_CHASE_PAGE
from bot.rules.sr2.chase import legality, setup
from bot.rules.sr2.chase.choices import choices, is_legal
from bot.rules.sr2.chase.outlook import outlook
from bot.rules.sr2.chase.road import Road
from bot.rules.sr2.chase.state import LOST, Vehicle
from bot.rules.sr2.chase.tracker import bid_offers
from bot.rules.sr2.panel_parts import answers_page, offer_end_turn, open_for, pick_pool_dice
from bot.rules.sr2.rows import MANEUVERS, Maneuver

HIGHEST_THRESHOLD = 10


def _maneuver_page(road: Road, panel: Panel) -> None:
    own = acting.own_combatants(road, panel)
    driver = acting.pick_actor(panel, own)
    open_for(road, panel, driver)
    if name := panel.pick("k", "Maneuver", _maneuvers(road, driver), _usual(driver)):
        row = MANEUVERS.find(name)
        panel.title = f"{driver.name} · {row.name}"
        request = _pick_details(road, panel, driver, row)
        acting.say_preview(panel, partial(_preview, road, driver, row, request))
        panel.action(row.name, request, "primary")
    else:
        panel.title = f"{driver.name} has no maneuver to make now"
    for offer in bid_offers(road.encounter):
        panel.button(offer)
    offer_end_turn(road, panel, driver)
    if road.caller.is_gm:
        panel.button(setup.ADD_VEHICLES)


def _maneuvers(road: Road, driver: Vehicle) -> list[Item]:
    """Autocomplete's, and last the one that it leaves out: a pursuer's Flee, or the quarry's Pursue."""
    legal = _legal(road, driver, "maneuver")
    unusual = MANEUVERS[legality.SPRINTS[not driver.is_quarry]]
    if is_legal(road.encounter, driver, unusual, None):
        legal.append(Item(unusual.name, detail=str(outlook(road, driver, MakeManeuver(maneuver=unusual.id)))))
    return legal


def _usual(driver: Vehicle) -> str | None:
    if driver.may_force_in_passing:
        return MANEUVERS["force"].name
    return MANEUVERS[driver.last_maneuver].name if driver.last_maneuver in MANEUVERS else None


def _legal(road: Road, driver: Vehicle, option: str, **others: str) -> list[Item]:
    return acting.items_of(choices(road, acting.typing_as(driver, "chase maneuver", option, **others)))


def _pick_details(road: Road, panel: Panel, driver: Vehicle, row: Maneuver) -> MakeManeuver:
    request = MakeManeuver(maneuver=row.id, actor=driver.name, target=_pick_target(road, panel, driver, row))
    if not row.tested:
        return request
    request = replace(
        request, pool_dice=pick_pool_dice(panel, driver, driver.spare_dice, driver.last_pool_dice)
    )
    if row.id in legality.SPRINTS:
        most = [Item(str(stages), f"At most {counted(stages, 'stage')}") for stages in range(LOST)]
        stages = acting.pick_optional(panel, "n", "Stages", "Every stage earned", most)
        request = replace(request, stages=int(stages) if stages else None)
    if row.id == "trick":
        counts = range(2, HIGHEST_THRESHOLD + 1)
        needs = [Item(str(each), f"Needs {counted(each, 'success', 'successes')}") for each in counts]
        threshold = acting.pick_optional(panel, "h", "Threshold", "Needs 1 success", needs)
        request = replace(request, threshold=int(threshold) if threshold else None)
    switches = _legal(road, driver, "with", maneuver=row.id)
    return replace(
        request,
        switches=acting.pick_optional(panel, "s", "Switch", "No switch", switches),
        modifier=acting.pick_modifier(panel, "m", "TN modifier"),
        mishap_modifier=acting.pick_modifier(panel, "x", "Mishap TN modifier"),
    )


def _pick_target(road: Road, panel: Panel, driver: Vehicle, row: Maneuver) -> str | None:
    """Only where it makes a difference. Left out, the maneuver is against everyone whom it can be."""
    if row.id in legality.UNOPPOSED or not (driver.is_quarry or row.id in legality.CONTESTED):
        return None
    legal = [
        replace(each, label=f"Against {each.value}")
        for each in _legal(road, driver, "target", maneuver=row.id)
    ]
    if len(legal) == 1:
        return legal[0].value
    if row.id == "force" or not driver.is_quarry:
        quarry = road.require_both_sides()
        return panel.pick("t", "Target", legal, quarry.name) or None
    return ",".join(panel.pick_several("T", "Target: all, or pick some", legal)) or None


def _preview(road: Road, driver: Vehicle, row: Maneuver, request: MakeManeuver) -> Iterator[Entry]:
    seen = outlook(road, driver, request)
    yield Verdict(" · ".join(filter(None, [seen.test, seen.aim])))
    yield Note(row.summary)
    if seen.test:
        yield Note(f"Risk of a Mishap test: {percent(seen.mishap)}.")
    if driver.actions and driver.id == road.encounter.actor:
        yield Note("This turn's maneuver is made already.", tone="warning")
    if seen.supposed:
        yield acting.stand_in_note(listed(seen.supposed))


PAGES: dict[str, Callable[[Road, Panel], None]] = {
    ACTIONS_PAGE: _maneuver_page,
    ANSWERS_PAGE: answers_page,
    JOIN_CHASE_PAGE: setup.join_page,
    setup.VEHICLES_PAGE: setup.vehicles_page,
}
