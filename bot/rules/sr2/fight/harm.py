"""Marking wounds and where they are, and the GM's /damage, /heal and /effect."""

import re

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model import requests
from bot.model.encounter import Option
from bot.model.names import clean_name, counted, find, listed, matches, slug
from bot.model.record import Verdict
from bot.model.terms import Pool, Term
from bot.rules.common.roster import controlled
from bot.rules.sr2.fight.desk import Fight
from bot.rules.sr2.fight.state import Combatant, Effect
from bot.rules.sr2.locations import LOCATION_DICE, location_of, location_roll
from bot.rules.sr2.rows import LOCATIONS, Location
from bot.rules.sr2.wounds import LEVELS, Damage, read_damage

HEAD_WOUND = "head wound"
SENSES = {"blinded": ("Blinded",), "deafened": ("Deafened",), "both": ("Blinded", "Deafened")}
EFFECTS = ("Blinded", "Deafened", "Prone")


def resistance_tn(who: Combatant, damage: Damage, armor: str) -> Pool:
    return Pool((Term("Power", damage.power),)).plus(Term(f"{armor} armor", -who.stat(armor)))


def hit(fight: Fight, source: Combatant, target_id: int, damage: Damage, called: str = "") -> None:
    """An attack's damage, after the resistance test."""
    before = fight[target_id]
    if not damage.level:
        fight.entries.append(
            Verdict(f"{before.name} shrugs off {source.name}'s hit", "good", source.name, before.name)
        )
        return
    if called:
        location = LOCATIONS[called]
    else:
        location = location_of(
            fight.record(location_roll(source.name, fight.context.dice.draw(LOCATION_DICE))).faces
        )
    here = before.stat(location.id) + (0 if damage.stun else damage.boxes)
    who = fight.put(before.marked(damage.boxes, stun=damage.stun).with_stats({location.id: here}))
    text = f"{source.name} hits {who.name} in the {location.name.lower()}: {damage.wound}{_fate(before, who)}"
    fight.entries.append(Verdict(text, "bad", source.name, who.name, damage.boxes))
    _note_condition(fight, who)
    if (
        location in who.seriously_wounded
        and location not in before.seriously_wounded
        and who.status != "dead"
    ):
        _serious_wound(fight, who, location)


def _fate(before: Combatant, now: Combatant) -> str:
    return f". {now.name} is {now.status}" if now.status != before.status else ""


def _note_condition(fight: Fight, who: Combatant) -> None:
    boxes = f"Physical {who.stat('physical')}/10, Stun {who.stat('stun')}/10"
    modifier = f", TN +{who.wound_modifier}" if who.wound_modifier and who.can_act else ""
    fight.note(secret=f"{who.name}: {boxes}{modifier}.", about=who, detail=True)


def _serious_wound(fight: Fight, who: Combatant, location: Location) -> None:
    place = f"{who.name}'s {location.name.lower()}"
    if not who.can_act:
        if location.part == "head":
            fight.note(f"If {who.name} comes round, the GM may /effect add blinded or deafened.", detail=True)
    elif location.part == "arm":
        off_hand = "off-hand +2, and " if location.id.startswith(who.weapon_side) else ""
        fight.note(f"{place} is immobilized: {off_hand}+1 with a two-handed weapon.", tone="bad")
    elif location.part == "leg":
        fight.note(f"{place} is seriously hurt: movement is halved, and TN +1 while standing.", tone="bad")
    elif location.part == "head":
        options = [Option(key, key.title()) for key in SENSES]
        question = f"{place} is seriously hurt. The GM picks: blinded, deafened or both"
        fight.ask(HEAD_WOUND, who, question, options, action=fight.context.ids.next())


def lose_senses(fight: Fight, who_id: int, choice: str) -> None:
    for name in SENSES[choice]:
        put_effect(fight, who_id, Effect(name))
    fight.verdict(f"{fight[who_id].name} is {listed(SENSES[choice]).lower()}", "bad")
    if "Blinded" in SENSES[choice]:
        fight.note("Their attacks are blind fire, TN +8.")
    fight.note("It lasts until the GM's /effect remove.", detail=True)


def damage(fight: Fight, request: requests.Damage) -> None:
    fight.take(request)
    if request.ap:
        raise Refusal("ap is Shadowrun 5's. To change the resistance test's TN, use modifier.")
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
        text = f"{who.name} takes {taken}{_fate(before, who)}"
        fight.entries.append(Verdict(text, "bad" if boxes else "good", target=who.name, boxes=boxes))
        _note_condition(fight, who)
    if plain and plain[2] == "s" and not request.soak:
        fight.note("Here S means boxes of Stun. For a Serious wound, use amount:serious.", detail=True)
    fight.report(f"{request.amount} damage, {'resisted' if request.soak else 'unresisted'}")


def _read_code(typed: str) -> Damage:
    named = matches(typed, [(name, level) for level, name in enumerate(LEVELS) if level])
    return Damage(0, named[0][1]) if len(named) == 1 else read_damage(typed)


def _resisted(fight: Fight, who: Combatant, request: requests.Damage) -> Damage:
    code = read_damage(request.amount)
    tn = resistance_tn(who, code, "impact").plus(Term("modifier", request.modifier))
    return code.staged(-fight.test(who, "soak", who.stat("body"), tn, "Body").scored)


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
        _note_condition(fight, who)
    fight.report("Healing")


def with_locations_mended(who: Combatant) -> Combatant:
    """The locations hold no more boxes than the Physical track. The worst mends first."""
    boxes = {row.id: who.stat(row.id) for row in LOCATIONS if who.stat(row.id)}
    for _ in range(sum(boxes.values()) - who.stat("physical")):
        boxes[max(boxes, key=boxes.__getitem__)] -= 1
    return who.with_stats(boxes)


def put_effect(fight: Fight, who_id: int, effect: Effect) -> None:
    drop_effect(fight, who_id, effect.name)
    fight.change(who_id, effects=(*fight[who_id].effects, effect))


def drop_effect(fight: Fight, who_id: int, name: str) -> None:
    fight.change(
        who_id, effects=tuple(each for each in fight[who_id].effects if slug(each.name) != slug(name))
    )


def add_effect(fight: Fight, request: requests.AddEffect) -> None:
    if request.scope:
        raise Refusal("In Shadowrun 2 an effect's modifier changes every action's TN. Leave out scope.")
    known = matches(request.name, [(name, name) for name in EFFECTS])
    effect = Effect(known[0][1] if known else clean_name(request.name), request.modifier or 0)
    if request.duration:
        if not (match := re.fullmatch(r"([1-9][0-9]{0,2})\s*(?:turns?)?", request.duration.strip().lower())):
            raise Refusal("In Shadowrun 2 a duration is a number of turns, as in duration:2 turns.")
        effect = replace(effect, until=max(fight.encounter.turn.number, 1) + int(match[1]) - 1)
    targets = controlled(fight.encounter, request.target, fight.caller)
    for who in targets:
        put_effect(fight, who.id, effect)
    fight.report(f"{listed(who.name for who in targets)}: {effect.name}")


def remove_effect(fight: Fight, request: requests.RemoveEffect) -> None:
    targets = controlled(fight.encounter, request.target, fight.caller)
    named = [(each.name, each.name) for who in targets for each in who.effects]
    name = find(request.name, named, "effect", "A wounded limb mends with /heal.")
    for who in targets:
        drop_effect(fight, who.id, name)
    fight.report(f"{name} ends for {listed(who.name for who in targets)}")
