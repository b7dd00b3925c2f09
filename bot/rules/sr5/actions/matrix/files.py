"""Files, data bombs and signatures. One that is not listed on its device is given by its rating."""

import re
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import clean_name, fold, matches
from bot.model.terms import Term
from bot.rules.sr5.actions.matrix.procedure import Plan, Procedure, Result
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.matrix.damage import matrix_damage
from bot.rules.sr5.mechanics.matrix.icons import change_device, device_at, own_rating, owns
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.matrix import HIGHEST_RATING, MOST_FILES, File, Icon, MatrixMove, running_programs

UNNAMED = "the file"


def _files(fight: Fight, icon: Icon | None) -> tuple[File, ...]:
    return device_at(fight.encounter, icon).files if icon else ()


def _file(fight: Fight, move: MatrixMove) -> File:
    return next((each for each in _files(fight, move.icon) if each.name == move.value), File(move.value))


def read_file(fight: Fight, plan: Plan) -> Plan:
    """`value` becomes the file's name, or `level` if it is a number."""
    if len(plan.moves) > 1:
        raise Refusal(f"{plan.row.name} works on one file at a time. Name one target.")
    move, files = plan.move, _files(fight, plan.move.icon)
    if re.fullmatch(r"[0-9]{1,9}", move.value) and not any(each.name == move.value for each in files):
        move = replace(move, value="", level=move.level or int(move.value))
    if move.level > HIGHEST_RATING:
        raise Refusal(f"A rating is {HIGHEST_RATING} at most.")
    found = matches(move.value, ((each.name, each) for each in files)) if move.value else []
    if len(found) == 1 or (len(files) == 1 and not move.value):
        name = found[0][0] if found else files[0].name
    elif files and not all(each.bomber for each in files):
        # Their names may be the GM's secret, and a misspelt one must not pass for a file with no guard.
        raise Refusal("Say which of its files, as in value:Paydata. The GM knows their names.")
    else:
        name = clean_name(move.value, "file's name") if move.value else UNNAMED
    return replace(plan, moves=(replace(move, value=name),))


def _against_rating(plan: Plan, rating: int, what: str, name: str) -> Plan:
    if not rating:
        raise Refusal(f"{plan.row.name} needs {what}. If the GM gives one, add it, as in level:4.")
    return plan.with_moves(level=rating, dice=2 * rating, dice_of=name)


def _change_file(result: Result, **fields: Any) -> None:
    if result.move.icon is None:
        return
    changed = replace(_file(result.fight, result.move), **fields)
    files = {fold(each.name): each for each in _files(result.fight, result.icon)}
    if fold(changed.name) in files or changed.bomb:
        change_device(
            result.fight, result.icon, files=tuple((files | {fold(changed.name): changed}).values())
        )


def _read_crack(fight: Fight, plan: Plan) -> Plan:
    plan = read_file(fight, plan)
    rating = _file(fight, plan.move).protection or plan.move.level
    return _against_rating(plan, rating, "a file with a protection rating", "The protection")


def _crack(result: Result) -> None:
    _change_file(result, protection=0)
    result.say(f"{result.actor.name} unlocks {result.move.value}")


def _read_edit(fight: Fight, plan: Plan) -> Plan:
    plan = read_file(fight, plan)
    is_own = owns(fight.encounter, fight[plan.actor], plan.icons[0])
    if _file(fight, plan.move).protection and not is_own:
        fight.forbid(f"{plan.move.value} is protected. Unlock it with /matrix action:crack file.")
    return replace(plan, has_test=not is_own)


def _edit(result: Result) -> None:
    if open_file(result):
        result.say(f"{result.actor.name} changes or copies {result.move.value}")


def open_file(result: Result) -> bool:
    """False if that sets off a data bomb."""
    file = _file(result.fight, result.move)
    knows_it = file.bomber == result.actor_id or (
        file.bomber is None and owns(result.fight.encounter, result.actor, result.icon)
    )
    if file.bomb and not knows_it:
        _explode(result, file.bomb)
        return False
    return True


def _explode(result: Result, rating: int) -> None:
    fight = result.fight
    result.say(f"A data bomb goes off in {result.move.value}", "bad")
    _change_file(result, bomb=0, bomber=None)
    dv = fight.sum_dice(f"{result.key} bomb", result.actor_id, rating, "data bomb", "damage")
    matrix_damage(fight, f"{result.key} bomb", Icon(result.actor_id), [Term("data bomb", dv)], harms=["bomb"])


def _read_set_bomb(fight: Fight, plan: Plan) -> Plan:
    plan = read_file(fight, plan)
    if len(_files(fight, plan.move.icon)) >= MOST_FILES and _file(fight, plan.move) == File(plan.move.value):
        raise Refusal(f"A device lists {MOST_FILES} files at most. Name one that it has.")
    dice = 2 * own_rating(fight.encounter, plan.icons[0], "device-rating")
    return plan.with_moves(dice=dice, dice_of="The device")


def _set_bomb(result: Result) -> None:
    rating = min(result.net, result.move.level or result.net) + sum(
        each.bomb for each in running_programs(result.actor)
    )
    _change_file(result, bomb=rating, bomber=result.actor_id)
    result.say(f"{result.actor.name} sets a data bomb on {result.move.value}")
    result.fight.note(secret=f"Its rating is {rating}.", about=result.actor)


def _read_disarm(fight: Fight, plan: Plan) -> Plan:
    plan = read_file(fight, plan)
    return _against_rating(
        plan, _file(fight, plan.move).bomb or plan.move.level, "a bomb's rating", "The bomb"
    )


def _disarm(result: Result) -> None:
    _change_file(result, bomb=0, bomber=None)
    result.say(f"{result.actor.name} disarms the data bomb")


def _read_signature(_: Fight, plan: Plan) -> Plan:
    typed = plan.move.value
    rating = plan.move.level or (int(typed) if re.fullmatch(r"[0-9]{1,2}", typed) else 0)
    return _against_rating(plan, rating, "the signature's rating", "The signature")


def file_names(fight: Fight, _: Combatant, icon: Icon | None) -> list[str]:
    """A hidden NPC's are for the GM to tell."""
    if icon is None or fight.hides_from_caller(fight[icon.who]):
        return []
    return [each.name for each in _files(fight, icon)]


PROCEDURES = {
    "crack-file": Procedure(_crack, _read_crack, values=file_names),
    "edit-file": Procedure(_edit, _read_edit, values=file_names),
    "set-data-bomb": Procedure(_set_bomb, _read_set_bomb, values=file_names),
    "disarm-data-bomb": Procedure(
        _disarm, _read_disarm, fail=lambda result: _explode(result, result.move.level), values=file_names
    ),
    "erase-matrix-signature": Procedure(lambda result: result.say("The signature is gone"), _read_signature),
}
