"""Refusing a Matrix action, with the reason and the way out."""

from bot.errors import Refusal
from bot.model.requests import MatrixAction
from bot.model.wording import counted
from bot.rules.sr5.actions.matrix.procedure import Plan
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.gate import forbid_once, require_free
from bot.rules.sr5.mechanics.magic.service import require_willing
from bot.rules.sr5.mechanics.matrix.icons import icon_name, owns, why_dark
from bot.rules.sr5.mechanics.matrix.marks import marks_on
from bot.rules.sr5.mechanics.matrix.names import read_metres
from bot.rules.sr5.mechanics.matrix.noise import NEAR_METRES
from bot.rules.sr5.mechanics.matrix.spotting import is_hiding, spots
from bot.rules.sr5.rows.base import spelled_out
from bot.rules.sr5.rows.matrix_actions import OWNER_MARKS, MatrixRow
from bot.rules.sr5.rows.skills import SKILL_ROWS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.hosts import host_of
from bot.rules.sr5.state.matrix import Icon, dealt_attribute, has_deck, persona_rating


def check_actor(fight: Fight, who: Combatant, row: MatrixRow, *, cabled: bool = False) -> None:
    if fight.encounter.between_fights and not row.between_fights:
        raise Refusal("A run in the Matrix is played as a fight, with or without guns. Use /combat start.")
    if not row.offline:
        if not who.traits.has_icon:
            raise Refusal(f"{who.name} is a {who.traits.name.lower()}, and cannot use the Matrix.")
        if reason := why_dark(fight.encounter, Icon(who.id), cabled=cabled):
            fight.forbid(reason)
    if row.is_illegal and not has_deck(who):
        fight.forbid(
            f"{row.name} takes a cyberdeck, and {who.name} has no deck: a commlink has no Attack or Sleaze. "
            f'Give them one with /combat set name:{who.name} stats:"deck=5432".'
        )
    elif row.is_illegal and row.limit and not dealt_attribute(who, row.limit):
        fight.forbid(
            f"{row.name} takes {spelled_out(row.limit)}, and {who.name} has none. "
            f"/combat set gives it, as in {row.limit}=4."
        )
    require_free(fight, who.id, *row.deeds)
    if row.skill:
        require_willing(fight, who.id)


def check_options(row: MatrixRow, request: MatrixAction) -> None:
    taken = {
        "target": row.target != "none",
        "marks": row.several_marks or row.gives_marks,
        "level": row.level,
        "value": row.value,
    }
    for option, is_taken in taken.items():
        if getattr(request, option) is not None and not is_taken:
            raise Refusal(f"{row.name} takes no {option}. Leave it out.")


def check_skill(fight: Fight, who: Combatant, row: MatrixRow) -> None:
    if row.attribute == "resonance" and not persona_rating(who, "resonance"):
        fight.forbid(f"{row.name} takes Resonance, and {who.name} has none.")
    if row.skill and not (row.untrained or SKILL_ROWS[row.skill].defaults or persona_rating(who, row.skill)):
        fight.forbid(
            f"{row.name} takes {spelled_out(row.skill)}, which cannot be tried untrained. "
            f"If {who.name} has it, /combat set gives it, as in {row.skill}=4."
        )


def check_targets(fight: Fight, planned: Plan) -> None:
    row, who, encounter = planned.row, fight[planned.actor], fight.encounter
    if planned.cost == "complex":
        require_free(fight, who.id, "complex")
    for move in planned.moves:
        if move.icon is None:
            continue
        if not row.offline and (reason := why_dark(encounter, move.icon, cabled=move.cabled)):
            forbid_once(fight, reason)
        _check_ic_is_in_reach(fight, who, fight[move.icon.who])
        opponent = move.against or move.icon
        if planned.has_test and row.defense and owns(encounter, who, opponent):
            raise Refusal(
                f"{row.name} is for someone else's icon. Name another target, or say who acts with as."
            )
        if not (row.searches or move.cabled):
            _require_spotted(fight, who, move.icon, planned.request.range)
        require_marks(fight, who, move.icon, planned.marks_needed, row.name)


def _require_spotted(fight: Fight, who: Combatant, icon: Icon, typed_range: str | None) -> None:
    encounter = fight.encounter
    if spots(encounter, who, icon, read_metres(typed_range) if typed_range else None):
        return
    why = "running silent or hidden" if is_hiding(encounter, icon, who) else f"over {NEAR_METRES} m away"
    fight.forbid(
        f"{who.name} has not spotted {icon_name(encounter, icon)}, which is {why}. "
        "Look for it with /matrix action:matrix perception."
    )


def _check_ic_is_in_reach(fight: Fight, who: Combatant, target: Combatant) -> None:
    host = host_of(fight.encounter, target) if target.traits.is_ic else None
    if host and who.matrix.host != host.id:
        forbid_once(
            fight,
            f"{target.name} is inside {host.name}, and {who.name} is not. Use /matrix action:enter host.",
        )


def require_marks(fight: Fight, who: Combatant, icon: Icon, needed: int, action: str) -> None:
    held, name = marks_on(fight.encounter, who, icon), icon_name(fight.encounter, icon)
    if held >= needed:
        return
    if needed == OWNER_MARKS:
        fight.forbid(f"{action} is for an icon's owner, and {name} is not {who.name}'s. Leave out target.")
    else:
        fight.forbid(
            f"{action} needs {counted(needed, 'mark')} on {name}, and {who.name} has {held or 'none'}. "
            "Hack on the Fly or Brute Force places marks."
        )
