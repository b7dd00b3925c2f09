"""Foundry VTT's actor export, in the shapes that its shadowrun5e system has had."""

import json
import random
from contextlib import suppress

import pytest

from bot.errors import Refusal
from bot.resolver.characters import encode
from bot.sheets.read import read_file
from tests.support.sheets import sheet_in, trained, weapon

RATINGS = {
    "body": 4, "agility": 5, "reaction": 3, "strength": 3, "willpower": 4, "logic": 2, "intuition": 4,
    "charisma": 3, "edge": 2,
}  # fmt: skip


def item(name, kind, equipped=True, effects=(), **system):
    system["technology"] = {"equipped": equipped} | system.get("technology", {})
    return {"_id": name, "name": name, "type": kind, "system": system, "effects": list(effects)}


def action(skill, damage, accuracy, ap=0, attribute=""):
    harm = {
        "base": damage,
        "value": 99,
        "attribute": attribute,
        "type": {"base": "physical"},
        "ap": {"base": ap},
    }
    return {"skill": skill, "limit": {"base": accuracy}, "damage": harm}


def actor(newer):
    def effect(key, value, **more):
        change = {"key": f"system.{key}", "value": value}
        if newer:
            return {"name": "Boost", "system": {"changes": [change | {"type": "add"}]}, **more}
        return {"label": "Boost", "changes": [change | {"mode": 2}], **more}

    gun = item(
        "Wharf Pistol",
        "weapon",
        category="range",
        action=action("pistols", 8, 5, ap=-1),
        ammo={"current": {"value": 9, "max": 15}, "clip_type": "removable_clip"},
        range={
            "ranges": {"category": "heavyPistol"}
            if newer
            else {"short": 5, "medium": 20, "long": 40, "extreme": 60},
            "rc": {"base": 0},
            "modes": {"single_shot": False, "semi_auto": True},
        },
    )
    numbers = {"Smartgun System": {"accuracy": 2, "dice_pool": 1}, "Gas Vent": {"rc": 2}, "Silencer": {}}
    fitted = [
        item(name, "modification", **({"mod_weapon": n} if newer else n)) for name, n in numbers.items()
    ]
    fitted.append(item("APDS", "ammo", ap=-4))
    coat = {"base": 9, "elements": {"fire": {"base": 2}}} if newer else {"value": 9, "mod": False, "fire": 2}
    helmet = {"base": 2, "accessory": True} if newer else {"value": 2, "mod": True}
    items = [
        gun,
        item(
            "Gaff",
            "weapon",
            category="melee",
            action=action("clubs", 2, 4, 0, "strength"),
            melee={"reach": 1},
        ),
        item("Coat", "armor", armor=coat),
        item("Helmet", "armor", armor=helmet),
        item("Spare Plate", "armor", equipped=False, armor={"value": 14}),
        item("Quick Nerves", "cyberware", essence=1.5, effects=[effect("attributes.reaction", "2")]),
        item("Smartlink", "cyberware", essence=0.2),
        item("Sour Luck", "quality"),
        item("Manabolt", "spell"),
        item("Rust Rain", "spell", drain=-3, duration="instant"),
        item("Aunt May", "contact"),
    ]
    system = {
        "metatype": "elf",
        "special": "magic",
        "magic": {"attribute": "charisma"},
        "attributes": {key: {"base": value, "value": 1} for key, value in (RATINGS | {"magic": 3}).items()},
        "track": {"physical": {"value": 2}, "stun": {"value": 0}},
        "modifiers": {"soak": 1, "memory": 2, "defense": ""},
        "description": {"value": "PRIVATE notes"},
    }
    skills = {
        "pistols": (4, ["Semi-Automatics"]),
        "spellcasting": (3, []),
        "compiling": (2, []),
        "basket_weaving": (1, []),
    }
    if newer:
        system["initiative"] = {"meatspace": {"constant": {"base": 1}, "dice": {"base": 2}}}
        items += [each | {"system": each["system"] | {"parentId": gun["_id"]}} for each in fitted]
        for name, (rating, specs) in skills.items():
            skill = {"category": "active", "rating": rating, "specializations": [{"name": s} for s in specs]}
            items.append(item(name.title(), "skill", type="skill", skill=skill))
    else:
        system["modifiers"] |= {"meat_initiative": 1, "meat_initiative_dice": 1}
        gun["flags"] = {"shadowrun5e": {"embeddedItems": fitted}}
        system["skills"] = {
            "active": {key: {"base": n, "specs": specs} for key, (n, specs) in skills.items()}
        }
    effects = [effect("attributes.body", "3", disabled=True), effect("attributes.logic", "@system.karma")]
    return {"name": "Täl", "type": "character", "system": system, "items": items, "effects": effects}


