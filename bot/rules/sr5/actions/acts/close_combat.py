"""Getting out of holds, keeping them up, and the martial arts that are not attacks."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.terms import Term
from bot.model.wording import counted, listed, signed
from bot.rules.common.roster import find_combatant
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.actions.acts.position import get_up
from bot.rules.sr5.actions.attack.declare import attack_as
from bot.rules.sr5.actions.attack.planning.called_shots import CalledShot
from bot.rules.sr5.actions.attack.planning.declaration import AttackDeclaration
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.budget import pay_initiative
from bot.rules.sr5.mechanics.damage import announce, wound
from bot.rules.sr5.mechanics.effects import add_effect, alter_effect, end_effects, remove_effect
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.holds import hold_on, keep_up, reverse_hold
from bot.rules.sr5.mechanics.monitors import suffer
from bot.rules.sr5.mechanics.needs import Situation
from bot.rules.sr5.mechanics.pools import attribute_pool, resist_test, skill_pool
from bot.rules.sr5.mechanics.travel import came_within
from bot.rules.sr5.rows.actions import ATTACKS, DEFENSES
from bot.rules.sr5.rows.shots import SHOTS
from bot.rules.sr5.state.combatant import BOXES_A_WOUND, Combatant
from bot.rules.sr5.state.field import Hold
from bot.rules.sr5.state.strike import Blow
from bot.rules.sr5.state.weapon import UNARMED

KIP_UP_THRESHOLD = READING_THRESHOLD = 3
EVADE_THRESHOLD = 1
SHADOW_BLOCK_METRES = 5
READ_WELL, MISREAD, BADLY_MISREAD = 3, -1, -2
UPKEEP = ("hold", "tighten", "damage", "knock down")


def handed_over(context: ActContext) -> AttackDeclaration:
    """The attack that an act stands for: an interrupt, unless it simply follows from the actor's own hold."""
    fight = context.fight
    action, who, target = ATTACKS[context.row.attack], context.actor, context.subject
    hold = hold_on(fight, who.id, target.id)
    follows = (
        hold is not None
        and bool(action.opening)
        and not fight.encounter.has_opening(who, action.opening, target.id)
        and not (action.when_subduing and hold.kind == "subdue")
    )
    attack = _attack_on(context, target, action.id)
    return attack if follows else attack.including("interrupt")


def interrupt_attack(context: ActContext) -> None:
    _strike(context, handed_over(context))


def escape(context: ActContext) -> None:
    fight = context.fight
    hold, who = _hold(context, holder=False), context.actor
    free = context.test(skill_pool(who, "unarmed", "strength"), who.physical_limit, hold.net).passed
    if free:
        fight.swap_hold(hold, None)
    context.did(f"{'breaks' if free else 'cannot break'} out of {fight[hold.holder].name}'s grip", well=free)


def let_go(context: ActContext) -> None:
    fight = context.fight
    hold = _hold(context, holder=True)
    fight.swap_hold(hold, None)
    if hold.kind == "clinch":
        fight.give_opening(hold.held, "released", hold.holder)
    context.did(f"lets go of {fight[hold.held].name}")


def maintain_hold(context: ActContext) -> None:
    fight, hold = context.fight, _hold(context, holder=True)
    held, option = fight[hold.held], context.value_among(UPKEEP, "hold")
    if option == "tighten":
        _strike(context, _attack_on(context, held, "tighten-hold"))
        return
    if option == "knock down":
        blow = _attack_on(context, held, "melee")
        _strike(context, replace(blow, called_shot=CalledShot(SHOTS["knock-down"]), weapons=(UNARMED.name,)))
        return
    keep_up(fight, context.actor_id)
    if option == "hold":
        context.did(f"keeps hold of {held.name}")
        return
    require_free(fight, context.actor_id, "attack")
    taken = wound(
        fight,
        f"squeeze {held.id}",
        held.id,
        Blow(parts=(Term("Strength", context.actor.rating("strength")),), track="S"),
    )
    announce(
        fight, held, taken, f"{context.actor.name}'s hold hurts {held.name} for {taken}", context.actor.name
    )


