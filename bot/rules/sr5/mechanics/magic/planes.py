"""Who can reach whom across the physical and astral planes."""

from msgspec.structs import replace

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import follow_initiative
from bot.rules.sr5.mechanics.gate import forbid_once
from bot.rules.sr5.rows.adept_powers import ADEPT_POWERS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.powers import Plane

PLANE_EFFECTS = ("perceiving", "astral")


def is_dual_natured(who: Combatant) -> bool:
    return who.traits.conjured or who.power("dual-natured") is not None


def is_magician(who: Combatant) -> bool:
    """Powers with no sorcery or conjuring beside them are an adept's or a critter's."""
    is_adept = any(each.id in ADEPT_POWERS for each in who.abilities.powers)
    if is_adept or who.traits.conjured or not who.rating("magic"):
        return False
    return not who.abilities.powers or bool(who.rating("spellcasting") or who.rating("summoning"))


def is_on_the_astral(who: Combatant) -> bool:
    return who.plane != "physical" or is_dual_natured(who)


def has_a_body(who: Combatant) -> bool:
    """A magician who projects has left theirs lying there."""
    return who.plane != "astral" or not who.traits.conjured


def in_the_flesh(who: Combatant) -> Combatant:
    """With the numbers of their body, whether or not they are in it."""
    return replace(who, effects=tuple(each for each in who.effects if each.id != "astral"))


def meet_astrally(actor: Combatant, target: Combatant) -> bool:
    """Whether what the one does to the other is done on the astral plane alone."""
    return actor.plane == "astral" or (target.plane == "astral" and is_on_the_astral(actor))


def why_out_of_reach(actor: Combatant, target: Combatant, *, astrally: bool) -> str:
    """The refusal, or nothing if they meet on that plane."""
    if target.traits.virtual:
        return f"{target.name} is only in the Matrix, where /matrix reaches it."
    if astrally and not is_on_the_astral(actor):
        return f"{actor.name} is not on the astral plane. /act action:perceive astrally opens it to them."
    if astrally and not is_on_the_astral(target):
        return (
            f"{target.name} is only on the physical plane, and nothing crosses to it from the astral plane."
        )
    if not astrally and actor.plane == "astral":
        return f"{actor.name} is on the astral plane, where only astral combat and mana work."
    if not astrally and not has_a_body(target):
        return (
            f"{target.name} is on the astral plane. Only astral combat and mana reach it, "
            "from someone who perceives or projects."
        )
    return ""


def share_a_plane(actor: Combatant, target: Combatant) -> bool:
    return not why_out_of_reach(actor, target, astrally=meet_astrally(actor, target))


def require_same_plane(fight: Fight, actor: Combatant, target: Combatant, *, mana: bool = True) -> None:
    """For a spell or a power. Only one of `mana` works on the astral plane."""
    if refusal := why_out_of_reach(actor, target, astrally=mana and meet_astrally(actor, target)):
        forbid_once(fight, refusal)


def go_to(fight: Fight, combatant_id: int, plane: Plane) -> None:
    """In one change, so that initiative dice are rolled once."""
    before = fight[combatant_id]
    kept = tuple(each for each in before.effects if each.id not in PLANE_EFFECTS)
    marks = () if plane == "physical" else (Effect(id=plane),)
    fight.change(combatant_id, effects=(*kept, *marks))
    follow_initiative(fight, before)
