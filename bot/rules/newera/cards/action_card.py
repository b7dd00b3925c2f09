"""An action's card: while it waits, and once it is over."""

from bot.model.record import Entry, Note, Offer, Report, Verdict
from bot.model.requests import Press
from bot.model.terms import spelled, total
from bot.model.wording import counted
from bot.rules.common.panels.acting import other_opener
from bot.rules.common.panels.few import few_answers
from bot.rules.common.prompts import awaited_players, prompt_offers, prompts_of
from bot.rules.newera.actions.reactions import is_telegraphed, sees_aim
from bot.rules.newera.cards.buttons import HURRY, end_turn_offer, turn_offers
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.rows import ACTS, ATTACKS, LOCATIONS
from bot.rules.newera.state.encounter import DeclaredAct, Encounter, Strike


def action_text(encounter: Encounter, action: Strike | DeclaredAct, *, revealing: bool = False) -> str:
    """Until it is rolled, a called shot names its location only if the target can see it coming."""
    target = encounter.combatants.get(action.target or 0)
    if isinstance(action, DeclaredAct):
        return ACTS[action.kind].name + (f" for {target.name}" if target else "")
    assert target, "an attack ends when its target leaves"
    aim, location = target.name, LOCATIONS.rows.get(action.location)
    if location and (revealing or sees_aim(action, target)):
        aim += f"'s {action.side} {location.paired}" if location.paired else f"'s {location.id}"
    return f"{ATTACKS[action.kind].name} at {aim}" + (f" ({action.item})" if action.item else "")


def closed_card(fight: Fight, action: Strike | DeclaredAct, *, revealing: bool) -> Report:
    """What the action has just done, which is the entries made since the last card."""
    encounter, who = fight.encounter, fight[action.actor]
    return Report(
        title=f"{who.name}: {action_text(encounter, action, revealing=revealing)}",
        entries=(*fight.entries, *action.notes, *_cost_notes(encounter, action)),
        key=_key(action),
        replaces=fight.pressed == action.id,
        offers=turn_offers(encounter, who) if encounter.has_turn(who.id) else (),
    )


def waiting_card(fight: Fight, action: Strike | DeclaredAct, *, just_typed: bool = False) -> Report:
    encounter, who = fight.encounter, fight[action.actor]
    prompts, offers = prompts_of(encounter, action.id), []
    entries: list[Entry] = []
    if prompts:
        headline = prompts[0].question
        offers = few_answers(prompt_offers(encounter, prompts), other_opener(action.id))
    elif action.owed:
        headline = f"It lands on {who.name}'s next turn, after {counted(action.owed, 'more frame')}"
        offers = [end_turn_offer(encounter)] if encounter.has_turn(who.id) else []
        offers.append(Offer("Land it now (GM)", Press("fight", HURRY, action.id), veiled=True))
    else:
        headline = "It waits for an earlier attack on the same target"
    unseen = False
    if isinstance(action, Strike):
        target = fight[action.target]
        unseen = bool(action.location) and not sees_aim(action, target)
        if not is_telegraphed(action, target):
            entries.append(
                Note(f"{target.name} does not see it coming: a reaction needs a Reflex save first.")
            )
        if ATTACKS[action.kind].power:
            entries.append(Note("A reaction to it has advantage."))
    return Report(
        title=f"{who.name}: {action_text(encounter, action)}",
        entries=(Verdict(headline, "waiting"), *entries, *action.notes, *_cost_notes(encounter, action)),
        offers=tuple(offers),
        key=_key(action),
        replaces=fight.pressed == action.id,
        # Discord shows anyone the options of a command that was answered in public.
        discreet=unseen and just_typed,
        pings=awaited_players(encounter, prompts),
    )


def _key(action: Strike | DeclaredAct) -> str:
    return f"action {action.id}"


def _cost_notes(encounter: Encounter, action: Strike | DeclaredAct) -> list[Note]:
    if not total(action.cost):
        return []
    working = f" ({spelled(action.cost)})" if len(action.cost) > 1 else ""
    left = f"; {encounter.combatants[action.actor].frames} left" if encounter.has_turn(action.actor) else ""
    return [Note(f"{counted(total(action.cost), 'frame')}{working}{left}.", detail=True)]
