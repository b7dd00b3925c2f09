"""A save's weapons: base values, to which accessories, powers and ammunition are added."""

import re
from collections import Counter
from xml.etree.ElementTree import Element

from bot.rules.sr5.state.skills import book_name
from bot.sheets.arithmetic import worked_out
from bot.sheets.arms import Printed, skill_of
from bot.sheets.chummer.common import recoil_compensation
from bot.sheets.chummer.improvements import Improvements
from bot.sheets.draft import Draft
from bot.sheets.nodes import equipped, items, number, text

LIMB_STRENGTH = 3
REPLACED = {"damagereplace": "damage", "apreplace": "ap", "firemodereplace": "modes", "ammoreplace": "ammo"}
ADDED = {"damage": "damage", "ap": "ap", "ammobonus": "ammo", "reach": "reach", "dicepool": "dice"}


class SavedWeapons:
    def __init__(self, character: Element, bonus: Improvements, draft: Draft) -> None:
        self._bonus, self._draft = bonus, draft
        self._gear = {text(each, "guid"): each for each in character.iter("gear") if text(each, "guid")}
        self._limb_strengths = {
            text(part, "guid"): strength
            for limb in items(character, "cyberwares//cyberware")
            if (strength := _limb_strength(limb))
            for part in limb.iter("cyberware")
        }

    def read(self, node: Element, mounted: bool) -> Printed:
        parent = text(node, "parentid")
        printed = Printed(
            name=text(node, "name"),
            kinds=(text(node, "range"), text(node, "category")),
            melee=text(node, "type") == "Melee",
            skill=text(node, "useskill"),
            damage=text(node, "damage"),
            ap=text(node, "ap"),
            accuracy=text(node, "accuracy"),
            modes=text(node, "mode"),
            ammo=text(node, "ammo"),
            rc=recoil_compensation(node, "rc"),
            rating=number(node, "rating"),
            strength=self._limb_strengths.get(parent) if parent else None,
            count=number(self._gear[parent], "qty") if parent in self._gear else 0,
        )
        added = self._accessories(node, printed)
        if not mounted:
            added.update(self._powers(printed, text(node, "category")))
        printed.bonuses = dict(added)
        printed.reach, printed.dice = (worked_out(text(node, "reach")) or 0) + added["reach"], added["dice"]
        self._load(node, printed)
        return printed

    def _accessories(self, node: Element, printed: Printed) -> Counter[str]:
        added: Counter[str] = Counter()
        sights = [0]
        for accessory in equipped(node, "accessories/accessory"):
            name = text(accessory, "name")
            printed.accessories.append(name)
            if re.search("Smartgun|Sight", name):
                sights.append(number(accessory, "accuracy"))
            else:
                added["accuracy"] += number(accessory, "accuracy")
            values = {"rating": number(accessory, "rating")}
            bonuses = {key: worked_out(text(accessory, tag), values) for tag, key in ADDED.items()}
            # The fight adds a smartgun's and a laser's dice itself.
            bonuses["dice"] = 0 if re.search("Smartgun|Laser Sight", name) else bonuses["dice"]
            added.update({key: value for key, value in bonuses.items() if value})
            if None in bonuses.values() or text(accessory, "damagetype", "modifyammocapacity"):
                self._draft.skip(f"{printed.name}: part of what its {name} does")
            for tag, attribute in REPLACED.items():
                setattr(printed, attribute, text(accessory, tag) or getattr(printed, attribute))
            printed.modes += f"/{text(accessory, 'firemode')}"
        added["accuracy"] += max(sights)
        return added

    def _powers(self, printed: Printed, category: str) -> dict[str, int]:
        bonus, skill = self._bonus, book_name(skill_of(printed) or "no-skill")
        added = {
            "accuracy": bonus.total("WeaponSkillAccuracy", skill, printed.name)
            + bonus.total("WeaponAccuracy", printed.name),
            "damage": bonus.total("WeaponCategoryDV", category, skill),
            "dice": bonus.total("WeaponCategoryDice", category),
        }
        if printed.name == "Unarmed Attack":
            added["damage"] += bonus.total("UnarmedDV")
            added |= {"ap": bonus.total("UnarmedAP"), "reach": bonus.total("UnarmedReach")}
            # Killing Hands is switched on in the fight, where its damage may also be Stun.
            if bonus.givers("UnarmedDVPhysical") - {"Killing Hands"}:
                printed.damage = re.sub("S$", "P", printed.damage)
        return added

    def _load(self, node: Element, printed: Printed) -> None:
        clips, slot = items(node, "clips/clip"), number(node, "activeammoslot", default=1)
        if clips:
            clip = clips[slot - 1] if 1 <= slot <= len(clips) else clips[0]
            rounds, gear = number(clip, "count"), self._gear.get(text(clip, "id"))
        else:
            rounds, gear = number(node, "ammoremaining"), self._gear.get(text(node, "ammoloaded"))
        if rounds > 0 or gear is not None:
            printed.rounds = max(rounds, 0)
        if gear is not None:
            # A spare clip or speed loader holds the rounds.
            inside = gear.find("children/gear") if re.search("Clip|Loader", text(gear, "name")) else None
            printed.loaded = text(gear if inside is None else inside, "name")


def _limb_strength(limb: Element) -> int | None:
    if not re.search(r"\b(Arm|Leg|Hand|Foot)\b", text(limb, "name")) or text(limb, "category") != "Cyberlimb":
        return None
    ratings = {text(each, "name"): number(each, "rating") for each in items(limb, "children/cyberware")}
    return (ratings.get("Customized Strength") or LIMB_STRENGTH) + ratings.get("Enhanced Strength", 0)
