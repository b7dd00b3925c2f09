"""AR, cold-sim and hot-sim, and the harm that reaches a user in VR."""

from bot.model.terms import Pool, Term, nonzero
from bot.model.wording import counted
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.damage import Wound, announce
from bot.rules.sr5.mechanics.effects import TURNS_A_MINUTE, add_effect, follow_initiative
from bot.rules.sr5.mechanics.monitors import mark
from bot.rules.sr5.rows.matrix import Harm
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.damage_code import Track
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.matrix import (
    BRICKED,
    SIMS,
    Interface,
    device_has,
    interface_of,
    matrix_attribute,
    running_programs,
)

HOT_SIM_DICE = 2
DUMPSHOCK_DV = 6
# Less Willpower, the minutes for which it disorients.
DUMPSHOCK_MINUTES = 10


def effects_in(who: Combatant, interface: Interface) -> tuple[Effect, ...]:
    kept = tuple(each for each in who.effects if each.id not in SIMS.values())
    return (*kept, Effect(id=SIMS[interface])) if interface in SIMS else kept


def hot_sim(who: Combatant) -> Term:
    return Term("hot-sim", HOT_SIM_DICE if interface_of(who) == "hot" else 0)


def switch_interface(fight: Fight, combatant_id: int, interface: Interface) -> None:
    """In one change, so that initiative dice are rolled once. It asks no gate and costs nothing."""
    before = fight[combatant_id]
    fight.change(combatant_id, effects=effects_in(before, interface))
    follow_initiative(fight, before)


def program_soak(who: Combatant, *harms: Harm) -> tuple[Term, ...]:
    return nonzero(
        *(Term(each.name, sum(each.soaks.get(harm, 0) for harm in harms)) for each in running_programs(who))
    )


def biofeedback_pool(who: Combatant) -> Pool:
    """A bricked deck is no help."""
    willpower = Term("Willpower", who.rating("willpower"))
    if device_has(who, "", BRICKED):
        return Pool((willpower,))
    firewall = Term("Firewall", matrix_attribute(who, "firewall"))
    return Pool((willpower, firewall), program_soak(who, "biofeedback"))


def biofeedback(
    fight: Fight,
    key: str,
    combatant_id: int,
    dv: int,
    *,
    stun_only: bool = False,
    cause: str = "biofeedback",
    source: str = "",
) -> int:
    """Soak it and mark what is left, which is returned. It does nothing to someone in AR."""
    before, interface = fight[combatant_id], interface_of(fight[combatant_id])
    if interface == "ar" or dv <= 0 or before.status == "dead":
        return 0
    track: Track = "P" if interface == "hot" and not stun_only else "S"
    roll = fight.test(f"{key} {cause}", before.id, "soak", biofeedback_pool(before), label=f"{cause} {dv}")
    taken = Wound({track: max(dv - roll.scored, 0)})
    mark(fight, before.id, taken.boxes, track)
    announce(fight, before, taken, f"{before.name} takes {taken} from {cause}", source, follows=bool(source))
    return taken.boxes


def dumpshock(fight: Fight, key: str, combatant_id: int) -> None:
    """Force someone out of VR, into AR. It does nothing to someone who is there already."""
    if interface_of(fight[combatant_id]) == "ar":
        return
    biofeedback(fight, key, combatant_id, DUMPSHOCK_DV, cause="dumpshock")
    who = fight[combatant_id]
    if (minutes := DUMPSHOCK_MINUTES - who.rating("willpower")) > 0 and who.status != "dead":
        add_effect(fight, who.id, "dumpshock", turns=minutes * TURNS_A_MINUTE)
        fight.note(
            f"{who.name} is thrown out of VR, at −2 dice.",
            secret=f"That lasts {counted(minutes, 'minute')}.",
            about=who,
            tone="bad",
        )
    switch_interface(fight, who.id, "ar")
