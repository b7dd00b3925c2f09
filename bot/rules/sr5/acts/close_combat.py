"""Getting out of holds, keeping them up, and the martial arts that are not attacks."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import counted, listed, signed
from bot.model.requests import Attack
from bot.model.terms import Term
from bot.rules.common.roster import find_combatant
from bot.rules.sr5.acts.deed import Deed
from bot.rules.sr5.acts.position import get_up
from bot.rules.sr5.attack.declare import attack_as
from bot.rules.sr5.budget import pay_initiative
from bot.rules.sr5.combatant import BOXES_A_WOUND, Combatant
from bot.rules.sr5.effects import add_effect, alter_effect, end_effects, remove_effect
from bot.rules.sr5.harm import announce, wound
from bot.rules.sr5.holds import hold_on, keep_up, reverse_hold
from bot.rules.sr5.monitors import suffer
from bot.rules.sr5.pools import attribute_pool, resist_test, skill_pool
from bot.rules.sr5.restrictions import Situation
from bot.rules.sr5.rows.actions import ATTACKS, DEFENSES
from bot.rules.sr5.state import Hold
from bot.rules.sr5.strike import Blow
from bot.rules.sr5.weapon import UNARMED

KIP_UP_THRESHOLD = READING_THRESHOLD = 3
EVADE_THRESHOLD = 1
READ_WELL, MISREAD, BADLY_MISREAD = 3, -1, -2
UPKEEP = ("hold", "tighten", "damage", "knock down")


def handed_over(deed: Deed) -> Attack:
    """The attack that an act stands for: an interrupt, unless it simply follows from the actor's own hold."""
    action, who, target = ATTACKS[deed.row.attack], deed.actor, deed.subject
    hold = hold_on(deed.fight, who.id, target.id)
    follows = (
        hold is not None
        and bool(action.opening)
        and not deed.fight.encounter.has_chance(who, action.opening, target.id)
        and not (action.when_subduing and hold.kind == "subdue")
    )
    return _attack_on(deed, target, action.id, *["interrupt"] * (not follows))


def interrupt_attack(deed: Deed) -> None:
    _strike(deed, handed_over(deed))


def escape(deed: Deed) -> None:
    hold, who = _hold(deed, holder=False), deed.actor
    free = deed.test(skill_pool(who, "unarmed", "strength"), who.physical_limit, hold.net).passed
    if free:
        deed.fight.swap_hold(hold, None)
    deed.did(
        f"{'breaks' if free else 'cannot break'} out of {deed.fight[hold.holder].name}'s grip", well=free
    )


def let_go(deed: Deed) -> None:
    hold = _hold(deed, holder=True)
    deed.fight.swap_hold(hold, None)
    if hold.kind == "clinch":
        deed.fight.give_chance(hold.held, "released", hold.holder)
    deed.did(f"lets go of {deed.fight[hold.held].name}")


def maintain_hold(deed: Deed) -> None:
    fight, hold = deed.fight, _hold(deed, holder=True)
    held, option = fight[hold.held], deed.value_among(UPKEEP, "hold")
    if option == "tighten":
        _strike(deed, _attack_on(deed, held, "tighten-hold"))
        return
    if option == "knock down":
        _strike(deed, replace(_attack_on(deed, held, "melee"), shot="knock-down", weapon=UNARMED.name))
        return
    keep_up(fight, deed.actor_id)
    if option == "hold":
        deed.did(f"keeps hold of {held.name}")
        return
    taken = wound(
        fight,
        f"squeeze {held.id}",
        held.id,
        Blow(parts=(Term("Strength", deed.actor.rating("strength")),), track="S"),
    )
    announce(fight, held, taken, f"{deed.actor.name}'s hold hurts {held.name} for {taken}", deed.actor.name)


