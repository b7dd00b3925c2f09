"""Matrix damage, bricking, link-locks and reboots."""

from collections.abc import Sequence

from bot.model.record import Verdict
from bot.model.terms import Pool, Term, nonzero, spelled, total
from bot.model.wording import counted
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.damage import Wound, announce
from bot.rules.sr5.mechanics.effects import (
    add_effect,
    end_effects,
    follow_initiative,
    put_effect,
    remove_effect,
)
from bot.rules.sr5.mechanics.magic.sustaining import SUSTAINED_STORM
from bot.rules.sr5.mechanics.matrix.icons import (
    change_device,
    change_presence,
    device_at,
    device_name,
    own_rating,
)
from bot.rules.sr5.mechanics.matrix.interface import biofeedback, dumpshock, program_soak
from bot.rules.sr5.mechanics.matrix.marks import clear_marks_on, placed_marks
from bot.rules.sr5.mechanics.matrix.noise import JAMMING
from bot.rules.sr5.mechanics.matrix.outages import power_down
from bot.rules.sr5.mechanics.matrix.spotting import lose_all_watchers
from bot.rules.sr5.mechanics.monitors import follow_monitors, mark
from bot.rules.sr5.rows.effects import EFFECTS
from bot.rules.sr5.rows.matrix import Harm
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.hosts import deck_of
from bot.rules.sr5.state.matrix import (
    BRICKED,
    LINK_LOCKED,
    OFFLINE,
    Icon,
    device_has,
    is_technomancer,
    matrix_attribute,
    matrix_boxes,
    running_programs,
)

DV_A_MARK = 2


def attack_dv(encounter: Encounter, attacker: Combatant, icon: Icon, net: int) -> tuple[Term, ...]:
    """Attack + net hits + 2 a mark, with what both sides' programs make of the marks."""
    marks = placed_marks(attacker, icon)
    defending = () if icon.device else running_programs(encounter.combatants[icon.who])
    return nonzero(
        Term("Attack", matrix_attribute(attacker, "attack")),
        Term("net hits", net),
        Term("marks", DV_A_MARK * marks),
        *(Term(each.name, each.dv_a_mark * marks) for each in running_programs(attacker)),
        *(Term(each.name, -each.guards * marks) for each in defending),
    )


def soak_pool(encounter: Encounter, icon: Icon, *harms: Harm) -> Pool:
    """A master helps a slave to defend, but not to soak."""
    base = (
        Term("Device Rating", own_rating(encounter, icon, "device-rating")),
        Term("Firewall", own_rating(encounter, icon, "firewall")),
    )
    return Pool(base, () if icon.device else program_soak(encounter.combatants[icon.who], "matrix", *harms))


def matrix_damage(
    fight: Fight,
    key: str,
    icon: Icon,
    dv: Sequence[Term],
    *,
    attacker: Combatant | None = None,
    harms: Sequence[Harm] = (),
    soaked: bool = True,
    feedback: str = "",
    locks: bool = False,
) -> int:
    """Soak it, mark it, and do all that follows. Returns the boxes.

    The programs of an `attacker` add their DV, biofeedback and link-lock. `feedback` ("usual" or "stun") and
    `locks` give those two without a program.
    """
    if fight[icon.who].traits.unbreakable:
        fight.note(f"{fight[icon.who].name} cannot be damaged.", detail=True)
        return 0
    # An agent's boxes go on its deck, whose user feels nothing of them.
    struck, deck = icon, deck_of(fight.encounter, fight[icon.who])
    icon = Icon(deck.id) if deck else icon
    programs = running_programs(attacker) if attacker else []
    parts = (*dv, *nonzero(*(Term(each.name, each.dv) for each in programs)))
    boxes = total(parts)
    source = attacker.name if attacker else ""
    if soaked:
        working = f"({spelled(parts)})" if len(parts) > 1 else ""
        is_secret = any(each and fight.encounter.hides(each) for each in (attacker, fight[icon.who]))
        about = attacker if attacker and fight.encounter.hides(attacker) else fight[icon.who]
        fight.working(f"Matrix DV {boxes}", secret=working, about=about if is_secret else None)
        boxes -= fight.test(f"{key} soak", icon.who, "soak", soak_pool(fight.encounter, icon, *harms)).scored
    boxes = _mark_boxes(fight, icon, max(boxes, 0), source)
    if not icon.device:
        kinds = {feedback, *(each.biofeedback for each in programs)} - {""}
        if kinds and not deck:
            biofeedback(fight, key, icon.who, boxes, stun_only="stun" in kinds, source=source)
        if attacker and (locks or (boxes and any(each.locks for each in programs))):
            link_lock(fight, struck.who, attacker.id)
    follow_boxes(fight, key, icon)
    return boxes


