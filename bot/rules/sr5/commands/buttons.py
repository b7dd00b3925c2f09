"""What each button of a fight does."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from bot.errors import NotYours, Refusal, Stale
from bot.model.chase_requests import MakeManeuver
from bot.model.imposed import Imposed
from bot.model.names import find, plain_minus, split_list
from bot.model.record import Form, FormField
from bot.model.requests import Act, Attack, Cast, Delay, MatrixAction, Press, SpendEdge
from bot.rules.common.prompts import ANSWER, read_answer
from bot.rules.common.roster import require_control
from bot.rules.sr5.actions.acts.act import find_act
from bot.rules.sr5.actions.acts.driving import FIXABLE
from bot.rules.sr5.actions.attack.planning.attack_rolls import TYPED_COVER
from bot.rules.sr5.actions.attack.resolution.defend import COVER_DICE
from bot.rules.sr5.actions.magic.casting import GLITCH_QUESTION
from bot.rules.sr5.cards.action_buttons import ACT, ATTACK, DELAY, DROP, END_TURN, RELOAD, VOLLEY
from bot.rules.sr5.cards.chase import CAUGHT, ENVIRONMENT
from bot.rules.sr5.cards.exchange_offers import AGAIN, FIX, HELP, LAST_STAND, LATE_EDGE, can_be_fixed
from bot.rules.sr5.cards.glitch_buttons import GLITCH, glitch_offers
from bot.rules.sr5.cards.grenade_buttons import REACT
from bot.rules.sr5.cards.guard_buttons import GUARD, guard_asked, guards_against
from bot.rules.sr5.cards.ic_buttons import RUN_IC
from bot.rules.sr5.cards.matrix_buttons import HACK
from bot.rules.sr5.commands import (
    action_buttons,
    chase,
    edge,
    grenade_buttons,
    ic_buttons,
    matrix_buttons,
    turns,
)
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.services import guard_question, set_services
from bot.rules.sr5.exchange.amend import amend, find_exchange, why_closed
from bot.rules.sr5.exchange.runner import begin
from bot.rules.sr5.mechanics.declaration import AT_VEHICLE, FROM_VEHICLE, imposed_switches
from bot.rules.sr5.mechanics.distances import BANDS
from bot.rules.sr5.mechanics.switches import read_switches
from bot.rules.sr5.rows.actions import SWITCHES
from bot.rules.sr5.state.exchange import Exchange
from bot.rules.sr5.state.strike import Stage, Strike

MAX_MODIFIER = 50
# The verbs that another file plays whole.
HANDED_ON: dict[str, Callable[[Fight, Press], None]] = {
    **dict.fromkeys((ACT, ATTACK, VOLLEY, RELOAD), action_buttons.press),
    CAUGHT: chase.press_caught,
    DROP: action_buttons.drop,
    ENVIRONMENT: chase.press_environment,
    HACK: matrix_buttons.press,
    REACT: grenade_buttons.press,
    RUN_IC: ic_buttons.press,
}
# Again never spends Edge, and the weapon is out by then.
ONE_OFF_SWITCHES = ("quick-draw", "smackdown", "miracle-shot", "lucky-move")


def press(fight: Fight, pressed: Press) -> None:
    encounter = fight.encounter
    use, _, key = pressed.option.partition("/")
    if pressed.verb in (END_TURN, DELAY):
        if pressed.ref != encounter.turn.phase:
            raise Stale("That turn has ended already.")
        if pressed.verb == DELAY:
            turns.delay(fight, Delay(actor=fight[encounter.actor].name if encounter.actor else None))
        else:
            turns.next_phase(fight)
    elif pressed.verb == ANSWER:
        prompt, picked = read_answer(encounter, pressed, fight.caller)
        fight.record_answer(prompt.action, prompt.stage, picked)
    elif pressed.verb == LATE_EDGE:
        _late_edge(fight, find_exchange(fight, pressed.ref), use, key)
    elif pressed.verb == HELP:
        edge.help_by_button(fight, find_exchange(fight, pressed.ref), use, key, pressed.actor)
    elif pressed.verb == GUARD:
        _guard(fight, find_exchange(fight, pressed.ref), pressed.option)
    elif pressed.verb == GLITCH:
        _drain_for_glitch(fight, find_exchange(fight, pressed.ref))
    elif pressed.verb == FIX:
        _fix(fight, find_exchange(fight, pressed.ref), pressed)
    elif pressed.verb == AGAIN:
        _again(fight, find_exchange(fight, pressed.ref))
    elif pressed.verb == LAST_STAND and pressed.ref in fight:
        require_control(fight.caller, fight[pressed.ref])
        begin(fight, [pressed.ref], SpendEdge(use=use))
    elif pressed.verb in HANDED_ON:
        HANDED_ON[pressed.verb](fight, pressed)
    else:
        raise Stale("That button no longer applies.")
    if pressed.verb in (ANSWER, LATE_EDGE, HELP, GUARD, GLITCH, FIX):
        fight.pressed = pressed.ref


def _late_edge(fight: Fight, exchange: Exchange, use: str, key: str) -> None:
    roll = next((each for each in exchange.rolls if each.key == key and each.who in fight), None)
    if roll is None:
        raise Stale(why_closed(fight.encounter, exchange) or "That roll is no longer part of the action.")
    require_control(fight.caller, fight[roll.who or 0])
    edge.spend_late(fight, exchange, roll, use)


def _guard(fight: Fight, exchange: Exchange, key: str) -> None:
    """The service is spent outside the exchange, so that playing that again does not spend another."""
    roll = next((each for each in exchange.rolls if each.key == key and each.who in fight), None)
    spirit = guard_asked(fight, guards_against(fight, exchange, roll) if roll else [])
    amend(
        fight, exchange, replace(exchange, answers={**exchange.answers, guard_question(key): (spirit.name,)})
    )
    if spirit.stat("services"):
        set_services(fight, spirit.id, spirit.stat("services") - 1)


def _drain_for_glitch(fight: Fight, exchange: Exchange) -> None:
    if not fight.caller.is_gm:
        raise NotYours("Only the GM may say what a glitch costs.")
    if not any(glitch_offers(exchange)):
        raise Stale("That glitch is gone, or has cost its Drain already.")
    amend(fight, exchange, replace(exchange, answers={**exchange.answers, GLITCH_QUESTION: ("yes",)}))


def _require_its_actors(fight: Fight, exchange: Exchange) -> None:
    if exchange.sealed or not all(each in fight for each in exchange.actors):
        raise Refusal("Someone who was part of that attack has left the fight. Make it anew.")
    for each in exchange.actors:
        require_control(fight.caller, fight[each])


def _again(fight: Fight, exchange: Exchange) -> None:
    _require_its_actors(fight, exchange)
    request = exchange.request
    if exchange.repeated or not isinstance(request, Attack):
        raise Stale("That attack was repeated already. Use the Again button on the newer card.")
    fight.refile(replace(exchange, repeated=True))
    switches = ",".join(each for each in read_switches(request.switches) if each not in ONE_OFF_SWITCHES)
    force = request.force and fight.caller.is_gm
    # A range that came from a chase is the chase's to give again, even if Fix corrected it.
    typed_range = request.range if exchange.imposed.band is None else None
    again = replace(request, edge=False, force=force, switches=switches or None, range=typed_range)
    begin(fight, exchange.actors, again)


def _fix(fight: Fight, exchange: Exchange, pressed: Press) -> None:
    """Correct a forgotten modifier, range or cover. The dice already rolled stay."""
    _require_its_actors(fight, exchange)
    request = exchange.request
    if not isinstance(request, Attack | Cast | MatrixAction | MakeManeuver | Act):
        raise Stale("That button no longer applies.")
    if reason := why_closed(fight.encounter, exchange):
        raise Refusal(reason)
    if request.force and not fight.caller.is_gm:
        raise NotYours("The GM forced that attack, so only the GM may fix it.")
    if isinstance(request, Act) and not can_be_fixed(exchange):
        raise Stale("That button no longer applies.")
    if isinstance(request, MatrixAction | MakeManeuver | Act):
        _fix_test(fight, exchange, request, pressed)
        return
    imposed = exchange.imposed
    if not pressed.fields:
        fight.form = _fix_form(request, imposed, pressed, with_cover=bool(_dodged(exchange)))
        return
    fields, before, answers = pressed.fields, exchange.before, exchange.answers
    imposed, switches = _apart_from_chase(fields, imposed)
    fixed = replace(
        request,
        modifier=_whole_number(fields.get("modifier", "0")),
        defense_modifier=_whole_number(fields.get("defense-modifier", "0")),
        range=fields.get("range") or None,
        switches=switches,
    )
    if fields.get("cover"):
        cover = find(fields["cover"], [(each, each) for each in COVER_DICE], "cover")
        targets = {each.target for each in _dodged(exchange)}
        if any(
            COVER_DICE[cover] < COVER_DICE[each.cover_of(fight[each.target])]
            and not fight.caller.controls(fight[each.target].player)
            for each in _dodged(exchange)
        ):
            raise Refusal("Only the GM may take a target's cover away.")
        covered = {each: replace(before.combatants.get(each, fight[each]), cover=cover) for each in targets}
        before = replace(before, combatants=before.combatants | covered)
        answers = {**answers, TYPED_COVER: (cover,)}
    lasting = "; that cover stays after this attack" if fields.get("cover") else ""
    correction = f"{fight.caller.player.name} ({_corrections(fields)}{lasting})"
    amend(
        fight,
        exchange,
        replace(
            exchange, request=fixed, imposed=imposed, before=before, answers=answers, fixed_by=correction
        ),
    )


def _fix_test(
    fight: Fight, exchange: Exchange, request: MatrixAction | MakeManeuver | Act, pressed: Press
) -> None:
    """These have no cover, and nobody's defense to change."""
    if not (fields := pressed.fields):
        fight.form = _test_form(request, pressed)
        return
    fixed = replace(request, modifier=_whole_number(fields.get("modifier", "0")))
    if isinstance(fixed, MatrixAction):
        fixed = replace(fixed, range=fields.get("range") or None, switches=fields.get("with") or None)
    elif isinstance(fixed, Act):
        fixed = replace(fixed, value=fields.get("value") or None, switches=fields.get("with") or None)
    correction = f"{fight.caller.player.name} ({_corrections(fields)})"
    amend(fight, exchange, replace(exchange, request=fixed, fixed_by=correction))


