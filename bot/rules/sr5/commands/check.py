"""/check, and the buttons on its card."""

from msgspec.structs import replace

from bot.errors import NotYours, Refusal, Stale
from bot.model.checks import CallCheck, Entrant, KeptCheck
from bot.model.names import find
from bot.model.panels import DO, SHOW
from bot.model.record import Note, Report, Roll
from bot.model.requests import Press
from bot.model.step import Context, Outcome
from bot.model.wording import counted
from bot.rules.common.panels.pages import answer
from bot.rules.common.panels.panel import Action, Panel
from bot.rules.sr5.cards.check import EDGE_PAGE, ROLL, check_card, edge_uses
from bot.rules.sr5.cards.guard_buttons import GUARD, guard_asked, guards_now
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.hits import LATE_USES, EdgeUse, roll_pool
from bot.rules.sr5.engine.services import guard_now, with_fate_kept
from bot.rules.sr5.mechanics.effects import use_up
from bot.rules.sr5.rows.actions import EDGE_USES
from bot.rules.sr5.skills import entrants
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter

MOST_BUTTONS = 5


def call(encounter: Encounter, request: CallCheck, context: Context) -> Outcome[Encounter]:
    entrants.check_options(request)
    fight, actors = Fight(encounter, context), entrants.named_in(encounter, request.who)
    everyone = entrants.side_of(encounter, actors, request.test, opposes=False)
    title, outsider = entrants.title_of(request.test, actors), None
    if request.vs:
        opponents, outsider, their_test = _other_side(encounter, request, request.vs, actors)
        everyone = entrants.facing_the_concealed(encounter, everyone + opponents)
        title = f"{title} against {their_test}"
    elif request.threshold is not None:
        title += f", {counted(request.threshold, 'hit')} needed"
    # Players could not be shown a card that names someone unseen.
    is_secret = request.secret or any(fight[each.combatant].unseen for each in everyone if each.combatant)
    for place, entrant in enumerate(everyone):
        who = fight[entrant.combatant] if entrant.combatant else outsider
        if entrant.excuse:
            continue
        if is_secret or not entrant.combatant:
            everyone[place] = _rolled_aside(fight, entrant, who, veiled=not is_secret)
        elif who and not who.player:
            everyone[place] = _rolled(fight, entrant, pushes=False)
    check = KeptCheck(id=context.step, title=title, entrants=tuple(everyone), threshold=request.threshold)
    if is_secret:
        card = replace(check_card(fight, check), title=f"Secret: {title}", offers=(), key="", private=True)
        return Outcome(encounter, (card,), tuple(fight.rolls))
    # Discord shows everyone a command's options, which here would be an NPC's dice.
    card = replace(check_card(fight, check), discreet=any(not each.combatant for each in everyone))
    return Outcome(fight.encounter, (card,), tuple(fight.rolls), check)


def press(
    encounter: Encounter | None, check: KeptCheck, pressed: Press, context: Context
) -> Outcome[Encounter | None]:
    fight = Fight(encounter or Encounter(), context)
    if not any(each.combatant in fight for each in check.entrants):
        raise Stale("Those who were asked for that check are no longer here. The GM can call it again.")
    if pressed.verb not in (SHOW, DO):
        return _played(fight, check, pressed, replaces=True)
    page = answer({EDGE_PAGE: lambda working, panel: _edge_page(working, check, panel)}, fight, pressed)
    if isinstance(page, Report):
        return Outcome(encounter, (page,))
    assert isinstance(page.request, Press)
    outcome = _played(fight, check, page.request, replaces=False)
    return replace(outcome, reports=(page.closed, *outcome.reports))


def _other_side(
    encounter: Encounter, request: CallCheck, typed: str, actors: list[Combatant]
) -> tuple[list[Entrant], Combatant | None, str]:
    """Its entrants, the sheet of one who is not in the fight, and what the card calls their test."""
    if entrants.is_plain_pool(encounter, typed):
        if request.vs_test:
            raise Refusal("A plain pool has no sheet to roll a test from. Leave out vs-test.")
        return (
            [Entrant(combatant=None, name=entrants.OPPONENT, test=typed, opposes=True)],
            None,
            "an opponent",
        )
    outsider = entrants.stand_in(encounter, typed)
    people = [outsider] if outsider else entrants.named_in(encounter, typed)
    entrants.require_apart(actors, people)
    test = entrants.opposing_test(request, actors)
    return entrants.side_of(encounter, people, test, opposes=True), outsider, entrants.title_of(test, people)


def _rolled(fight: Fight, entrant: Entrant, *, pushes: bool) -> Entrant:
    who = fight[entrant.combatant or 0]
    test = entrants.test_of(fight.encounter, who, entrant.test, entrant.seeks)
    use_up(fight, who.id, test.scopes)
    push = fight.push(who.id, pushes)
    roll = fight.test("check", who.id, "test", test.pool, limit=test.limit, push=push)
    # The card lists each roll in its entrant's place.
    fight.entries.remove(roll)
    return replace(entrant, roll=roll)


