"""What lasts only while something is true, and the one place where it ends when that stops being so.

`end_lapsed` runs after every stage of an exchange and after every step, so no route to a change misses it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.model.names import fold
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import end_effects, follow_initiative, hurt_hand
from bot.rules.sr5.mechanics.gate import may
from bot.rules.sr5.mechanics.magic.passive_powers import with_foci_switched
from bot.rules.sr5.mechanics.magic.sustaining import kept_up_by, upkeep_of
from bot.rules.sr5.mechanics.matrix.hijacking import has_the_marks
from bot.rules.sr5.mechanics.matrix.taken_back import TAKEN_BACK
from bot.rules.sr5.mechanics.monitors import suffer
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.rows.spellbook import spell_row
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.devices import is_out
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.field import SpellArea, Zone
from bot.rules.sr5.state.foci import Focus
from bot.rules.sr5.state.turns import Opening

# The Reach of a tether whose weapon is not known, as when the GM adds the effect.
WHIP_REACH = 2


class Event(NamedTuple):
    """What has just happened to someone, where that leaves no mark on the state."""

    who: int = 0
    was_hit: bool = False
    metres_moved: int = 0
    # Whom they have attacked, and with what.
    attacked: tuple[int, ...] = ()
    weapon: str = ""


NOTHING = Event()


@dataclass
class Lasting:
    """Something that goes on only while all of its causes hold."""

    # What the card says when it ends, before the reason.
    ending: str
    # Ids in CAUSES.
    causes: tuple[str, ...]
    end: Callable[[], object]
    bearer: int
    # Who keeps it up, and with which of their weapons. A cause that asks about an unknown one holds.
    source: int | None = None
    weapon: str = ""
    opponent: int | None = None
    # Who works the bearer, if that is a machine.
    gunner: int | None = None
    # The effect, if it is one.
    effect: Effect | None = None
    # It is a spell that its bearer cast on themselves.
    is_own_spell: bool = False


Holds = Callable[[Fight, Lasting, Event], bool]


def tether_metres(fight: Fight, source_id: int | None, weapon_name: str) -> int:
    """A weapon strikes at a metre, and a metre more for each point of Reach."""
    weapon = fight[source_id].weapon(weapon_name) if source_id and source_id in fight else None
    return 1 + (weapon.reach if weapon else WHIP_REACH)


def wields(who: Combatant, weapon_name: str) -> bool:
    """Whether the weapon works, and is mounted or in a hand that can hold it."""
    weapon = who.weapon(weapon_name)
    if weapon is None or weapon.dropped or weapon.destroyed or is_out(who, weapon_name):
        return False
    if who.traits.mounts_weapons:
        return True
    return weapon in who.held and not hurt_hand(who, off_hand=weapon_name == who.off_hand)


def _is_up(fight: Fight, combatant_id: int | None) -> bool:
    return combatant_id is None or (combatant_id in fight and fight[combatant_id].is_up)


def _bearer_may(deed: str) -> Holds:
    return lambda fight, it, _: may(fight.encounter, fight[it.bearer], deed)


def _source_has_limbs_free(fight: Fight, it: Lasting, _: Event) -> bool:
    return it.source is None or may(fight.encounter, fight[it.source], "bodily")


def _is_sustained(fight: Fight, it: Lasting, _: Event) -> bool:
    """An unseen NPC keeps up a spell on someone who has since been shown."""
    encounter = fight.encounter.with_unseen([it.source]) if it.source else fight.encounter
    return it.effect is not None and upkeep_of(encounter, it.effect) is not None


def _shares_a_plane(fight: Fight, it: Lasting, _: Event) -> bool:
    """Someone who perceives is on both."""
    if it.source is None or it.source not in fight:
        return True
    return fight[it.bearer].plane != "physical" or fight[it.source].plane != "astral"


def _has_force(fight: Fight, it: Lasting, _: Event) -> bool:
    return it.effect is None or it.effect.force > fight.encounter.background_for(fight[it.bearer])


def _has_victims(fight: Fight, it: Lasting, _: Event) -> bool:
    if it.effect is None or not it.effect.spell or not spell_row(it.effect.spell).is_hostile:
        return True
    under_it = kept_up_by(fight.encounter.with_unseen(), it.effect)
    return any(each.spell and who.status != "dead" for who, each in under_it)


def _has_same_wounds(fight: Fight, it: Lasting, _: Event) -> bool:
    return it.effect is None or it.effect.boxes == fight[it.bearer].wound_boxes


def _is_not_hit(fight: Fight, it: Lasting, event: Event) -> bool:
    """A hit on a machine alerts whoever works it."""
    if not event.was_hit or event.who not in fight:
        return True
    return it.bearer not in (event.who, fight.operator(event.who).id)


def _is_wielded(fight: Fight, it: Lasting, _: Event) -> bool:
    return not it.weapon or it.source is None or wields(fight[it.source], it.weapon)


def _is_not_dropped(fight: Fight, it: Lasting, _: Event) -> bool:
    return not any(each.dropped and fold(each.name) == fold(it.weapon) for each in fight[it.bearer].weapons)


def _is_not_turned_away(_: Fight, it: Lasting, event: Event) -> bool:
    swung = (event.who, event.weapon) == (it.source, it.weapon)
    return not swung or all(target == it.bearer for target in event.attacked)


def _is_within_length(fight: Fight, it: Lasting, event: Event) -> bool:
    moved = event.metres_moved if event.who in (it.bearer, it.source) else 0
    return moved <= tether_metres(fight, it.source, it.weapon)


def _is_held_by_marks(fight: Fight, it: Lasting, _: Event) -> bool:
    return it.source is None or has_the_marks(fight[it.source], it.bearer)


# Each cause: whether it holds, and the reason to give when it does not.
CAUSES: dict[str, tuple[Holds, str]] = {
    "up": (lambda fight, it, _: _is_up(fight, it.bearer), "they are out of the fight"),
    "dropped": (lambda fight, it, _: not _is_up(fight, it.bearer), "they are up again"),
    "source-up": (lambda fight, it, _: _is_up(fight, it.source), "whoever kept it up is out of the fight"),
    "sustained": (_is_sustained, "it is no longer sustained"),
    "has-force": (_has_force, "the background count leaves it no Force"),
    "has-victims": (_has_victims, "it has a hold on nobody"),
    "same-wounds": (_has_same_wounds, "their wounds have changed"),
    "source-free": (_source_has_limbs_free, "whoever kept it up is held fast"),
    "opponent-up": (lambda fight, it, _: _is_up(fight, it.opponent), "the opponent is out of the fight"),
    "same-gunner": (
        lambda fight, it, _: it.gunner in (None, fight.operator(it.bearer).id),
        "its gunner is no longer at the controls",
    ),
    "weapon-in-hand": (_is_wielded, "the weapon is out of hand or out of use"),
    "weapon-not-dropped": (_is_not_dropped, "the weapon has been dropped"),
    "weapon-on-them": (_is_not_turned_away, "the weapon has been turned on someone else"),
    "within-length": (_is_within_length, "the two are farther apart than the weapon is long"),
    "opponent-still": (
        lambda _, it, event: not (event.metres_moved and event.who == it.opponent),
        "the opponent has moved",
    ),
    "source-still": (
        lambda _, it, event: not (event.metres_moved and event.who == it.source),
        "whoever kept it up has moved away",
    ),
    "in-use": (
        lambda fight, it, _: bool(it.effect and kept_up_by(fight.encounter.with_unseen(), it.effect)),
        "nobody is under it any more",
    ),
    "same-plane": (_shares_a_plane, "whoever kept it up has left this plane"),
    "not-attacking": (
        lambda _, it, event: not (event.attacked and event.who == it.bearer),
        "they have attacked",
    ),
    "device-out": (
        lambda fight, it, _: not it.weapon or is_out(fight[it.bearer], it.weapon),
        "the device works again",
    ),
    "has-marks": (_is_held_by_marks, "whoever took it no longer has 3 marks on it"),
    "at-the-controls": (
        lambda fight, it, _: it.source in (None, fight[it.bearer].driver),
        "whoever took it is no longer at the controls",
    ),
    "not-hit": (_is_not_hit, "they have been hit"),
    "standing": (lambda fight, it, _: not fight.encounter.is_prone(fight[it.bearer]), "they are prone"),
    "can-shoot": (_bearer_may("ranged-attack"), "they can no longer shoot"),
    "can-travel": (_bearer_may("travel"), "they can no longer move freely"),
    "can-sprint": (_bearer_may("sprint"), "they can no longer sprint"),
    "can-grip": (_bearer_may("arms"), "the holder has no arm to hold with"),
}
# The causes of what is not an effect. An effect's are its row's `lasts-while`.
CAUSES_OF = {
    "zone": ("up", "same-gunner", "weapon-in-hand", "can-shoot"),
    "forced-zone": ("up", "same-gunner"),
    "hold": ("up", "opponent-up", "can-grip"),
    "aim": ("weapon-in-hand", "can-shoot"),
    "opening": ("up", "opponent-up"),
    "unawareness": ("not-hit",),
    "focus": ("up", "weapon-not-dropped"),
}


def end_lapsed(fight: Fight, event: Event = NOTHING) -> None:
    """One ending may bring on another, so it looks again after each."""
    while lapsed := next(_lapsed(fight, event), None):
        lasting, cause = lapsed
        lasting.end()
        _, reason = CAUSES[cause]
        # The card has just said that they stopped sustaining it.
        is_told = cause == "sustained" and lasting.is_own_spell
        fight.note(f"{lasting.ending}: {reason}.", folded=is_told)


def _lapsed(fight: Fight, event: Event) -> Iterator[tuple[Lasting, str]]:
    for lasting in _all_lasting(fight):
        for cause in lasting.causes:
            holds, _ = CAUSES[cause]
            if not holds(fight, lasting, event):
                yield lasting, cause


def _all_lasting(fight: Fight) -> Iterator[Lasting]:
    field = fight.encounter.field
    for zone in field.zones:
        yield Lasting(
            f"{_whose(fight, zone.firer)} suppressive fire ends",
            CAUSES_OF["forced-zone" if zone.forced else "zone"],
            partial(_lift_zone, fight, zone),
            zone.firer,
            source=zone.firer,
            weapon=zone.weapon,
            gunner=zone.gunner,
        )
    for hold in field.holds:
        yield Lasting(
            f"{_whose(fight, hold.holder)} {'clinch' if hold.kind == 'clinch' else 'hold'} ends",
            CAUSES_OF["hold"],
            partial(fight.swap_hold, hold, None),
            hold.holder,
            opponent=hold.held,
        )
    for area in field.spell_areas:
        if area.effect.casting:
            lift = partial(_lift_area, fight, area)
            source = area.effect.source or 0
            yield Lasting(f"The {area.effect.name} is gone", ("sustained",), lift, source, effect=area.effect)
    for who in fight.encounter.combatants.values():
        if who.effects or who.unaware or who.aims or who.openings:
            yield from _borne_by(fight, who)
        if who.abilities.foci and not fight.encounter.between_fights:
            yield from _active_foci(fight, who)


def _active_foci(fight: Fight, who: Combatant) -> Iterator[Lasting]:
    for focus in (each for each in who.abilities.foci if not each.is_off):
        yield Lasting(
            # What else an NPC carries is the GM's to know.
            f"A focus of {who.name}'s goes off"
            if fight.encounter.hides(who)
            else f"{who.name}'s {focus.name} goes off",
            CAUSES_OF["focus"],
            partial(_switch_off, fight, who, focus),
            who.id,
            weapon=focus.subject if focus.kind == "weapon" else "",
        )


def _switch_off(fight: Fight, who: Combatant, focus: Focus) -> None:
    fight.put(with_foci_switched(who, [focus], to_off=True))
    follow_initiative(fight, who)


def _borne_by(fight: Fight, who: Combatant) -> Iterator[Lasting]:
    if who.unaware:
        wake = partial(fight.change, who.id, unaware=False)
        yield Lasting(f"{who.name} is no longer unaware", CAUSES_OF["unawareness"], wake, who.id)
    if who.aims:
        lower = partial(fight.change, who.id, aims=(), aimed_with="")
        yield Lasting(
            f"{who.name}'s aim is lost", CAUSES_OF["aim"], lower, who.id, source=who.id, weapon=who.aimed_with
        )
    for opening in who.openings:
        if opening.phase == fight.encounter.turn.phase:
            close = partial(_close_opening, fight, who, opening)
            yield Lasting(
                f"{who.name}'s opening is gone", CAUSES_OF["opening"], close, who.id, opponent=opening.against
            )
    for effect in who.effects:
        row = EFFECTS[effect.id]
        if causes := (*row.lasts_while, "sustained") if effect.casting else row.lasts_while:
            yield Lasting(
                f"{who.name} stops sustaining {effect.title}"
                if row.upkeep
                else f"{effect.title} ends for {who.name}",
                causes,
                partial(_end_effect, fight, who, effect),
                who.id,
                source=effect.source,
                weapon=effect.source_weapon,
                opponent=effect.against,
                effect=effect,
                is_own_spell=bool(effect.spell) and effect.source == who.id and not row.upkeep,
            )


def _whose(fight: Fight, combatant_id: int) -> str:
    return f"{fight[combatant_id].name}'s" if combatant_id in fight else "The"


def _lift_zone(fight: Fight, zone: Zone) -> None:
    fight.change_field(zones=tuple(each for each in fight.encounter.field.zones if each != zone))


def _lift_area(fight: Fight, area: SpellArea) -> None:
    fight.change_field(spell_areas=tuple(each for each in fight.encounter.field.spell_areas if each != area))


def _close_opening(fight: Fight, who: Combatant, opening: Opening) -> None:
    fight.change(who.id, openings=tuple(each for each in who.openings if each != opening))


def _end_effect(fight: Fight, who: Combatant, effect: Effect) -> None:
    end_effects(fight, who.id, lambda each: each == effect)
    if EFFECTS[effect.id].reopens:
        suffer(fight, who.id, effect.power, "P", "wounds that open again")
    if take_back := TAKEN_BACK.get(effect.id):
        take_back(fight, fight[who.id], effect.power)
