"""Who takes part in a /check, and with which test."""

from msgspec.structs import replace

from bot.dice.notation import parse
from bot.dice.printing import written
from bot.dice.tree import Expression
from bot.errors import Refusal
from bot.model.checks import MAX_ENTRANTS, CallCheck, Entrant
from bot.model.names import fold, matches, split_list
from bot.model.party_requests import PARTY
from bot.model.record import Roll
from bot.model.wording import listed
from bot.rules.common.roster import find_combatants, groups
from bot.rules.sr5.characters.templates import TEMPLATES, from_template
from bot.rules.sr5.skills.names import is_known, with_whole_names
from bot.rules.sr5.skills.pool import CannotRoll, SheetTest, only_skill, read_test
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter

OPPONENT = "Opponent"
# Anything shorter is likelier a combatant's name, mistyped.
SHORTEST_TEMPLATE = 3


def check_options(request: CallCheck) -> None:
    if request.vs and request.threshold is not None:
        raise Refusal("A check has a threshold or another side. Leave out threshold or vs.")
    if request.vs_test and not request.vs:
        raise Refusal("vs-test is what the other side rolls. Say who that is, as in vs:Guard.")


def named_in(encounter: Encounter, typed: str) -> list[Combatant]:
    """`party` is the players' own people, unless someone or a group is called that."""
    everyone = encounter.combatants.values()
    is_taken = any(PARTY in (fold(each.name), fold(each.group)) for each in everyone)
    found: list[Combatant] = []
    for item in split_list(typed):
        if fold(item) != PARTY or is_taken:
            found += find_combatants(encounter, item)
        elif people := [each for each in everyone if each.player and not each.is_equipment]:
            found += people
        else:
            raise Refusal("None of the party is here to roll. Bring them into the fight, or name who rolls.")
    if not found:
        raise Refusal("Say who rolls, as in who:party or who:Ghost,Tank.")
    return list({each.id: each for each in found}.values())


def stand_in(encounter: Encounter, typed: str) -> Combatant | None:
    """A template that `vs` names, where it names nobody who is here."""
    here = [*(each.name for each in encounter.combatants.values()), *groups(encounter), PARTY]
    if "," in typed or len(fold(typed)) < SHORTEST_TEMPLATE or matches(typed, zip(here, here, strict=True)):
        return None
    return from_template(TEMPLATES.find(typed)) if matches(typed, TEMPLATES.named) else None


def is_plain_pool(encounter: Encounter, typed: str) -> bool:
    names = (fold(each.name) for each in encounter.combatants.values())
    return typed.strip()[:1].isdecimal() and fold(split_list(typed)[0]) not in names


def opposing_test(request: CallCheck, actors: list[Combatant]) -> str:
    """Where no test usually opposes it, both sides roll the same."""
    if request.vs_test:
        return request.vs_test
    reader = _reader(request.test, actors)
    skill = only_skill(expression_of(request.test, reader), reader)
    if skill:
        return skill.opposed_by or skill.id
    return "+".join(stat.name for stat in expression_of(request.test, reader).stats) or request.test


def side_of(encounter: Encounter, people: list[Combatant], test: str, *, opposes: bool) -> list[Entrant]:
    """One who cannot try is excused, unless nobody can."""
    if len(people) > MAX_ENTRANTS:
        raise Refusal(f"A check takes at most {MAX_ENTRANTS} on a side. Call it in parts.")
    reader = _reader(test, people)
    entrants, refusals = [], []
    for who in people:
        excuse = ""
        try:
            if not who.is_up:
                raise CannotRoll(who, f"is {who.status}", "Name someone who is up.")
            if _knows(reader, test) and not _knows(who, test):
                raise CannotRoll(who, "has no such knowledge or language", "")
            test_of(encounter, who, test)
        except CannotRoll as refusal:
            excuse = refusal.reason
            refusals.append(refusal)
        entrants.append(
            Entrant(combatant=who.id or None, name=who.name, test=test, opposes=opposes, excuse=excuse)
        )
    if len(refusals) == len(people):
        raise refusals[0]
    return entrants


def require_apart(actors: list[Combatant], opponents: list[Combatant]) -> None:
    if both := [each.name for each in actors if each in opponents]:
        raise Refusal(f"{listed(both)} cannot be on both sides. Leave them out of who or of vs.")


def expression_of(test: str, who: Combatant | None) -> Expression:
    expression = with_whole_names(parse(test), who)
    if expression.repeats > 1 or expression.explodes or expression.is_summed:
        raise Refusal(f"“{test[:40]}” is not one test. Try perception, sneaking-2 or charisma+willpower.")
    return expression


def test_of(
    encounter: Encounter, who: Combatant | None, test: str, against: tuple[int, ...] = ()
) -> SheetTest:
    return read_test(expression_of(test, who), encounter, who, against)


def facing_the_concealed(encounter: Encounter, everyone: list[Entrant]) -> list[Entrant]:
    """Each entrant, with those on the other side who are concealed."""
    concealed = {
        each.combatant: each.opposes
        for each in everyone
        if each.combatant and encounter.combatants[each.combatant].has("concealed")
    }
    return [
        replace(each, seeks=tuple(key for key, opposes in concealed.items() if opposes != each.opposes))
        for each in everyone
    ]


def title_of(test: str, people: list[Combatant]) -> str:
    reader = _reader(test, people)
    expression = expression_of(test, reader)
    skill = only_skill(expression, reader) if len(expression.parts) == 1 and not expression.limit else None
    return f"{skill.name if skill else written(expression).title()} {expression.label}".strip()


def blank_roll(name: str, test: SheetTest) -> Roll:
    return Roll(kind="test", by=name, pool=test.pool, limit=test.limit)


def _knows(who: Combatant, test: str) -> bool:
    return all(is_known(stat, who) for stat in expression_of(test, who).stats)


def _reader(test: str, people: list[Combatant]) -> Combatant:
    """Someone on whose sheet the test's names can be looked up."""
    return next((each for each in people if _knows(each, test)), people[0])