def _mark_boxes(fight: Fight, icon: Icon, boxes: int, source: str) -> int:
    who, name = fight[icon.who], device_name(fight.encounter, icon)
    if not icon.device and is_technomancer(who):
        taken_as_stun = Wound({"S": boxes})
        mark(fight, who.id, boxes, "S")
        announce(fight, who, taken_as_stun, f"{who.name} takes {taken_as_stun} from Matrix damage", source)
        return boxes
    if boxes and not icon.device:
        boxes += sum(each.extra_boxes for each in running_programs(who))
        remove_effect(fight, who.id, SUSTAINED_STORM)
    size = matrix_boxes(who, icon.device)
    filled = min(device_at(fight.encounter, icon).boxes + boxes, size)
    change_device(fight, icon, boxes=filled)
    fate = f": {'destroyed' if who.traits.virtual else 'bricked'}" if filled == size else ""
    taken = counted(boxes, "Matrix box", "Matrix boxes") if boxes else "no Matrix damage"
    monitor = f"{filled}/{size} Matrix"
    aftermath = monitor if boxes and not fate and not fight.encounter.hides(who) else ""
    fight.entries.append(
        Verdict(
            f"{name} takes {taken}{fate}",
            "bad" if boxes else "plain",
            source,
            who.name,
            boxes,
            "Matrix",
            aftermath,
        )
    )
    if boxes:
        fight.working(secret=f"{name}: {monitor}.", about=who)
    return boxes


def follow_boxes(fight: Fight, key: str, icon: Icon) -> None:
    """Brick it or bring it back, however its boxes came to change."""
    who = fight[icon.who]
    is_full = device_at(fight.encounter, icon).boxes >= matrix_boxes(who, icon.device)
    if is_full == device_has(who, icon.device, BRICKED):
        return
    if who.traits.virtual and not icon.device:
        # It has no body, so this is all that can take it out of the fight.
        fight.change(who.id, physical=who.physical_boxes if is_full else 0)
        follow_monitors(fight, who)
    if not is_full:
        end_device_effects(fight, icon, BRICKED)
        return
    add_effect(fight, who.id, BRICKED, weapon=icon.device)
    _drop_out(fight, key, icon)
    power_down(fight, icon)


def mend(fight: Fight, icon: Icon, boxes: int) -> int:
    """Returns the boxes mended."""
    filled = device_at(fight.encounter, icon).boxes
    change_device(fight, icon, boxes=max(filled - boxes, 0))
    follow_boxes(fight, "mend", icon)
    return min(boxes, filled)


def end_device_effects(fight: Fight, icon: Icon, *effect_ids: str) -> None:
    end_effects(fight, icon.who, lambda each: each.id in effect_ids and each.weapon == icon.device)


def link_lock(fight: Fight, combatant_id: int, locker_id: int) -> None:
    who = fight[combatant_id]
    if not who.traits.passive and who.matrix.own.boxes < matrix_boxes(who):
        add_effect(fight, who.id, LINK_LOCKED, against=locker_id)
        fight.note(f"{who.name} is link-locked by {fight[locker_id].name}.", tone="bad")


def lockers_of(encounter: Encounter, who: Combatant) -> list[Combatant]:
    ids = (each.against for each in who.effects if each.id == LINK_LOCKED)
    return [encounter.combatants[each] for each in ids if each and each in encounter.combatants]


def _drop_out(fight: Fight, key: str, icon: Icon) -> None:
    """What happens whenever a device leaves the Matrix, bricked or rebooting."""
    if icon.device:
        return
    dumpshock(fight, key, icon.who)
    if fight[icon.who].matrix.host and not fight[icon.who].traits.is_ic:
        change_presence(fight, icon.who, host=None, converged=False)
    end_device_effects(fight, icon, LINK_LOCKED, JAMMING)
    for other in fight.everyone:
        end_effects(fight, other.id, lambda each: each.id == LINK_LOCKED and each.against == icon.who)


def reboot(fight: Fight, key: str, icon: Icon, *, stays_off: bool = True) -> None:
    """It loses its marks, those on it, its Overwatch Score and all that lasts until a reboot."""
    _drop_out(fight, key, icon)
    clear_marks_on(fight, icon)
    end_effects(fight, icon.who, lambda each: EFFECTS[each.id].until_reboot and each.weapon == icon.device)
    if not icon.device:
        before = fight[icon.who]
        lose_all_watchers(fight, icon.who)
        change_presence(fight, icon.who, marks=(), snooping=(), in_view=(), found_unseen=())
        change_presence(fight, icon.who, overwatch=0, watched=None, crashed=())
        follow_initiative(fight, before)
    if device_at(fight.encounter, icon).formatted:
        put_effect(fight, icon.who, Effect(id=OFFLINE, weapon=icon.device))
        fight.note(f"{device_name(fight.encounter, icon)} was formatted, and stays off.", tone="bad")
    elif stays_off:
        until = fight.encounter.turn.number + 1
        put_effect(fight, icon.who, Effect(id=OFFLINE, weapon=icon.device, ends="turn", until=until))
    if device_has(fight[icon.who], icon.device, OFFLINE):
        power_down(fight, icon)
