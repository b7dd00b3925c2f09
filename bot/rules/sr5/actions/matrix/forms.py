"""What each complex form does."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import find
from bot.model.terms import Term
from bot.model.wording import counted
from bot.rules.sr5.actions.matrix.files import file_names, open_file, read_file
from bot.rules.sr5.actions.matrix.hacking import require_breakable
from bot.rules.sr5.actions.matrix.procedure import Plan, Result
from bot.rules.sr5.actions.matrix.puppeteer import PUPPETEER
from bot.rules.sr5.actions.matrix.threaded import (
    form_of,
    keep_threaded,
    other_forms,
    read_other_form,
    threaded,
)
from bot.rules.sr5.actions.matrix.watching import lose_sight
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import TURNS_A_MINUTE, add_effect, put_effect
from bot.rules.sr5.mechanics.matrix.damage import matrix_damage
from bot.rules.sr5.mechanics.matrix.icons import (
    attribute_key,
    change_device,
    device_name,
    own_rating,
    owner_of,
    why_dark,
)
from bot.rules.sr5.mechanics.matrix.marks import placed_marks
from bot.rules.sr5.mechanics.matrix.names import ATTRIBUTE_SPELLINGS
from bot.rules.sr5.mechanics.matrix.overwatch import converge_if_due, is_watched, raise_overwatch
from bot.rules.sr5.mechanics.matrix.spotting import spots
from bot.rules.sr5.rows.base import spelled_out
from bot.rules.sr5.rows.matrix import MATRIX_ATTRIBUTES
from bot.rules.sr5.rows.resonance import OTHER_FORM, attribute_in
from bot.rules.sr5.state.combatant import MOST_BOOST, Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.matrix import Icon


def _require_persona(fight: Fight, plan: Plan) -> Plan:
    for icon in plan.icons:
        if icon.device:
            raise Refusal(f"{plan.row.name} works on a persona. Use target:{fight[icon.who].name}.")
    return plan


def _spike(result: Result) -> None:
    boxes = [Term("net hits", result.net)]
    matrix_damage(result.fight, result.key, result.icon, boxes, attacker=result.actor, soaked=False)


def _attributes(_: Fight, __: Combatant, ___: Icon | None) -> list[str]:
    return [spelled_out(key) for key in MATRIX_ATTRIBUTES]


def _read_attribute(fight: Fight, plan: Plan) -> Plan:
    """From `value`, or from the form's full name, or else the only one that they know it for."""
    known = [attribute_in(each) for each in fight[plan.actor].matrix.forms if each.startswith(plan.row.id)]
    typed = plan.move.value or attribute_in(plan.request.action) or (known[0] if len(known) == 1 else "")
    if not typed:
        raise Refusal(f"{plan.row.name} needs to know which Matrix attribute, as in value:firewall.")
    return plan.with_moves(value=find(typed, ATTRIBUTE_SPELLINGS, "Matrix attribute"))


def _change_attribute(result: Result, change: int) -> None:
    fight, key = result.fight, result.move.value
    subject = f"{spelled_out(key)} of {device_name(fight.encounter, result.icon)}"
    if not change:
        result.say(f"The {subject} stays as it is", "plain")
        return
    result.say(f"The {subject} {'rises' if change > 0 else 'falls'}")
    name = f"{result.row.name} of {spelled_out(key)}"
    keep_threaded(result, name, changes={attribute_key(result.icon, key): change})
    fight.note(secret=f"It is now {own_rating(fight.encounter, result.icon, key)}.", about=result.target)


def _diffuse(result: Result) -> None:
    rating = own_rating(result.fight.encounter, result.icon, result.move.value)
    _change_attribute(result, -min(result.net, max(rating - 1, 0)))


def _read_infusion(fight: Fight, plan: Plan) -> Plan:
    """Against a hidden NPC's numbers nothing is refused, since that would tell them for free."""
    plan = _read_attribute(fight, plan)
    key = plan.move.value
    for icon in plan.icons:
        name, rating = device_name(fight.encounter, icon), own_rating(fight.encounter, icon, key)
        target = fight[icon.who]
        if any(each.id == "infused" and attribute_key(icon, key) in each.changes for each in target.effects):
            raise Refusal(f"The {spelled_out(key)} of {name} has an Infusion already. Drop that one first.")
        if fight.hides_from_caller(target):
            continue
        if not rating:
            raise Refusal(f"There is no {spelled_out(key)} on {name} to raise. Name another attribute.")
        if rating > plan.move.level:
            fight.forbid(f"Infusion's Level must be at least the {spelled_out(key)} of {name}. Raise level.")
    return plan


def _infuse(result: Result) -> None:
    rating = own_rating(result.fight.encounter, result.icon, result.move.value)
    is_enough = result.move.level >= rating or result.fight.force
    _change_attribute(result, min(result.hits, rating, MOST_BOOST) if is_enough else 0)


def _pulse(result: Result) -> None:
    fight, effect_id = result.fight, form_of(result.move).effect
    earlier = result.target.effect(effect_id)
    noise = max(result.net, earlier.changes.get("noise", 0) if earlier else 0)
    until = fight.encounter.turn.number + 1
    put_effect(
        fight, result.icon.who, Effect(id=effect_id, changes={"noise": noise}, ends="turn", until=until)
    )
    result.say(f"{result.target_name} has {noise} more noise, until the next round ends")


