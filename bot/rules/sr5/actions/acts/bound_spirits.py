"""What only a bound spirit does for its summoner's spells."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import find
from bot.model.wording import counted
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.engine.services import spend_service
from bot.rules.sr5.mechanics.effects import add_effect, alter_effect, end_effects, last_turn
from bot.rules.sr5.mechanics.magic.sustaining import SUSTAINED_SPELL, kept_up_by, upkeeps
from bot.rules.sr5.rows.powers import SPIRITS
from bot.rules.sr5.rows.spellbook import spell_row
from bot.rules.sr5.state.combatant import Combatant


def aid_sorcery(context: ActContext) -> None:
    spirit, (master, category) = context.actor, _master_and_category(context)
    if any((each.id, each.place) == ("spirit-aid", category) for each in master.effects):
        raise Refusal(f"{master.name}'s next {category} spell has a spirit's aid already.")
    spend_service(context.fight, spirit.id, "aid with a spell")
    add_effect(
        context.fight,
        master.id,
        "spirit-aid",
        name=f"aided {category} spell",
        place=category,
        power=spirit.force,
        source=spirit.id,
    )
    context.did(f"aids {master.name}'s next {category} spell", well=True)


def take_over_spell(context: ActContext) -> None:
    fight, spirit, (master, category) = context.fight, context.actor, _master_and_category(context)
    spells = [
        (each.name, each)
        for each in upkeeps(master)
        if each.id == SUSTAINED_SPELL and each.spell and spell_row(each.spell).category == category
    ]
    if not spells:
        raise Refusal(f"{master.name} sustains no {category} spell.")
    upkeep = find(
        context.declared.value or spells[0][0], spells, f"{category} spell that {master.name} sustains"
    )
    spend_service(fight, spirit.id, f"sustaining {upkeep.name}")
    for bearer, effect in kept_up_by(fight.encounter, upkeep):
        alter_effect(fight, bearer.id, effect, source=spirit.id)
    end_effects(fight, master.id, lambda each: each == upkeep)
    taken = replace(
        upkeep, source=spirit.id, ends="turn", until=last_turn(fight.encounter, spirit, spirit.force)
    )
    fight.change(spirit.id, effects=(*fight[spirit.id].effects, taken))
    context.did(f"sustains {upkeep.name} for {counted(spirit.force, 'round')}", well=True)


def _master_and_category(context: ActContext) -> tuple[Combatant, str]:
    spirit = context.actor
    if not spirit.summoner or spirit.summoner not in context.fight or spirit.metatype not in SPIRITS:
        raise Refusal(f"{spirit.name} has no summoner here to help.")
    master, row = context.fight[spirit.summoner], SPIRITS[spirit.metatype]
    category = row.hermetic if master.abilities.drain_attribute == "logic" else row.shamanic
    if not category:
        raise Refusal(f"In {master.name}'s tradition, a {row.name.lower()} goes with no kind of spell.")
    return master, category