def exported(value):
    return json.dumps(value, ensure_ascii=False, indent=1)


SHAPES = {
    "oldest": exported(actor(newer=False)).replace('"system"', '"data"').replace('"system.', '"data.'),
    "older": exported(actor(newer=False)),
    "newer": exported(actor(newer=True)),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_character(shape):
    sheet, stats = sheet_in(SHAPES[shape]), read_file(SHAPES[shape].encode()).character.sheet.stats
    assert (sheet["format"], sheet["name"], sheet["metatype"], sheet["magic"]) == ("foundry", "Täl", "Elf", 3)
    assert list(sheet["attributes"].values()) == list((RATINGS | {"reaction": 3 + 2}).values())
    assert sheet["initiative"] == {"base": 5 + 4 + 1, "dice": 2}
    assert (sheet["armor"], sheet["physical"], sheet["vision"]) == (9 + 2, 2, ["low-light"])
    assert (trained(sheet), sheet["spells"]) == (
        {"Pistols": 4, "Spellcasting": 3, "Compiling": 2},
        ["Manabolt", "Rust Rain (F-3 instant)"],
    )
    assert (stats["fire-resistance"], stats["soak-dice"], stats["drain-attribute"]) == (2, 1, "charisma")
    assert "Wharf Pistol" in stats["specializations"]
    assert weapon(sheet, "Wharf Pistol") == {
        "name": "Wharf Pistol", "damage": "8P", "ap": -1, "accuracy": 7, "modes": ["SA"], "rc": 2,
        "rc_total": 2 + 1 + 1, "capacity": 15, "rounds": 9,
        "loaded": {"ammo": "APDS", "rounds": 9, "damage": "8P", "ap": -5},
    }  # fmt: skip
    assert (weapon(sheet, "Gaff")["damage"], weapon(sheet, "Gaff")["reach"]) == ("5P", 1)
    assert sorted(sheet["not_understood"]) == [
        "A modifier: memory +2",
        "Boost: attributes logic @system.karma",
        "Modification: Silencer",
        "Quality: Sour Luck",
        "Skill: Basket Weaving 1",
    ]
    assert b"PRIVATE" not in encode(read_file(SHAPES[shape].encode()).character)


def test_an_actor_of_nothing_but_attributes():
    bare = {"attributes": {key: {"base": 4} for key in RATINGS}}
    sheet = sheet_in(exported({"name": "Wick", "type": "character", "system": bare, "items": []}))
    assert (set(sheet["attributes"].values()), sheet["not_understood"]) == ({4}, [])


def test_grenades_launchers_and_hardened_armor():
    value = actor(newer=True)
    thrown = {"ranges": {"category": "standardThrownGrenade"}, "blast": {"radius": 18, "dropoff": -1}}
    tube = {"ranges": {"category": "grenadeLauncher"}, "modes": {"single_shot": True}}
    frag = action("throwing_weapons", 18, 0, ap=5)
    value["items"] += [
        item("Frag", "weapon", category="thrown", action=frag, thrown=thrown, technology={"quantity": 3}),
        item("Tube", "weapon", category="range", action=action("heavy_weapons", 0, 4), range=tube),
        item("Shell", "armor", armor={"base": 15, "is_hardened": True}),
    ]
    sheet = read_file(exported(value).encode()).character.sheet
    assert (sheet.weapons["Frag"]["warhead"], sheet.weapons["Frag"]["ammo"]) == (
        "fragmentation-grenade",
        "3(c)",
    )
    assert (sheet.weapons["Tube"]["class"], sheet.stats["hardened"]) == ("grenade-launcher", 15)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"type": "spirit"}, "Foundry.*“spirit”"),
        ({"_stats": {"systemId": "dnd5e"}}, "Foundry.*dnd5e"),
        ({"system": {"attributes": {}}}, "Foundry.*no Body"),
    ],
)
def test_what_is_not_a_shadowrun_5_character_is_refused_by_name(change, cause):
    with pytest.raises(Refusal, match=cause):
        sheet_in(exported(actor(newer=True) | change))


@pytest.mark.parametrize("newer", [False, True])
def test_any_value_in_any_field_is_a_sheet_that_survives_export_or_a_refusal(newer):
    def fields(node):
        for key, inner in node.items() if isinstance(node, dict) else enumerate(node):
            yield node, key
            if isinstance(inner, dict | list):
                yield from fields(inner)

    rng = random.Random(5)
    for _ in range(80):
        value = actor(newer)
        for node, key in rng.sample(list(fields(value)), 3):
            node[key] = rng.choice([None, -7, 1e300, 2.5, "x[/", [], [[1]], {"": {}}, True, 10**15])
        character = None
        with suppress(Refusal):
            character = read_file(exported(value).encode()).character
        if character:
            assert read_file(encode(character)).character == character
