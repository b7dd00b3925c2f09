"""Calling a shot: what it needs, what it costs and where it is aimed."""

import re

from msgspec import Struct

from bot.errors import Refusal
from bot.model.names import find, fold, matches, split_list
from bot.model.terms import Term, nonzero
from bot.model.wording import listed
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import charge
from bot.rules.sr5.mechanics.effects import end_effects
from bot.rules.sr5.mechanics.needs import Situation, require
from bot.rules.sr5.mechanics.training import require_training
from bot.rules.sr5.rows.actions import EDGE_USES
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.rows.gear import AMMO
from bot.rules.sr5.rows.shots import SHOTS, ShotRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Side
from bot.rules.sr5.state.rounding import part_of

MIRACLE_DICE = 4


class CalledShot(Struct, frozen=True):
    """`location` is the shot itself when that is a location. `picks` are effect ids, if any were named."""

    shot: ShotRow
    location: ShotRow | None = None
    side: Side = ""
    picks: tuple[str, ...] | None = None

    @property
    def name(self) -> str:
        if self.location is None:
            return self.shot.name
        place = f"{self.side.title()} {self.location.name}".strip()
        return place if self.shot is self.location else f"{self.shot.name} ({place})"

    @property
    def limit(self) -> int | None:
        limit = (self.location or self.shot).limit
        return None if limit is None else limit * self.shot.limit_factor


def read_called_shot(
    typed_shot: str | None, typed_location: str | None = None, typed_effects: str | None = None
) -> CalledShot | None:
    if not typed_shot:
        return None
    shot, side = _sided(typed_shot)
    location = shot if shot.is_location else None
    if shot.located:
        if not typed_location:
            raise Refusal(f"{shot.name} needs a location, as in location:hand.")
        location, side = _sided(typed_location)
        if location not in locations_for(shot):
            raise Refusal(
                f"{shot.name} can be aimed at {listed((each.name for each in locations_for(shot)), 'or')}."
            )
        shot = location if shot.id == "specific-target" else shot
    elif typed_location:
        raise Refusal(f"{shot.name} takes no location. To aim at one, make it the shot, as in shot:knee.")
    return CalledShot(shot, location, side, _read_picks(typed_effects, shot, location))


def locations_for(shot: ShotRow) -> list[ShotRow]:
    return [row for row in SHOTS if row.is_location and (row.part or shot.located != "part")]


def buys_effects(shot: ShotRow, location: ShotRow | None) -> bool:
    return location is not None and location.family == "body" and shot.located != "part"


def pick_names(shot: ShotRow, location: ShotRow | None) -> list[tuple[str, str]]:
    if shot.on_hit == "break-weapon":
        return [("Accuracy", "accuracy"), ("Reach", "reach")]
    if location is None or shot.located == "part":
        return []
    return [(each.name, each.effect) for each in location.effects]


def check_called_shot(called_shot: CalledShot, situation: Situation) -> None:
    fight, weapon, shot = situation.fight, situation.weapon, called_shot.shot
    if weapon.spread and weapon.spread.spreads:
        fight.forbid(
            "No shot can be called at a medium or wide choke. Use /act action:change choke value:narrow."
        )
    if weapon.blast:
        raise Refusal("No shot can be called with a grenade or a rocket. Use /attack.")
    if shot.ammo_types and (weapon.is_melee or weapon.loaded not in shot.ammo_types):
        ammo = [AMMO[each].name for each in shot.ammo_types]
        way_out = "Fire it from a gun." if weapon.is_melee else f"Load it with /reload ammo:{ammo[0]}."
        fight.forbid(f"{shot.name} needs {listed(ammo, 'or')} ammunition. {way_out}")
    if shot.bare and not weapon.is_bare:
        fight.forbid(f"{shot.name} needs an unarmed attack: add weapon:unarmed.")
    if called_shot.location and situation.target:
        _check_location(called_shot.location, situation.target)
    require(shot, situation)
    require_training(fight, situation.actor.id, shot, situation.switches)


def pay_for_called_shot(
    fight: Fight,
    attacker_id: int,
    called_shot: CalledShot,
    targets: list[Combatant],
    switches: tuple[str, ...],
) -> tuple[Term, ...]:
    """Spend the Free Action and any Miracle Shot, and give the dice that the shot costs."""
    charge(fight, attacker_id, "free")
    penalty, front = (called_shot.location or called_shot.shot).modifier, targets[0]
    if called_shot.shot.on_hit == "feint":
        # An earlier Feint is for the true attack, and gives way to this one.
        fooled = [each.id for each in targets]
        end_effects(fight, attacker_id, lambda effect: effect.id == "feint" and effect.against in fooled)
    if called_shot.shot.through:
        penalty = -(front.armor + part_of(front.rating("body"), 2))
    relief = 0
    if fight.take_declared_edge(attacker_id, "miracle-shot") or "miracle-shot" in switches:
        fight.spend_edge(attacker_id, EDGE_USES["miracle-shot"])
        relief = min(MIRACLE_DICE, -penalty)
    return nonzero(Term("called shot", penalty), Term("Miracle Shot", relief))


def _check_location(location: ShotRow, target: Combatant) -> None:
    if not location.is_location or location.family == target.traits.locations:
        return
    if not target.traits.locations:
        raise Refusal(f"{target.name} has no locations to aim at. Try a plain /attack.")
    if location.family == "body":
        parts = listed((row.name for row in SHOTS if row.family == "vehicle"), "or")
        raise Refusal(f"{location.name} needs a person as its target. On {target.name}, aim at {parts}.")
    raise Refusal(
        f"{location.name} needs a vehicle or drone as its target. On {target.name}, try Knee or Hand."
    )


def _sided(typed: str) -> tuple[ShotRow, Side]:
    match = re.fullmatch(r"\s*(left|right)[\s_-]+(.+)", typed, re.IGNORECASE)
    name = match[2] if match else typed
    region = fold(name).removesuffix("shot")
    if not SHOTS.match(name) and (near := [row.name for row in SHOTS if region in row.regions]):
        raise Refusal(
            f"There is no called shot at the {region} as such. "
            f"For more damage, use shot:Vitals. For an effect, aim at {listed(near, 'or')}."
        )
    shot = _by_name_or_keyword(name)
    if match and not shot.part:
        raise Refusal(f"{shot.name} has no left or right. Try shot:{shot.name}.")
    return shot, "" if not match else "left" if match[1].lower() == "left" else "right"


def _by_name_or_keyword(typed: str) -> ShotRow:
    if not matches(typed, SHOTS.named):
        found = [row for row in SHOTS if fold(typed) in map(fold, row.keywords)]
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(f"“{typed[:60]}” could be {listed((row.name for row in found), 'or')}. Say which.")
    return SHOTS.find(typed)


def _read_picks(typed: str | None, shot: ShotRow, location: ShotRow | None) -> tuple[str, ...] | None:
    if not typed:
        return None
    if fold(typed) == "none":
        return ()
    # Naming an effect that comes free is harmless.
    names = pick_names(shot, location) or [(each.name, each.effect) for each in shot.effects]
    if not names:
        raise Refusal(f"{shot.name} has no effects to choose. Leave out effects.")
    names += [(alias, each) for _, each in names if each in EFFECTS for alias in EFFECTS[each].aliases]
    return tuple(
        dict.fromkeys(find(item, names, f"effect of {(location or shot).name}") for item in split_list(typed))
    )
