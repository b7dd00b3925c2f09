"""What autocomplete offers in a fight."""

from bot.model.choices import Choice, Typing
from bot.rules.common.on_the_map.suggestions import move_choices
from bot.rules.common.roster import find_actors, find_combatants, name_choices
from bot.rules.sr2.fight.acts import why_not
from bot.rules.sr2.fight.attack import legal_strikes
from bot.rules.sr2.fight.effects import EFFECTS
from bot.rules.sr2.fight.landing import ORDERS
from bot.rules.sr2.fight.on_the_map import allowance
from bot.rules.sr2.fight.state import Combatant
from bot.rules.sr2.fight.target_numbers import BAND_TN, BANDS
from bot.rules.sr2.fight.weapons import UNARMED, carried, described
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.rows import ACTS, LOCATIONS, MODIFIERS, WEAPONS

ATTACKS = ("attack", "calledshot")


def choices(fight: Fight, typing: Typing) -> list[Choice]:
    encounter = fight.encounter
    match typing.command, typing.option:
        case ("combat add", "weapons") | ("weapon add", "name"):
            return [Choice(row.name, row.stats) for row in WEAPONS]
        case ("effect add", "name"):
            return [Choice(name) for name in EFFECTS]
        case ("effect remove", "name"):
            named = find_combatants(encounter, typing.others.get("target", ""))
            return [Choice(effect.name) for who in named for effect in who.effects]
        case ("move", "to" | "toward" | "away" | "through"):
            who = find_actors(encounter, typing.others.get("as"), fight.caller)[0]
            return move_choices(encounter, who, typing, allowance(who))
        case (_, "duration"):
            return [Choice(each) for each in ("1 round", "2 rounds", "3 rounds")]
        case (_, "range"):
            return [Choice(band, f"TN {tn}") for band, tn in zip(BANDS, BAND_TN, strict=True)]
        case (_, "order"):
            return [Choice(each) for each in ORDERS]
        case (_, "shot" | "location"):
            return [Choice(row.name, "TN +4, damage a level higher") for row in LOCATIONS]
        case ("combat status", "name"):
            return [Choice(who.name) for who in fight.everyone]
        case (command, "target") if command in ATTACKS:
            return name_choices(encounter, _foes_first(fight, typing))
        case (_, "as" | "target") | ("combat set" | "combat remove", "name"):
            return name_choices(
                encounter, [who for who in fight.everyone if fight.caller.controls(who.player)]
            )
    return _of_actor(find_actors(encounter, typing.others.get("as"), fight.caller)[0], typing)


def _foes_first(fight: Fight, typing: Typing) -> list[Combatant]:
    own = [who for who in fight.everyone if fight.caller.owns(who.player)]
    if typing.others.get("as") or fight.actor or len(own) == 1:
        own = find_actors(fight.encounter, typing.others.get("as"), fight.caller)
    others = (who for who in fight.everyone if who.can_act and who not in own)
    return sorted(others, key=lambda who: any(who.team == each.team for each in own))


def _of_actor(who: Combatant, typing: Typing) -> list[Choice]:
    if typing.option in ("weapon", "name"):
        return [Choice(weapon.name, described(weapon)) for weapon in (*who.weapons, UNARMED)]
    if (typing.command, typing.option) == ("act", "action"):
        return [Choice(row.name, row.numbers()) for row in ACTS if not why_not(who, row)]
    if typing.command not in ATTACKS:
        return []
    weapon = carried(who, typing.others.get("weapon"))
    if typing.option == "with":
        barred = "ranged" if weapon.is_melee else "melee"
        return [Choice(row.name, row.numbers()) for row in MODIFIERS if row.switch and row.only != barred]
    strikes = [
        row
        for row in legal_strikes(weapon)
        if (not weapon.capacity or row.rounds <= weapon.rounds)
        and (typing.command, row.id) != ("calledshot", "full-auto")
    ]
    return [Choice(row.name, row.numbers()) for row in strikes] if typing.option == "action" else []
