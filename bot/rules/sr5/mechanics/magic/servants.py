"""What spirits and sprites share: their names, and being called, commanded and dismissed.

These change only their master's list. commands/muster.py then brings the combatants in and out, so a roll
that Edge or Fix changes brings or takes away its spirit or sprite too.
"""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.encounter import MAX_COMBATANTS
from bot.model.names import clean_name, fold, numbered_apart
from bot.model.wording import counted
from bot.rules.common.roster import groups
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.services import swap_servant
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.powers import Servant


def servants_of(who: Combatant, *, sprites: bool) -> list[Servant]:
    return [each for each in who.abilities.spirits if each.is_sprite == sprites]


def require_room(fight: Fight) -> None:
    if len(fight.encounter.combatants) >= MAX_COMBATANTS and not fight.replaying:
        raise Refusal(f"An encounter holds at most {MAX_COMBATANTS} combatants. /combat remove makes room.")


def require_service_left(fight: Fight, servant: Servant) -> None:
    if not servant.services:
        bond = servant.bond
        fight.forbid(f"{servant.name} has no {bond.service}s left. {bond.dismissal} lets it go.")


def name_for(fight: Fight, master: Combatant, usual: str, typed: str | None) -> str:
    taken = _names_taken(fight, master)
    if typed and fold(typed) in taken:
        raise Refusal(f"The name {clean_name(typed)} is taken. Pick another, or leave out name.")
    return clean_name(typed) if typed else numbered_apart(usual, taken)


def owing(fight: Fight, master: Combatant, servant: Servant) -> str:
    if fight.encounter.hides(master):
        return ""
    return f", which owes {counted(servant.services, servant.bond.service)}"


def call_servant(fight: Fight, master: Combatant, servant: Servant) -> str:
    """Like the two below, it returns what the master did, for the verdict."""
    name = numbered_apart(servant.name, _names_taken(fight, master, but=servant))
    swap_servant(fight, master.id, servant, replace(servant, name=name, called=True))
    return f"calls {name}"


def dismiss_servant(fight: Fight, master: Combatant, servant: Servant) -> str:
    """A bound one that owes services only leaves the fight. Dismissed from outside it, it is freed."""
    waits = servant.bound and servant.called and servant.services > 0
    swap_servant(fight, master.id, servant, replace(servant, called=False) if waits else None)
    return f"sends {servant.name} away until it is called" if waits else f"releases {servant.name}"


def command_servant(fight: Fight, master: Combatant, servant: Servant) -> str:
    """A task that the bot does not play."""
    left = max(servant.services - 1, 0)
    swap_servant(fight, master.id, servant, replace(servant, services=left))
    fight.note(secret=f"{counted(left, servant.bond.service)} left.", about=master)
    return f"gives {servant.name} a task"


def _names_taken(fight: Fight, master: Combatant, but: Servant | None = None) -> set[str]:
    """Their own servants count by the list, so that a summoning which is played again finds its name free."""
    others = (each for each in fight.everyone if each.summoner != master.id or not each.is_up)
    own = (each for each in master.abilities.spirits if each != but)
    return set(
        map(fold, [*(each.name for each in others), *(each.name for each in own), *groups(fight.encounter)])
    )
