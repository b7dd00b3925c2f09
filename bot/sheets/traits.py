"""Qualities, powers, implants and gear that are known by their name alone."""

import re

from bot.model.names import fold
from bot.sheets.draft import Draft

IMPLANTED, WORN = 2, 1
VISION = {
    "lowlight(?!flashlight)": "low-light",
    "thermographic": "thermographic",
    "ultrasound": "ultrasound",
    "flarecomp": "flare-compensation",
    "(vision|optical|electronic)magnification": "magnification",
}
# The stat that each one's rating sets.
RATED = {
    "nonconductiv": "nonconductivity",
    "fireresistance": "fire-resistance",
    "insulation": "insulation",
    "chemicalprotection": "chemical-protection",
    "^respirator": "respirator",
    "^medkit(?!suppl)": "medkit",
    "hardenedarmor": "hardened",
    "^controlrig(?!boost|optim)": "control-rig",
    "^focusedconcentration": "focused-concentration",
}
# The flag that each one sets.
FLAGS = {"^ambidextrous": "ambidextrous", "^gasmask": "gas-mask", "chemicalseal": "chemical-seal"}
# A sheet does not say whether these are on or in a bag.
PUT_ON = ("gas-mask", "respirator", "chemical-seal")
PAIN_TOLERANCE = "highpaintolerance|painresistance|damagecompensator"
# These bear on a fight, and no stat holds them.
UNPLAYED = re.compile(
    "paineditor|adrenalinepump|adrenalinesurge|adrenalineboost|plateletfactor|traumadamper|regeneration|"
    "immunity|attributeboost|elementalstrike|elementalweapon|elementalbody|elementalattack|energyaura|engulf|"
    "nervestrike|missileparry|rapiddraw|berserk|counterstrike|combatparalysis|toopretty|agiledefender|"
    "sharpshooter|strivefor|hawkeye|cyclopeaneye|^blind$|^guts$|^gremlins|gyromount|gyrostabili|imagingscope|"
    "weaponfocus|powerfocus|spellcastingfocus|skillwires|activesoft|magicresistance|spellresistance|"
    "^fear$|paralyzing|venom|corrosivespit|noxiousbreath|naturalweapon|^kamikaze|^jazz$|^cram$|^nitro$"
)
NATURAL_VISION = {"elf": "low-light", "ork": "low-light", "dwarf": "thermographic", "troll": "thermographic"}


def is_trait(printed: str) -> bool:
    """Whether `take_trait` applies or lists it."""
    name = fold(printed)
    patterns = (*VISION, *RATED, *FLAGS, "smartlink", UNPLAYED.pattern)
    return "flashlight" not in name and any(re.search(pattern, name) for pattern in patterns)


def take_trait(draft: Draft, printed: str, rating: int = 0, *, implanted: bool = False) -> None:
    name, rating = fold(printed), rating or rating_in(printed)
    not_on = [key for key in PUT_ON if key not in draft.numbers]
    for pattern, aid in VISION.items():
        if re.search(pattern, name) and "flashlight" not in name:
            draft.add("vision", aid)
    for pattern, key in RATED.items():
        if re.search(pattern, name):
            draft.put(key, max(rating, draft.numbers.get(key, 0)))
    if "smartlink" in name:
        draft.put("smartlink", max(IMPLANTED if implanted else WORN, draft.numbers.get("smartlink", 0)))
    for pattern, key in FLAGS.items():
        if re.search(pattern, name):
            draft.put(key, 1)
    for key in not_on:
        if key in draft.numbers:
            draft.assume(f"{printed} is worn: the stat {key}=0 takes it off")
    if UNPLAYED.search(name) or (name.startswith("respirator") and not rating):
        draft.skip(printed)


def take_natural_vision(draft: Draft) -> None:
    if aid := NATURAL_VISION.get(draft.metatype.lower()):
        draft.add("vision", aid)


def rating_in(printed: str) -> int:
    match = re.search(r"(?<![0-9+-])([0-9]{1,2})\W*+$", printed)
    return int(match[1]) if match else 0
