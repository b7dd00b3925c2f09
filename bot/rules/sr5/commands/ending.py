"""The last moments of a fight: nothing that is under way is dropped."""

from bot.model.wording import counted, listed
from bot.rules.sr5.cards.exchange import publish
from bot.rules.sr5.commands.turns import settle
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.runner import begin
from bot.rules.sr5.mechanics.lasting import end_lapsed
from bot.rules.sr5.mechanics.magic.spell_effects import make_permanent, stop_sustaining, sustained_spells
from bot.rules.sr5.mechanics.magic.sustaining import SUSTAINED_FORM
from bot.rules.sr5.mechanics.pending import run_course, untreated
from bot.rules.sr5.mechanics.vehicles.handover import give_back
from bot.rules.sr5.rows.spellbook import spell_row
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.exchange import Detonation


def wind_up(fight: Fight) -> None:
    # With nobody's turn to end, no setting can begin another.
    fight.update(actor=None)
    _settle_everything(fight)
    while ticking := [each.id for each in fight.encounter.field.grenades if each.trigger == "timer"]:
        begin(fight, [], Detonation(grenades=tuple(ticking)))
        publish(fight)
        _settle_everything(fight)
    if unused := [each for each in fight.encounter.field.grenades if each.trigger == "manual"]:
        fight.note(f"Left unexploded: {counted(len(unused), 'grenade')} that nobody set off.", tone="warning")
    for hijack in fight.encounter.field.hijacks:
        give_back(fight, hijack)
    everyone = fight.encounter.with_unseen().combatants.values()
    passing = {who.name for who in everyone if not _comes_again(who)}
    for who in fight.everyone:
        for upkeep in sustained_spells(who):
            if upkeep.until and not spell_row(upkeep.spell).is_hostile:
                make_permanent(fight, who.id, upkeep)
            elif who.character and upkeep.place in passing:
                # A sheet knows its subject by name, and the next fight's Guard is someone else.
                stop_sustaining(fight, who.id, upkeep)
        for upkeep in (each for each in who.effects if each.id == SUSTAINED_FORM):
            if upkeep.until:
                make_permanent(fight, who.id, upkeep)
            else:
                stop_sustaining(fight, who.id, upkeep)
    end_lapsed(fight)
    for who in fight.everyone:
        run_course(fight, who.id)
    for who in fight.everyone:
        if (who.player or who.character) and (ailments := listed(each.title for each in untreated(who))):
            fate = (
                "It stays on their sheet until it is treated"
                if who.character
                else "No saved sheet keeps that"
            )
            fight.note(f"{who.name} is left with {ailments}. {fate}.", tone="warning")
    if fight.entries:
        fight.report("As the fight ends")


def _comes_again(who: Combatant) -> bool:
    """Under this name. A spirit is called afresh, and a drone may have been lettered apart from another's."""
    is_renamed = who.rigging.saved_as not in ("", who.name)
    return bool(who.player or who.character) and not (who.traits.conjured or is_renamed)


def _settle_everything(fight: Fight) -> None:
    """One default may open another question."""
    while fight.encounter.prompts:
        settle(fight, tuple(each.id for each in fight.encounter.prompts))
