"""What a stat line does to a combatant, and the line that makes them again."""

import re
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import clean_name, fold, split_list
from bot.rules.common.roster import find_combatant
from bot.rules.common.statline import Stats, Values
from bot.rules.sr5.characters import aftermath, host_stats, riding_stats, rigging_stats, spirits
from bot.rules.sr5.characters.ability_stats import read_abilities
from bot.rules.sr5.characters.matrix_stats import matrix_values, with_matrix_stats
from bot.rules.sr5.characters.stat_keys import READER, SHEET_KEYS, SMARTLINKS, list_items
from bot.rules.sr5.characters.sustained import sustained_items, with_sustained
from bot.rules.sr5.mechanics.magic.passive_powers import with_passive_powers, without_passive_powers
from bot.rules.sr5.mechanics.monitors import open_to_care, with_drain_in_bounds
from bot.rules.sr5.rows.gear import ARMOR, BARRIERS
from bot.rules.sr5.rows.kinds import DEFAULT_KIND
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.skills import SKILL_GROUPS

MAX_ARMOR = 99


def with_stats(encounter: Encounter, who: Combatant, stats: Stats, *, new: bool = False) -> Combatant:
    if "rating" in stats.numbers:
        stats = host_stats.with_rating_named(who, stats)
    numbers, texts = stats.numbers, stats.texts
    edge_before = who.stat("edge")
    who = _by_force(without_passive_powers(who), stats)
    sheet = {
        skill: numbers[group]
        for group, skills in SKILL_GROUPS.items()
        if group in numbers
        for skill in skills
    }
    sheet |= _sheet_numbers(texts) | {
        key.name: numbers[key.name] for key in SHEET_KEYS if key.name in numbers
    }
    if "professional-rating" in sheet and "edge" not in sheet:
        sheet["edge"] = sheet["professional-rating"]
    changed = replace(who, stats=who.stats | sheet, **_fields(encounter, who, stats))
    changed = rigging_stats.with_rigging(encounter, who, changed, stats)
    if "initiative" in texts:
        total = _read_initiative(with_passive_powers(changed.unchanged), texts["initiative"])
        changed = replace(changed, stats=changed.stats | total)
    changed = with_passive_powers(changed)
    changed = with_matrix_stats(encounter, _with_magical_nature(changed, texts), stats, new=new)
    changed = riding_stats.with_riding(encounter, changed, texts)
    changed = host_stats.with_host_stats(encounter, who, changed, stats)
    if new or (changed.stat("edge") != edge_before and who.edge_left == edge_before):
        changed = replace(changed, edge_left=changed.stat("edge"))
    changed = replace(
        changed, edge_left=numbers.get("edge-left", min(changed.edge_left, changed.stat("edge")))
    )
    changed = _with_aftermath(encounter, changed if new else open_to_care(who, changed), texts)
    if "score" in numbers:
        rolled = numbers["score"] - changed.wound_modifier + encounter.turn.spent
        changed = replace(changed, initiative=replace(changed.initiative, rolled=rolled))
    _check(changed, stats)
    if changed.has_one_monitor:
        return changed
    return replace(changed, stun=min(changed.stun, changed.stun_boxes))


def _by_force(who: Combatant, stats: Stats) -> Combatant:
    """This comes first, so that a number which the line gives wins over its formula."""
    if "formulas" in stats.texts:
        formulas = spirits.read_formulas(list_items(stats.texts["formulas"]))
        who = replace(who, abilities=replace(who.abilities, formulas=formulas))
    force = stats.numbers.get("spirit-force")
    return spirits.at_force(who, force, READER.keys) if force else who


def _with_magical_nature(who: Combatant, texts: dict[str, str]) -> Combatant:
    if "optional-powers" in texts:
        who = spirits.with_optional(who, list_items(texts["optional-powers"]))
    if who.traits.conjured and "hardened" not in who.stats:
        doubled = 2 * (who.stats.get("essence") or who.force or who.stat("essence"))
        who = replace(who, stats={"immunity": 1, "hardened": min(doubled, MAX_ARMOR), **who.stats})
    if plane := texts.get("plane"):
        # A spirit with a body sees both planes without trying.
        marks = (
            ()
            if plane == "physical" or (plane == "perceiving" and who.traits.conjured)
            else (Effect(id=plane),)
        )
        who = replace(
            who, effects=(*(e for e in who.effects if e.id not in ("perceiving", "astral")), *marks)
        )
    return who


def _with_aftermath(encounter: Encounter, who: Combatant, texts: dict[str, str]) -> Combatant:
    who = with_drain_in_bounds(who)
    if "sustained" in texts:
        who = replace(who, effects=with_sustained(who, list_items(texts["sustained"])))
    if "care" in texts:
        who = replace(who, **aftermath.read_care(list_items(texts["care"])))
    if "pending" in texts:
        who = replace(
            who, effects=aftermath.with_pending(who, list_items(texts["pending"]), encounter.turn.number)
        )
    return who


