"""Checks an /act against its row, and runs its procedure if it has one."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import fold, matches
from bot.model.requests import Act
from bot.model.wording import listed
from bot.rules.common.tables import R, RuleTable
from bot.rules.sr5.actions.acts import (
    adepts,
    astral,
    boarding,
    bound_spirits,
    close_combat,
    clouds,
    conjuring,
    console,
    driving,
    drugs,
    first_aid,
    gun_handling,
    leadership,
    levitation,
    mental,
    plain,
    position,
    powers,
    rigging,
    sensors,
    sorcery,
    wireless,
)
from bot.rules.sr5.actions.acts.context import ActContext, ActDeclaration
from bot.rules.sr5.actions.attack.area.blasts import read_metres
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import score_problem
from bot.rules.sr5.mechanics.drugs import dose_named
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.holds import partner
from bot.rules.sr5.mechanics.needs import Situation, require
from bot.rules.sr5.mechanics.switches import read_switches
from bot.rules.sr5.mechanics.training import require_training
from bot.rules.sr5.rows.actions import ACTS, ATTACKS, DEFENSES, SWITCHES, ActRow
from bot.rules.sr5.rows.deeds import DEEDS
from bot.rules.sr5.rows.matrix_actions import MATRIX_ACTIONS
from bot.rules.sr5.rows.powers import POWERS
from bot.rules.sr5.rows.resonance import FORMS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.weapon import UNARMED

PROCEDURES: dict[str, Callable[[ActContext], None]] = {
    "take-aim": gun_handling.take_aim,
    "steady": gun_handling.steady,
    "ready": gun_handling.ready,
    "holster": gun_handling.holster,
    "drop-weapon": gun_handling.drop_weapon,
    "pick-up": gun_handling.pick_up,
    "change-mode": gun_handling.change_mode,
    "change-choke": gun_handling.change_choke,
    "take-cover": position.take_cover,
    "take-good-cover": position.take_cover,
    "leave-cover": position.leave_cover,
    "stand": position.stand,
    "drop-prone": position.drop_prone,
    "move": position.move,
    "run": position.run,
    "sprint": position.sprint,
    "full-defense": position.full_defense,
    "enter-zone": position.enter_zone,
    "leave-zone": position.leave_zone,
    "adrenaline-boost": adepts.adrenaline_boost,
    "attribute-boost": adepts.attribute_boost,
    "killing-hands": adepts.killing_hands,
    "enter-cloud": clouds.enter_cloud,
    "leave-cloud": clouds.leave_cloud,
    "take-drug": drugs.take_drug,
    "detonate": position.detonate,
    **dict.fromkeys(
        ("run-for-your-life", "dive-on-the-grenade", "right-back-at-ya"), position.react_to_grenade
    ),
    "first-aid": first_aid.first_aid,
    "medicine": first_aid.medicine,
    "stabilize": first_aid.stabilize,
    "extinguish": first_aid.extinguish,
    "wash-off": first_aid.wash_off,
    "break-free": close_combat.break_free,
    "rip-free": close_combat.rip_free,
    "escape": close_combat.escape,
    "let-go": close_combat.let_go,
    "maintain-hold": close_combat.maintain_hold,
    "reversal": close_combat.reversal,
    "evade": close_combat.evade,
    "shadow-block": close_combat.shadow_block,
    "kip-up": close_combat.kip_up,
    "playing-possum": close_combat.playing_possum,
    "reading-the-defense": close_combat.read_the_defense,
    **{row.id: close_combat.pre_empt for row in ACTS if row.defense},
    **{row.id: close_combat.interrupt_attack for row in ACTS if row.attack},
    "perceive-astrally": astral.perceive,
    "project": astral.project,
    "materialize": astral.materialize,
    "banish": conjuring.banish,
    "bind": conjuring.bind,
    "call-spirit": conjuring.call,
    "command-spirit": conjuring.command,
    "dismiss": conjuring.dismiss,
    "aid-sorcery": bound_spirits.aid_sorcery,
    "take-over-spell": bound_spirits.take_over_spell,
    "struggle-free": powers.struggle_free,
    **dict.fromkeys(powers.RESULTS, powers.use),
    "move-levitated": levitation.move_levitated,
    **sorcery.PROCEDURES,
    **wireless.PROCEDURES,
    **rigging.PROCEDURES,
    **console.PROCEDURES,
    **sensors.PROCEDURES,
    **boarding.PROCEDURES,
    **driving.PROCEDURES,
    "rally": leadership.rally,
    "direct": leadership.direct,
    "inspire": leadership.inspire,
    "observe": mental.observe,
    "intimidate": mental.intimidate,
    **dict.fromkeys(("speak", "free-action", "simple-action", "complex-action"), mental.anything_else),
}

POWERS_THAT_ARE_NO_ACT = {
    "weapon": '{name} is a weapon: use /attack weapon:"{name}".',
    "always": "{name} is always on, and takes no action.",
    "gm": "What {name} does is the GM's call. /act action:complex action pays for it.",
}


def _shorthand(typed: str) -> tuple[ActRow, str] | None:
    """An act and its value, from a name that says both, such as `jazz` or `take jazz`."""
    if _named(ACTS, typed):
        return None
    if fold(typed) in ("dematerialize", "dematerialise"):
        return ACTS["materialize"], astral.FADING_AWAY
    drug = re.sub(r"(?i)^\s*(?:take|use|give|apply)\s+", "", typed)
    return (ACTS["take-drug"], drug) if dose_named(drug) else None


def find_act(typed: str) -> ActRow:
    """A name that is exactly an attack's or a defense's is not taken for part of an act's."""
    if not _named(ACTS, typed):
        if shorthand := _shorthand(typed):
            return shorthand[0]
        if defense := _named(DEFENSES, typed):
            raise Refusal(
                f"{defense.name} answers an attack: press its button, or set /defend order:{defense.name}."
            )
        if attack := _named(ATTACKS, typed) or (not matches(typed, ACTS.named) and ATTACKS.match(typed)):
            raise Refusal(f"{attack.name} is an attack: use /attack action:{attack.name}.")
    if not matches(typed, ACTS.named) and (switch := _named(SWITCHES, typed)):
        raise Refusal(f"{switch.name} is a switch on an attack: use /attack with:{switch.name}.")
    if not matches(typed, ACTS.named) and (power := _named(POWERS, typed)):
        raise Refusal(POWERS_THAT_ARE_NO_ACT[power.use].format(name=power.name))
    if not matches(typed, ACTS.named) and (hack := _named(MATRIX_ACTIONS, typed) or _named(FORMS, typed)):
        raise Refusal(f"{hack.name} is done in the Matrix: use /matrix action:{hack.name}.")
    return ACTS.find(typed)