def reversal(context: ActContext) -> None:
    hold, who = _hold(context, holder=False), context.actor
    roll = context.test(
        skill_pool(who, "unarmed", "agility"),
        who.physical_limit,
        hold.hits,
        scopes={"grapple", "attack", "melee-attack", "sight"},
    )
    if roll.passed:
        reverse_hold(context.fight, hold, roll.scored, roll.scored - hold.hits)
    else:
        context.did("fails to reverse the grip", well=False)


def break_free(context: ActContext) -> None:
    fight, who = context.fight, context.actor
    effect = who.effect("entangled") or who.effect("pinned")
    if effect is None:
        raise Refusal(f"{who.name} is neither pinned nor entangled.")
    pinned = effect.id == "pinned"
    pool = attribute_pool(who, "body", "strength") if pinned else skill_pool(who, "escape-artist", "agility")
    roll = context.test(pool, who.physical_limit, effect.power)
    context.pay("simple" if pinned else "complex")
    if roll.passed:
        remove_effect(fight, who.id, effect.id)
    else:
        alter_effect(fight, who.id, effect, tries=effect.power - roll.scored)
    context.did("breaks free" if roll.passed else f"is still {effect.title.lower()}", well=roll.passed)


def rip_free(context: ActContext) -> None:
    for pin in remove_effect(context.fight, context.actor_id, "pinned"):
        suffer(context.fight, context.actor_id, pin.power + pin.tries, "P", "the pin")
    context.did("rips free")


def evade(context: ActContext) -> None:
    fight, who = context.fight, context.actor
    remove_effect(fight, who.id, "evading")
    roll = context.test(skill_pool(who, "gymnastics", "agility"), who.physical_limit, EVADE_THRESHOLD)
    passes = roll.scored - EVADE_THRESHOLD
    if passes <= 0:
        context.did("gets past nobody", well=False)
        return
    opponents = context.targets or _likely_interceptors(context)
    passed = opponents[:passes]
    if missed := opponents[passes:]:
        fight.note(f"{listed(each.name for each in missed)} may still intercept.")
    for opponent in passed:
        add_effect(fight, who.id, "evading", power=passes, against=opponent.id)
    context.did(
        f"slips past {listed(each.name for each in passed) or counted(passes, 'opponent')}", well=True
    )


def _likely_interceptors(context: ActContext) -> list[Combatant]:
    """Those on their feet come first, then those in melee with the actor, then the highest score."""
    fight, who = context.fight, context.actor
    others = [each for each in fight.everyone if each.id != who.id and each.is_up and each.traits.on_foot]
    engaged = positions_in(fight.encounter).within_reach(who.id, before=fight.exchange.id)
    likeliest = sorted(
        [each for each in others if each.team != who.team] or others,
        key=lambda each: (fight.encounter.is_prone(each), each.id not in engaged, -fight.score(each.id)),
    )
    # Kept, since the order may have changed by the time the Evade is amended.
    question = f"interceptors {who.id}"
    kept = fight.answered(question) or fight.answer(question, [str(each.id) for each in likeliest])
    return [fight[each] for each in map(int, kept) if each in fight]


def shadow_block(context: ActContext) -> None:
    """Against an Evade. Against a Dodge it amends that attack instead, and never gets here."""
    fight, evader = context.fight, context.subject
    evading = evader.effect("evading")
    if evading is None:
        raise Refusal(f"Shadow Block answers a Dodge or an Evade, and {evader.name} has just made neither.")
    who = context.actor
    if not came_within(fight.encounter, who.id, evader.id, SHADOW_BLOCK_METRES):
        fight.forbid(f"{evader.name} has not come within {SHADOW_BLOCK_METRES} m of {who.name}.")
    freed = find_combatant(fight.encounter, context.declared.value) if context.declared.value else who
    roll = context.test(skill_pool(who, "gymnastics", "agility"), who.physical_limit, evading.power)
    taken = roll.scored - evading.power
    if taken <= 0:
        context.did(f"cannot cut {evader.name} off", well=False)
        return
    named = [effect.against for effect in evader.effects if effect.id == "evading" and effect.against]
    others = named or [each.id for each in fight.everyone if each.id != evader.id]
    passes = max(evading.power - taken, 0)
    still_passed = [each for each in others if each != freed.id][: passes if named or not passes else None]
    end_effects(fight, evader.id, lambda effect: effect.id == "evading")
    for opponent in still_passed:
        add_effect(fight, evader.id, "evading", power=passes, against=opponent)
    context.did(f"cuts {evader.name} off", well=True)
    fight.note(f"{freed.name} may intercept. {evader.name} now passes {counted(passes, 'opponent')}.")


