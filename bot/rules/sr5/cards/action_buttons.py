"""Buttons that take an action without any typing, and what makes each safe to press twice."""

from collections.abc import Callable, Iterator

from bot.errors import Refusal
from bot.model.encounter import Option
from bot.model.record import Offer
from bot.model.requests import Press
from bot.rules.common.on_the_map.sight import nearest_first, whereabouts
from bot.rules.common.panels.few import tucked
from bot.rules.sr5.actions.acts.act import begin_act
from bot.rules.sr5.actions.acts.close_combat import SHADOW_BLOCK_METRES, handed_over
from bot.rules.sr5.actions.acts.context import ActDeclaration
from bot.rules.sr5.actions.acts.sorcery import spell_label
from bot.rules.sr5.actions.attack.planning.plan import prepare
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.effects import sound_hands
from bot.rules.sr5.mechanics.gate import may
from bot.rules.sr5.mechanics.magic.planes import share_a_plane
from bot.rules.sr5.mechanics.magic.sustaining import tag_of, upkeeps
from bot.rules.sr5.mechanics.monitors import health_word
from bot.rules.sr5.mechanics.travel import came_within, has_slipped_by
from bot.rules.sr5.mechanics.usual_attack import usual_force, usual_spell, usual_weapon
from bot.rules.sr5.mechanics.vehicles.driving import has_driving_to_do
from bot.rules.sr5.mechanics.vehicles.drone_turns import swarm_of, usual_gunner
from bot.rules.sr5.rows.actions import ACTS, ATTACKS, ActRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.exchange import Exchange
from bot.rules.sr5.state.weapon import UNARMED

ACT, ATTACK, VOLLEY, RELOAD, END_TURN, DELAY = "act", "attack", "volley", "reload", "next", "delay"
DROP = "drop"
MENU_TARGETS = 25
# In place of a combatant's id, on a button that several share.
ANY_FOE = 0
FOLLOW_UPS = {
    "blocked": ("throw-person", "sacrifice-throw"),
    "touched": ("subduing",),
    "released": ("keep-clinch",),
}
WORTH_DOING: dict[str, Callable[[Combatant], bool]] = {
    "materialize": lambda who: who.plane == "astral",
    "struggle-free": lambda who: who.has("engulfed") or who.has("stuck-fast"),
    "attribute-boost": lambda who: who.power("attribute-boost") is not None,
    "adrenaline-boost": lambda who: who.power("adrenaline-boost") is not None,
    "take-cover": lambda who: who.cover == "none" and who.traits.on_foot and who.plane != "astral",
    "shake-lock": lambda who: who.has("sensor-lock"),
    "extinguish": lambda who: who.has("burning"),
    "wash-off": lambda who: who.has("acid"),
    "first-aid": lambda who: who.has("bleedout"),
}
# Pressing one of these again finds nothing left to do, so they need no stamp.
UNSTAMPED = ("steady", "take-cover")


def is_worth_doing(fight: Fight, who: Combatant, act_id: str) -> bool:
    if act_id == "drive":
        return has_driving_to_do(fight.encounter, who)
    if act_id == "steady":
        return fight.encounter.recoil(who) > 0
    return WORTH_DOING.get(act_id, bool)(who)


def end_turn_offer(fight: Fight) -> Offer:
    return Offer("End turn", Press("fight", END_TURN, fight.encounter.turn.phase))


def act_offers(
    fight: Fight, who: Combatant, act_ids: tuple[str, ...], target: Combatant | None = None
) -> Iterator[Offer]:
    """A button for each of these actions that is legal now."""
    for act_id in act_ids:
        row = ACTS[act_id]
        price = _price(fight, who, row, target)
        if price is None:
            continue
        secret = fight.encounter.hides(who) and (row.cost == "interrupt" or row.id == "steady")
        for value in ("", *row.buttons):
            option = _option(fight, row, target, stamp_of(fight, who, row.id), value)
            label = row.name + (f": {value}" if value else "") + price
            yield Offer(label, Press("fight", ACT, who.id, option), (who.name,), veiled=secret)


def drop_offers(fight: Fight, exchange: Exchange) -> Iterator[Offer]:
    """One tap ends a spell that this exchange began."""
    for who in (fight[each] for each in exchange.actors if each in fight):
        for upkeep in upkeeps(who):
            if upkeep.casting.startswith(f"{exchange.id} "):
                yield drop_offer(fight, who, upkeep)