def _rolled_aside(fight: Fight, entrant: Entrant, who: Combatant | None, *, veiled: bool) -> Entrant:
    """It spends and uses up nothing, so that the fight shows no trace of it."""
    test = entrants.test_of(fight.encounter, who, entrant.test, entrant.seeks)
    blank = entrants.blank_roll(entrant.name, test)
    roll = roll_pool(replace(blank, veiled=veiled), fight.context.dice)
    fight.rolls.append(roll)
    return replace(entrant, roll=roll)


def _with_late_edge(fight: Fight, entrant: Entrant, first: Roll, use: str) -> Entrant:
    who = fight.operator(entrant.combatant or 0)
    fight.spend_edge(who.id, EDGE_USES[use])
    roll = roll_pool(first, fight.context.dice, EdgeUse(use, who.rating("edge"), late=True), first)
    roll = with_fate_kept(first, roll)
    fight.rolls.append(roll)
    return replace(entrant, roll=roll)


def _guarded(fight: Fight, entrant: Entrant) -> Entrant:
    spirit = guard_asked(fight, guards_now(fight, entrant.combatant, entrant.roll))
    assert entrant.combatant and entrant.roll
    roll = guard_now(fight, spirit, fight.operator(entrant.combatant), entrant.roll)
    fight.rolls.append(roll)
    return replace(entrant, roll=roll)


def _played(fight: Fight, check: KeptCheck, pressed: Press, *, replaces: bool) -> Outcome[Encounter | None]:
    everyone = [
        replace(each, excuse="has left") if each.is_awaited and each.combatant not in fight else each
        for each in check.entrants
    ]
    for entrant in _meant(fight, everyone, pressed):
        if pressed.verb == GUARD:
            changed = _guarded(fight, entrant)
        elif entrant.roll:
            changed = _with_late_edge(fight, entrant, entrant.roll, pressed.verb)
        else:
            changed = _rolled(fight, entrant, pushes=pressed.verb != ROLL)
        everyone[everyone.index(entrant)] = changed
    check = replace(check, entrants=tuple(everyone))
    card = replace(check_card(fight, check), replaces=replaces, pings=())
    return Outcome(fight.encounter, (card,), tuple(fight.rolls), check)


def _controlled(fight: Fight, everyone: list[Entrant]) -> list[Entrant]:
    own = [
        each
        for each in everyone
        if each.combatant and each.combatant in fight and fight.caller.controls(fight[each.combatant].player)
    ]
    if not own:
        raise NotYours("That check asks nothing of you. For a test of your own, use /roll.")
    return own


def _meant(fight: Fight, everyone: list[Entrant], pressed: Press) -> list[Entrant]:
    """Roll is for all of the presser's who have yet to. For the GM, that is everyone who is absent."""
    if pressed.verb == GUARD:
        # The spirit's player presses it, whoever rolled.
        return [each for each in everyone if str(each.combatant) == pressed.option]
    own = _controlled(fight, everyone)
    if pressed.option:
        own = [each for each in own if str(each.combatant) == pressed.option]
    elif pressed.actor:
        own = [find(pressed.actor, [(each.name, each) for each in own], "one of yours in that check")]
    if pressed.verb == ROLL:
        able = [each for each in own if each.is_awaited]
    else:
        able = [each for each in own if pressed.verb in edge_uses(fight, each)]
    if not able:
        raise Stale(
            "That was rolled already." if pressed.verb == ROLL else "Edge can do no more for that roll."
        )
    played = [each for each in able if fight.caller.owns(fight[each.combatant or 0].player)] or able
    if pressed.verb != ROLL and len(played) > 1:
        raise Refusal("Say whose Edge that is: press Edge… and pick them.")
    return played


def _edge_page(fight: Fight, check: KeptCheck, panel: Panel) -> None:
    own, actions = _controlled(fight, list(check.entrants)), []
    panel.title = f"Edge · {check.title}"
    for entrant in own:
        whose = f" ({entrant.name})" if len(own) > 1 else ""
        verbs = {use: LATE_USES[use] for use in edge_uses(fight, entrant)}
        if entrant.is_awaited:
            verbs[ROLL] = "Roll without Edge"
        for verb, label in verbs.items():
            request = Press("memo", verb, check.id, str(entrant.combatant))
            actions.append(Action(label + whose, request, group=entrant.name))
    if not actions:
        panel.say(Note("Edge can do no more here: it is spent, or was used on this roll."))
    elif len(own) == 1:
        panel.say(Note(f"{own[0].name} has {fight.operator(own[0].combatant or 0).edge_left} Edge left."))
    if len(actions) > MOST_BUTTONS:
        panel.action_menu("e", "Spend Edge or roll for…", actions)
        return
    for action in actions:
        panel.action(action.label, action.request)
