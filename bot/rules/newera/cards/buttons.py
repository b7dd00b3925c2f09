"""The buttons and the menu for whoever's turn it is."""

from collections.abc import Iterator

from bot.errors import Refusal
from bot.model.choices import MAX_CHOICES
from bot.model.encounter import Option
from bot.model.record import Offer
from bot.model.requests import Act, Press
from bot.model.wording import counted
from bot.rules.common.panels.acting import actions_opener
from bot.rules.common.panels.few import CARD_CONTROLS, first_few
from bot.rules.common.panels.setup_openers import finish_if_won
from bot.rules.newera.actions.acts import declare_act
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.rows import ACTS
from bot.rules.newera.state.combatant import Combatant
from bot.rules.newera.state.encounter import Encounter

END_TURN = "end"
QUICK = "quick"
HURRY = "hurry"
ATTACK = "attack"
QUICK_ACTS = ("stand", "pick-up", "extinguish", "first-aid", "move")


def end_turn_offer(encounter: Encounter, label: str = "End turn") -> Offer:
    return Offer(label, Press("fight", END_TURN, encounter.turn), style="primary")


def turn_offers(encounter: Encounter, doer: Combatant | None = None) -> tuple[Offer, ...]:
    """They act for whoever's turn it is, so a `doer` who only shares it gets no more than End turn."""
    who = encounter.acting
    if who is None:
        return ()
    can_act = (doer or who).id == who.id and who.frames and not who.barred_from("actions")
    finish = finish_if_won(who, encounter.combatants.values())
    if not can_act:
        return (*finish, end_turn_offer(encounter))
    always = (*finish, actions_opener(who.id), end_turn_offer(encounter))
    return (*first_few(list(_quick_offers(encounter, who)), CARD_CONTROLS - len(always)), *always)


def foes(encounter: Encounter, who: Combatant) -> list[Combatant]:
    """Everyone whom they could attack, the likeliest first."""
    others = [each for each in encounter.combatants.values() if each.id != who.id and not each.is_dead]
    return sorted(others, key=lambda each: (each.team == who.team, each.status != "up"))


def _quick_offers(encounter: Encounter, who: Combatant) -> Iterator[Offer]:
    def press(what: str) -> Press:
        # It counts the turn's actions so far, so that a double click acts once.
        return Press("fight", QUICK, encounter.turn, f"{len(who.done)}.{what}")

    if targets := [each for each in foes(encounter, who) if each.team != who.team][:MAX_CHOICES]:
        options = tuple(Option(str(each.id), each.name, each.health) for each in targets)
        yield Offer("Attack…", press(ATTACK), (who.name,), options=options)
    for act_id in QUICK_ACTS:
        act = ACTS[act_id]
        try:
            declare_act(Fight.looking_at(encounter), who.id, act, Act(action=act.id))
        except Refusal:
            continue
        yield Offer(f"{act.name} ({counted(act.frames, 'frame')})", press(act.id), (who.name,))
