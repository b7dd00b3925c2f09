"""What a row's `needs` mean."""

from collections.abc import Callable

from msgspec import Struct

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.engine.services import servant_of
from bot.rules.sr5.mechanics.budget import may_act_now
from bot.rules.sr5.mechanics.effects import hurt_hand, sound_hands
from bot.rules.sr5.mechanics.gate import forbid_once, may, why_barred
from bot.rules.sr5.mechanics.magic.planes import is_dual_natured, is_magician
from bot.rules.sr5.mechanics.magic.sustaining import upkeeps
from bot.rules.sr5.mechanics.vehicles.aboard import has_seats, vehicle_around
from bot.rules.sr5.mechanics.vehicles.autosofts import console_rating
from bot.rules.sr5.mechanics.vehicles.control import vehicle_of
from bot.rules.sr5.mechanics.zones import covered_by
from bot.rules.sr5.rows.base import Restricted
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.field import Hold
from bot.rules.sr5.state.rounding import part_of
from bot.rules.sr5.state.weapon import UNARMED, Weapon

LOWEST_BROKEN_ACCURACY = 3


class Situation(Struct, frozen=True):
    """Without a `target`, as while a command is being typed, needs that concern one are met.

    `rounds` and `ap` are the action's.
    """

    fight: Fight
    actor: Combatant
    weapon: Weapon = UNARMED
    target: Combatant | None = None
    switches: tuple[str, ...] = ()
    rounds: int = 0
    ap: int = 0
    duckable: bool = True

    def of_target(self, test: Callable[[Combatant], object]) -> bool:
        return self.target is None or bool(test(self.target))

    def of_target_numbers(self, test: Callable[[Combatant], object]) -> bool:
        """A player is never refused over a hidden NPC's numbers. The move is made, and may do nothing."""
        blind = not self.fight.caller.is_gm or (self.fight.replaying and self.actor.player)
        return self.of_target(lambda target: (blind and self.fight.encounter.hides(target)) or test(target))

    def hold(self, *, holder: bool | None = None, kind: str = "") -> Hold | None:
        """The actor's hold with the target, if it is of this kind and this way round."""
        hold = self.fight.encounter.hold_of(self.actor)
        if hold is None or kind not in ("", hold.kind) or holder not in (None, hold.holder == self.actor.id):
            return None
        return hold if self.of_target(lambda target: target.id in (hold.holder, hold.held)) else None

    def has_opening(self, opening: str) -> bool:
        return self.fight.encounter.has_opening(self.actor, opening, self.target.id if self.target else None)

    def may(self, deed: str) -> bool:
        return may(self.fight.encounter, self.actor, deed)

    @property
    def on_top(self) -> bool:
        """Whether a hold on the target gives the actor superior position."""
        hold = self.hold(holder=True)
        return bool(hold and hold.superior)


def _can_aim(s: Situation) -> bool:
    return not s.weapon.is_melee and len(s.actor.aims) < part_of(
        s.fight.operator(s.actor.id).rating("willpower"), 2
    )


def _evades(target: Combatant, s: Situation) -> bool:
    return any(e.id == "evading" and e.against in (None, s.actor.id) for e in target.effects)


def _breakable(target: Combatant) -> bool:
    weapon = target.in_hand
    return bool(weapon and (weapon.accuracy > LOWEST_BROKEN_ACCURACY or weapon.reach > 0))


def _is_above(target: Combatant, s: Situation) -> bool:
    encounter = s.fight.encounter
    return encounter.is_prone(target) and (s.on_top or not encounter.is_prone(s.actor))


def _is_free_to_grab(target: Combatant, s: Situation) -> bool:
    hold = s.fight.encounter.hold_of(target)
    return hold is None or hold.holder in (target.id, s.actor.id)


def _dodges_or_evades(s: Situation) -> bool:
    encounter = s.fight.encounter
    return any(each.has("evading") for each in s.fight.everyone) or any(
        exchange.dodged for exchange in encounter.exchanges
    )


