"""First aid, and putting an end to fire and acid."""

from bot.errors import Refusal
from bot.model.record import Roll
from bot.model.terms import Term
from bot.model.wording import counted
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.mechanics.effects import alter_effect, remove_effect
from bot.rules.sr5.mechanics.monitors import heal
from bot.rules.sr5.mechanics.pools import attribute_pool, skill_pool
from bot.rules.sr5.rows.actions import SWITCHES
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.state.effect import Effect

TREATMENTS = ("first-aid", "medicine", "stabilize")
# The acts that need no fight.
CARE_ACTS = (*TREATMENTS, "drop-spell", "extinguish", "wash-off")
IN_COMBAT = -3
HEAL_THRESHOLD, STABILIZE_THRESHOLD, BLEEDOUT_THRESHOLD = 2, 3, 4
RETRY = -2
AWAKENED_PATIENT, FULL_ESSENCE, ESSENCE_A_DIE = -2, 6, 2


def first_aid(context: ActContext) -> None:
    patient = context.subject
    worst = "bleedout" if patient.has("bleedout") else "slow death" if patient.has("slow-death") else "wounds"
    match context.value_among(("bleedout", "slow death", "wounds"), worst):
        case "bleedout":
            _suffering(context, "bleedout", "Bleedout")
            stopped = _treat(context, "first-aid", BLEEDOUT_THRESHOLD).passed
            if stopped:
                remove_effect(context.fight, patient.id, "bleedout")
            context.did(f"{'stops' if stopped else 'cannot stop'} {patient.name}'s bleeding", well=stopped)
        case "slow death":
            _treat_slow_death(context, "first-aid")
        case _:
            _treat_wounds(context)


def medicine(context: ActContext) -> None:
    if not context.actor.rating("medicine"):
        context.fight.forbid(
            f"Medicine needs the Medicine skill, which {context.actor.name} lacks. Try first aid."
        )
    if context.subject.has("dying") and not context.subject.has("slow-death"):
        _stabilize(context, "medicine")
    elif context.subject.has("slow-death"):
        _treat_slow_death(context, "medicine")
    else:
        _nurse(context)


def stabilize(context: ActContext) -> None:
    _stabilize(context, max(("first-aid", "medicine"), key=context.actor.rating))


def _stabilize(context: ActContext, skill: str) -> None:
    dying, patient = _suffering(context, "dying", "overflow damage that is getting worse"), context.subject
    stable = _treat(context, skill, STABILIZE_THRESHOLD, Term("earlier tries", RETRY * dying.tries)).passed
    if stable:
        remove_effect(context.fight, patient.id, "dying")
    else:
        alter_effect(context.fight, patient.id, dying, tries=dying.tries + 1)
    context.did(f"{'stabilizes' if stable else 'fails to stabilize'} {patient.name}", well=stable)


def extinguish(context: ActContext) -> None:
    fire = _suffering(context, "burning", "fire")
    left = fire.power - context.test(attribute_pool(context.actor, "agility", "intuition"), None).scored
    _wear_down(context, fire, left)
    context.did(
        f"puts out the fire on {context.subject.name}" if left <= 0 else f"beats the fire down to {left}P",
        well=left <= 0,
    )


def wash_off(context: ActContext) -> None:
    _wear_down(context, _suffering(context, "acid", "acid"), 0)
    context.did(f"gets the acid off {context.subject.name}", well=True)


def _suffering(context: ActContext, effect_id: str, what: str) -> Effect:
    if effect := context.subject.effect(effect_id):
        return effect
    advice = "" if context.targets else " To help someone else, name them with target."
    raise Refusal(
        f"{context.row.name} needs a target with {what}, and {context.subject.name} has none.{advice}"
    )


def _wear_down(context: ActContext, effect: Effect, left: int) -> None:
    if left > 0:
        alter_effect(context.fight, context.subject.id, effect, power=left, tries=effect.tries + 1)
    else:
        remove_effect(context.fight, context.subject.id, effect.id)