def reversal(deed: Deed) -> None:
    hold, who = _hold(deed, holder=False), deed.actor
    roll = deed.test(skill_pool(who, "unarmed", "agility"), who.physical_limit, hold.hits, scopes={"grapple"})
    if roll.passed:
        reverse_hold(deed.fight, hold, roll.scored, roll.scored - hold.hits)
    else:
        deed.did("fails to reverse the grip", well=False)


def break_free(deed: Deed) -> None:
    who = deed.actor
    effect = who.effect("entangled") or who.effect("pinned")
    if effect is None:
        raise Refusal(f"{who.name} is neither pinned nor entangled.")
    pinned = effect.id == "pinned"
    pool = attribute_pool(who, "body", "strength") if pinned else skill_pool(who, "escape-artist", "agility")
    roll = deed.test(pool, who.physical_limit, effect.power)
    deed.pay("simple" if pinned else "complex")
    if roll.passed:
        remove_effect(deed.fight, who.id, effect.id)
    else:
        alter_effect(deed.fight, who.id, effect, tries=effect.power - roll.scored)
    deed.did("breaks free" if roll.passed else f"is still {effect.title.lower()}", well=roll.passed)


def rip_free(deed: Deed) -> None:
    for pin in remove_effect(deed.fight, deed.actor_id, "pinned"):
        suffer(deed.fight, deed.actor_id, pin.power + pin.tries, "P", "the pin")
    deed.did("rips free")


def evade(deed: Deed) -> None:
    who = deed.actor
    remove_effect(deed.fight, who.id, "evading")
    passes = (
        deed.test(skill_pool(who, "gymnastics", "agility"), who.physical_limit, EVADE_THRESHOLD).scored
        - EVADE_THRESHOLD
    )
    if passes <= 0:
        deed.did("gets past nobody", well=False)
        return
    opponents = deed.targets or _likely_interceptors(deed)
    passed = opponents[:passes]
    if missed := opponents[passes:]:
        deed.fight.note(f"{listed(each.name for each in missed)} may still intercept.")
    for opponent in passed:
        add_effect(deed.fight, who.id, "evading", power=passes, against=opponent.id)
    deed.did(f"slips past {listed(each.name for each in passed) or counted(passes, 'opponent')}", well=True)


def _likely_interceptors(deed: Deed) -> list[Combatant]:
    """Those on their feet come first, then those in melee with the actor, then the highest score."""
    fight, who = deed.fight, deed.actor
    others = [each for each in fight.everyone if each.id != who.id and each.is_up and not each.is_machine]
    engaged = fight.encounter.sparring_with(who.id, before=fight.exchange.id)
    likeliest = sorted(
        [each for each in others if each.team != who.team] or others,
        key=lambda each: (fight.encounter.is_prone(each), each.id not in engaged, -fight.score(each.id)),
    )
    # Kept, since the order may have changed by the time the Evade is amended.
    question = f"interceptors {who.id}"
    kept = fight.answered(question) or fight.answer(question, [str(each.id) for each in likeliest])
    return [fight[each] for each in map(int, kept) if each in fight]


def shadow_block(deed: Deed) -> None:
    """Against an Evade. Against a Dodge it amends that attack instead, and never gets here."""
    fight, evader = deed.fight, deed.subject
    evading = evader.effect("evading")
    if evading is None:
        raise Refusal(f"Shadow Block answers a Dodge or an Evade, and {evader.name} has just made neither.")
    who = deed.actor
    freed = find_combatant(fight.encounter, deed.request.value) if deed.request.value else who
    taken = (
        deed.test(skill_pool(who, "gymnastics", "agility"), who.physical_limit, evading.power).scored
        - evading.power
    )
    if taken <= 0:
        deed.did(f"cannot cut {evader.name} off", well=False)
        return
    named = [effect.against for effect in evader.effects if effect.id == "evading" and effect.against]
    others = named or [each.id for each in fight.everyone if each.id != evader.id]
    passes = max(evading.power - taken, 0)
    still_passed = [each for each in others if each != freed.id][: passes if named or not passes else None]
    end_effects(fight, evader.id, lambda effect: effect.id == "evading")
    for opponent in still_passed:
        add_effect(fight, evader.id, "evading", power=passes, against=opponent)
    deed.did(f"cuts {evader.name} off", well=True)
    fight.note(f"{freed.name} may intercept. {evader.name} now passes {counted(passes, 'opponent')}.")


