"""A blow arrives: soak, boxes, knockdown, and what its element does."""

from msgspec import Struct

from bot.model.record import Tone, Verdict
from bot.model.terms import Pool, Term, spelled
from bot.model.wording import signed
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import add_effect, alter_effect, fall_prone, use_up
from bot.rules.sr5.mechanics.lasting import Event, end_lapsed
from bot.rules.sr5.mechanics.magic.immunities import is_allergic, is_fireproof
from bot.rules.sr5.mechanics.monitors import health_word, keep_from_regenerating, mark, monitor_text
from bot.rules.sr5.mechanics.soak import boxes_by_track, plan_soak
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.damage_code import TRACK_NAMES, Track
from bot.rules.sr5.state.strike import Blow

NO_MODIFIER = Term("modifier", 0)
ALWAYS_KNOCKS_DOWN = 10
SHOCK_INITIATIVE = EFFECTS["shocked"].initiative


class Wound(Struct, frozen=True):
    """`uncapped` is the boxes before a called shot's limit."""

    by_track: dict[Track, int]
    uncapped: int = 0
    stopped_by: str = ""

    @property
    def boxes(self) -> int:
        return sum(self.by_track.values())

    @property
    def unit(self) -> str:
        tracks = [TRACK_NAMES[track] for track, boxes in self.by_track.items() if boxes]
        return tracks[0] if len(tracks) == 1 else "boxes"

    def __str__(self) -> str:
        dealt = [f"{boxes} {TRACK_NAMES[track]}" for track, boxes in self.by_track.items() if boxes]
        return " and ".join(dealt) or "no damage"


def resist(
    fight: Fight,
    key: str,
    target_id: int,
    blow: Blow,
    *,
    modifier: Term = NO_MODIFIER,
    push: int | None = None,
    label: str = "",
) -> Wound:
    """Soak a blow and mark what is left."""
    target = fight[target_id]
    soak = plan_soak(target, blow)
    working = f" ({spelled(blow.parts)})" if len(blow.parts) > 1 else ""
    fight.working(
        f"DV {blow.dv}{blow.track}{working}"
        + (f", AP {signed(blow.ap)}" if blow.ap and not blow.body_only else ""),
        secret=""
        if blow.body_only
        else f"against armor {soak.armor}" + (f", {soak.free_hits} free hits" if soak.free_hits else ""),
        about=target,
    )
    if soak.stopped_by or not blow.dv:
        return Wound({}, stopped_by=soak.stopped_by)
    use_up(fight, target_id, {"soak"})
    pool = soak.pool.plus(modifier)
    hits = fight.test(
        f"{key} soak", target_id, "resist" if label else "soak", pool, push=push, label=label
    ).scored
    wound = Wound(boxes_by_track(blow, soak, hits), max(blow.dv - hits - soak.free_hits, 0))
    if blow.cap and wound.uncapped > blow.cap:
        fight.note(f"The shot's DV limit holds it to {blow.cap}.", detail=True)
    for track, boxes in wound.by_track.items():
        mark(fight, target_id, boxes, track)
    if blow.magical:
        keep_from_regenerating(fight, target)
    return wound


def wound(
    fight: Fight,
    key: str,
    target_id: int,
    blow: Blow,
    net: int = 0,
    *,
    modifier: Term = NO_MODIFIER,
    push: int | None = None,
) -> Wound:
    """`resist`, and then knockdown and the element, as for any attack."""
    taken = resist(fight, key, target_id, blow, modifier=modifier, push=push)
    target = fight[target_id]
    floors = taken.boxes > max(target.physical_limit - blow.knockdown, 0) or taken.boxes >= ALWAYS_KNOCKS_DOWN
    if floors and not blow.astral and target.traits.on_foot and not (target.has("prone") or target.ride):
        fall_prone(fight, target_id)
        if target.is_up:
            fight.note(f"{target.name} is knocked prone.")
    # Only a shock has to get through: fire, acid and cold work on the armor itself.
    if taken.boxes or (blow.dv and blow.element != "electricity" and not taken.stopped_by):
        apply_element(fight, key, target_id, blow, net)
    return taken


