"""Finding, hiding, listening and being watched."""

from msgspec.structs import replace

from bot.errors import NotYours, Refusal
from bot.model.durations import UNIT_SECONDS, read_seconds
from bot.model.names import find
from bot.model.terms import Term
from bot.model.wording import counted
from bot.rules.sr5.actions.matrix.procedure import Plan, Procedure, Result
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import (
    TURNS_A_MINUTE,
    add_effect,
    alter_effect,
    end_effects,
    remove_effect,
)
from bot.rules.sr5.mechanics.magic.spell_effects import make_permanent
from bot.rules.sr5.mechanics.magic.sustaining import SUSTAINED_FORM
from bot.rules.sr5.mechanics.matrix.icons import change_presence, icon_name, owner_of, why_dark
from bot.rules.sr5.mechanics.matrix.marks import placed_marks
from bot.rules.sr5.mechanics.matrix.noise import JAMMING
from bot.rules.sr5.mechanics.matrix.overwatch import TOLD, is_watched, pass_matrix_time
from bot.rules.sr5.mechanics.matrix.spotting import (
    is_hiding,
    keep_in_view,
    lose_all_watchers,
    set_spotted,
    spots,
)
from bot.rules.sr5.mechanics.matrix.tracing import locate, snooped_by
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.matrix import OFFLINE, Icon, is_technomancer

CHECK_DICE = 6
# Each kind of search: its threshold and its minutes.
SEARCHES = {"general": (1, 1), "limited": (3, 30), "hidden": (6, 12 * 60)}
LONGEST_WAIT_HOURS = 24
# The effects that run out as time is let pass.
TIMED = ("dumpshock", "pulse-storm", "on-every-grid")
LIVING_PERSONA_DICE = 2
_SWITCHED = [
    *((word, "on") for word in ("on", "yes", "true")),
    *((word, "off") for word in ("off", "no", "false")),
]
# In `dice_of`, with no dice: nothing opposes the move.
NOBODY = "nobody"


def _read_perception(fight: Fight, plan: Plan) -> Plan:
    """Only an icon that is hiding defends. With no target, all that are not spotted are looked for."""
    encounter, who, icons = fight.encounter, fight[plan.actor], plan.icons
    if not icons:
        everyone = (Icon(each.id) for each in fight.everyone if each.traits.has_icon)
        icons = [each for each in everyone if not (spots(encounter, who, each) or why_dark(encounter, each))]
    moves = (
        replace(plan.move, icon=icon, dice_of="" if is_hiding(encounter, icon, who) else NOBODY)
        for icon in icons
    )
    pool = plan.pool.plus(Term("living persona", LIVING_PERSONA_DICE if is_technomancer(who) else 0))
    return replace(plan, moves=tuple(moves) or plan.moves, pool=pool)


def _perceive(result: Result) -> None:
    name = result.actor.name
    if result.move.icon is None:
        result.say(f"{name} finds nothing in hiding, and may ask the GM for {counted(result.net, 'fact')}")
        return
    if result.move.dice_of != NOBODY:
        set_spotted(result.fight, result.actor_id, result.icon.who, is_spotted=True)
    keep_in_view(result.fight, result.actor_id, result.icon)
    result.say(f"{name} spots {result.target_name}")
    if facts := result.net - 1:
        result.fight.note(f"{name} may ask the GM for {counted(facts, 'fact')} about {result.target_name}.")


def _read_hide(fight: Fight, plan: Plan) -> Plan:
    who = fight[plan.actor]
    for target in (owner_of(fight.encounter, icon) for icon in plan.icons):
        if placed_marks(target, Icon(who.id)):
            fight.forbid(
                f"{target.name} has a mark on {who.name}, and cannot lose them. "
                "Take it off first with /matrix action:erase mark."
            )
    return plan


def lose_sight(result: Result) -> None:
    viewer = owner_of(result.fight.encounter, result.icon)
    for each in dict.fromkeys((viewer.id, result.icon.who)):
        set_spotted(result.fight, each, result.actor_id, is_spotted=False)
    result.say(f"{viewer.name} loses sight of {result.actor.name}")


def _read_silence(fight: Fight, plan: Plan) -> Plan:
    (icon,) = plan.icons
    if icon.device:
        raise Refusal(
            f"{icon_name(fight.encounter, icon)} runs silent when its owner does. Leave out target."
        )
    other_way = "off" if fight[icon.who].stat("silent") else "on"
    return plan.with_moves(value=find(plan.move.value or other_way, _SWITCHED, "value of Run Silent"))


def _run_silent(result: Result) -> None:
    who = result.target
    is_silent = result.move.value == "on"
    result.fight.change(who.id, stats=who.stats | {"silent": int(is_silent)})
    if is_silent != bool(who.stat("silent")):
        lose_all_watchers(result.fight, who.id)
    result.say(f"{who.name} {'runs silent' if is_silent else 'stops running silent'}", "plain")


