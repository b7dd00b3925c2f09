"""The tests that a sheet can roll, each with its pool, for autocomplete and menus."""

from collections.abc import Iterable, Iterator

from bot.dice.notation import parse
from bot.errors import Refusal
from bot.model.choices import Choice
from bot.model.names import fold
from bot.model.wording import counted
from bot.rules.sr5.rows.skills import ATTRIBUTE_TESTS, SKILL_ROWS
from bot.rules.sr5.skills.names import COMMON_NAMES, typed_name, with_whole_names
from bot.rules.sr5.skills.pool import read_test, specializations_in
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter

# Everyone rolls it, trained or not.
FIRST = "perception"


def sheet_choices(encounter: Encounter, who: Combatant) -> list[Choice]:
    """What the sheet is trained in comes first, and what it would default on last."""
    return _with_pools(encounter, who, _tests_of(encounter.operator(who)))


def completions(encounter: Encounter, who: Combatant, typed: str) -> list[Choice]:
    """A sum or an attribute is offered as typed, so that Enter cannot turn `int` into Intimidation."""
    # What follows the dot is the label of an earlier pick.
    typed = typed.partition("·")[0].strip()
    earlier, plus, last = typed.rpartition("+")
    fitting = [
        earlier + plus + each for each in _tests_of(encounter.operator(who)) if Choice(each).fits(last)
    ]
    is_attribute = any(isinstance(named, str) and fold(name) == fold(last) for name, named in COMMON_NAMES)
    return _with_pools(encounter, who, [typed, *fitting] if is_attribute or not fitting else fitting)


def _with_pools(encounter: Encounter, who: Combatant, tests: Iterable[str]) -> list[Choice]:
    choices = []
    for typed in dict.fromkeys(tests):
        try:
            expression = with_whole_names(parse(typed), who)
            test = read_test(expression, encounter, who)
        except Refusal:
            continue
        if expression.stats:
            limit = "" if test.limit is None else f", limit {test.limit}"
            untrained = ", defaulting" if test.skill == 0 and not who.traits.piloted else ""
            choices.append(Choice(typed, counted(max(test.pool.total, 0), "die", "dice") + limit + untrained))
    return choices


def any_test_choices() -> list[Choice]:
    """For a test that is nobody's yet. Those that are often opposed come first."""
    skills = sorted(SKILL_ROWS, key=lambda row: (row.id != FIRST, not row.opposed_by))
    often = [row for row in skills if row.opposed_by]
    return [Choice(row.id, row.numbers()) for row in (*often, *ATTRIBUTE_TESTS, *skills[len(often) :])]


def _tests_of(who: Combatant) -> Iterator[str]:
    trained = sorted((row for row in SKILL_ROWS if who.rating(row.id)), key=lambda row: -who.rating(row.id))
    yield FIRST
    for row in trained:
        yield row.id
        yield from (f"{row.id} ({each})" for each in specializations_in(who, row))
    yield from ATTRIBUTE_TESTS.rows
    yield from map(typed_name, (*who.abilities.knowledge, *who.abilities.languages))
    yield from SKILL_ROWS.rows