def kip_up(deed: Deed) -> None:
    who = deed.actor
    if not deed.test(skill_pool(who, "gymnastics", "agility"), who.physical_limit, KIP_UP_THRESHOLD).passed:
        deed.did("stays on the ground", well=False)
        return
    deed.pay()
    get_up(deed)
    add_effect(deed.fight, who.id, "kipped-up")
    if deed.targets:
        deed.fight.note(f"{who.name} springs up and strikes.")
        attack_as(deed.fight, who.id, Attack(target=deed.subject.name, action="melee"))
    else:
        deed.did("springs up, and can strike with a Simple Action", well=True)


def playing_possum(deed: Deed) -> None:
    fight, who = deed.fight, deed.actor
    skill = deed.value_among(("con", "performance"), max(("con", "performance"), key=who.rating))
    opponents = [
        each for each in fight.everyone if each.team != who.team and each.is_up and not each.is_machine
    ]
    pools = {
        each.id: skill_pool(each, "con", "charisma")
        if skill == "con"
        else attribute_pool(each, "charisma", "willpower")
        for each in deed.targets or opponents
    }
    if not pools:
        raise Refusal("Playing Possum needs someone to fool. Name them with target.")
    watcher = fight[max(pools, key=lambda each: pools[each].total)]
    hurt = Term("looks hurt", (who.physical + who.stun) // BOXES_A_WOUND)
    hits = deed.test(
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
    deed.did(
        f"looks out of the fight ({counted(net, 'net hit')})" if net > 0 else f"does not fool {watcher.name}",
        well=net > 0,
    )


def pre_empt(deed: Deed) -> None:
    who, defense = deed.actor, DEFENSES[deed.row.defense]
    pay_initiative(deed.fight, who.id, deed.row.name, deed.row.initiative)
    add_effect(deed.fight, who.id, deed.row.id)
    deed.did(f"is ready to {defense.name} all Turn")


def read_the_defense(deed: Deed) -> None:
    who, opponent = deed.actor, deed.subject
    roll = deed.test(
        skill_pool(who, (who.melee_weapon or UNARMED).skill, "intuition"), who.mental_limit, READING_THRESHOLD
    )
    dice = READ_WELL if roll.passed else BADLY_MISREAD if roll.glitch else MISREAD
    add_effect(deed.fight, who.id, "reading-the-defense", dice=dice, against=opponent.id)
    deed.did(
        f"{'reads' if roll.passed else 'misreads'} {opponent.name}: {signed(dice)} on the next melee attack",
        well=roll.passed,
    )
    if roll.glitch == "critical":
        add_effect(deed.fight, who.id, "dropped-guard")
        deed.fight.note(f"{who.name}'s guard drops: −3 on their next defense.")


def _attack_on(deed: Deed, target: Combatant, action: str, *switches: str) -> Attack:
    request = deed.request
    typed = ",".join([request.switches or "", *switches])
    return Attack(
        target=target.name, action=action, modifier=request.modifier, edge=request.edge, switches=typed
    )


def _strike(deed: Deed, attack: Attack) -> None:
    """Hand over to an attack, which pays for itself."""
    deed.paid = True
    attack_as(deed.fight, deed.actor_id, attack)


def _hold(deed: Deed, *, holder: bool) -> Hold:
    """Not even the GM's force can supply the hold that the act works on."""
    if hold := Situation(deed.fight, deed.actor).hold(holder=holder):
        return hold
    raise Refusal(f"{deed.actor.name} {'holds nobody' if holder else 'is held by nobody'}.")
