"""Powers over time: Engulf on its user's turn, and Fear, a howl and Regeneration as a round ends."""

from bot.model.terms import Term
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.damage import announce, wound
from bot.rules.sr5.mechanics.effects import TURNS_A_MINUTE, add_effect, alter_effect
from bot.rules.sr5.mechanics.magic.sustaining import SUSTAINED_POWER, kept_up_by, upkeeps
from bot.rules.sr5.mechanics.monitors import heal
from bot.rules.sr5.mechanics.pools import attribute_pool, resist_test
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.innate import chokes, innate_weapons
from bot.rules.sr5.state.strike import Blow


def own_upkeeps(who: Combatant) -> list[Effect]:
    return [each for each in upkeeps(who) if each.id == SUSTAINED_POWER]


def require_room_to_sustain(fight: Fight, who: Combatant) -> None:
    if len(own_upkeeps(who)) >= who.rating("magic"):
        fight.forbid(
            f"{who.name} sustains as many powers as their Magic allows. /act action:drop spell lets one go."
        )


def squeeze(fight: Fight, spirit_id: int) -> None:
    """Engulf does its damage again."""
    for upkeep in own_upkeeps(fight[spirit_id]):
        for victim, effect in kept_up_by(fight.encounter, upkeep):
            spirit = fight[spirit_id]
            weapon = next((each for each in innate_weapons(spirit) if each.name == upkeep.name), None)
            if effect.id != "engulfed" or weapon is None or victim.status == "dead":
                continue
            code = weapon.damage
            blow = Blow(
                parts=(Term(weapon.name, code.value),),
                track=code.track,
                ap=weapon.ap,
                element=code.element,
                magical=True,
                inhaled=chokes(weapon),
            )
            taken = wound(fight, f"engulf {victim.id}", victim.id, blow)
            announce(fight, victim, taken, f"{spirit.name} engulfs {victim.name} for {taken}", spirit.name)


def as_the_round_ends(fight: Fight, who: Combatant) -> None:
    """This comes before effects run out, since it may put that off."""
    number = fight.encounter.turn.number
    for effect in who.effects:
        if effect.id == "terrified" and effect.until <= number:
            _try_to_come_back(fight, who, effect)
        elif effect.id == "howl-struck" and effect.until <= number:
            # It holds for a minute, then loses a point each minute.
            changes = {key: change + bool(effect.tries) for key, change in effect.changes.items()}
            if any(changes.values()):
                alter_effect(fight, who.id, effect, changes=changes, tries=1, until=number + TURNS_A_MINUTE)
    if who.power("regeneration") and (who.physical or who.stun) and not who.has("past-regenerating"):
        _regenerate(fight, who)


def _try_to_come_back(fight: Fight, who: Combatant, fear: Effect) -> None:
    pool = attribute_pool(who, "willpower", "logic")
    if not resist_test(fight, "fear", who.id, pool, "Fear resistance", fear.power).passed:
        alter_effect(fight, who.id, fear, until=fight.encounter.turn.number + 1)
        fight.note(f"{who.name} dares not come back yet.", tone="bad")


def _regenerate(fight: Fight, who: Combatant) -> None:
    lasting_physical, lasting_stun = who.beyond_regeneration
    physical = max(who.physical - lasting_physical - who.physical_drain, 0)
    stun = max(who.stun - lasting_stun - who.stun_drain, 0)
    if physical or stun:
        pool = attribute_pool(who, "magic", "body")
        boxes = (
            who.rating("body")
            + fight.test("regeneration", who.id, "resist", pool, label="Regeneration").scored
        )
        healed = heal(fight, who.id, min(boxes, physical), "P") if physical else 0
        healed += heal(fight, who.id, min(boxes - healed, stun), "S")
        fight.note(f"{who.name} regenerates.", secret=f"Boxes healed: {healed}.", about=who)
    if fight[who.id].status == "dead":
        add_effect(fight, who.id, "past-regenerating")
