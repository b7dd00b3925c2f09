"""/damage and /heal."""

import re

from bot.errors import Refusal
from bot.model.names import counted, listed
from bot.model.requests import Damage, Heal
from bot.model.terms import Term
from bot.rules.common.roster import controlled
from bot.rules.sr5.damage_code import Track, read_damage
from bot.rules.sr5.fight import Fight
from bot.rules.sr5.harm import Wound, announce, apply_element, wound
from bot.rules.sr5.monitors import heal, health_word, mark, monitor_text
from bot.rules.sr5.soak import plan_soak
from bot.rules.sr5.strike import Blow

EVERYTHING = 10_000


def damage(fight: Fight, request: Damage) -> None:
    code = read_damage(request.amount)
    if code.plus_strength or not code.value:
        raise Refusal("Give the damage as a number of boxes and a kind, as in amount:6P.")
    if (request.modifier or request.edge) and not request.soak:
        raise Refusal("modifier and edge change the soak roll. Add soak:true.")
    blow = Blow(parts=(Term("DV", code.value),), track=code.track, ap=request.ap, element=code.element)
    fight.revise(title=f"{code} damage, {'soaked' if request.soak else 'unresisted'}")
    for target_id in fight.exchange.actors:
        before, key = fight[target_id], f"damage>{target_id}"
        if request.soak:
            taken = wound(
                fight,
                key,
                target_id,
                blow,
                modifier=request.modifier,
                push=fight.push(target_id, request.edge),
            )
        else:
            track = plan_soak(before, blow).track if before.is_machine else blow.track
            shrugged = before.is_machine and blow.track == "S" and blow.element != "electricity"
            taken = (
                Wound({}, stopped_by="Stun does nothing to a machine")
                if shrugged
                else Wound({track: blow.dv})
            )
            mark(fight, target_id, taken.boxes, track)
            apply_element(fight, key, target_id, blow)
        announce(fight, before, taken, f"{before.name} takes {taken}")


def heal_by_hand(fight: Fight, request: Heal) -> None:
    match = re.fullmatch(
        r"(?:all|([1-9][0-9]{0,2}))(?:(p)(?:hysical)?|(s)(?:tun)?)?", "".join(request.amount.lower().split())
    )
    if not match:
        raise Refusal(f"I cannot read “{request.amount[:40]}” as boxes to heal. Try 3P, 2S or all.")
    tracks: tuple[Track, ...] = ("P",) if match[2] else ("S",) if match[3] else ("P", "S")
    patients = controlled(fight.encounter, request.target, fight.caller)
    for patient in patients:
        if patient.status == "dead" and not fight.caller.is_gm:
            raise Refusal(f"{patient.name} is dead. Only the GM can change that, or /edge use:not dead yet.")
        boxes, healed = int(match[1] or EVERYTHING), 0
        for track in tracks:
            healed += heal(fight, patient.id, boxes - healed, track)
        now = fight[patient.id]
        fight.verdict(f"{now.name} heals {counted(healed, 'box', 'boxes')}", "good")
        fight.note(f"{now.name} is {health_word(now)}.", secret=f"{monitor_text(now)}.", about=now)
    fight.report(f"Healing for {listed(each.name for each in patients)}")