def kip_up(context: ActContext) -> None:
    fight, who = context.fight, context.actor
    roll = context.test(skill_pool(who, "gymnastics", "agility"), who.physical_limit, KIP_UP_THRESHOLD)
    if not roll.passed:
        context.did("stays on the ground", well=False)
        return
    context.pay()
    get_up(context)
    add_effect(fight, who.id, "kipped-up")
    if context.targets:
        fight.note(f"{who.name} springs up and strikes.")
        attack_as(fight, who.id, AttackDeclaration(targets={context.subject.id: 0}, action=ATTACKS["melee"]))
    else:
        context.did("springs up, and can strike with a Simple Action", well=True)


def playing_possum(context: ActContext) -> None:
    fight, who = context.fight, context.actor
    skill = context.value_among(("con", "performance"), max(("con", "performance"), key=who.rating))
    opponents = [
        each for each in fight.everyone if each.team != who.team and each.is_up and each.traits.on_foot
    ]
    pools = {
        each.id: skill_pool(each, "con", "charisma")
        if skill == "con"
        else attribute_pool(each, "charisma", "willpower")
        for each in context.targets or opponents
    }
    if not pools:
        raise Refusal("Playing Possum needs someone to fool. Name them with target.")
    watcher = fight[max(pools, key=lambda each: pools[each].total)]
    hurt = Term("looks hurt", (who.physical + who.stun) // BOXES_A_WOUND)
    hits = context.test(
        skill_pool(who, skill, "charisma").plus(hurt), who.social_limit, ignoring=["wounds"]
    ).scored
    limit = watcher.social_limit if skill == "con" else None
    net = (
        hits
        - resist_test(
            fight, f"watcher {who.id}", watcher.id, pools[watcher.id], "seeing through it", limit=limit
        ).scored
    )
    remove_effect(fight, who.id, "playing-possum")
    if net > 0:
        add_effect(fight, who.id, "playing-possum", power=net)
    context.did(
        f"looks out of the fight ({counted(net, 'net hit')})" if net > 0 else f"does not fool {watcher.name}",
        well=net > 0,
    )


def pre_empt(context: ActContext) -> None:
    fight, who, defense = context.fight, context.actor, DEFENSES[context.row.defense]
    pay_initiative(fight, who.id, context.row.name, context.row.initiative)
    add_effect(fight, who.id, context.row.id)
    context.did(f"is ready to {defense.name} all round")


def read_the_defense(context: ActContext) -> None:
    fight, who, opponent = context.fight, context.actor, context.subject
    roll = context.test(
        skill_pool(who, (who.melee_weapon or UNARMED).skill, "intuition"), who.mental_limit, READING_THRESHOLD
    )
    dice = READ_WELL if roll.passed else BADLY_MISREAD if roll.glitch else MISREAD
    add_effect(fight, who.id, "reading-the-defense", dice=dice, against=opponent.id)
    context.did(
        f"{'reads' if roll.passed else 'misreads'} {opponent.name}: {signed(dice)} on the next melee attack",
        well=roll.passed,
    )
    if roll.glitch == "critical":
        add_effect(fight, who.id, "dropped-guard")
        fight.note(f"{who.name}'s guard drops: −3 on their next defense.")


def _attack_on(context: ActContext, target: Combatant, action_id: str) -> AttackDeclaration:
    declared = context.declared
    return AttackDeclaration(
        targets={target.id: 0},
        action=ATTACKS[action_id],
        switches=declared.switches,
        modifier=declared.modifier,
        pushes=declared.pushes,
    )


def _strike(context: ActContext, attack: AttackDeclaration) -> None:
    """Hand over to an attack, which pays for itself."""
    context.paid = True
    attack_as(context.fight, context.actor_id, attack)


def _hold(context: ActContext, *, holder: bool) -> Hold:
    """Not even the GM's force can supply the hold that the act works on."""
    if hold := Situation(context.fight, context.actor).hold(holder=holder):
        return hold
    raise Refusal(f"{context.actor.name} {'holds nobody' if holder else 'is held by nobody'}.")