def _read_static_bomb(fight: Fight, plan: Plan) -> Plan:
    encounter, who = fight.encounter, fight[plan.actor]
    icons = plan.icons or [Icon(each.id) for each in fight.everyone if _is_onlooker(fight, each, who)]
    icons = [each for each in icons if not placed_marks(owner_of(encounter, each), Icon(who.id))]
    if not icons:
        raise Refusal(
            f"Nobody could lose sight of {who.name}. Whoever has a mark keeps them in view, "
            "until /matrix action:erase mark takes it off."
        )
    return replace(plan, moves=tuple(replace(plan.move, icon=icon) for icon in icons))


def _is_onlooker(fight: Fight, other: Combatant, who: Combatant) -> bool:
    """An owner looks for all of their devices."""
    encounter, icon = fight.encounter, Icon(other.id)
    is_ally = who.id in (other.id, other.summoner) or (other.team == who.team and (who.player or who.side))
    if is_ally or not (other.traits.has_icon and other.is_up) or why_dark(encounter, icon):
        return False
    return owner_of(encounter, icon).id == other.id and spots(encounter, other, Icon(who.id))


def _deceive(result: Result) -> None:
    illusion = f": {result.move.value}" if result.move.value else ""
    result.say(f"{result.target_name} believes the illusion{illusion}")
    keep_threaded(result)


def _read_editor(fight: Fight, plan: Plan) -> Plan:
    """Its `level` is the form's, and never a file's rating."""
    files = (read_file(fight, replace(plan, moves=(replace(move, level=0),))).move for move in plan.moves)
    return replace(plan, moves=tuple(replace(each, level=plan.move.level) for each in files))


def _edit(result: Result) -> None:
    if open_file(result):
        edits = counted(result.net, "edit")
        result.say(f"{result.actor.name} makes {edits} to {result.move.value} on {result.target_name}")
        keep_threaded(result)


def _require_watched(fight: Fight, plan: Plan) -> Plan:
    for target in (fight[icon.who] for icon in _require_persona(fight, plan).icons):
        if not is_watched(target):
            raise Refusal(f"{target.name} is in the Matrix by right, and has no Overwatch Score.")
    return plan


def _clean(result: Result) -> None:
    """The card does not say if there was less than that to take."""
    result.say(f"{result.target_name}'s Overwatch Score falls by up to {result.hits}")
    if points := min(result.hits, result.target.matrix.overwatch):
        raise_overwatch(result.fight, result.icon.who, -points, f" for {result.row.name}")
    keep_threaded(result, power=points)


def _tattle(result: Result) -> None:
    result.say(f"{result.target_name}'s Overwatch Score rises by {result.hits}")
    raise_overwatch(result.fight, result.icon.who, result.hits, f" for {result.row.name}")
    keep_threaded(result, power=result.hits)
    converge_if_due(result.fight, result.icon.who)


def _read_stitches(fight: Fight, plan: Plan) -> Plan:
    for target in (fight[icon.who] for icon in _require_persona(fight, plan).icons):
        if not target.traits.compiled:
            raise Refusal(f"Stitches heals a sprite, and {target.name} is none.")
        if not target.matrix.own.boxes:
            raise Refusal(f"{target.name} has no damage to heal.")
    return plan


def _stitch(result: Result) -> None:
    boxes = result.target.matrix.own.boxes
    healed = min(result.hits, boxes)
    change_device(result.fight, result.icon, boxes=boxes - healed)
    result.say(f"{result.actor.name} heals {counted(healed, 'box', 'boxes')} on {result.target_name}")
    keep_threaded(result, power=healed)


def _veil(result: Result) -> None:
    result.say(f"{result.target_name}'s Overwatch Score does not grow with time")
    keep_threaded(result)


def _channel(result: Result) -> None:
    result.say(f"{result.target_name} has {result.hits} less noise from distance")
    keep_threaded(result, changes={"distance-noise": -result.hits})


def _transcend(result: Result) -> None:
    add_effect(result.fight, result.actor_id, form_of(result.move).effect, turns=result.hits * TURNS_A_MINUTE)
    result.say(f"{result.actor.name} has no grid penalties for {counted(result.hits, 'minute')}")


def _leave_to_the_gm(result: Result) -> None:
    result.say(f"{form_of(result.move).name}: {counted(result.hits, 'hit')}")
    result.fight.note("What it does is the GM's call.")
    keep_threaded(result)


PROCEDURES = {
    "resonance-spike": threaded(_spike, require_breakable),
    "puppeteer": PUPPETEER,
    "diffusion": threaded(_diffuse, _read_attribute, _attributes),
    "infusion": threaded(_infuse, _read_infusion, _attributes),
    "pulse-storm": threaded(_pulse, _require_persona),
    "static-bomb": threaded(lose_sight, _read_static_bomb),
    "resonance-veil": threaded(_deceive),
    "editor": threaded(_edit, _read_editor, file_names),
    "cleaner": threaded(_clean, _require_watched),
    "tattletale": threaded(_tattle, _require_watched),
    "stitches": threaded(_stitch, _read_stitches),
    "static-veil": threaded(_veil, _require_watched),
    "resonance-channel": threaded(_channel, _require_persona),
    "transcendent-grid": threaded(_transcend),
    OTHER_FORM: threaded(
        _leave_to_the_gm, read_other_form, lambda _, who, __: [name for name, _ in other_forms(who)]
    ),
}