def _test_form(request: MatrixAction | MakeManeuver | Act, pressed: Press) -> Form:
    what, asked = "test", [FormField("modifier", "Dice, more or fewer", str(request.modifier))]
    if isinstance(request, MatrixAction):
        asked.append(FormField("range", "Distance, for noise", request.range or "", required=False))
        asked.append(FormField("with", "Switches, such as cable", request.switches or "", required=False))
    elif isinstance(request, Act):
        row, switches = find_act(request.action), request.switches or ""
        what = row.name
        asked.append(FormField("value", FIXABLE[row.id], request.value or "", required=False))
        asked.append(FormField("with", "Switches, such as specialization", switches, required=False))
    return Form(f"Fix this {what}", replace(pressed, actor=None), tuple(asked))


def _corrections(fields: dict[str, str]) -> str:
    typed = (f"{key} {value}" for key, value in fields.items() if value.strip() not in ("", "0"))
    return ", ".join(typed) or "no modifiers"


def _dodged(exchange: Exchange) -> list[Strike]:
    """The strikes that cover bears on. Of a cast, those are not Drain or a spell that is only resisted."""
    if isinstance(exchange.request, Cast):
        return [*exchange.defended, *(each for each in exchange.strikes if each.stage is Stage.DEFEND)]
    return [*exchange.strikes, *exchange.defended]


