"""What the names in a roll stand for."""

from dataclasses import replace

from bot.dice.notation import EXAMPLES
from bot.dice.tree import Expression, Part, Stat
from bot.errors import Refusal
from bot.model.names import find, fold, matches, words
from bot.rules.sr5.characters.stat_keys import ABBREVIATIONS
from bot.rules.sr5.rows.skills import ATTRIBUTE_TESTS, SKILL_ROWS, AttributeTestRow, SkillRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.skills import Knowledge

# A plain string is the stat key of an attribute, or of another number on the sheet.
Named = str | SkillRow | AttributeTestRow | Knowledge

OTHER_NUMBERS = ("edge", "magic", "resonance", "essence", "armor", "pilot", "autosoft")
COMMON_NAMES: list[tuple[str, Named]] = [
    *((name, key) for key, short in ABBREVIATIONS.items() for name in (key, *short)),
    *((key, key) for key in OTHER_NUMBERS),
    *((name, row) for row in SKILL_ROWS for name in (row.id, *row.aliases)),
    *((name, row) for row in ATTRIBUTE_TESTS for name in (row.id, *row.aliases)),
]
HINT = 'A knowledge skill or a language must be on the sheet, as in knowledge="Gangs 4".'


def typed_name(known: Knowledge) -> str:
    """Its words that the notation can read as one name."""
    return "-".join(word for word in words(known.name) if word.isalpha())


def names_on(who: Combatant | None) -> list[tuple[str, Named]]:
    own = (*who.abilities.knowledge, *who.abilities.languages) if who else ()
    return [*COMMON_NAMES, *((name, each) for each in own for name in (each.name, typed_name(each)))]


def meaning(stat: Stat, who: Combatant | None) -> Named:
    """Where a name fits several things, and the sheet has a rating in only one, it is that one."""
    if fold(stat.name) == "vehicle":
        # It would be taken for Pilot Exotic Vehicle.
        raise Refusal(
            "A Vehicle Test is /act action:vehicle test. For its skill, try dice:pilot ground craft."
        )
    names = names_on(who)
    rated = [each for _, each in matches(stat.name, names) if who and _is_rated(each, who)]
    if len(rated) == 1:
        return rated[0]
    return find(stat.name, names, "attribute or skill", f"{HINT} {EXAMPLES}")


def is_known(stat: Stat, who: Combatant) -> bool:
    return bool(matches(stat.name, names_on(who)))


def _is_rated(named: Named, who: Combatant) -> bool:
    if isinstance(named, SkillRow):
        return bool(who.rating(named.id))
    return isinstance(named, Knowledge) or (isinstance(named, str) and bool(who.rating(named)))


def with_whole_names(expression: Expression, who: Combatant | None) -> Expression:
    """The notation reads `pilot ground craft` as a name and a label. This puts such names together again."""
    if not expression.stats:
        return expression
    known = [fold(name) for name, _ in names_on(who)]
    parts = []
    for part in expression.parts:
        whole, rest = _joined(part, part.name, known)
        parts.append(replace(whole, name=rest))
    label = expression.label
    if not parts[-1].name:
        parts[-1], label = _joined(parts[-1], label, known)
    return replace(expression, parts=tuple(parts), label=label)


def _joined(part: Part, following: str, known: list[str]) -> tuple[Part, str]:
    """The part with as many of the following words as belong to its name, and the rest of them."""
    if not isinstance(part.term, Stat):
        return part, following
    later = following.split()
    for count in range(len(later), 0, -1):
        name = " ".join([part.term.name, *later[:count]])
        if any(each.startswith(fold(name)) for each in known):
            return replace(part, term=Stat(name), text=name.lower()), " ".join(later[count:])
    return part, following