def refuse_as_attack(typed: str | None) -> None:
    """Point an action that was given to /attack to /act, where it belongs."""
    if typed and "suppress" in fold(typed):
        raise Refusal("Suppressive fire has a command of its own, as in /suppress targets:G1,G2.")
    if typed and not matches(typed, ATTACKS.named) and (row := ACTS.match(typed)):
        raise Refusal(f"{row.name} is not an attack: use /act action:{row.name}.")


def _named(table: RuleTable[R], typed: str) -> R | None:
    return next((row for name, row in table.named if fold(name) == fold(typed)), None)


def read_act(fight: Fight, request: Act) -> ActDeclaration:
    value = request.value
    if shorthand := _shorthand(request.action):
        value = f"{shorthand[1]} {value or ''}".strip()
    return ActDeclaration(
        row=find_act(request.action),
        switches=read_switches(request.switches),
        modifier=request.modifier,
        pushes=request.edge,
        targets=read_metres(fight.encounter, request.target) if request.target else {},
        gives_metres="@" in (request.target or ""),
        value=value,
        reagents=request.reagents,
    )


def act(fight: Fight, request: Act) -> None:
    """A whole group can do the same thing with one command."""
    declared, named = read_act(fight, request), fight.exchange.actors
    row = declared.row
    actors = [each for each in named if fight[each].is_up] or list(named)
    fight.revise(title=f"{listed(fight[each].name for each in actors)} · {row.name}")
    for actor_id in actors:
        context = begin_act(fight, replace(declared, row=_as_meant(fight, declared, actor_id)), actor_id)
        PROCEDURES.get(context.row.id, plain.play)(context)
        context.pay()


def _as_meant(fight: Fight, declared: ActDeclaration, actor_id: int) -> ActRow:
    """Getting out of an entanglement, or out of a power's grip, is an escape too."""
    row, others = declared.row, (fight[each] for each in declared.targets if each != actor_id)
    if row.id == "move" and any(levitation.force_on(each, fight[actor_id]) for each in others):
        return ACTS["move-levitated"]
    if row.id in ("escape", "break-free") and powers.is_gripped(fight[actor_id]):
        return ACTS["struggle-free"]
    if row.id == "escape" and fight[actor_id].has("entangled") and not partner(fight, actor_id):
        return ACTS["break-free"]
    if row.id == "break-free" and sorcery.control_of(fight[actor_id]):
        return ACTS["resist-control"]
    return row


def begin_act(fight: Fight, declared: ActDeclaration, actor_id: int) -> ActContext:
    """Refuse it if it cannot be done. One that hands over to an attack is checked in full by that attack."""
    who, row, switches = fight[actor_id], declared.row, declared.switches
    targets = [fight[each] for each in declared.targets]
    if not targets and row.attack:
        targets = _opponent(fight, who)
    # An attack's interrupt form may turn out to be an ordinary action.
    by_cost = [row.cost] if row.cost in DEEDS.rows and not row.attack else []
    require_free(fight, actor_id, "action", *row.deeds, *by_cost)
    require(row, Situation(fight, who, who.in_hand or UNARMED, targets[0] if targets else None, switches))
    if row.defense:
        _check_pre_empting(fight, row, who)
    pays_here = row.initiative and not row.attack and not fight.force
    if pays_here and (problem := score_problem(fight, actor_id, row.name, row.initiative)):
        raise Refusal(problem)
    require_training(fight, actor_id, row, switches)
    if row.targeted and (not targets or targets[0].id == actor_id):
        raise Refusal(f"{row.name} needs someone else as its target, as in target:G1.")
    return ActContext(fight, declared, actor_id, targets)


def _opponent(fight: Fight, who: Combatant) -> list[Combatant]:
    """Whoever has just given an opening, or else is in a hold with them."""
    openers = [fight[each.against] for each in who.openings if each.phase == fight.encounter.turn.phase]
    held = partner(fight, who.id)
    return openers or ([held] if held else [])


def _check_pre_empting(fight: Fight, row: ActRow, who: Combatant) -> None:
    require(DEFENSES[row.defense], Situation(fight, who, who.melee_weapon or UNARMED))
    if who.has(row.id):
        raise Refusal(f"{who.name} has {row.name} for this round already.")
