"""Whom the attack page is aimed at until a target is picked."""

from collections.abc import Sequence

from bot.rules.common.panels.menus import Item
from bot.rules.sr5.mechanics.magic.planes import share_a_plane
from bot.rules.sr5.panel.actor import Actor
from bot.rules.sr5.rows.actions import SpellRow
from bot.rules.sr5.state.last_choice import LastChoice


def likely_target(
    actor: Actor, people: Sequence[Item], spell: SpellRow | None, last: LastChoice
) -> str | None:
    """A friend for a spell that helps. Else the last target, or the first of the `people` within reach."""
    who = actor.who
    by_name = {each.name: each for each in actor.fight.everyone}
    listed = [by_name[item.value] for item in people]
    if spell and spell.kind == "heal":
        return next((each.name for each in listed if each.team == who.team and each.physical), who.name)
    if spell and spell.kind == "helpful":
        return who.name
    standing = [each for each in listed if each.is_up and share_a_plane(who, each)]
    if spell and spell.is_hostile:
        standing = [each for each in standing if each.team != who.team]
    meant = who.rigging.quarry or last.target
    standing.sort(key=lambda each: each.id != meant)
    return standing[0].name if standing else None