NEEDS: dict[str, tuple[Callable[[Situation], object], str]] = {
    "melee": (lambda s: s.weapon.is_melee, "a melee attack: name a melee weapon, or add weapon:unarmed"),
    "armed": (lambda s: s.actor.held, "a weapon in hand"),
    "armed-melee": (lambda s: s.weapon.is_melee and not s.weapon.is_bare, "a melee weapon"),
    "weapon-ready": (lambda s: not s.weapon.unready, "the weapon readied: /act action:ready"),
    "weapon-arm": (
        lambda s: not hurt_hand(s.actor, off_hand=s.weapon.name == s.actor.off_hand),
        "the use of the weapon's arm",
    ),
    "an-arm": (lambda s: s.may("arms"), "the use of an arm"),
    "a-hand": (lambda s: sound_hands(s.actor), "a hand that can grip"),
    "both-hands": (lambda s: sound_hands(s.actor) == 2, "the use of both hands"),
    "sheathed": (
        lambda s: s.weapon.is_melee and not s.weapon.is_bare and s.weapon not in s.actor.held,
        "a sheathed melee weapon, not one in hand: put it away first with /act action:holster",
    ),
    "ready-for-melee": (
        lambda s: not s.actor.held or any(weapon.is_melee for weapon in s.actor.held),
        "a melee weapon in hand, or empty hands",
    ),
    "no-melee-weapon": (lambda s: not s.actor.melee_weapon, "no melee weapon in hand"),
    "empty-hands": (lambda s: all(weapon.is_bare for weapon in s.actor.held), "empty hands"),
    "unarmed-skill": (lambda s: s.actor.rating("unarmed"), "the Unarmed Combat skill"),
    "weapon-skill": (lambda s: s.actor.rating(s.weapon.skill), "skill with the weapon"),
    "club-or-blade": (
        lambda s: s.weapon.is_melee and s.weapon.skill in ("clubs", "blades"),
        "a club or a blade",
    ),
    "long-blade": (
        lambda s: s.weapon.skill == "blades" and s.weapon.reach > 0,
        "a blade with Reach 1 or more",
    ),
    "one-weapon": (lambda s: len(s.actor.held) < 2, "both hands on one weapon"),
    "entangling": (lambda s: s.weapon.entangles, "a whip, a chain, a rope or another exotic melee weapon"),
    "arrow-or-thrown": (lambda s: s.weapon.kind in ("bow", "thrown"), "a bow, a crossbow or a thrown weapon"),
    "stun-weapon": (
        lambda s: s.weapon.damage.track == "S" or s.weapon.ammo.stun,
        "an attack that deals Stun",
    ),
    "several-rounds": (
        lambda s: s.rounds > 1,
        "an action that fires two or more bullets, such as double tap",
    ),
    "several-modes": (lambda s: len(s.weapon.modes) > 1, "a gun with several firing modes in hand"),
    "shotgun": (lambda s: s.weapon.is_shotgun, "a shotgun in hand"),
    "dropped-weapon": (lambda s: any(weapon.dropped for weapon in s.actor.weapons), "a dropped weapon"),
    "can-aim": (_can_aim, "a ranged weapon in hand, and fewer aims than half of Willpower"),
    "person": (lambda s: s.of_target(lambda t: t.traits.on_foot), "a person as its target"),
    "armed-target": (lambda s: s.of_target(lambda t: t.in_hand), "a target with a weapon in hand"),
    "breakable-weapon": (
        lambda s: s.of_target(lambda t: t.in_hand) and s.of_target_numbers(_breakable),
        "a target whose weapon has Reach, or Accuracy above 3",
    ),
    "armored-target": (
        lambda s: s.of_target_numbers(lambda t: t.armor > max(-s.weapon.fired_ap - s.ap, 0)),
        "a target with more armor than the attack's AP removes",
    ),
    "not-evaded": (lambda s: s.of_target(lambda t: not _evades(t, s)), "a target who has not evaded you"),
    "prone": (lambda s: s.actor.has("prone"), "you to be prone"),
    "standing": (lambda s: not s.fight.encounter.is_prone(s.actor), "you on your feet: /act action:stand"),
    "running": (lambda s: s.actor.has("running"), "a run-up: /act action:run, or with:running"),
    "covered": (lambda s: s.actor.cover != "none", "you to be in cover"),
    "uncovered": (lambda s: s.actor.cover == "none", "you to be out of cover"),
    "own-phase": (lambda s: may_act_now(s.fight, s.actor), "it to be your turn"),
    "free-action": (lambda s: not s.actor.budget.free, "your Free Action"),
    "no-free-action": (lambda s: s.actor.budget.free, "your Free Action to be gone"),
    "duckable": (lambda s: s.duckable, "fire that lying prone escapes"),
    "no-full-defense": (lambda s: not s.actor.has("full-defense"), "you not to be on Full Defense already"),
    "from-above": (
        lambda s: "superior-position" in s.switches or s.of_target(lambda t: _is_above(t, s)),
        "superior position above them: a prone or subdued target, or with:superior position",
    ),
    "dodge-or-evade": (_dodges_or_evades, "a Dodge or an Evade to answer"),
    "free-target": (
        lambda s: s.of_target(lambda t: _is_free_to_grab(t, s)),
        "a target who is not in someone else's grip",
    ),
    "unheld": (
        lambda s: not s.fight.encounter.hold_of(s.actor),
        "you not to be in a clinch or hold: Escape or Let Go first",
    ),
    "not-held": (
        lambda s: not Situation(s.fight, s.actor).hold(holder=False),
        "you out of their grip: /act action:escape",
    ),
    "held": (lambda s: s.hold(holder=False), "you to be on the losing side of a clinch or hold"),
    "holding": (lambda s: s.hold(holder=True), "you to be in control of a clinch or hold"),
    "subduing": (lambda s: s.hold(holder=True, kind="subdue"), "you to be subduing them"),
    "not-subduing": (
        lambda s: not s.fight.encounter.hold_of(s.actor) or s.hold(holder=True, kind="clinch"),
        "you to be free, or in control of a clinch with them (to keep a hold, /act action:maintain hold)",
    ),
    "holding-or-blocked": (
        lambda s: s.hold(holder=True) or s.has_opening("blocked"),
        "your clinch or hold on them, or a Block that has just stopped their attack",
    ),
    "grappling-or-blocked": (
        lambda s: s.hold(holder=True) or s.hold(kind="clinch") or s.has_opening("blocked"),
        "a clinch with them, your hold on them, or a Block that has just stopped their attack",
    ),
    "sustaining": (lambda s: upkeeps(s.actor), "you to be sustaining something"),
    "lifting": (
        lambda s: any(each.spell == "levitate" for each in s.actor.effects if each.source == s.actor.id),
        "you to be sustaining Levitate",
    ),
    "counterspelling": (lambda s: s.actor.rating("counterspelling"), "the Counterspelling skill"),
    "controlled": (lambda s: s.actor.has("puppet") or s.actor.has("enthralled"), "a spell that controls you"),
    "focus": (lambda s: s.actor.abilities.foci, "a focus, as in the stat foci=power 2"),
    "stuck": (lambda s: s.actor.has("pinned") or s.actor.has("entangled"), "you to be pinned or entangled"),
    "pinned": (lambda s: s.actor.has("pinned"), "you to be pinned"),
    "gripped": (
        lambda s: s.actor.has("engulfed") or s.actor.has("stuck-fast"),
        "you to be held by Engulf or Binding",
    ),
    "astral-sight": (
        lambda s: s.actor.rating("magic") and s.actor.plane != "astral" and not is_dual_natured(s.actor),
        "Magic, and a body that does not see the astral plane already",
    ),
    "magician": (lambda s: is_magician(s.actor), "a magician, who has Magic and is no adept or critter"),
    "conjured": (lambda s: s.actor.traits.conjured, "a spirit to take it: add as, with the spirit's name"),
    "a-spirit": (lambda s: s.actor.abilities.spirits, "a spirit of your own: /summon brings one"),
    "bound": (
        lambda s: (servant := servant_of(s.fight.encounter, s.actor)) and servant.bound,
        "a bound spirit to take it: add as, with the spirit's name",
    ),
    "at-the-controls": (
        lambda s: vehicle_of(s.fight.encounter, s.actor),
        "a vehicle or drone that you drive: name it with as, or give it the stat driver",
    ),
    "aboard": (lambda s: vehicle_around(s.fight.encounter, s.actor), "you to be in a vehicle"),
    "outside": (
        lambda s: s.actor.traits.on_foot and not vehicle_around(s.fight.encounter, s.actor),
        "you to be on foot, and in no vehicle yet",
    ),
    "any-vehicle": (lambda s: any(map(has_seats, s.fight.everyone)), "a vehicle in the fight"),
    "a-machine": (
        lambda s: any(each.traits.piloted for each in s.fight.everyone),
        "a vehicle or drone in the fight: /combat add brings one in",
    ),
    "a-console": (
        lambda s: console_rating(s.fight.operator(s.actor.id)),
        "a rigger command console, as in the stat console=3",
    ),
    "any-zone": (lambda s: s.fight.encounter.field.zones, "suppressive fire to walk into"),
    "in-zone": (
        lambda s: any(
            s.actor.id in covered_by(s.fight.encounter, zone) for zone in s.fight.encounter.field.zones
        ),
        "you to be in or beside suppressive fire",
    ),
    "any-cloud": (lambda s: s.fight.encounter.field.clouds, "smoke or gas to walk into"),
    "in-cloud": (
        lambda s: any(
            s.actor.id in positions_in(s.fight.encounter).in_cloud(cloud)
            for cloud in s.fight.encounter.field.clouds
        ),
        "you to be in smoke or gas",
    ),
    "own-grenade": (
        lambda s: any(
            g.thrower == s.actor.id and g.trigger == "manual" for g in s.fight.encounter.field.grenades
        ),
        "a grenade of yours that waits for its signal (with:manual trigger)",
    ),
    "near-grenade": (
        lambda s: any(
            s.actor.id in positions_in(s.fight.encounter).from_blast(grenade)
            for grenade in s.fight.encounter.field.grenades
        ),
        "a live grenade near you",
    ),
}


def unmet_need(row: Restricted, situation: Situation) -> str:
    if row.deeds and (refusal := why_barred(situation.fight.encounter, situation.actor, *row.deeds)):
        return refusal
    for need in row.needs:
        is_met, wanted = NEEDS[need]
        if not is_met(situation):
            return f"{row.name} needs {wanted}."
    return ""


def require(row: Restricted, situation: Situation) -> None:
    if problem := unmet_need(row, situation):
        forbid_once(situation.fight, problem)
