"""What all magical tests share: foci, the background count and Drain."""

from msgspec.structs import replace

from bot.model.names import fold
from bot.model.terms import Term, nonzero
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.magic.planes import is_dual_natured
from bot.rules.sr5.mechanics.monitors import suffer_without_new_wounds
from bot.rules.sr5.mechanics.pools import attribute_pool
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter

LOWEST_DRAIN = 2


def focus_force(encounter: Encounter, who: Combatant, kind: str, subject: str = "") -> int:
    """Of the best working focus of this kind for this category, spirit or weapon."""
    fitting = (
        focus.force
        for focus in encounter.working_foci(who)
        if focus.kind == kind and fold(focus.subject) in ("", fold(subject))
    )
    return max(fitting, default=0)


def focus_terms(encounter: Encounter, who: Combatant, kind: str, subject: str = "") -> tuple[Term, ...]:
    """One focus helps a Magic test: that of this kind, or a power focus."""
    terms = (Term(f"{each} focus", focus_force(encounter, who, each, subject)) for each in (kind, "power"))
    return nonzero(max(terms, key=lambda term: term.value))


def background_terms(encounter: Encounter, who: Combatant) -> tuple[Term, ...]:
    """For a magical test. The dual-natured lose the dice on every action, so not again here."""
    if is_dual_natured(who):
        return ()
    return nonzero(Term("background count", -encounter.background_for(who)))


def magic_limit(encounter: Encounter, who: Combatant, usual: int, reagents: int | None = None) -> int:
    """Drams of reagents replace the limit, and the aligned add the background count."""
    return (reagents or usual) + (encounter.scene.background if who.stat("aligned") else 0)


def head_card(fight: Fight, who: Combatant, what: str, force: int) -> None:
    """The Force that a hidden NPC chose hints at their Magic, so it is left out of the public title."""
    if fight.encounter.hides(who) and not fight.is_trial:
        fight.revise(title=f"{who.name} · {what}")
        fight.note(secret=f"Force {force}.", about=who, detail=True)
    else:
        fight.revise(title=f"{who.name} · {what} · Force {force}")


def drain_from_servant(its_hits: int) -> int:
    """The Drain of a test against a spirit, or the Fading of one against a sprite."""
    return max(2 * its_hits, LOWEST_DRAIN)


def resist_drain(
    fight: Fight,
    combatant_id: int,
    value: int,
    *,
    physical: bool,
    key: str = "drain",
    attributes: tuple[str, ...] = (),
    rolls: bool = True,
    name: str = "Drain",
) -> None:
    """Its boxes are counted apart, since only rest heals them."""
    before, boxes = fight[combatant_id], value
    if rolls:
        pool = attribute_pool(before, *(attributes or ("willpower", before.abilities.drain_attribute)))
        label = f"{name} {value}"
        if fight.encounter.hides(before):
            # A roll's label is public, and the value would give the Force away.
            fight.working(secret=f"{label}.", about=before)
            label = name
        boxes -= fight.test(key, before.id, "drain", pool, label=label).scored
    if boxes <= 0:
        return
    suffer_without_new_wounds(fight, before.id, boxes, "P" if physical else "S", name)
    who = fight[before.id]
    fight.put(
        replace(
            who,
            physical_drain=before.physical_drain + who.physical - before.physical,
            stun_drain=before.stun_drain + who.stun - before.stun,
        )
    )