def _trace(result: Result) -> None:
    result.say(locate(result.fight, result.actor, result.icon))


def _snoop(result: Result) -> None:
    snooping = dict.fromkeys((*snooped_by(result.actor), result.icon))
    change_presence(result.fight, result.actor_id, snooping=tuple(snooping))
    result.say(f"{result.actor.name} reads {result.target_name}'s traffic while the mark lasts")


def _jam(result: Result) -> None:
    add_effect(result.fight, result.actor_id, JAMMING, power=result.hits)
    result.say(f"Noise rises by {result.hits} within 100 m of {result.actor.name}")


def _read_check(fight: Fight, plan: Plan) -> Plan:
    if not is_watched(fight[plan.actor]):
        raise Refusal(f"{fight[plan.actor].name} is in the Matrix by right, and has no Overwatch Score.")
    return plan.with_moves(dice=CHECK_DICE, dice_of="The grid")


def _check_overwatch(result: Result) -> None:
    result.fight.answer(TOLD, [str(result.actor.matrix.overwatch)])
    result.say(f"{result.actor.name} learns their Overwatch Score, in private")


def _read_search(_: Fight, plan: Plan) -> Plan:
    named = [(name, kind) for kind, (hits, _) in SEARCHES.items() for name in (kind, str(hits))]
    typed = str(plan.move.level or plan.move.value or "general")
    kind = find(typed, [*named, ("public", "general"), ("secret", "hidden")], "kind of search")
    return replace(plan.with_moves(value=kind), threshold=SEARCHES[kind][0])


def _spend_the_search(result: Result) -> None:
    minutes = SEARCHES[result.move.value][1]
    taken = counted(minutes // 60, "hour") if minutes >= 60 else counted(minutes, "minute")
    result.fight.note(f"That took {taken}.", detail=True)
    pass_matrix_time(result.fight, result.actor_id, minutes * TURNS_A_MINUTE)


def _read_wait(fight: Fight, plan: Plan) -> Plan:
    if not fight.caller.is_gm:
        raise NotYours("Only the GM may let time pass.")
    if not plan.move.value:
        raise Refusal("Say how long, as in value:15m.")
    seconds = read_seconds(plan.move.value)
    if not UNIT_SECONDS["minute"] <= seconds <= LONGEST_WAIT_HOURS * UNIT_SECONDS["hour"]:
        raise Refusal(f"From 1 minute to {LONGEST_WAIT_HOURS} hours may pass, as in value:15m.")
    return plan.with_moves(level=seconds // UNIT_SECONDS["minute"])


def _wait(result: Result) -> None:
    fight, turns = result.fight, result.move.level * TURNS_A_MINUTE
    fight.revise(title=result.row.name)
    result.say(f"{counted(result.move.level, 'minute')} in the Matrix", "plain")
    for who in fight.everyone:
        end_effects(fight, who.id, lambda each: each.id == OFFLINE and each.ends == "turn")
        for effect in (each for each in who.effects if each.id in TIMED and each.ends == "turn"):
            alter_effect(fight, who.id, effect, until=effect.until - turns)
            if effect.until - turns <= fight.encounter.turn.number:
                remove_effect(fight, who.id, effect.id)
        _let_forms_set(fight, who, turns)
        pass_matrix_time(fight, who.id, turns)


def _let_forms_set(fight: Fight, who: Combatant, turns: int) -> None:
    """A permanent one needs only its Level in rounds."""
    for upkeep in (each for each in who.effects if each.id == SUSTAINED_FORM and each.until):
        if upkeep.until - turns > fight.encounter.turn.number:
            alter_effect(fight, who.id, upkeep, until=upkeep.until - turns)
        else:
            make_permanent(fight, who.id, upkeep)
            fight.note(f"{who.name}'s {upkeep.name} is permanent.", tone="good")


PROCEDURES = {
    "matrix-perception": Procedure(_perceive, _read_perception),
    "hide": Procedure(lose_sight, _read_hide),
    "run-silent": Procedure(_run_silent, _read_silence, values=lambda *_: ["on", "off"]),
    "trace-icon": Procedure(_trace),
    "snoop": Procedure(_snoop),
    "jam-signals": Procedure(_jam),
    "check-overwatch-score": Procedure(_check_overwatch, _read_check),
    "matrix-search": Procedure(
        lambda result: result.say(f"{result.actor.name} finds it"),
        _read_search,
        finish=_spend_the_search,
        values=lambda *_: [*SEARCHES],
    ),
    "pass-time": Procedure(_wait, _read_wait, values=lambda *_: ["5m", "15m", "30m", "1h"]),
}
