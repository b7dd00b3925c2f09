"""The opportunity frame that a shot at the neck gives its target."""

from bot.errors import Refusal
from bot.model.encounter import Option
from bot.model.requests import Act, Attack
from bot.model.terms import total
from bot.rules.newera.actions.acts import declare_act
from bot.rules.newera.actions.declare import declare_attack
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.rows import ACTS
from bot.rules.newera.state.combatant import Combatant
from bot.rules.newera.state.encounter import Action, DeclaredAct, Encounter, Strike

OPPORTUNITY = "opportunity"
PASS = "pass"
STRIKE = "strike"
QUICK_ACTS = ("move", "stand", "pick-up")


def opportunity_options(fight: Fight, strike: Strike) -> tuple[Option, ...]:
    options = []
    for choice in (STRIKE, *QUICK_ACTS):
        try:
            action = declare_opportunity(Fight.looking_at(fight.encounter), strike, choice)
        except Refusal:
            continue
        name = (
            f"Attack {'with weapon' if action.item else 'unarmed'}" if choice == STRIKE else ACTS[choice].name
        )
        options.append(Option(choice, f"{name} (opportunity frame)"))
    return (*options, Option(PASS, "Pass (lose the frame)"))


def declare_opportunity(fight: Fight, strike: Strike, choice: str) -> Strike | DeclaredAct:
    """A weapon too slow for one frame leaves an unarmed attack."""
    if choice != STRIKE:
        return declare_act(fight, strike.target, ACTS[choice], Act(action=choice))
    giver = fight[strike.actor]
    armed = declare_attack(fight, strike.target, Attack(target=giver.name), giver, may_move=False)
    if fits_opportunity(armed, strike):
        return armed
    return declare_attack(
        fight, strike.target, Attack(target=giver.name, action="unarmed"), giver, may_move=False
    )


def fits_opportunity(action: Action, given_by: Strike) -> bool:
    return total(action.cost) == 1 and action.target in (None, action.actor, given_by.actor)


def opening_for(encounter: Encounter, who: Combatant) -> Strike | None:
    """The shot whose opportunity frame they have been offered."""
    offered = {
        each.action for each in encounter.prompts if each.kind == OPPORTUNITY and each.subject == who.id
    }
    return next((each for each in encounter.actions if each.id in offered and isinstance(each, Strike)), None)
