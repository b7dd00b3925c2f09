"""Whatever is typed or pressed in a Shadowrun 5 chase, the answer is a card or a refusal."""

import os
import random

import pytest

from tests.support.road import chase, second_pursuer

FIGHTS = int(os.environ.get("NETHITS_FIGHTS", "4"))
VEHICLES = ("Fox", "Cop", "Bike")
EVERYONE = (*VEHICLES, "Rook", "Ghost", "Trooper")
MANEUVERS = ("catch up", "break away", "cut off", "ram", "stunt")
UPSETTING_STATS = ("moving=no", "unseen", "kind=person", "driver=none")


def any_line(generator, buttons):
    pick = generator.choice
    options = pick(["", "", "edge:true", "force:true", f"target:{pick(EVERYONE)}", "threshold:1"])
    upsets = [
        f"/chase remove name:{pick(VEHICLES)}",
        f"/combat remove name:{pick(EVERYONE)}",
        f"/damage target:{pick(EVERYONE)} amount:20P",
        f"/combat set name:{pick(VEHICLES)} stats:{pick(UPSETTING_STATS)}",
        f"/effect add target:{pick(VEHICLES)} name:{pick(['disabled', 'broken axle'])}",
        "/chase end",
    ]
    return pick(
        [
            *(f"/chase maneuver as:{pick(EVERYONE)} maneuver:{pick(MANEUVERS)} {options}" for _ in range(4)),
            *(f"press {pick(buttons or ['Actions'])}" for _ in range(3)),
            f"/attack as:Ghost target:{pick(EVERYONE)}",
            f"/edge as:{pick(['Rook', 'Trooper'])} use:second chance",
            f"/chase set name:{pick(VEHICLES)} range:{pick(['short', 'extreme'])}",
            f"/chase add name:{pick(VEHICLES)}",
            "/chase start rules:sr5 range:short",
            "/chase next",
            "/chase status",
            "/combat undo",
            pick(upsets),
        ]
    )


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_the_road_holds_only_the_fights_vehicles_and_a_refusal_changes_nothing(table, seed):
    generator = random.Random(seed)
    chase(table, "short")
    buttons = second_pursuer(table, "medium").buttons
    for _ in range(120):
        before = table.state
        line = table.attempt(any_line(generator, buttons))
        buttons = line.buttons or buttons
        assert line.ok or table.state == before
        encounter = table.state.encounter
        if encounter and (road := encounter.field.chase):
            assert road.quarry not in road.ranges
            assert all(encounter.combatants[each].traits.piloted for each in road.on_the_road)
            assert all(encounter.combatants[each].is_up for each in road.pursuers)