def _treat(context: ActContext, skill: str, threshold: int | None, *terms: Term) -> Roll:
    medic, patient = context.actor, context.subject
    if not patient.traits.has_metabolism or patient.status == "dead":
        raise Refusal(f"{patient.name} is beyond medical help.")
    medkit, context.tending = medic.stat("medkit"), skill == "first-aid"
    combat = Term("combat conditions", 0 if _is_calm(context) else IN_COMBAT)
    terms = (*_difficulties(context), *terms)
    return context.test(
        skill_pool(medic, skill, "logic").plus(combat, Term("medkit", medkit), *terms),
        medic.mental_limit + medkit,
        threshold,
    )


def _is_calm(context: ActContext) -> bool:
    return context.fight.encounter.between_fights or "calm" in context.declared.switches


def _difficulties(context: ActContext) -> list[Term]:
    """Those of the place and the supplies, which are declared, and those of the patient."""
    patient, rows = context.subject, [SWITCHES[each] for each in context.declared.switches]
    if {"indoors", "street"} <= set(context.declared.switches):
        raise Refusal("Care is given either indoors or in the street. Pick one.")
    is_awakened = patient.stat("magic") or patient.stat("resonance")
    return [
        *(Term(row.name.lower(), row.care) for row in rows),
        Term("Awakened patient", AWAKENED_PATIENT if is_awakened else 0),
        Term("implants", -(max(FULL_ESSENCE - patient.stat("essence"), 0) // ESSENCE_A_DIE)),
    ]


def _nurse(context: ActContext) -> None:
    """Medicine heals nothing by itself: each hit is a die on the patient's rest rolls."""
    fight, patient = context.fight, context.subject
    if not _is_calm(context):
        raise Refusal(
            f"In a fight, Medicine needs a target with Slow Death, and {patient.name} has none. "
            "To speed their rest, give it afterwards, or add with:calm."
        )
    if not patient.physical and not patient.stun:
        raise Refusal(f"{patient.name} has no wounds to treat. Name the patient with target.")
    if patient.recovery_dice is not None:
        fight.forbid(f"Medicine works once for a set of wounds, and {patient.name} has had it.")
    dice = _treat(context, "medicine", None).scored
    fight.change(patient.id, recovery_dice=dice)
    context.did(f"adds {counted(dice, 'die', 'dice')} to {patient.name}'s rest rolls", well=dice > 0)


def _treat_slow_death(context: ActContext, skill: str) -> None:
    """An extended test, one roll at a time."""
    effect = _suffering(context, "slow-death", "Slow Death")
    roll = _treat(context, skill, None, Term("earlier rolls", -effect.tries))
    left, bleeding = effect.power - roll.scored, f"{context.subject.name}'s internal bleeding"
    if left > 0 and (roll.glitch == "critical" or roll.pool.total <= 1):
        alter_effect(context.fight, context.subject.id, effect, power=EFFECTS[effect.id].power, tries=0)
        context.did(f"fails to stop {bleeding}, and must start over", well=False)
        return
    _wear_down(context, effect, left)
    progress = f"needs {counted(left, 'more hit')} to stop" if left > 0 else "stops"
    context.did(f"{progress} {bleeding}", well=left <= 0)
    context.fight.note("Each roll is a minute's work, which the GM keeps track of.", detail=True)


def _treat_wounds(context: ActContext) -> None:
    fight, patient = context.fight, context.subject
    if not patient.physical and not patient.stun:
        raise Refusal(f"{patient.name} has no wounds to treat. Name the patient with target.")
    if patient.spell_healed and (patient.treated or not patient.stun):
        fight.forbid(
            f"First aid cannot follow a Heal spell on the same wounds, and {patient.name} has had one."
        )
    elif patient.treated:
        fight.forbid(f"First aid works once for a set of wounds, and {patient.name} has had it.")
    net = _treat(context, "first-aid", HEAL_THRESHOLD).scored - HEAL_THRESHOLD
    boxes = min(max(net, 0), context.actor.rating("first-aid") or context.actor.stat("medkit"))
    healed = (
        0
        if patient.spell_healed and not fight.force
        else heal(fight, patient.id, boxes, "P", spares_drain=True)
    )
    healed += heal(fight, patient.id, boxes - healed, "S", spares_drain=True)
    fight.change(patient.id, treated=True)
    context.did(f"heals {counted(healed, 'box', 'boxes')} on {patient.name}", well=healed > 0)
    if healed:
        fight.note(f"That takes {counted(healed, 'round')}.", detail=True)
