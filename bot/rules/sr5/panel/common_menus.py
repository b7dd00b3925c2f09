"""The menus that several pages have."""

from collections.abc import Sequence
from string import ascii_uppercase, digits

from msgspec.structs import replace

from bot.model.record import Note
from bot.rules.common.on_the_map.sight import nearest_first, tokens, whereabouts
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Panel
from bot.rules.common.roster import groups
from bot.rules.sr5.mechanics.monitors import health_word
from bot.rules.sr5.mechanics.training import LUCKY_MOVE
from bot.rules.sr5.panel.actor import Actor
from bot.rules.sr5.rows.actions import EDGE_USES
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.weapon import Weapon

# By the key of its menu, each distance from a blast's aim point at which someone can be put.
RINGS = dict(zip(digits + ascii_uppercase, (*range(21), 25, 30, 40), strict=False))
RING_KEY, USUAL_RING = "n", "2"
SWITCHES_KEY = "s"
SOME_METRES = (1, 2, 3, 5, 8, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 250, 350, 500, 800)


def people(actor: Actor, among: Sequence[Combatant]) -> list[Item]:
    """Foes first, then allies, then whoever is down. Devices follow the people of their side."""

    def shelf(each: Combatant) -> str:
        return "Down" if not each.is_up else "Allies" if each.team == actor.who.team else "Foes"

    encounter, viewer = actor.fight.encounter, actor.who.id
    by_distance = sorted(among, key=lambda each: nearest_first(encounter, viewer, each.id))
    in_order = sorted(
        by_distance,
        key=lambda each: (
            not each.is_up,
            each.team == actor.who.team,
            each is actor.who,
            each.traits.passive,
        ),
    )
    return [
        Item(each.name, detail=whereabouts(encounter, viewer, each.id, health_word(each)), group=shelf(each))
        for each in in_order
    ]


def others_than(actor: Actor, *names: str) -> list[Item]:
    """Everyone else who is alive, and each group as a whole."""
    alive = [each for each in actor.fight.everyone if each.status != "dead" and each.name not in names]
    alive = [each for each in alive if each.has_a_place]
    whole = [
        Item(name, f"All of {name}", f"the group of {len(members)}", "Groups")
        for name, members in groups(actor.fight.encounter).items()
        if len(members) > 1 and actor.who not in members
    ]
    return people(actor, alive) + whole


def is_on_the_map(actor: Actor, name: str) -> bool:
    return any(each.name == name for each, _ in tokens(actor.fight.encounter))


def pick_near(actor: Actor, panel: Panel, aimed_at: str) -> str:
    """Who is near a blast, and how near, as `target` takes it. One distance is edited at a time."""
    pick_how_near(actor, panel, aimed_at)
    return pick_who_is_near(actor, panel, aimed_at, hint="Who else is near? Pick how near, then who.")


def pick_how_near(actor: Actor, panel: Panel, aimed_at: str) -> None:
    if _bystanders(actor, aimed_at):
        distances = [Item(key, f"{metres} m from {aimed_at}") for key, metres in RINGS.items()]
        panel.pick(RING_KEY, "How near", distances, USUAL_RING)


def _bystanders(actor: Actor, aimed_at: str) -> list[Item]:
    """A map knows who is near."""
    return [] if is_on_the_map(actor, aimed_at) else others_than(actor, aimed_at)


def pick_who_is_near(actor: Actor, panel: Panel, aimed_at: str, hint: str = "") -> str:
    everyone = _bystanders(actor, aimed_at)
    if not everyone:
        return aimed_at
    near = {key: panel.peek(key, everyone) for key in RINGS}
    ring = next(iter(panel.peek(RING_KEY, [Item(key) for key in RINGS])), USUAL_RING)
    elsewhere = {name for key, names in near.items() if key != ring for name in names}
    free = [each for each in everyone if each.value not in elsewhere]
    near[ring] = panel.pick_several(ring, f"Who is {RINGS[ring]} m from {aimed_at}?", free)
    placed = [(name, RINGS[key]) for key, names in near.items() for name in names]
    caught = ", ".join(f"{name} at {metres} m" for name, metres in placed)
    if placed or hint:
        panel.say(Note(f"Also near: {caught}." if placed else hint))
    # A group comes first, so that a member who is named has their own distance.
    whole = groups(actor.fight.encounter)
    return ",".join(
        [
            f"{aimed_at}@0",
            *(f"{name}@{metres}" for name, metres in sorted(placed, key=lambda each: each[0] not in whole)),
            *([f"{aimed_at}@0"] if any(name in whole for name, _ in placed) else []),
        ]
    )


def peek_luck(panel: Panel) -> str | None:
    """Lucky Move, if it is among the switches. It opens untrained moves in the menus before theirs."""
    return LUCKY_MOVE.name if panel.peek(SWITCHES_KEY, [Item(LUCKY_MOVE.name)]) else None


def pick_switches(actor: Actor, panel: Panel, command: str, **others: str | None) -> str | None:
    legal = actor.legal(command, "with", **others)
    return ",".join(panel.pick_several(SWITCHES_KEY, "Switches", legal)) or None


def pick_edge(actor: Actor, panel: Panel) -> bool:
    left, push = actor.fight.operator(actor.who.id).edge_left, EDGE_USES["push-the-limit"]
    items = [
        Item("", "No Edge before the roll"),
        Item(push.id, f"{push.name} (1 of {left} Edge)", push.summary),
    ]
    return bool(left and panel.pick("e", "Edge", items))


def group_of(actor: Actor) -> list[Combatant]:
    members = groups(actor.fight.encounter).get(actor.who.group, [])
    return [each for each in members if each.is_up and actor.fight.caller.controls(each.player)]


def shelved(items: Sequence[Item], group: str) -> list[Item]:
    return [replace(item, group=group) for item in items]


def pick_range(actor: Actor, panel: Panel, weapon: Weapon | None) -> str | None:
    return panel.pick("r", "Range", ranges(actor, weapon)) or None


def ranges(actor: Actor, weapon: Weapon | None) -> list[Item]:
    bands = actor.legal("attack", "range", weapon=weapon.name) if weapon else actor.legal("cast", "range")
    return [
        Item("", "Range as it stands"),
        *(replace(each, label=f"{each.value.capitalize()} range") for each in bands),
        *(Item(str(metres), f"{metres} m") for metres in SOME_METRES),
    ]
