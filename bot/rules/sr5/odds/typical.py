"""The typical opponent, who stands in for a hidden NPC so that a player's odds give nothing away."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.monitors import health_word
from bot.rules.sr5.state.abilities import Abilities
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.damage_code import DamageCode
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.turns import Initiative
from bot.rules.sr5.state.weapon import Weapon

SKILLS = dict.fromkeys(("unarmed", "gymnastics", "perception"), 3)
SIDEARM = Weapon(
    name="weapon", category="heavy-pistol", skill="pistols", damage=DamageCode(8), accuracy=5, modes=("SA",)
)


def hide_npcs(fight: Fight, involved: Collection[Combatant]) -> list[Combatant]:
    """Puts a typical opponent in the place of any of these, their vehicles or their drivers, if hidden."""
    seats = [each.ride.vehicle for each in involved if each.ride]
    involved = [*involved, *(fight[each] for each in seats if each and each in fight)]
    drivers = [fight[each.driver] for each in involved if each.driver and each.driver in fight]
    return [fight.put(typical(each)) for each in (*involved, *drivers) if fight.hides_from_caller(each)]


def typical(who: Combatant) -> Combatant:
    """Built afresh from what the tracker and the cards show, so a new field is private by default."""
    armed = not who.traits.mounts_weapons
    blank = Combatant(
        id=who.id,
        name=who.name,
        group=who.group,
        kind=who.kind,
        # Anyone who looks can see that it is on the astral plane.
        abilities=Abilities(powers=tuple(each for each in who.abilities.powers if each.id == "dual-natured")),
        stats=who.traits.typical | (SKILLS if armed else {}),
        weapons=(SIDEARM,) if armed else (),
        main_hand=SIDEARM.name if armed else "",
        effects=tuple(_as_shown(effect, who) for effect in who.effects),
        cover=who.cover,
        ride=who.ride,
        unaware=who.unaware,
        defenses=who.defenses,
        distances=who.distances,
        # A score is public, but this one only has to pay for a defense that is supposed.
        initiative=Initiative(
            rolled=None if who.initiative.rolled is None else 1000, delay=who.initiative.delay
        ),
    )
    hurt = [replace(blank, physical=boxes) for boxes in range(2 * blank.physical_boxes)]
    alike = [each for each in hurt if health_word(each) == health_word(who)] or [blank]
    return alike[(len(alike) - 1) // 2]


def stated(who: Combatant) -> str:
    """A stand-in's numbers, for the card."""
    defense = who.rating("reaction") + who.rating("intuition")
    boxes = f"{who.physical} of {who.physical_boxes} boxes filled"
    return f"defense {defense}, Body {who.rating('body')}, armor {who.armor}, {boxes}"


def _as_shown(effect: Effect, who: Combatant) -> Effect:
    willpower = who.traits.typical.get("willpower") or who.traits.typical["pilot"]
    dice = willpower if effect.id == "full-defense" else effect.dice
    if effect.scope and effect.id != "full-defense":
        # The GM typed this modifier.
        dice = 0
    return replace(effect, dice=dice, changes={}, power=0, until=0, clocks=())


def first_up(group: list[Combatant]) -> Combatant:
    """Whom a question about a whole group is answered for."""
    return next((each for each in group if each.is_up), group[0])
