"""/matrix: pay, roll, and send the roll on its way to each target."""

from msgspec.structs import replace

from bot.model.requests import MatrixAction
from bot.model.wording import listed
from bot.rules.sr5.actions.matrix.planning import plan
from bot.rules.sr5.actions.matrix.procedure import Plan
from bot.rules.sr5.actions.matrix.threaded import form_of
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import take_action
from bot.rules.sr5.mechanics.distances import remember_distance
from bot.rules.sr5.mechanics.effects import remove_effect, use_up
from bot.rules.sr5.mechanics.magic.service import do_a_favor, join_the_fight
from bot.rules.sr5.mechanics.matrix.icons import icon_name, owner_of
from bot.rules.sr5.mechanics.matrix.names import read_metres
from bot.rules.sr5.mechanics.matrix.noise import JAMMING
from bot.rules.sr5.mechanics.matrix.spotting import keep_in_view
from bot.rules.sr5.mechanics.matrix.unseen_hosts import show_host
from bot.rules.sr5.mechanics.pools import ACTION
from bot.rules.sr5.rows.resonance import FormRow, ResonanceRow
from bot.rules.sr5.state.hosts import host_behind
from bot.rules.sr5.state.matrix import Icon
from bot.rules.sr5.state.scene import Distance
from bot.rules.sr5.state.strike import Stage, Strike


def matrix_action(fight: Fight, request: MatrixAction) -> None:
    (actor_id,) = fight.exchange.actors
    if fight[actor_id].traits.is_ic:
        show_host(fight, fight[actor_id].matrix.host)
    planned = plan(fight, actor_id, request)
    show_hosts_behind(fight, planned)
    fight.revise(title=_title(fight, planned))
    hits = roll_for(fight, planned)
    take_action(fight, actor_id, planned.cost)
    if planned.row.is_a_favor:
        do_a_favor(fight, actor_id, planned.row.name)
    elif planned.row.is_illegal:
        join_the_fight(fight, actor_id)
    if not planned.row.apart and remove_effect(fight, actor_id, JAMMING):
        fight.note(f"{fight[actor_id].name} stops jamming.", detail=True)
    if request.range:
        _remember_range(fight, planned, read_metres(request.range))
    send_on(fight, planned, hits)


def _remember_range(fight: Fight, planned: Plan, metres: float) -> None:
    """A target stays in view however far that is, unless the action is the search for it."""
    for icon in (each for each in planned.icons if each.who != planned.actor):
        remember_distance(fight, planned.actor, fight[icon.who], Distance(metres))
        if not (planned.row.searches or planned.move.cabled):
            keep_in_view(fight, planned.actor, icon)


def send_on(fight: Fight, planned: Plan, hits: int, roll_key: str = "matrix") -> None:
    """Queue a contest with each target, and then the aftermath."""
    actor_id = planned.actor
    for number, move in enumerate(planned.moves):
        opponent = move.opponent
        defender = owner_of(fight.encounter, opponent).id if opponent else actor_id
        # Touched, so that an amendment finds them as they were.
        for each in (defender, *(icon.who for icon in (move.icon, move.against) if icon)):
            fight.change(each)
        key = f"{roll_key} {number}"
        fight.queue(
            Strike(
                key=key,
                stage=Stage.MATRIX,
                attacker=actor_id,
                target=defender,
                kind="matrix",
                question=key,
                hits=hits,
                move=replace(move, is_tested=planned.has_test, threshold=planned.threshold or 0),
            )
        )
    fight.queue(
        Strike(
            key=roll_key,
            stage=Stage.MATRIX_AFTERMATH,
            attacker=actor_id,
            target=defender,
            kind="matrix",
            hits=hits,
            move=planned.move,
        )
    )


def show_hosts_behind(fight: Fight, planned: Plan) -> None:
    """Hacking a slave marks or alerts its host, which cannot stay unseen through that."""
    if fight.is_trial or not (fight.encounter.unseen and planned.row.is_illegal):
        return
    for icon in planned.icons:
        whole = fight.encounter.with_unseen()
        host = host_behind(whole, whole.combatants[icon.who], icon.device)
        show_host(fight, host.id if host else None)


def _title(fight: Fight, planned: Plan) -> str:
    """It names only the targets that were typed."""
    icons = [each for each in planned.icons if each != Icon(planned.actor) and planned.request.target]
    names = listed(icon_name(fight.encounter, each) for each in icons)
    row = form_of(planned.move) if isinstance(planned.row, FormRow) else planned.row
    level = f" · Level {planned.move.level}" if isinstance(row, ResonanceRow) and row.most_level else ""
    return f"{fight[planned.actor].name}{f' → {names}' if names else ''} · {row.name}{level}"


def roll_for(fight: Fight, planned: Plan, key: str = "matrix") -> int:
    """Its hits, which are none if it has no test."""
    if not planned.has_test:
        return 0
    use_up(fight, planned.actor, ACTION)
    return fight.test(
        key,
        planned.actor,
        "attack" if planned.row.is_illegal else "test",
        planned.pool,
        limit=planned.limit,
        threshold=planned.threshold,
        push=fight.push(planned.actor, planned.request.edge),
        label=planned.row.name,
    ).scored