def values_of(who: Combatant) -> Values:
    """The stat line that makes this sheet again, without what only a fight gives meaning."""
    numbers = {key: value for key, value in without_passive_powers(who).stats.items() if key in READER.keys}
    optional: Values = {
        "kind": "" if who.kind == DEFAULT_KIND else who.kind,
        "grunt": int(who.grunt),
        "metatype": who.metatype,
        "side": who.side,
        "drain-attribute": who.abilities.drain_attribute if who.abilities.drain_attribute != "logic" else "",
        "skill-dice": ",".join(f"{skill}{dice:+d}" for skill, dice in who.abilities.skill_dice.items()),
        **{
            key: ",".join(map(str, getattr(who.abilities, key)))
            for key in ("vision", "techniques", "spells", "foci", "specializations", "knowledge", "languages")
        },
        "powers": ",".join(map(str, without_passive_powers(who).abilities.powers)),
        "formulas": ",".join(map(str, who.abilities.formulas)),
        "spirits": ",".join(spirits.servant_items(who, sprites=False)),
        "sprites": ",".join(spirits.servant_items(who, sprites=True)),
        "drugs": ",".join(who.abilities.drugs),
        **rigging_stats.rigging_values(who),
        **matrix_values(who),
        **host_stats.host_values(who),
        "physical": who.physical,
        "stun": who.stun,
        "physical-drain": who.physical_drain,
        "stun-drain": who.stun_drain,
        "sustained": ",".join(sustained_items(who)),
        "care": ",".join(aftermath.care_items(who)),
        "pending": ",".join(aftermath.pending_items(who)),
    }
    spent = {"edge-left": who.edge_left} if who.edge_left < who.stat("edge") else {}
    return {**numbers, **{key: value for key, value in optional.items() if value}, **spent}


def _sheet_numbers(texts: dict[str, str]) -> dict[str, int]:
    """The keys that are typed as words and kept as numbers."""
    numbers = _read_armor(texts["armor"]) if "armor" in texts else {}
    if "smartlink" in texts:
        numbers["smartlink"] = SMARTLINKS[texts["smartlink"]]
    if "essence" in texts:
        if not (match := re.fullmatch(r"([0-9]{1,2})(?:\.([0-9]+))?", texts["essence"])):
            raise Refusal("essence takes a number, as in essence=4.2.")
        numbers["essence"] = int(match[1]) + bool((match[2] or "").strip("0"))
    if texts.get("metatype", "").lower() == "troll":
        numbers["reach"] = 1
    return numbers


def _read_initiative(who: Combatant, text: str) -> dict[str, int]:
    """`9+2d6`, as a sheet prints it."""
    match = re.fullmatch(r"([0-9]{1,2})\s*\+\s*([1-5])d6", text.lower())
    bonus = int(match[1]) - who.rating("reaction") - who.rating("intuition") if match else 0
    bounds = READER.keys["initiative-bonus"]
    if not match or not bounds.low <= bonus <= bounds.high:
        raise Refusal(
            "initiative takes a base and 1 to 5 dice, with no spaces, as in initiative=9+2d6. "
            "To set the rolled score in a fight, use score=14."
        )
    return {"initiative-bonus": bonus, "initiative-dice": int(match[2])}


def _read_armor(text: str) -> dict[str, int]:
    if re.fullmatch(r"[+-]?[0-9]+", text):
        if not 0 <= int(text) <= MAX_ARMOR:
            raise Refusal(
                f"armor takes a whole number from 0 to {MAX_ARMOR}, or pieces, as in armor=jacket+helmet."
            )
        return {"armor": int(text), "armor-accessories": 0}
    pieces = [
        ARMOR.find(item, "Or give a number, as in armor=12.") for item in split_list(text.replace("+", ","))
    ]
    return {
        "armor": max((piece.rating for piece in pieces if not piece.accessory), default=0),
        "armor-accessories": sum(piece.rating for piece in pieces if piece.accessory),
    }


def _fields(encounter: Encounter, who: Combatant, stats: Stats) -> dict[str, Any]:
    numbers, texts = stats.numbers, stats.texts
    fields: dict[str, Any] = {
        key: numbers[key] for key in ("physical", "stun", "recoil", "defenses") if key in numbers
    }
    fields |= {
        key: bool(numbers[key]) for key in ("unaware", "revealed", "unseen", "grunt") if key in numbers
    }
    fields |= {key: texts[key] for key in ("kind", "cover") if key in texts}
    fields |= {
        key.replace("-", "_"): numbers[key] for key in ("physical-drain", "stun-drain") if key in numbers
    }
    fields["abilities"] = read_abilities(who.abilities, texts)
    if "side" in texts:
        fields["side"] = clean_name(texts["side"], "side").lower()
    if "metatype" in texts:
        fields["metatype"] = clean_name(texts["metatype"], "metatype").lower()
    if "barrier" in texts:
        fields["barrier"] = BARRIERS.find(texts["barrier"]).id
    if "driver" in texts:
        driver = None if fold(texts["driver"]) == "none" else find_combatant(encounter, texts["driver"])
        if driver and (not driver.traits.on_foot or driver.id == who.id):
            raise Refusal(
                f"A driver is a person, and {driver.name} is not. Try driver=none to let it pilot itself."
            )
        fields["driver"] = driver.id if driver else None
    if "physical" in numbers or "stun" in numbers:
        fields["slain"] = False
    return fields


def _check(who: Combatant, stats: Stats) -> None:
    if who.driver and not who.traits.piloted:
        raise Refusal("Only a vehicle or drone has a driver. Add kind=vehicle or kind=drone.")
    if not who.traits.takes_stun and stats.numbers.get("stun"):
        raise Refusal("A vehicle or drone takes no Stun. Set physical instead.")
    if "stun" in stats.numbers and not who.has_one_monitor and who.stun > who.stun_boxes:
        raise Refusal(
            f"{who.name}'s Stun monitor has {who.stun_boxes} boxes. For more than that, use /damage."
        )
