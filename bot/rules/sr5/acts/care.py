"""First aid, and putting an end to fire and acid."""

from bot.errors import Refusal
from bot.model.names import counted
from bot.model.record import Roll
from bot.model.terms import Term
from bot.rules.sr5.acts.deed import Deed
from bot.rules.sr5.combatant import Effect
from bot.rules.sr5.effects import alter_effect, remove_effect
from bot.rules.sr5.monitors import heal
from bot.rules.sr5.pools import attribute_pool, skill_pool
from bot.rules.sr5.rows.effects import EFFECTS

IN_COMBAT = -3
HEAL_THRESHOLD, STABILIZE_THRESHOLD, BLEEDOUT_THRESHOLD = 2, 3, 4
RETRY = -2


def first_aid(deed: Deed) -> None:
    patient = deed.subject
    worst = "bleedout" if patient.has("bleedout") else "slow death" if patient.has("slow-death") else "wounds"
    match deed.value_among(("bleedout", "slow death", "wounds"), worst):
        case "bleedout":
            _suffering(deed, "bleedout", "Bleedout")
            stopped = _treat(deed, "first-aid", BLEEDOUT_THRESHOLD).passed
            if stopped:
                remove_effect(deed.fight, patient.id, "bleedout")
            deed.did(f"{'stops' if stopped else 'cannot stop'} {patient.name}'s bleeding", well=stopped)
        case "slow death":
            _treat_slow_death(deed, "first-aid")
        case _:
            _treat_wounds(deed)


def medicine(deed: Deed) -> None:
    if not deed.actor.rating("medicine"):
        deed.fight.forbid(f"Medicine needs the Medicine skill, which {deed.actor.name} lacks. Try first aid.")
    if deed.subject.has("dying") and not deed.subject.has("slow-death"):
        _stabilize(deed, "medicine")
    else:
        _treat_slow_death(deed, "medicine")


def stabilize(deed: Deed) -> None:
    _stabilize(deed, max(("first-aid", "medicine"), key=deed.actor.rating))


def _stabilize(deed: Deed, skill: str) -> None:
    dying, patient = _suffering(deed, "dying", "overflow damage that is getting worse"), deed.subject
    stable = _treat(deed, skill, STABILIZE_THRESHOLD, Term("earlier tries", RETRY * dying.tries)).passed
    if stable:
        remove_effect(deed.fight, patient.id, "dying")
    else:
        alter_effect(deed.fight, patient.id, dying, tries=dying.tries + 1)
    deed.did(f"{'stabilizes' if stable else 'fails to stabilize'} {patient.name}", well=stable)


def extinguish(deed: Deed) -> None:
    fire = _suffering(deed, "burning", "fire")
    left = fire.power - deed.test(attribute_pool(deed.actor, "agility", "intuition"), None).scored
    _wear_down(deed, fire, left)
    deed.did(
        f"puts out the fire on {deed.subject.name}" if left <= 0 else f"beats the fire down to {left}P",
        well=left <= 0,
    )


def wash_off(deed: Deed) -> None:
    _wear_down(deed, _suffering(deed, "acid", "acid"), 0)
    deed.did(f"gets the acid off {deed.subject.name}", well=True)


def _suffering(deed: Deed, effect_id: str, what: str) -> Effect:
    if effect := deed.subject.effect(effect_id):
        return effect
    advice = "" if deed.targets else " To help someone else, name them with target."
    raise Refusal(f"{deed.row.name} needs a target with {what}, and {deed.subject.name} has none.{advice}")


def _wear_down(deed: Deed, effect: Effect, left: int) -> None:
    if left > 0:
        alter_effect(deed.fight, deed.subject.id, effect, power=left, tries=effect.tries + 1)
    else:
        remove_effect(deed.fight, deed.subject.id, effect.id)


def _treat(deed: Deed, skill: str, threshold: int | None, *terms: Term) -> Roll:
    medic, patient = deed.actor, deed.subject
    if patient.is_machine or patient.status == "dead":
        raise Refusal(f"{patient.name} is beyond medical help.")
    medkit, deed.tending = medic.stat("medkit"), skill == "first-aid"
    combat = Term("combat conditions", 0 if "calm" in deed.switches else IN_COMBAT)
    return deed.test(
        skill_pool(medic, skill, "logic").plus(combat, Term("medkit", medkit), *terms),
        medic.mental_limit + medkit,
        threshold,
    )


def _treat_slow_death(deed: Deed, skill: str) -> None:
    """An extended test, one roll at a time."""
    effect = _suffering(deed, "slow-death", "Slow Death")
    roll = _treat(deed, skill, None, Term("earlier rolls", -effect.tries))
    left, bleeding = effect.power - roll.scored, f"{deed.subject.name}'s internal bleeding"
    if left > 0 and (roll.glitch == "critical" or roll.pool.total <= 1):
        alter_effect(deed.fight, deed.subject.id, effect, power=EFFECTS[effect.id].power, tries=0)
        deed.did(f"fails to stop {bleeding}, and must start over", well=False)
        return
    _wear_down(deed, effect, left)
    progress = f"needs {counted(left, 'more hit')} to stop" if left > 0 else "stops"
    deed.did(f"{progress} {bleeding}", well=left <= 0)
    deed.fight.note("Each roll is a minute's work, which the GM keeps track of.", detail=True)


def _treat_wounds(deed: Deed) -> None:
    fight, patient = deed.fight, deed.subject
    if not patient.physical and not patient.stun:
        raise Refusal(f"{patient.name} has no wounds to treat. Name the patient with target.")
    if patient.treated:
        fight.forbid(f"First aid works once for a set of wounds, and {patient.name} has had it.")
    net = _treat(deed, "first-aid", HEAL_THRESHOLD).scored - HEAL_THRESHOLD
    boxes = min(max(net, 0), deed.actor.rating("first-aid") or deed.actor.stat("medkit"))
    healed = heal(fight, patient.id, boxes, "P")
    healed += heal(fight, patient.id, boxes - healed, "S")
    fight.change(patient.id, treated=True)
    deed.did(f"heals {counted(healed, 'box', 'boxes')} on {patient.name}", well=healed > 0)
    if healed:
        fight.note(f"That takes {counted(healed, 'Combat Turn')}.", detail=True)
