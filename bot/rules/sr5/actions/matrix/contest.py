"""The two stages of a Matrix action: the contest with each target, and then what follows for the actor."""

from bot.model.terms import Term
from bot.rules.sr5.actions.matrix.catalogue import procedure_of, row_of
from bot.rules.sr5.actions.matrix.defense import defend, roll_unowned
from bot.rules.sr5.actions.matrix.procedure import Result
from bot.rules.sr5.engine.fight import Fight, Waiting
from bot.rules.sr5.mechanics.matrix.damage import matrix_damage
from bot.rules.sr5.mechanics.matrix.icons import change_presence, owner_of, why_dark
from bot.rules.sr5.mechanics.matrix.marks import add_marks
from bot.rules.sr5.mechanics.matrix.overwatch import converge_if_due, raise_overwatch
from bot.rules.sr5.rows.matrix_actions import MatrixRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.hosts import host_behind
from bot.rules.sr5.state.matrix import Icon, MatrixMove
from bot.rules.sr5.state.strike import Stage, Strike


def contest(fight: Fight, strike: Strike) -> None:
    move = strike.move
    assert move
    row, procedure = row_of(move.action), procedure_of(move.action)
    if reason := _why_gone(fight, row, move):
        fight.verdict(f"{row.name} finds nothing: {reason.partition('.')[0]}")
        return
    against = _opposing_hits(fight, strike, row, move) if move.is_tested else 0
    result = Result(fight, row, strike.attacker, move, strike.key, strike.hits, strike.hits - against)
    if not move.is_tested or (result.net > 0 and strike.hits >= move.threshold):
        procedure.succeed(result)
        if row.limit == "attack":
            _alert(result)
    else:
        (procedure.fail or _say_it_fails)(result)
        _pay_for_failure(result)
    if row.is_illegal and move.is_tested:
        raise_overwatch(fight, strike.attacker, against)


def aftermath(fight: Fight, strike: Strike) -> None:
    if any(each.stage is Stage.MATRIX for each in fight.exchange.strikes):
        raise Waiting
    assert strike.move
    if finish := procedure_of(strike.move.action).finish:
        row = row_of(strike.move.action)
        finish(Result(fight, row, strike.attacker, strike.move, strike.key, strike.hits, strike.hits))
    converge_if_due(fight, strike.attacker)


def _why_gone(fight: Fight, row: MatrixRow, move: MatrixMove) -> str:
    """A target may leave the Matrix while an answer is awaited."""
    if any(icon and icon.who not in fight for icon in (move.icon, move.against)):
        return "its target has left"
    if move.icon is None or row.offline or fight.force:
        return ""
    return why_dark(fight.encounter, move.icon, cabled=move.cabled)


def _opposing_hits(fight: Fight, strike: Strike, row: MatrixRow, move: MatrixMove) -> int:
    if move.dice_of:
        veiled = move.icon is not None and fight.encounter.hides(fight[move.icon.who])
        return roll_unowned(fight, strike.key, move.dice_of, move.dice, veiled=veiled) if move.dice else 0
    opponent = move.opponent
    return defend(fight, strike, row, opponent, cabled=move.cabled) if opponent and row.defense else 0


def _say_it_fails(result: Result) -> None:
    on = f" against {result.target_name}" if result.move.icon and result.icon.who != result.actor_id else ""
    result.say(f"{result.row.name} fails{on}", "plain")


def _alert(result: Result) -> None:
    fight = result.fight
    opponent = result.move.opponent
    if opponent is None:
        return
    owner = owner_of(fight.encounter, opponent)
    for each in dict.fromkeys((opponent.who, owner.id)):
        change_presence(fight, each, alerted=True)
    if host := host_behind(fight.encounter, fight[opponent.who], opponent.device):
        change_presence(fight, host.id, alerted=True)
        owner = host
    if owner.is_up and not result.actor.traits.is_ic and not why_dark(fight.encounter, Icon(owner.id)):
        fight.note(f"{owner.name} is alerted.", detail=True)


def _pay_for_failure(result: Result) -> None:
    fight = result.fight
    actor = result.actor
    opponent = result.move.opponent
    if result.row.limit == "attack" and result.net < 0:
        rebound = [Term("their net hits", -result.net)]
        matrix_damage(fight, f"{result.key} rebound", Icon(actor.id), rebound, soaked=False)
    elif result.row.limit == "sleaze" and opponent:
        owner = owner_of(fight.encounter, opponent)
        if owner.id != actor.id:
            for each in _who_answers_for(fight, opponent):
                add_marks(fight, each.id, Icon(actor.id))
                result.say(f"{each.name} gets a mark on {actor.name}", "bad")
            _alert(result)


def _who_answers_for(fight: Fight, icon: Icon) -> list[Combatant]:
    """Its owner. A host answers for its IC and its slaves, beside any person who owns them."""
    owner, host = owner_of(fight.encounter, icon), host_behind(fight.encounter, fight[icon.who], icon.device)
    if host is None:
        return [owner]
    return [host, owner] if owner.traits.alive else [host]
