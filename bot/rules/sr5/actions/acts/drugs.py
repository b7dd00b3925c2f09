"""Taking a drug, or giving one to someone else."""

from bot.errors import Refusal
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.mechanics import drugs


def take_drug(context: ActContext) -> None:
    fight, who, patient = context.fight, context.actor, context.subject
    if not context.declared.value:
        raise Refusal("Name the drug or patch, as in value:jazz.")
    dose = drugs.read_dose(context.declared.value)
    if len(context.targets) > 1:
        raise Refusal("One dose goes to one person. Name only them with target.")
    if patient.team != who.team and patient.is_up:
        fight.forbid(f"{patient.name} would not hold still for that.")
    context.pay()
    context.did(f"takes {dose}" if patient.id == who.id else f"gives {patient.name} {dose}")
    drugs.take(fight, patient.id, dose, who)
