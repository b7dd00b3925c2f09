"""Skills as other programs and the books name them, and what a specialization covers."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from importlib.resources import files

from bot.model.names import fold
from bot.rules.sr5.characters.weapon_line import CLASS_OF_SKILL
from bot.rules.sr5.rows.skills import SKILL_ROWS
from bot.rules.sr5.state.skills import SKILL_GROUPS, SKILL_NAMES, book_name
from bot.rules.sr5.state.weapon import Weapon
from bot.sheets.draft import Draft

MAX_SPECIALIZATIONS = 5
_SUIDS = tomllib.loads((files("bot.sheets") / "skills.toml").read_text(encoding="utf-8"))
BY_SUID: dict[str, str] = {suid: skill for skill, suid in _SUIDS.items()}
LINKED: dict[str, str] = {row.id: row.attribute for row in SKILL_ROWS}
GROUP_OF = {skill: group for group, skills in SKILL_GROUPS.items() for skill in skills}
_BY_NAME = {fold(name): skill for name, skill in SKILL_NAMES}
# What shows that a weapon is of a specialization's kind, when its file does not say.
KINDS = {
    "revolver": r"pistol.*\bcy\b",
    "semiautomatic": r"(light|heavy)-pistol.*\bc\b",
    "submachinegun": r"\bsmg\b",
    "machinegun": r"\b[lm]mg\b",
    "knive": r"knife|dagger",
    "sword": r"sword|katana",
    "axe": r"axe\b",
    "baton": r"baton",
    "stave": r"staff",
    "aerodynamic": r"aerodynamic-grenade|shuriken",
    "nonaerodynamic": r"standard-grenade",
    "cyberimplant": r"spur|razor|claw|cyber",
}


def skill_named(printed: str) -> str | None:
    """`Exotic Melee Weapon (Whip)` is exotic-melee."""
    name = fold(printed.partition("(")[0])
    return _BY_NAME.get(name) or _BY_NAME.get(name.removesuffix("s"))


def rate(draft: Draft, skill: str, rating: int) -> None:
    """Only the exotic skills come twice, once for each weapon."""
    earlier = draft.numbers.get(skill, 0)
    if earlier and rating and earlier != rating and skill.startswith("exotic"):
        draft.assume(f"The best {book_name(skill)} rating serves for every such weapon")
    draft.put(skill, max(earlier, rating))


def note_specializations(draft: Draft, skill: str, printed: Iterable[str]) -> None:
    """What follows an exotic skill is its weapon, which gives no dice."""
    if not skill.startswith("exotic"):
        draft.specializations += [(skill, each) for each in printed if each][:MAX_SPECIALIZATIONS]


def specialize(draft: Draft, kinds: Mapping[str, tuple[str, ...]] | None = None) -> None:
    """List the weapons that each specialization covers. `kinds` is what the file calls each weapon."""
    for skill, printed in draft.specializations:
        draft.add("specializations", f"{book_name(skill)} ({printed})")
        armed = [weapon for weapon in draft.weapons if weapon.skill == skill]
        covered = [each for each in armed if _covers(printed, each, (kinds or {}).get(each.name, ()))]
        for weapon in covered:
            draft.add("specializations", weapon.name)
        if skill in (*CLASS_OF_SKILL, "gunnery") and not covered:
            draft.skip(
                f"{book_name(skill)} ({printed}) fits no weapon here: add with:specialization when it applies"
            )


def _covers(printed: str, weapon: Weapon, kinds: tuple[str, ...]) -> bool:
    wanted = fold(printed).removesuffix("s")
    if wanted in {fold(kind).removesuffix("s") for kind in (weapon.name, weapon.category, *kinds)}:
        return True
    description = " ".join([weapon.name.lower(), weapon.category, *(feed.kind for feed in weapon.feeds)])
    if wanted in ("holdout", "crossbow"):
        return wanted in weapon.category
    return not kinds and wanted in KINDS and bool(re.search(KINDS[wanted], description))