def drop_offer(fight: Fight, who: Combatant, upkeep: Effect) -> Offer:
    press = Press("fight", DROP, who.id, tag_of(upkeep))
    return Offer(
        f"Drop {spell_label(fight.encounter, upkeep)}", press, (who.name,), veiled=fight.encounter.hides(who)
    )


def drop_controls(fight: Fight, who: Combatant, room: int) -> list[Offer]:
    """A button for each thing that they sustain, or one menu if those would not fit."""
    kept = upkeeps(who)
    buttons = [drop_offer(fight, who, upkeep) for upkeep in kept]
    if len(buttons) <= room:
        return buttons
    options = tuple(
        Option(
            tag_of(each),
            spell_label(fight.encounter, each),
            f"{'Force' if each.spell else 'Level'} {each.force}" if each.force else "",
        )
        for each in kept[:MENU_TARGETS]
    )
    press, hidden = Press("fight", DROP, who.id), fight.encounter.hides(who)
    label = "Drop a form…" if who.stat("resonance") else "Drop a spell…"
    return [Offer(label, press, (who.name,), options=options, veiled=hidden), *tucked(buttons)]


def opening_offers(fight: Fight, who: Combatant) -> Iterator[Offer]:
    """The interrupts that a Block, a touch or a release has opened to them in this phase."""
    for opening in who.openings:
        if opening.phase == fight.encounter.turn.phase:
            yield from act_offers(fight, who, FOLLOW_UPS[opening.opening], fight[opening.against])


def has_opening(fight: Fight) -> bool:
    """Whether ending the phase now would cost someone an interrupt that they could take."""
    return any(any(opening_offers(fight, who)) for who in fight.everyone)


def foe_offers(fight: Fight, mover: Combatant, act_ids: tuple[str, ...]) -> Iterator[Offer]:
    """One button for each of these interrupts, shared by all the foes who could take it against the mover."""
    for act_id in act_ids:
        row = ACTS[act_id]
        if able := able_foes(fight, mover, row):
            yield Offer(
                f"{row.name} (−{row.initiative})",
                Press("fight", ACT, ANY_FOE, _option(fight, row, mover, "", "")),
                tuple(each.name for each in able),
                veiled=all(map(fight.encounter.hides, able)),
            )


def reload_offers(fight: Fight, who: Combatant, *, only_if_empty: bool = False) -> Iterator[Offer]:
    weapon = who.in_hand
    if (
        weapon
        and weapon.rounds < (min(weapon.capacity, 1) if only_if_empty else weapon.capacity)
        and may(fight.encounter, who, "reload")
        and sound_hands(who)
    ):
        option = f"{fight.encounter.turn.phase}/{weapon.rounds}"
        yield Offer(
            "Reload",
            Press("fight", RELOAD, who.id, option),
            (who.name,),
            veiled=fight.encounter.hides(who) and only_if_empty,
        )


def target_menus(fight: Fight, actor: Combatant) -> Iterator[Offer]:
    who = usual_gunner(fight.encounter, actor)
    if not who.weapons and (who is not actor or who.traits.mounts_weapons):
        return
    foes = [each for each in fight.everyone if each.team != who.team and each.is_up and each.has_a_place]
    is_astral = who.plane == "astral"
    foes = [each for each in foes if not (is_astral or each.traits.conjured) or share_a_plane(who, each)]
    living = [each for each in foes if each.traits.alive]
    if len(living) < len(foes) and (spell := usual_spell(fight.encounter, who)) and spell.mana:
        foes = living
    if fight.encounter.map:
        foes.sort(key=lambda each: nearest_first(fight.encounter, who.id, each.id))
    # A camera may be nearer than the guards, but it does not shoot back.
    foes.sort(key=lambda each: each.traits.passive)
    if who.rigging.quarry:
        foes.sort(key=lambda each: each.id != who.rigging.quarry)
    options = tuple(
        Option(str(each.id), each.name, whereabouts(fight.encounter, who.id, each.id, health_word(each)))
        for each in foes[:MENU_TARGETS]
    )
    deed = "ranged-attack" if who.in_hand and not who.in_hand.is_melee else "melee-attack"
    if not options or not (may(fight.encounter, who, deed) or _could_cast_instead(fight, who)):
        return
    phase = str(fight.encounter.turn.phase)
    yield Offer(
        _quick_attack_label(fight, who), Press("fight", ATTACK, who.id, phase), (who.name,), options=options
    )
    if len(squad := squad_of(fight, who)) > 1:
        press = Press("fight", VOLLEY, who.id, phase)
        yield Offer(
            f"{volley_label(squad)}…",
            press,
            (who.name,),
            options=options,
            picks=len(squad),
        )


