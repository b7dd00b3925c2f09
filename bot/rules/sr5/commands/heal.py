"""/heal."""

import re

from bot.errors import Refusal
from bot.model.requests import Heal
from bot.model.wording import counted, listed
from bot.rules.common.roster import controlled
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import end_effects
from bot.rules.sr5.mechanics.matrix.damage import mend
from bot.rules.sr5.mechanics.monitors import heal, health_word, monitor_text
from bot.rules.sr5.mechanics.pending import is_pending
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.damage_code import Track
from bot.rules.sr5.state.matrix import Icon

EVERYTHING = 10_000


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
            _require_repairable(fight, patient)
        boxes, healed = int(match[1] or EVERYTHING), 0
        if patient.traits.rated:
            healed = mend(fight, Icon(patient.id), boxes)
        for track in tracks:
            healed += heal(fight, patient.id, boxes - healed, track)
        now = fight[patient.id]
        if fight.encounter.between_fights and not now.physical and not now.stun:
            end_effects(fight, now.id, lambda effect: is_pending(effect.id))
        fight.verdict(f"{now.name} heals {counted(healed, 'box', 'boxes')}", "good")
        fight.note(f"{now.name} is {health_word(now)}.", secret=f"{monitor_text(now)}.", about=now)
    fight.report(f"Healing for {listed(each.name for each in patients)}")


def _require_repairable(fight: Fight, patient: Combatant) -> None:
    if not patient.traits.piloted:
        raise Refusal(f"{patient.name} is dead. Only the GM can change that, or /edge use:not dead yet.")
    if not fight.encounter.between_fights:
        raise Refusal(f"{patient.name} is wrecked. Until the fight is over, only the GM can change that.")