def announce(
    fight: Fight, before: Combatant, taken: Wound, text: str, source: str = "", *, follows: bool = False
) -> None:
    """The verdict on a blow, and where it leaves the target."""
    after = fight[before.id]
    fate = "" if after.status == before.status else f": {after.name} is {health_word(after)}"
    reason = f" ({taken.stopped_by})" if taken.stopped_by else ""
    tone: Tone = "bad" if taken.boxes else "plain"
    aftermath = _aftermath(fight, after) if taken.boxes else ""
    fight.entries.append(
        Verdict(text + reason + fate, tone, source, after.name, taken.boxes, taken.unit, aftermath, follows)
    )
    if taken.boxes and after.is_up:
        health = f"{after.name} is {health_word(after)}."
        fight.note(health, secret=f"{monitor_text(after)}.", about=after, folded=True)
    end_lapsed(fight, Event(after.id, was_hit=True))


def _aftermath(fight: Fight, who: Combatant) -> str:
    if who.is_up and not fight.encounter.hides(who):
        return f"{health_word(who)}: {monitor_text(who, marked_only=True)}"
    return health_word(who)


def apply_element(fight: Fight, key: str, target_id: int, blow: Blow, net: int = 0) -> None:
    target = fight[target_id]
    if blow.element and is_allergic(target, blow) and target.is_up:
        add_effect(fight, target.id, "allergic")
        fight.note(f"{target.name} is allergic to {blow.element}: −4 dice this round.", tone="bad")
    match blow.element:
        case "electricity" if target.traits.has_metabolism:
            _shock(fight, target)
        case "fire" if not (target.has("burning") or is_fireproof(target)):
            armor = Pool((Term("armor", plan_soak(target, blow).armor),))
            if not fight.test(
                f"{key} fire", target.id, "resist", armor, threshold=max(net, 1), label="catching fire"
            ).passed:
                ignite(fight, target.id)
        case "acid":
            corrode(fight, target.id, 1, "Acid eats a point of")
            if blow.lingers and blow.parts[0].value > 1:
                add_effect(fight, target.id, "acid", power=blow.parts[0].value - 1)
        case "cold" if target.armor:
            roll = fight.test(
                f"{key} cold", target.id, "resist", Pool((Term("armor", target.armor),)), label="cold"
            )
            if roll.glitch or not roll.hits:
                corrode(
                    fight,
                    target.id,
                    target.armor,
                    f"The cold {'destroys' if roll.glitch else 'breaks'}",
                )


def ignite(fight: Fight, target_id: int) -> None:
    add_effect(fight, target_id, "burning")
    fight.note(f"{fight[target_id].name} catches fire.", tone="bad")


def corrode(fight: Fight, target_id: int, points: int, how: str) -> None:
    """Ordinary armor goes before hardened. Immunity to Normal Weapons is nothing that could be eaten."""
    target = fight[target_id]
    ordinary = min(points, target.stat("armor") - target.stat("mystic-armor"))
    hardened = 0 if target.stat("immunity") else min(points - ordinary, target.stat("hardened"))
    if ordinary or hardened:
        lost = {"armor": ordinary, "hardened": hardened}
        left = {key: target.stat(key) - each for key, each in lost.items() if each}
        fight.change(target_id, stats=target.stats | left)
        fight.note(f"{how} {target.name}'s armor.")


def _shock(fight: Fight, target: Combatant) -> None:
    if not target.is_up:
        return
    if shocked := target.effect("shocked"):
        alter_effect(fight, target.id, shocked, until=shocked.until + 1)
        fight.note(f"{target.name} is shocked for a round longer.")
        return
    if fight.score(target.id) > 0:
        fight.shift_score(target.id, SHOCK_INITIATIVE)
    else:
        fight.change_initiative(target.id, carried=target.initiative.carried + SHOCK_INITIATIVE)
    add_effect(fight, target.id, "shocked", turns=1)
    fight.note(f"{target.name} is shocked: {signed(SHOCK_INITIATIVE)} initiative, and −1 die for a round.")
