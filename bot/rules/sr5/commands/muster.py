"""After a step, spirits and sprites are made to match their masters' lists. IC and agents follow too."""

from msgspec.structs import replace

from bot.rules.common.on_the_map.moving import set_down
from bot.rules.common.on_the_map.routes import Routes
from bot.rules.common.on_the_map.sight import is_straight_way
from bot.rules.common.roster_commands import announce_arrival
from bot.rules.sr5.cards.sheet import sheet_sections
from bot.rules.sr5.characters.templates import SPIRIT_MODELS, SPRITE_MODELS, from_template, outfitted
from bot.rules.sr5.commands import turns
from bot.rules.sr5.commands.hosts import keep_hosts_and_agents
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.services import servant_of, strike_off
from bot.rules.sr5.mechanics.initiative import roll_initiative
from bot.rules.sr5.mechanics.matrix.icons import change_presence
from bot.rules.sr5.rows.kinds import DEFAULT_KIND
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.powers import Servant


def needs_mustering(fight: Fight) -> bool:
    """Every step asks, so it looks only at plain fields of an ordinary person."""
    for who in fight.encounter.combatants.values():
        if who.abilities.spirits or "services" in who.stats or who.matrix.host or who.matrix.programs:
            return True
        if who.kind != DEFAULT_KIND and who.traits.runs_on_a_deck:
            return True
    unseen = fight.encounter.unseen
    return bool(unseen) and any(who.matrix.launched_unseen for who in unseen.values())


def muster(fight: Fight, before: Encounter) -> None:
    keep_hosts_and_agents(fight, before)
    while leaving := next((each for each in fight.everyone if _has_to_go(fight, each)), None):
        _send_off(fight, leaving)
    everyone = fight.encounter.with_unseen().combatants.values()
    present = {(each.summoner, each.name) for each in everyone}
    for summoner in (each for each in fight.everyone if each.status != "dead"):
        for servant in summoner.abilities.spirits:
            if servant.called and (summoner.id, servant.name) not in present:
                _bring(fight, summoner, servant)
    for spirit in fight.everyone:
        if spirit.summoner and (entry := servant_of(fight.encounter, spirit)):
            fight.put(_in_step(spirit, fight[spirit.summoner], entry))


def _has_to_go(fight: Fight, spirit: Combatant) -> bool:
    """One that is disrupted stays on the tracker, where Edge may yet save it."""
    if spirit.has("banished") and spirit.id == fight.encounter.actor:
        return True
    if not spirit.summoner or not spirit.is_up:
        return False
    if _is_masterless(fight, spirit):
        return True
    if spirit.summoner in fight.encounter.unseen:
        return False
    servant = servant_of(fight.encounter, spirit)
    return servant is None or not servant.called


def _is_masterless(fight: Fight, spirit: Combatant) -> bool:
    summoner = fight.encounter.with_unseen().combatants.get(spirit.summoner or 0)
    return summoner is not None and summoner.status == "dead"


def _send_off(fight: Fight, spirit: Combatant) -> None:
    if _is_masterless(fight, spirit):
        # Its entry stays as it is, so that it comes back if Edge or the GM takes that death back.
        fight.note(f"{spirit.name} is free, since its summoner is dead.")
    else:
        strike_off(fight, spirit)
    turns.see_off(fight, [spirit])
    if fight.encounter.actor == spirit.id:
        turns.hand_on(fight)
        if fight.encounter.actor is None and not fight.encounter.prompts:
            turns.move_on(fight)


def _model(fight: Fight, servant: Servant) -> Combatant:
    if servant.is_sprite:
        return outfitted(
            fight.encounter, from_template(SPRITE_MODELS[servant.type]), f"level={servant.force}", None
        )
    line = (
        f'spirit-force={servant.force} plane=astral optional-powers="{",".join(servant.optional) or "none"}"'
    )
    return outfitted(fight.encounter, from_template(SPIRIT_MODELS[servant.type]), line, None)


def _bring(fight: Fight, summoner: Combatant, servant: Servant) -> None:
    spirit = replace(
        _model(fight, servant),
        id=fight.context.ids.next(),
        name=servant.name,
        summoner=summoner.id,
        side=summoner.side,
        revealed=summoner.revealed,
        unseen=summoner.unseen,
    )
    spirit = fight.put(_in_step(spirit, summoner, servant))
    fight.entries += sheet_sections(fight.encounter, spirit)
    if servant.is_sprite:
        change_presence(fight, spirit.id, grid=summoner.matrix.grid, host=summoner.matrix.host)
    else:
        _place_beside(fight, spirit, summoner)
        fight.note("It is on the astral plane until it materializes.")
    if fight.encounter.turn.number:
        roll_initiative(fight, [spirit.id])
    announce_arrival(fight, [spirit])


def _place_beside(fight: Fight, spirit: Combatant, summoner: Combatant) -> None:
    """With no room there, it is placed like any newcomer."""
    if post := fight.encounter.square_of(summoner.id):
        routes, ground = Routes(fight.encounter, summoner.id), fight.encounter.ground
        near = (
            each for each in post.neighbours if routes.is_free(each) and is_straight_way(ground, post, each)
        )
        if square := next(near, None):
            set_down(fight, spirit.id, square)


def _in_step(spirit: Combatant, summoner: Combatant, servant: Servant) -> Combatant:
    """It has the services of its entry, and its summoner's Edge. One that nobody plays is theirs to play."""
    stats = spirit.stats | {"services": servant.services, "edge": summoner.stat("edge")}
    return replace(spirit, stats=stats, edge_left=summoner.edge_left, player=spirit.player or summoner.player)
