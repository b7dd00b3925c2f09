"""What all complex forms share: who may thread them, their Level, sustaining them, and Fading."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import find
from bot.model.wording import listed
from bot.rules.common.limits import require_room_for_effect
from bot.rules.sr5.actions.matrix.procedure import Plan, Procedure, Result
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import last_turn
from bot.rules.sr5.mechanics.magic.magical_tests import LOWEST_DRAIN
from bot.rules.sr5.mechanics.magic.sustaining import SUSTAINED_FORM, keep_up, sustain
from bot.rules.sr5.mechanics.matrix.resonance import highest_level, resist_fading
from bot.rules.sr5.rows.resonance import FORMS, OTHER_FORM, FormRow, ResonanceRow, form_name, form_row
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.matrix import Icon, MatrixMove

Reader = Callable[[Fight, Plan], Plan]
Values = Callable[[Fight, Combatant, Icon | None], list[str]]
TIMES = {2: "twice", 3: "three times"}


def require_technomancer(fight: Fight, plan: Plan) -> None:
    who, row = fight[plan.actor], plan.row
    if not who.traits.alive:
        master = fight.encounter.combatants.get(who.summoner or 0)
        way_out = f"Add as:{master.name}." if master else "Say who does it with as."
        raise Refusal(f"{row.name} is for a technomancer, and {who.name} is none. {way_out}")
    if not who.rating("resonance"):
        stats = f"resonance=5 {row.skill}=5" if row.skill else "resonance=5"
        fight.forbid(
            f"{row.name} is for a technomancer, and {who.name} has no Resonance. "
            f'/combat set name:{who.name} stats:"{stats}" gives it.'
        )


def with_level(fight: Fight, plan: Plan) -> Plan:
    """The Level is its limit."""
    who, row = fight[plan.actor], plan.row
    assert isinstance(row, ResonanceRow)
    if plan.move.level > highest_level(who, row):
        fight.forbid(f"Level can be at most {TIMES[row.most_level]} {who.name}'s Resonance. Lower level.")
    return replace(plan, limit=plan.move.level)


def other_forms(who: Combatant) -> list[tuple[str, str]]:
    """Each of theirs that no table has: its name, and the form as it is stored."""
    return [(row.name, each) for each in who.matrix.forms if (row := form_row(each)).id == OTHER_FORM]


def form_of(move: MatrixMove) -> FormRow:
    return form_row(move.value) if move.action == OTHER_FORM else FORMS[move.action]


def read_other_form(fight: Fight, plan: Plan) -> Plan:
    who = fight[plan.actor]
    if not (others := other_forms(who)):
        raise Refusal(
            f"{who.name} has no form beyond the listed ones. "
            'The stat complex-forms takes one with its Fading, as in complex-forms="Redundancy (L+0)".'
        )
    if not plan.move.value:
        raise Refusal(f"Say which form, as in value:{others[0][0]}.")
    return plan.with_moves(value=find(plan.move.value, others, f"form of {who.name}'s"))


def _require_known(fight: Fight, plan: Plan) -> None:
    """A sheet that lists none knows all."""
    who, form = fight[plan.actor], form_of(plan.move)
    known = who.matrix.forms
    wanted = f"{form.id}/{plan.move.value}" if form.per_attribute else form.id
    if known and form.id != OTHER_FORM and form.id not in known and wanted not in known:
        theirs = "" if fight.encounter.hides(who) else f", only {listed(map(form_name, known))}"
        fight.forbid(f"{who.name} does not know {form_name(wanted)}{theirs}. The stat complex-forms adds it.")


def fading_of(move: MatrixMove) -> int:
    return max(move.level + form_of(move).fading, LOWEST_DRAIN)


def _fade(result: Result) -> None:
    value, resonance = fading_of(result.move), result.actor.rating("resonance")
    resist_fading(result.fight, result.actor_id, value, physical=result.hits > resonance)


def threaded(
    succeed: Callable[[Result], None], read: Reader | None = None, values: Values | None = None
) -> Procedure:
    def read_form(fight: Fight, plan: Plan) -> Plan:
        require_technomancer(fight, plan)
        plan = with_level(fight, plan)
        plan = read(fight, plan) if read else plan
        _require_known(fight, plan)
        if form_of(plan.move).effect:
            for who in (fight[plan.actor], *(fight[icon.who] for icon in plan.icons)):
                require_room_for_effect(who.name, len(who.effects) + 1)
        return plan

    return Procedure(succeed, read_form, finish=_fade, values=values)


def keep_threaded(result: Result, name: str = "", **numbers: Any) -> None:
    """Sustain it, with its effect on the target. With no round under way, a permanent one sets at once."""
    fight, form, who, level = result.fight, form_of(result.move), result.actor, result.move.level
    is_permanent = form.duration == "permanent"
    if form.duration == "instant" or (is_permanent and not fight.encounter.turn.number):
        return
    until, name = last_turn(fight.encounter, who, level) if is_permanent else 0, name or form.name
    place = "" if result.icon == Icon(who.id) else result.target_name
    upkeep = sustain(
        fight, who.id, SUSTAINED_FORM, name, suffix=result.key, force=level, until=until, place=place
    )
    keep_up(fight, upkeep, result.icon.who, form.effect, name=name, weapon=result.icon.device, **numbers)
    fight.note(f"{who.name} sustains it{f' until round {until} ends' if until else ''}.")