def _could_cast_instead(fight: Fight, who: Combatant) -> bool:
    """A magician who projects cannot fire the gun in their body's hand, but has their spell."""
    spell = usual_spell(fight.encounter, who)
    return bool(spell and spell.mana) and may(fight.encounter, who, "combat-spell")


def volley_label(squad: list[Combatant]) -> str:
    group, *others = {each.group for each in squad} or {""}
    return f"Volley by all {len(squad)} " + (f"of {group}" if group and not others else "drones")


def _quick_attack_label(fight: Fight, who: Combatant) -> str:
    if spell := usual_spell(fight.encounter, who):
        if fight.encounter.hides(who):
            return "Attack with a spell…"
        return f"Attack with {spell.name}, Force {usual_force(fight.encounter, who)}…"
    weapon = usual_weapon(who)
    if weapon is UNARMED and not who.in_hand:
        return "Attack with bare hands…"
    # What else an NPC carries is the GM's to know.
    is_secret = weapon != who.in_hand and fight.encounter.hides(who)
    whose = f"{who.name}'s " if fight.operator(who.id).id != who.id else ""
    return "Attack…" if is_secret else f"Attack with {whose}{weapon.name}…"


def able_foes(fight: Fight, mover: Combatant, row: ActRow) -> list[Combatant]:
    engaged = positions_in(fight.encounter).within_reach(mover.id)
    foes = [each for each in fight.everyone if each.team != mover.team and each.is_up and each.traits.on_foot]
    if row.attack and ATTACKS[row.attack].stops:
        foes = [each for each in foes if has_slipped_by(fight.encounter, each, mover.id)]
    elif row.id == "shadow-block":
        foes = [each for each in foes if came_within(fight.encounter, each.id, mover.id, SHADOW_BLOCK_METRES)]
    able = [each for each in foes if _price(fight, each, row, mover) is not None]
    return sorted(able, key=lambda each: each.id not in engaged)


def _price(fight: Fight, who: Combatant, row: ActRow, target: Combatant | None) -> str | None:
    """The initiative that it would cost, as the end of a label, or None if it is not worth a button."""
    if not is_worth_doing(fight, who, row.id) or (row.id == "take-cover" and fight.encounter.hold_of(who)):
        return None
    trial = fight.scratch()
    trial.enter(None)
    try:
        declared = ActDeclaration(row=row, targets={target.id: 0} if target else {})
        context = begin_act(trial, declared, who.id)
        if row.attack:
            prepare(trial, who.id, handed_over(context))
    except Refusal:
        return None
    interrupts = row.initiative and not (row.attack and trial.score(who.id) == fight.score(who.id))
    return f" (−{row.initiative})" if interrupts else ""


def _option(fight: Fight, row: ActRow, target: Combatant | None, stamp: str, value: str) -> str:
    return f"{fight.encounter.turn.phase}/{row.id}/{target.id if target else ''}/{stamp}/{value}"


def squad_of(fight: Fight, who: Combatant) -> list[Combatant]:
    """The members of the actor's group, or of its swarm, who can fire with them. No driven machine can."""
    if who.driver:
        return []
    ready = (
        each
        for each in fight.everyone
        if each.is_up and not each.driver and not each.initiative.acted and fight.score(each.id) > 0
    )
    if who.traits.piloted and (swarm := swarm_of(fight.encounter, who)):
        return [each for each in ready if each in swarm]
    return [each for each in ready if who.group and each.group == who.group and each.player == who.player]


def stamp_of(fight: Fight, who: Combatant, act_id: str) -> str:
    """Changes whenever the combatant acts, so that a second click is seen to be one."""
    operator = fight.operator(who.id)
    return (
        ""
        if act_id in UNSTAMPED
        else f"{operator.budget.simple}.{operator.budget.free}.{operator.initiative.rolled}"
    )
