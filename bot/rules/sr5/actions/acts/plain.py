"""An /act that has no procedure, and is played from its row."""

from bot.model.terms import Pool
from bot.model.wording import counted
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.actions.attack.resolution.inflict import afflict
from bot.rules.sr5.mechanics.effects import remove_effect
from bot.rules.sr5.mechanics.pools import attribute_pool, skill_pool
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Side
from bot.rules.sr5.state.skills import SKILLS


def play(context: ActContext) -> None:
    row, who = context.row, context.actor
    value = context.value_among(row.values) if row.values else context.declared.value
    deed = (
        row.name + (f" on {context.subject.name}" if row.targeted else "") + (f": {value}" if value else "")
    )
    if not row.test:
        context.did(f"uses {deed}")
    else:
        limits = {"physical": who.physical_limit, "mental": who.mental_limit, "social": who.social_limit}
        hits = context.test(_pool(who, row.test), limits.get(row.limit), row.threshold or None).scored
        if hits < max(row.threshold, 1):
            context.did(f"fails at {deed}", well=False)
            return
        context.did(f"succeeds at {deed} ({counted(hits, 'hit')})", well=True)
    _change_effects(context, context.subject if row.targeted else who)


def _pool(who: Combatant, test: str) -> Pool:
    names = test.split("+")
    skills = [name for name in names if name in SKILLS]
    others = [name for name in names if name not in SKILLS]
    if len(skills) == len(others) == 1:
        return skill_pool(who, skills[0], others[0])
    return attribute_pool(who, *names)


def _change_effects(context: ActContext, who: Combatant) -> None:
    fight, row = context.fight, context.row
    for effect in remove_effect(fight, who.id, *row.takes_off):
        fight.note(f"Over for {who.name}: {effect.title}.")
    for effect_id in row.puts_on:
        effect_row = EFFECTS[effect_id]
        side: Side = "right" if effect_row.paired else ""
        afflict(fight, who.id, effect_row, side, effect_row.initiative, row.turns)
