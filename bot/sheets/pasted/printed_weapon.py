"""Makes one weapon from its name and printed numbers, and fills in what those leave out."""

import re

from bot.model.names import fold
from bot.rules.sr5.state.weapon import Weapon
from bot.sheets.arithmetic import augmented, worked_out
from bot.sheets.arms import CLASSES, SKILLS_OF_KINDS, Printed, arm, catalogued
from bot.sheets.draft import Draft
from bot.sheets.pasted.ammunition import ammo_in, load
from bot.sheets.pasted.numbers import FORCE, number_of
from bot.sheets.pasted.vocabulary import in_english, kind_of_thing
from bot.sheets.pasted.weapon_fields import fields_of
from bot.sheets.skills import LINKED, skill_named

MELEE_NAMES = {
    "Unarmed": r"unarmed|spur|razor|claw|knuck|glove|shock hand|bite|tusk|kick|punch|fist|talon|biss|klaue",
    "Blades": r"knife|sword|katana|blade|axe|dagger|spear|machete|rapier|pole ?arm|messer|schwert",
    "Clubs": r"club|baton|staff|hammer|sap\b|maul|butt|tonfa|bat\b|pipe|schlagstock",
    "Exotic Melee": r"whip|chainsaw|garrote",
}
_MELEE_KIND = re.compile("blade|club|unarmed|exoticmelee|melee")
_COUNT = re.compile(r"^([1-9][0-9]?) ?[x×]? | [x×] ?([1-9][0-9]?)$| ?\([x×]?([1-9][0-9]?)\)$")
# An Accuracy that is this much higher in its bracket comes from a smartgun system.
SMARTGUN_ACCURACY = 2


def take_printed(draft: Draft, counted_name: str, numbers: str, force: int | None) -> None:
    count, name = counted(counted_name.strip(" -—:"))
    fields, parts = fields_of(numbers)
    known = catalogued_weapon(draft, name)
    kinds = [in_english(part) for part in parts if is_kind(part) and not ammo_in(part)]
    # `Grenade, aerodynamic` says more in its second part.
    kinds = kinds[1::-1] if "aerodynamic" in "".join(kinds[1:2]).lower() else kinds[:1]
    printed = Printed(
        name=name,
        kinds=tuple(kinds),
        damage=_damage(fields, force),
        ap=_with_force(fields.get("ap", ""), force),
        accuracy=re.sub("(?i)physical limit|körperlich", "Physical", fields.get("accuracy", "")),
        modes=fields.get("modes", ""),
        ammo=fields.get("ammo", ""),
        rc=worked_out(augmented(fields.get("rc", "").lstrip("— "))) or 0,
        reach=worked_out(fields.get("reach", "").strip("—")) or 0,
        count=count,
    )
    # A positive AP is always printed with its plus, and PDFs lose their minus signs.
    if printed.ap.isdecimal() and int(printed.ap) and "(f)" not in printed.damage:
        printed.ap = f"-{printed.ap}"
        draft.assume(f"{name}'s AP has no sign, so it is {printed.ap}")
    _classify(printed, fields, known)
    unused = _take_extras(draft, printed, [part for part in parts if in_english(part) not in kinds], known)
    weapon = arm(draft, printed)
    if weapon and count > 1 and weapon.kind == "gun":
        arm(draft, printed)
    if weapon and "pool" in fields:
        _take_pool(draft, weapon, number_of(fields["pool"]) or 0)
    if weapon and unused:
        draft.skip(f"{name}: {', '.join(unused)}")


def melee_kind(name: str) -> str | None:
    return next((kind for kind, pattern in MELEE_NAMES.items() if re.search(pattern, name.lower())), None)


def catalogued_weapon(draft: Draft, name: str) -> Weapon | None:
    return catalogued(draft, in_english(name)) or catalogued(draft, name.removesuffix("s"))


def counted(name: str) -> tuple[int, str]:
    match = _COUNT.search(name)
    if not match:
        return 0, name
    return int(match[1] or match[2] or match[3]), name[: match.start()] + name[match.end() :]


