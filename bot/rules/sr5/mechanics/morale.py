"""When a group of grunts would leave the fight. That is the GM's to know, and to decide."""

from collections.abc import Iterator
from fractions import Fraction

from bot.model.record import Note, Report
from bot.model.wording import listed
from bot.rules.common.roster import groups
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter

RATING = "professional-rating"
LED = "led"
# By Professional Rating: a group breaks once more than this share of it is down. Higher ratings never do.
BREAKING_SHARES = (Fraction(0), Fraction(1, 4), Fraction(1, 4), Fraction(1, 2), Fraction(1, 2))


def has_morale(who: Combatant) -> bool:
    return who.grunt and who.player is None and RATING in who.stats


def breaking(encounter: Encounter) -> dict[str, str]:
    """By group, why it would break."""
    if not any(who.grunt and not who.is_up for who in encounter.combatants.values()):
        return {}
    return dict(_breaking(encounter))


def _breaking(encounter: Encounter) -> Iterator[tuple[str, str]]:
    for name, members in groups(encounter).items():
        grunts = [each for each in members if has_morale(each)]
        standing = [each for each in grunts if each.is_up]
        if not standing:
            continue
        rating = max(each.stat(RATING) + each.has(LED) for each in standing)
        down = len(grunts) - len(standing)
        if rating < len(BREAKING_SHARES) and Fraction(down, len(grunts)) > BREAKING_SHARES[rating]:
            yield name, f"{name} would break: {down} of {len(grunts)} down, at Professional Rating {rating}."


def tell_the_gm(fight: Fight) -> None:
    broken = breaking(fight.encounter)
    if tuple(broken) == fight.encounter.told_breaking:
        return
    if news := [Note(text) for name, text in broken.items() if name not in fight.encounter.told_breaking]:
        way_out = Note("Whether they run is yours to say. /combat remove takes them out.", detail=True)
        title = f"Morale: {listed(name for name in broken if name not in fight.encounter.told_breaking)}"
        fight.reports.append(Report(title=title, entries=(*news, way_out), private=True, to_gm=True))
    fight.update(told_breaking=tuple(broken))
