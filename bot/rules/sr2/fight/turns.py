"""Moving the fight on, and the buttons of its cards."""

from msgspec.structs import replace

from bot.errors import NotYours, Refusal, Stale
from bot.model.choices import MAX_CHOICES
from bot.model.encounter import Option
from bot.model.imposed import without_stored_chase
from bot.model.record import Offer, Report
from bot.model.requests import Act, Attack, Press
from bot.rules.common.panels.acting import actions_opener
from bot.rules.common.panels.few import first_few
from bot.rules.common.panels.setup_openers import finish_if_won
from bot.rules.common.prompts import ANSWER, prompts_of, read_answer
from bot.rules.common.turn_order import actions_left, require_may_move_on
from bot.rules.sr2.contender import SIMPLE_ACTIONS
from bot.rules.sr2.fight import acts, attack, effects, landing
from bot.rules.sr2.fight.harm import HEAD_WOUND
from bot.rules.sr2.fight.state import Combatant, Encounter
from bot.rules.sr2.fight.tracker import turn_row
from bot.rules.sr2.fight.weapons import described
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.phase_cards import END_TURN, announce_phase, phase_card
from bot.rules.sr2.phases import begin_phase, check_phase, end_phase, open_turn, roll_initiative
from bot.rules.sr2.rows import ACTS

ACT, ATTACK = "act", "attack"
PHASE_ACTS = ("take-aim", "take-cover", "walk", "run", "stand")


def next_phase(fight: Fight) -> None:
    if not fight.caller.is_gm and any(prompt.kind == HEAD_WOUND for prompt in fight.encounter.prompts):
        raise Refusal("The GM must first pick what the head wound does.")
    require_may_move_on(fight.encounter, fight.caller)
    move_on(fight)


def move_on(fight: Fight) -> None:
    landing.settle(fight)
    end_phase(fight)
    for who in fight.everyone:
        if who.fired:
            fight.change(who.id, fired=0, shot_at=())
    if not fight.encounter.turn.number or not fight.encounter.yet_to_act:
        effects.expire(fight)
        open_turn(fight)
        roll_initiative(fight, list(fight.encounter.combatants))
    hand_on(fight)


def hand_on(fight: Fight) -> None:
    if who := begin_phase(fight):
        fight.change(who.id, pace="", moved=0)
    announce_phase(fight, turn_card(fight.encounter))


def turn_card(encounter: Encounter) -> Report | None:
    fight = Fight.looking_at(encounter)
    who = fight.actor
    if who is None:
        return None
    if who.in_hand:
        fight.note(who.in_hand.name, secret=f"· {described(who.in_hand)}", about=who)
    actions = actions_left(SIMPLE_ACTIONS - who.actions)
    return phase_card(fight, who, _turn_offers(fight, who), turn_row(fight, who), actions, held=fight.entries)


def _turn_offers(fight: Fight, who: Combatant) -> list[Offer]:
    phase, offers = fight.encounter.turn.id, finish_if_won(who, fight.everyone)
    if who.actions >= SIMPLE_ACTIONS:
        return [*offers, actions_opener(who.id)]
    foes = [
        Option(str(each.id), each.name) for each in fight.everyone if each.team != who.team and each.can_act
    ]
    if foes:
        offers = [
            Offer("Attack", Press("fight", ATTACK, phase), (who.name,), options=tuple(foes[:MAX_CHOICES]))
        ]
    rows = (ACTS[each] for each in PHASE_ACTS if not acts.why_not(who, ACTS[each]))
    quick = [Offer(row.name, Press("fight", ACT, phase, row.id), (who.name,)) for row in rows]
    return [*offers, *first_few(quick, 1), actions_opener(who.id)]


def press(fight: Fight, pressed: Press) -> None:
    if pressed.verb == ANSWER:
        _answer(fight, pressed)
        return
    if pressed.verb == landing.AGAIN:
        last = fight.encounter.last_attack
        if last is None or last.exchange != pressed.ref:
            raise Stale("Only the newest attack can be repeated.")
        attack.attack(fight, without_stored_chase(last.request))
        return
    check_phase(fight, pressed)
    actor = fight.actor
    if pressed.verb == END_TURN:
        next_phase(fight)
    elif actor and pressed.verb == ACT:
        acts.act(fight, Act(action=pressed.option, actor=actor.name))
    elif actor and pressed.verb == ATTACK and pressed.values and int(pressed.values[0]) in fight:
        attack.attack(fight, Attack(target=fight[int(pressed.values[0])].name, actor=actor.name))
    else:
        raise Stale("That button no longer applies.")


def _answer(fight: Fight, pressed: Press) -> None:
    # Only this card's prompts: the GM's choice about a head wound holds up no defense.
    prompts = tuple(prompts_of(fight.encounter, pressed.ref))
    if not fight.caller.is_gm and any(prompt.kind == HEAD_WOUND for prompt in prompts):
        raise NotYours("Only the GM picks what a head wound does.")
    prompt, (choice,) = read_answer(replace(fight.encounter, prompts=prompts), pressed, fight.caller)
    landing.answer(fight, {prompt: choice}, pressed=prompt.action)