def _fix_form(request: Attack | Cast, imposed: Imposed, pressed: Press, *, with_cover: bool) -> Form:
    shown_range = request.range or _chases_range(imposed)
    is_cast = isinstance(request, Cast)
    fields = [
        FormField(
            "modifier", f"{'Casting' if is_cast else 'Attack'} dice, more or fewer", str(request.modifier)
        ),
        FormField("defense-modifier", "Defense dice, more or fewer", str(request.defense_modifier)),
        FormField("range", "Range, in metres or a band", shown_range, required=False),
    ]
    if with_cover or not is_cast:
        fields.append(FormField("cover", "Their cover from now: none, partial or good", required=False))
    switches = _shown_switches(request, imposed)
    fields.append(FormField("with", "Switches, such as superior position", switches, required=False))
    return Form(f"Fix this {'spell' if is_cast else 'attack'}", replace(pressed, actor=None), tuple(fields))


def _chases_range(imposed: Imposed) -> str:
    if imposed.band is None:
        return ""
    return BANDS[imposed.band] if imposed.metres is None else str(imposed.metres)


def _shown_switches(request: Attack | Cast, imposed: Imposed) -> str:
    """The form lists a chase's switches too, so that they can be taken out."""
    if not (from_chase := [SWITCHES[each].name.lower() for each in imposed_switches(imposed)]):
        return request.switches or ""
    return ",".join([*split_list(request.switches), *from_chase])


def _apart_from_chase(fields: dict[str, str], imposed: Imposed) -> tuple[Imposed, str | None]:
    """What the form has left of the chase, and the switches in it that are the user's own."""
    listed = read_switches(fields.get("with"))
    left = replace(
        imposed,
        band=imposed.band if fields.get("range") else None,
        from_vehicle=imposed.from_vehicle and FROM_VEHICLE in listed,
        at_vehicle=imposed.at_vehicle and AT_VEHICLE in listed,
    )
    own = (
        each
        for each in split_list(fields.get("with"))
        if SWITCHES.find(each).id not in imposed_switches(left)
    )
    return left, ",".join(own) or None


def _whole_number(text: str) -> int:
    text = plain_minus(text).strip() or "0"
    if not re.fullmatch(r"[+-]?[0-9]{1,2}", text) or abs(int(text)) > MAX_MODIFIER:
        raise Refusal(f"A modifier is a whole number from −{MAX_MODIFIER} to {MAX_MODIFIER}, such as -2.")
    return int(text)
