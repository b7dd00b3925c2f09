"""A hit's wound: its boxes, its location, and what a serious one does there."""

from bot.model.encounter import Option
from bot.model.record import Verdict
from bot.model.terms import Pool, Term
from bot.model.wording import listed
from bot.rules.sr2.fight.effects import put_effect
from bot.rules.sr2.fight.state import Combatant, Effect
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.locations import LOCATION_DICE, location_of, location_roll
from bot.rules.sr2.prompts import ask
from bot.rules.sr2.rows import LOCATIONS, Location
from bot.rules.sr2.wounds import Damage

HEAD_WOUND = "head wound"
SENSES = {"blinded": ("Blinded",), "deafened": ("Deafened",), "both": ("Blinded", "Deafened")}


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
    text = f"{source.name} hits {who.name} in the {location.name.lower()}: {damage.wound}{fate(before, who)}"
    aftermath = "" if who.status == "up" else who.status
    fight.entries.append(Verdict(text, "bad", source.name, who.name, damage.boxes, "boxes", aftermath))
    note_condition(fight, who)
    if (
        location in who.seriously_wounded
        and location not in before.seriously_wounded
        and who.status != "dead"
    ):
        _serious_wound(fight, who, location)


def fate(before: Combatant, now: Combatant) -> str:
    return f". {now.name} is {now.status}" if now.status != before.status else ""


def note_condition(fight: Fight, who: Combatant) -> None:
    boxes = f"Physical {who.stat('physical')}/10, Stun {who.stat('stun')}/10"
    modifier = f", TN +{who.wound_modifier}" if who.wound_modifier and who.can_act else ""
    fight.note(secret=f"{who.name}: {boxes}{modifier}.", about=who, detail=True)


def _serious_wound(fight: Fight, who: Combatant, location: Location) -> None:
    place = f"{who.name}'s {location.name.lower()}"
    if not who.can_act:
        if location.part == "head":
            fight.note(f"If {who.name} comes round, the GM may /effect add blinded or deafened.", detail=True)
    elif location.part == "arm":
        off_hand = "off-hand +2, and " if who.is_weapon_side(location) else ""
        fight.note(f"{place} is immobilized: {off_hand}+1 with a two-handed weapon.", tone="bad")
    elif location.part == "leg":
        fight.note(f"{place} is seriously hurt: movement is halved, and TN +1 while standing.", tone="bad")
    elif location.part == "head":
        options = [Option(key, key.title()) for key in SENSES]
        question = f"{place} is seriously hurt. The GM picks: blinded, deafened or both"
        ask(fight, HEAD_WOUND, who, question, options, action=fight.context.ids.next())


def lose_senses(fight: Fight, who_id: int, choice: str) -> None:
    for name in SENSES[choice]:
        put_effect(fight, who_id, Effect(name))
    fight.verdict(f"{fight[who_id].name} is {listed(SENSES[choice]).lower()}", "bad")
    if "Blinded" in SENSES[choice]:
        fight.note("Their attacks are blind fire, TN +8.")
    fight.note("It lasts until the GM's /effect remove.", detail=True)
