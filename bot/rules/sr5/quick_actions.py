"""Buttons that take an action without any typing, and what makes each safe to press twice."""

from collections.abc import Callable, Iterator

from bot.errors import Refusal, Stale
from bot.model.encounter import Option
from bot.model.record import Offer
from bot.model.requests import Act, Attack, Press, Reload
from bot.rules.common.roster import require_control
from bot.rules.sr5.acts.act import begin_deed
from bot.rules.sr5.attack.plan import prepare
from bot.rules.sr5.combatant import Combatant
from bot.rules.sr5.exchange import begin
from bot.rules.sr5.fight import Fight
from bot.rules.sr5.monitors import health_word
from bot.rules.sr5.restrictions import is_trained
from bot.rules.sr5.rows.actions import ACTS, ATTACKS

ACT, ATTACK, VOLLEY, RELOAD, END_TURN, DELAY = "act", "attack", "volley", "reload", "next", "delay"
MENU_TARGETS = 25
# Pressing one of these again finds nothing left to do, so they need no stamp.
WORTH_DOING: dict[str, Callable[[Combatant], bool]] = {
    "steady": lambda who: who.recoil > 0,
    "take-cover": lambda who: who.cover == "none" and not who.is_machine,
}


def end_turn_offer(fight: Fight) -> Offer:
    return Offer("End turn", Press("fight", END_TURN, fight.encounter.turn.phase), style="danger")


def act_offers(
    fight: Fight, who: Combatant, act_ids: tuple[str, ...], target: Combatant | None = None
) -> Iterator[Offer]:
    """A button for each of these actions that is legal now."""
    for row in map(ACTS.__getitem__, act_ids):
        request = Act(action=row.id, target=target.name if target else None)
        if not WORTH_DOING.get(row.id, bool)(who) or not is_trained(
            who, ATTACKS[row.attack] if row.attack else row
        ):
            continue
        try:
            begin_deed(fight.scratch(), row, request, who.id)
            if row.attack and target:
                prepare(
                    fight.scratch(),
                    who.id,
                    Attack(target=target.name, action=row.attack, switches="interrupt"),
                    [target],
                )
        except Refusal:
            continue
        option = "/".join(
            map(
                str,
                (fight.encounter.turn.phase, row.id, target.id if target else "", _stamp(fight, who, row.id)),
            )
        )
        label = f"{row.name} (−{row.initiative})" if row.initiative else row.name
        secret = fight.encounter.hides(who) and (row.cost == "interrupt" or row.id == "steady")
        yield Offer(label, Press("fight", ACT, who.id, option), (who.name,), veiled=secret)


def reload_offers(fight: Fight, who: Combatant, *, only_if_empty: bool = False) -> Iterator[Offer]:
    weapon = who.in_hand
    if (
        who.is_up
        and weapon
        and weapon.rounds < (min(weapon.capacity, 1) if only_if_empty else weapon.capacity)
    ):
        option = f"{fight.encounter.turn.phase}/{weapon.rounds}"
        yield Offer(
            "Reload",
            Press("fight", RELOAD, who.id, option),
            (who.name,),
            veiled=fight.encounter.hides(who) and only_if_empty,
        )


def target_menus(fight: Fight, who: Combatant) -> Iterator[Offer]:
    foes = [each for each in fight.everyone if each.team != who.team and each.is_up]
    options = tuple(Option(str(each.id), each.name, health_word(each)) for each in foes[:MENU_TARGETS])
    if not options:
        return
    phase = str(fight.encounter.turn.phase)
    weapon = who.in_hand.name if who.in_hand else "bare hands"
    yield Offer(f"Attack with {weapon}…", Press("fight", ATTACK, who.id, phase), (who.name,), options=options)
    if len(squad := _squad(fight, who)) > 1:
        press = Press("fight", VOLLEY, who.id, phase)
        yield Offer(
            f"Volley by all {len(squad)} of {who.group}…",
            press,
            (who.name,),
            options=options,
            picks=len(squad),
        )


def press(fight: Fight, pressed: Press) -> None:
    phase, *rest = pressed.option.split("/")
    if pressed.ref not in fight or int(phase) != fight.encounter.turn.phase:
        raise Stale("That button was for an earlier phase.")
    who = fight[pressed.ref]
    require_control(fight.caller, who)
    if pressed.verb == ACT:
        act_id, target, stamp = rest
        if (
            stamp != _stamp(fight, who, act_id)
            or not WORTH_DOING.get(act_id, bool)(who)
            or (target and int(target) not in fight)
        ):
            raise Stale(f"That is done, or {who.name} has acted since. /act can still do it.")
        begin(fight, [who.id], Act(action=act_id, target=fight[int(target)].name if target else None))
    elif pressed.verb == RELOAD:
        if not who.in_hand or who.in_hand.rounds > int(rest[0]):
            raise Stale(f"{who.name} has reloaded already. /reload does it again.")
        begin(fight, [who.id], Reload())
    else:
        targets = [
            fight[int(each)].name for each in pressed.values if each.isdecimal() and int(each) in fight
        ]
        if fight.operator(who.id).budget.attacks or not targets:
            raise Stale(
                f"{who.name} has attacked this phase, or the target is gone. /attack can still do it."
            )
        begin(
            fight,
            [each.id for each in _squad(fight, who)] if pressed.verb == VOLLEY else [who.id],
            Attack(target=",".join(targets)),
        )


def _squad(fight: Fight, who: Combatant) -> list[Combatant]:
    """The members of the actor's group who can fire with them."""
    ready = (each for each in fight.everyone if each.is_up and not each.acted and fight.score(each.id) > 0)
    return [each for each in ready if who.group and each.group == who.group]


def _stamp(fight: Fight, who: Combatant, act_id: str) -> str:
    """Changes whenever the combatant acts, so that a second click is seen to be one."""
    operator = fight.operator(who.id)
    return (
        ""
        if act_id in WORTH_DOING
        else f"{operator.budget.simple}.{operator.budget.free}.{operator.initiative}"
    )
