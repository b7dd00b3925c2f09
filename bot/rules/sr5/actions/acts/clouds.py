"""Going into a cloud and out of it, where no map says who is in it."""

from bot.errors import Refusal
from bot.model.names import find
from bot.model.wording import listed
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.engine.typed_positions import lurks_in
from bot.rules.sr5.mechanics.clouds import follow_clouds, set_cloud_place
from bot.rules.sr5.state.field import Cloud


def enter_cloud(context: ActContext) -> None:
    fight, who = context.fight, context.actor
    positions = positions_in(fight.encounter)
    outside = [each for each in fight.encounter.field.clouds if who.id not in positions.in_cloud(each)]
    if not outside:
        raise Refusal(f"{who.name} has no other cloud to go into.")
    clouds = _named(context, outside)
    if len(kinds := dict.fromkeys(each.name for each in clouds)) > 1:
        raise Refusal(f"Name the cloud with value: {listed(kinds, 'or')}.")
    cloud = clouds[-1]
    if cloud.at and fight.encounter.square_of(who.id):
        raise Refusal(f"That cloud is on the map, around {cloud.at}. Go there with /move.")
    set_cloud_place(fight, cloud, who.id, inside=True)
    context.did(f"goes into the cloud: {cloud.name}")
    follow_clouds(fight)


def leave_cloud(context: ActContext) -> None:
    fight, who = context.fight, context.actor
    positions = positions_in(fight.encounter)
    inside = [
        each
        for each in fight.encounter.field.clouds
        if lurks_in(who, each) or positions.with_cloud_place(each, who.id, inside=False) != each
    ]
    if not inside:
        raise Refusal(f"The map says where {who.name} is. Get clear with /move.")
    clouds = _named(context, inside)
    for cloud in clouds:
        set_cloud_place(fight, cloud, who.id, inside=False)
    context.did(f"gets clear of the cloud: {listed(dict.fromkeys(each.name for each in clouds))}", well=True)
    follow_clouds(fight)


def _named(context: ActContext, clouds: list[Cloud]) -> list[Cloud]:
    if not context.declared.value:
        return clouds
    name = find(context.declared.value, [(each.name, each.name) for each in clouds], "cloud")
    return [each for each in clouds if each.name == name]