def is_kind(part: str) -> bool:
    """Whether it is a weapon's class or skill, and no accessory such as `underbarrel grenade launcher`."""
    name = fold(in_english(part))
    if len(part.split()) > 3 or re.search("[0-9]|^under", name):
        return False
    patterns = (*CLASSES, *SKILLS_OF_KINDS, "aerodynamic$", "melee$", "^rifle$", "^pistol$")
    return skill_named(in_english(part)) is not None or any(re.search(each, name) for each in patterns)


def _damage(fields: dict[str, str], force: int | None) -> str:
    damage = re.sub("(?i)strength|stä", "STR", fields.get("damage", ""))
    if code := re.fullmatch(r"(.{1,30}?) ?([PSKG])( ?\(\w++\))?", damage, re.IGNORECASE):
        amount = augmented(_with_force(code[1], force)).upper().replace("[", "(").replace("]", ")")
        damage = amount + code[2].upper() + (code[3] or "").strip().lower()
    return f"{damage} (radius)" if fields.get("blast", "").strip("-— ") else damage


def _with_force(printed: str, force: int | None) -> str:
    value = number_of(printed, force) if FORCE.search(printed) else None
    if value is not None:
        return str(value)
    return "" if re.fullmatch("[-—]++|n/a", printed) else augmented(printed)


def _classify(printed: Printed, fields: dict[str, str], known: Weapon | None) -> None:
    """Settle its kind, with what the block leaves out taken from the catalogue or from its name."""
    kind = fold(printed.kinds[0]) if printed.kinds else ""
    if known and not kind:
        printed.kinds, printed.skill, printed.melee = (known.category,), known.skill, known.is_melee
    elif kind and kind != "melee":
        printed.skill = printed.kinds[0]
        printed.melee = bool(_MELEE_KIND.search(kind)) or (bool(printed.reach) and not printed.modes)
    elif not (printed.modes or printed.ammo) and not re.search("throw|grenade", printed.name.lower()):
        by_name = melee_kind(printed.name)
        printed.kinds = (by_name,) if by_name else ()
        printed.melee = bool(by_name or kind or "reach" in fields)
    if not known:
        return
    printed.modes = printed.modes or "/".join(known.modes)
    if known.kind == "gun" and not printed.ammo:
        printed.ammo = "/".join(f"{feed.capacity}({feed.kind})" for feed in known.feeds)
    if "accuracy" not in fields and known.accuracy:
        printed.accuracy = str(known.accuracy)
    if "reach" not in fields:
        printed.reach = known.reach


def _take_extras(draft: Draft, printed: Printed, parts: list[str], known: Weapon | None) -> list[str]:
    """Its load and accessories. Returns those that are not applied."""
    unused = []
    is_smart = bool(known and known.smartgun) or "smartgun" in fold(printed.name)
    if known and known.laser:
        printed.accessories.append("laser sight")
    for part in parts:
        name = fold(in_english(part))
        if not printed.melee and not printed.loaded and (ammo := ammo_in(part)):
            load(draft, printed, ammo, known)
        elif re.search("smart(gun|link)", name):
            is_smart = True
        elif "lasersight" in name:
            printed.accessories.append("laser sight")
        elif kind_of_thing(part) != "everyday":
            unused.append(part)
    pair = re.fullmatch(r"([0-9]++) ?[(\[]([0-9]++)[)\]]", printed.accuracy)
    if not is_smart and not printed.melee and pair and int(pair[2]) - int(pair[1]) == SMARTGUN_ACCURACY:
        is_smart = True
        draft.assume(f"{printed.name} is a smartgun, going by its Accuracy of {printed.accuracy}")
    if is_smart:
        printed.accessories.append("smartgun")
    return unused


def _take_pool(draft: Draft, weapon: Weapon, pool: int) -> None:
    """A weapon's pool gives its skill, where the block has not."""
    numbers = draft.numbers
    other_dice = numbers.get(LINKED[weapon.skill], 0) + draft.skill_dice.get(weapon.skill, 0)
    if weapon.smartgun:
        other_dice += numbers.get("smartlink", 0)
    if weapon.skill not in numbers and pool > other_dice:
        numbers[weapon.skill] = pool - other_dice
        draft.assume(f"{weapon.name}'s pool of {pool} means a skill of {pool - other_dice}")
    elif pool != other_dice + numbers.get(weapon.skill, -1):
        draft.skip(f"{weapon.name}: its pool of {pool}, since the sheet works pools out from its skills")
