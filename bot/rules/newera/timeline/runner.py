"""An action's way from being declared to taking effect: opportunity, frames, reaction, roll."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.encounter import ASK, PLAIN, Option, Prompt
from bot.model.record import Note
from bot.rules.common.limits import require_room_to_wait
from bot.rules.common.prompts import prompts_of
from bot.rules.newera.actions.acts import perform, why_pointless
from bot.rules.newera.actions.attack_roll import land
from bot.rules.newera.actions.declare import why_impossible
from bot.rules.newera.actions.opportunity import (
    OPPORTUNITY,
    PASS,
    declare_opportunity,
    fits_opportunity,
    opening_for,
    opportunity_options,
)
from bot.rules.newera.actions.reactions import open_reactions, ordered_reaction, reaction_options
from bot.rules.newera.cards import action_card
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.conditions import ease
from bot.rules.newera.mechanics.frames import pay
from bot.rules.newera.mechanics.on_the_map import arrive
from bot.rules.newera.rows import ATTACKS
from bot.rules.newera.state.encounter import DeclaredAct, Encounter, Strike

REACTION = "reaction"


def begin(fight: Fight, action: Strike | DeclaredAct) -> None:
    who = fight[action.actor]
    opening = opening_for(fight.encounter, who)
    if opening and fits_opportunity(action, opening):
        _seize(fight, opening, action)
    elif opening:
        raise Refusal(
            f"{who.name} has an opportunity frame to use or pass first: "
            f"one frame, aimed at {fight[opening.actor].name} or at nobody."
        )
    else:
        if isinstance(action, Strike):
            require_room_to_wait(sum(isinstance(each, Strike) for each in fight.encounter.actions))
        action = pay(fight, action)
        action = replace(action, notes=fight.take_notes())
        if action.owed and (earlier := fight.encounter.underway(who.id)):
            give_up(fight, earlier, f"{who.name} starts on something else.")
        fight.update(actions=(*fight.encounter.actions, action))
    advance(fight)


def answer(fight: Fight, prompt: Prompt, choice: str) -> None:
    strike = fight.action(prompt.action)
    assert isinstance(strike, Strike), "only an attack asks anything"
    fight.close_prompts(strike)
    if prompt.kind == REACTION:
        fight.revise(strike, reaction=choice)
    elif choice == PASS:
        _close_opening(fight, strike, "lets it pass")
    else:
        _seize(fight, strike, declare_opportunity(fight, strike, choice))
    advance(fight)


def settle(fight: Fight, prompt_ids: Collection[int] | None = None) -> None:
    """Answer these prompts with their defaults; or all of them, and any that those answers open."""
    while due := [each for each in fight.encounter.prompts if prompt_ids is None or each.id in prompt_ids]:
        answer(fight, due[0], due[0].default[0])


def advance(fight: Fight) -> None:
    """Take every action as far as it can go. One that lands may free or spoil the others."""
    while any(_step(fight, action) for action in fight.encounter.actions):
        pass


def give_up(fight: Fight, action: Strike | DeclaredAct, reason: str) -> None:
    fight.forget(action)
    fight.note(reason)
    fight.verdict(f"{fight[action.actor].name}'s action comes to nothing", "warning")
    _close_card(fight, action, revealing=False)


def publish_waiting(fight: Fight, before: Encounter) -> None:
    """A card for each waiting action that is new, or waits for something else now."""
    known = {action.id for action in before.actions}
    for action in fight.encounter.actions:
        if action not in before.actions or prompts_of(before, action.id) != prompts_of(
            fight.encounter, action.id
        ):
            fight.reports.append(action_card.waiting_card(fight, action, just_typed=action.id not in known))


def _step(fight: Fight, action: Strike | DeclaredAct) -> bool:
    """Whether the action moved on."""
    if reason := _why_lost(fight, action):
        give_up(fight, action, reason)
        return True
    if isinstance(action, Strike) and action.opening:
        return _offer_opening(fight, action)
    if action.owed:
        return False
    if isinstance(action, Strike) and not action.reaction:
        return _offer_reaction(fight, action)
    fight.forget(action)
    _take_effect(fight, action)
    return True


def _take_effect(fight: Fight, action: Strike | DeclaredAct) -> None:
    if action.to:
        arrive(fight, action)
    if isinstance(action, Strike):
        land(fight, action)
    else:
        perform(fight, action)
    _close_card(fight, action, revealing=True)


def _close_card(fight: Fight, action: Strike | DeclaredAct, *, revealing: bool) -> None:
    fight.reports.append(action_card.closed_card(fight, action, revealing=revealing))
    fight.entries = []


def _why_lost(fight: Fight, action: Strike | DeclaredAct) -> str:
    who = fight[action.actor]
    if (state := who.barred_from("actions")) and not action.forced:
        return f"{who.name} is {state}."
    if isinstance(action, DeclaredAct):
        return why_pointless(fight, action)
    if fight[action.target].is_dead:
        return f"{fight[action.target].name} is dead."
    if action.forced or not action.item:
        return ""
    weapon = next((each for each in who.weapons if each.name == action.item and each.held), None)
    if weapon is None:
        return f"{who.name} no longer holds the {action.item}."
    return why_impossible(who, weapon, ATTACKS[action.kind])


def _offer_opening(fight: Fight, strike: Strike) -> bool:
    target = fight[strike.target]
    if state := target.barred_from("actions"):
        _close_opening(fight, strike, f"is {state}")
    elif target.has("staggered"):
        ease(fight, target.id, "staggered", 1)
        _close_opening(fight, strike, "loses it to being staggered")
    elif target.standing_order != ASK:
        _close_opening(fight, strike, "lets it pass by standing order (/defend order:ask offers it)")
    else:
        question = f"{target.name} has an opportunity frame"
        _ask(fight, strike, OPPORTUNITY, question, opportunity_options(fight, strike), PASS)
        return False
    return True


def _offer_reaction(fight: Fight, strike: Strike) -> bool:
    target = fight[strike.target]
    if _is_queued(fight, strike):
        return False
    if target.standing_order == ASK and len(open_reactions(target)) > 1:
        _ask(fight, strike, REACTION, f"{target.name} may react", reaction_options(target), PLAIN)
        return False
    fight.revise(strike, reaction=ordered_reaction(target, target.standing_order))
    return True


def _is_queued(fight: Fight, strike: Strike) -> bool:
    """Attacks on one target land in order."""
    return any(each.subject == strike.target and each.action < strike.id for each in fight.encounter.prompts)


def _ask(
    fight: Fight, strike: Strike, kind: str, question: str, options: tuple[Option, ...], default: str
) -> None:
    """Open the prompt, or keep the open one's options true to the target's state."""
    if asked := prompts_of(fight.encounter, strike.id):
        prompts = (
            replace(each, options=options) if each in asked else each for each in fight.encounter.prompts
        )
        fight.update(prompts=tuple(prompts))
        return
    prompt = Prompt(
        id=fight.context.ids.next(),
        kind=kind,
        subject=strike.target,
        question=question,
        options=options,
        default=(default,),
        action=strike.id,
        stage=kind,
        opened=fight.context.now,
    )
    fight.update(prompts=(*fight.encounter.prompts, prompt))


def _seize(fight: Fight, opening: Strike, action: Strike | DeclaredAct) -> None:
    """An action in an opportunity frame happens at once, and cannot be reacted to."""
    fight.note("In an opportunity frame, which allows no reaction.", detail=True)
    action = replace(action, notes=fight.take_notes())
    _close_opening(fight, opening, "uses it")
    _take_effect(fight, replace(action, reaction=PLAIN) if isinstance(action, Strike) else action)


def _close_opening(fight: Fight, strike: Strike, outcome: str) -> None:
    note = Note(f"{fight[strike.target].name} gains an opportunity frame, and {outcome}.")
    fight.close_prompts(strike)
    fight.revise(strike, opening=False, notes=(*strike.notes, note, *fight.take_notes()))
