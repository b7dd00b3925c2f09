"""/damage and /heal: boxes marked and cleared outside any attack."""

import re

from bot.errors import Refusal
from bot.model import requests
from bot.model.names import matches
from bot.model.record import Verdict
from bot.model.terms import Term
from bot.model.wording import counted
from bot.rules.common.roster import controlled
from bot.rules.sr2.fight.harm import fate, note_condition, resistance_tn
from bot.rules.sr2.fight.state import Combatant
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.rolling import roll_test
from bot.rules.sr2.rows import LOCATIONS
from bot.rules.sr2.wounds import LEVELS, Damage, read_damage


def damage(fight: Fight, request: requests.Damage) -> None:
    if request.modifier and not request.soak:
        raise Refusal("modifier changes the resistance test. Add soak:true.")
    plain = re.fullmatch(r"([1-9][0-9]?)(?:p|physical|(s|stun))?", "".join(request.amount.lower().split()))
    for before in controlled(fight.encounter, request.target, fight.caller):
        if plain and not request.soak:
            boxes, stun = int(plain[1]), bool(plain[2])
            taken = counted(boxes, *(f"{'Stun' if stun else 'Physical'} {word}" for word in ("box", "boxes")))
        else:
            code = _resisted(fight, before, request) if request.soak else _read_code(request.amount)
            boxes, stun, taken = code.boxes, code.stun, code.wound if code.level else "no damage"
        who = fight.put(before.marked(boxes, stun=stun))
        text = f"{who.name} takes {taken}{fate(before, who)}"
        fight.entries.append(Verdict(text, "bad" if boxes else "good", target=who.name, boxes=boxes))
        note_condition(fight, who)
    if plain and plain[2] == "s" and not request.soak:
        fight.note("Here S means boxes of Stun. For a Serious wound, use amount:serious.", detail=True)
    fight.report(f"{request.amount} damage, {'resisted' if request.soak else 'unresisted'}")


def _read_code(typed: str) -> Damage:
    named = matches(typed, [(name, level) for level, name in enumerate(LEVELS) if level])
    return Damage(0, named[0][1]) if len(named) == 1 else read_damage(typed)


def _resisted(fight: Fight, who: Combatant, request: requests.Damage) -> Damage:
    code = read_damage(request.amount)
    tn = resistance_tn(who, code, "impact").plus(Term("modifier", request.modifier))
    return code.staged(-roll_test(fight, who, "soak", who.stat("body"), tn, "Body").scored)


def heal(fight: Fight, request: requests.Heal) -> None:
    typed = "".join(request.amount.lower().split())
    match = re.fullmatch(r"(?:all|([1-9][0-9]{0,2}))(?:(p|physical)|(s|stun))?", typed)
    if not match:
        raise Refusal(f"“{request.amount[:40]}” is not a number of boxes. Try 3P, 2S or all.")
    tracks = ("physical",) if match[2] else ("stun",) if match[3] else ("physical", "stun")
    for before in controlled(fight.encounter, request.target, fight.caller):
        if before.status == "dead" and not fight.caller.is_gm:
            raise Refusal(f"{before.name} is dead. Only the GM can change that.")
        who, healed = before, 0
        for track in tracks:
            boxes = min(who.stat(track), int(match[1]) - healed) if match[1] else who.stat(track)
            who, healed = who.with_stats({track: who.stat(track) - boxes}), healed + boxes
        who = fight.put(with_locations_mended(who))
        fight.verdict(f"{who.name} heals {counted(healed, 'box', 'boxes')}", "good")
        note_condition(fight, who)
    fight.report("Healing")


def with_locations_mended(who: Combatant) -> Combatant:
    """The locations hold no more boxes than the Physical track. The worst mends first."""
    boxes = {row.id: who.stat(row.id) for row in LOCATIONS if who.stat(row.id)}
    for _ in range(sum(boxes.values()) - who.stat("physical")):
        boxes[max(boxes, key=boxes.__getitem__)] -= 1
    return who.with_stats(boxes)
