"""What makes a test harder or easier."""

from bot.errors import Refusal
from bot.model.names import find, matches, split_list
from bot.model.terms import Pool, Term, nonzero
from bot.rules.sr2.fight.state import Combatant, Encounter, Weapon
from bot.rules.sr2.rows import MODIFIERS, Strike

BANDS = ("short", "medium", "long", "extreme")
BAND_TN = (4, 5, 6, 9)
MELEE_TN = 4
LIGHTS = {"full": "", "partial": "partial-light", "dim": "minimal-light", "dark": "full-darkness"}

Switches = dict[str, int]


def read_band(text: str) -> int:
    found = matches(text.lower().removesuffix("range"), [*zip(BANDS, range(4), strict=True), ("close", 0)])
    if len(found) != 1:
        raise Refusal(
            f"“{text[:40]}” is not a Shadowrun 2 range. Give a band: short, medium, long or extreme."
        )
    return found[0][1]


def read_switches(text: str | None, *, melee: bool) -> Switches:
    switches = {}
    for item in split_list(text):
        name = item.rstrip("0123456789")
        count = item.removeprefix(name)[:3]
        row = find(name, [each for each in MODIFIERS.named if each[1].switch], "Shadowrun 2 switch")
        if row.only == ("ranged" if melee else "melee"):
            raise Refusal(f"{row.name} applies only to {row.only} attacks. Leave it out of with.")
        switches[row.id] = min(int(count or 1), row.most)
    return switches


def terms_of(counts: Switches) -> tuple[Term, ...]:
    return nonzero(*(Term(MODIFIERS[key].name.lower(), MODIFIERS[key].tn * n) for key, n in counts.items()))


def condition_terms(who: Combatant, *, seated: bool = False) -> tuple[Term, ...]:
    """What applies to every test but resisting damage."""
    limping = who.has_serious("leg") and not (seated or who.riding == "seated" or who.has("prone"))
    effects = nonzero(*(Term(effect.name.lower(), effect.tn) for effect in who.effects))
    return (*who.wound_terms, *terms_of({"leg-wound": limping}), *effects)


def skill_dice(who: Combatant, weapon: Weapon) -> int:
    return who.stat(weapon.uses) or who.stat("quickness")


def ranged_tn(
    encounter: Encounter, who: Combatant, weapon: Weapon, strike: Strike, band: int, switches: Switches
) -> Pool:
    """The shooter's side of a shot. The target's is among `switches`."""
    on = {
        encounter.light: not switches.keys() & LIGHTS.values(),
        who.gait: not switches.keys() & {"walking", "running"},
        "smartlink": weapon.smartlink or who.stat("smartlink"),
        "laser-sight": weapon.laser_sight or who.stat("laser-sight"),
        "aim": min(who.aims, skill_dice(who, weapon) // 2),
        **_handling(who, weapon),
        **switches,
    }
    overruled = {
        "smartlink": ("laser-sight",),
        "second-firearm": ("smartlink", "laser-sight"),
        "blind-fire": ("partial-cover", *LIGHTS.values()),
    }
    dropped = {key for winner, losers in overruled.items() if on.get(winner) for key in losers} | {""}
    return Pool((Term(f"{BANDS[band]} range", BAND_TN[band]),)).plus(
        *terms_of({key: count for key, count in on.items() if key not in dropped}),
        Term("recoil", max(who.fired + strike.recoil - weapon.rc, 0)),
        *condition_terms(who, seated="seated" in switches),
    )


def melee_tn(who: Combatant, weapon: Weapon, foe: Combatant, foes_reach: int, switches: Switches) -> Pool:
    return Pool((Term("melee", MELEE_TN),)).plus(
        Term("reach", foes_reach - weapon.reach),
        *terms_of({"foe-prone": foe.has("prone"), **_handling(who, weapon), **switches}),
        *condition_terms(who, seated="seated" in switches),
    )


def _handling(who: Combatant, weapon: Weapon) -> Switches:
    return {
        "untrained": not who.stat(weapon.uses),
        "blind-fire": who.has("blinded"),
        "off-hand": any(row.part == "arm" and who.is_weapon_side(row) for row in who.seriously_wounded),
        "two-handed": weapon.hands > 1 and who.has_serious("arm"),
    }
