"""Finds the weapons in an item of a stat block: by printed numbers, or in the catalogue by name."""

import re

from msgspec.structs import replace

from bot.model.names import fold
from bot.rules.sr5.state.weapon import Feed
from bot.sheets.draft import Draft
from bot.sheets.pasted.ammunition import ammo_in
from bot.sheets.pasted.items import LONGEST_ITEM, WITH, Item, is_weapon_bracket
from bot.sheets.pasted.limits import check_weapons
from bot.sheets.pasted.printed_weapon import catalogued_weapon, counted, is_kind, take_printed
from bot.sheets.pasted.tokens import Tokens, parts_of, text_of, tokens_of
from bot.sheets.pasted.vocabulary import MAKERS, in_english, kind_of_thing
from bot.sheets.pasted.weapon_fields import fields_of, first_field, has_damage_code, has_weapon_numbers
from bot.sheets.skills import skill_named

NATURAL = "naturalweapon"


def take_weapon(draft: Draft, item: Item, force: int | None, *, expected: bool = False) -> bool:
    """Whether the item is a weapon. Where one is `expected`, a damage code is sign enough."""
    tokens, text = item.tokens, item.text
    at = next((at for at, each in enumerate(tokens) if is_weapon_bracket(each)), None)
    if at is None and expected:
        at = next((at for at, each in enumerate(tokens) if has_damage_code(each.inside)), None)
    if at is not None:
        name, numbers = text_of(tokens[:at]), tokens[at].inside
        after = _extras(tokens[at + 1 :])
        if re.fullmatch("[x×] ?[0-9]{1,2}", after):
            name, after = f"{name} {after}", ""
        # Numbers after the bracket are some other weapon's, and must not become this one's.
        if has_weapon_numbers(after):
            draft.skip(after)
            after = ""
    elif any(each.text == "[" for each in tokens) and (expected or has_weapon_numbers(text)):
        draft.skip(f"{text}: its numbers are cut short")
        return True
    elif has_weapon_numbers(text) or (expected and has_damage_code(text)):
        name, *between = re.split(r"[:,|;]| [-—] ", text[: first_field(text)])
        numbers, after = ";".join([*between, text[first_field(text) :]]), ""
    else:
        return False
    label, _, own_name = name.partition(":")
    if not name.strip():
        draft.skip(f"{text}: these numbers have no weapon's name before them")
    elif fold(in_english(label)) == NATURAL:
        _take_natural(draft, own_name.strip(), numbers, force)
    else:
        take_printed(draft, _without_gear_before(draft, name), f"{numbers};{after}", force)
    return True


def take_catalogued(draft: Draft, item: Item) -> bool:
    """A weapon by its name alone, as in `2 frag grenades` or `AK-97 w/ APDS`."""
    count, text = counted(item.text)
    tokens = tokens_of(text)
    end = next((at for at, each in enumerate(tokens) if each.inside or each.word in WITH), len(tokens))
    weapon = catalogued_weapon(draft, text_of(tokens[:end]))
    if not weapon:
        return False
    if count and weapon.blast and weapon.kind == "thrown":
        weapon = replace(weapon, feeds=(Feed("c", count),), rounds=count)
    fields, extras = fields_of(_extras(tokens[end:]))
    unused = [f"{name} {value}" for name, value in fields.items()]
    for extra in extras:
        if weapon.kind == "gun" and weapon.loaded == "regular" and (ammo := ammo_in(extra)):
            weapon = replace(weapon, loaded=ammo.id)
        elif weapon.kind == "gun" and re.search("smart(gun|link)", fold(extra)):
            weapon = replace(weapon, smartgun=True)
        elif not is_kind(extra):
            unused.append(extra)
    if unused:
        draft.skip(f"{weapon.name}: {', '.join(unused)}")
    draft.weapons += [weapon, weapon] if count > 1 and weapon.kind == "gun" else [weapon]
    check_weapons(len(draft.weapons))
    draft.assume(f"{weapon.name} has the catalogue's numbers")
    return True


def _extras(tokens: Tokens) -> str:
    """What follows a weapon, as in `w/ APDS` or `(APDS)`."""
    if tokens and tokens[0].inside:
        return f"{tokens[0].inside};{text_of(tokens[1:])}"
    return text_of(tokens)


def _without_gear_before(draft: Draft, name: str) -> str:
    """Pasted on one line, the last of the gear runs into a weapon's name: `flashlight Ares Alpha`."""
    words = name.split()
    for at in range(len(words) - 1, 0, -1):
        if words[at][0].isupper() and kind_of_thing(" ".join(words[:at])) == "everyday":
            return " ".join(words[at:])
        if fold(words[at]) in MAKERS and fold(words[0]) not in MAKERS and not words[0][0].isdigit():
            draft.skip(" ".join(words[:at]))
            return " ".join(words[at:])
    return name


def take_natural_weapon(draft: Draft, printed: str) -> bool:
    """The power as a file names it, such as `Natural Weapon (Bite: DV 5P)`. False if it has no damage."""
    inside = re.fullmatch(r"[^(:]*+[(:](.*?)\)?", printed.strip())
    if not inside or len(printed) > LONGEST_ITEM or not has_damage_code(inside[1]):
        return False
    had = {fold(each.name) for each in draft.weapons}
    known = len(draft.weapons)
    _take_natural(draft, "", inside[1], draft.numbers.get("magic"))
    draft.weapons[known:] = [each for each in draft.weapons[known:] if fold(each.name) not in had]
    return True


def _take_natural(draft: Draft, name: str, inside: str, force: int | None) -> None:
    """`Bite: DV 5P, AP -1; Claws: DV 4P` is two weapons."""
    draft.add("powers", "natural-weapon")
    attacks: list[list[str]] = []
    for part in parts_of(inside):
        if not attacks or (has_damage_code(part) and has_damage_code(";".join(attacks[-1]))):
            attacks.append([])
        attacks[-1].append(part)
    for attack in map(";".join, attacks):
        tokens = tokens_of(attack)
        if len(tokens) > 1 and is_weapon_bracket(tokens[-1]):
            attack = f"{text_of(tokens[:-1])}: {tokens[-1].inside}"
        start = 0 if name else first_field(attack)
        called = name or attack[:start].strip(" :;-—")
        if not called or skill_named(called):
            called = "Natural Weapon"
        take_printed(draft, called, f"Unarmed;{attack[start:]}", force)
