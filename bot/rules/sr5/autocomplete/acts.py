"""Autocomplete for /act."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.model.choices import Choice
from bot.model.requests import Act
from bot.rules.common.legality import is_legal
from bot.rules.sr5.actions.acts import conjuring, levitation
from bot.rules.sr5.actions.acts.console import sharing_values
from bot.rules.sr5.actions.acts.first_aid import CARE_ACTS
from bot.rules.sr5.actions.acts.sorcery import spell_label
from bot.rules.sr5.actions.attack.resolution import allies
from bot.rules.sr5.autocomplete.probe import CompletionProbe, Lister
from bot.rules.sr5.characters.weapon_line import weapon_text
from bot.rules.sr5.commands import edge
from bot.rules.sr5.mechanics.drugs import Dose, carried
from bot.rules.sr5.mechanics.magic.spell_effects import sustained_spells
from bot.rules.sr5.mechanics.magic.sustaining import upkeeps
from bot.rules.sr5.rows.actions import ACTS, ActRow, ValueSource
from bot.rules.sr5.rows.drugs import DRUGS

SOME_METRES = "1"


def _acts(probe: CompletionProbe) -> Iterator[Choice]:
    has_machines = any(each.traits.piloted for each in probe.fight.everyone)
    for row in ACTS:
        if "a-machine" in row.needs and not has_machines:
            continue
        if probe.fight.encounter.between_fights and row.id not in (*CARE_ACTS, *conjuring.BETWEEN_FIGHTS):
            continue
        if row.awakened and not probe.actor.stat("magic"):
            continue
        values = [probe.other("value")] if probe.other("value") else [None, *values_to_try(probe, row)]
        if any(can_act(probe, row, value) for value in values):
            yield Choice(row.name, row.numbers(), row.aliases)


def can_act(
    probe: CompletionProbe, row: ActRow, value: str | None, targets: Sequence[str | None] = ()
) -> bool:
    """On any of `targets`. With none, on the one typed, or else on nobody or anyone likely."""
    typed, switches = probe.other("target"), probe.other("with")
    request = Act(action=row.id, actor=probe.actor.name, switches=switches, value=value, target=typed)
    if row in (allies.PROTECT, allies.SHADOW_BLOCK):
        if is_legal(edge.help_by_command, probe.fight.scratch(), row.id, request, typed):
            return True
        if row is allies.PROTECT:
            return False
    targets = targets or ([typed] if typed else [None, *probe.targets])
    return any(probe.allows(replace(request, target=target)) for target in targets)


def values_to_try(probe: CompletionProbe, row: ActRow) -> list[str]:
    """Any number stands for metres."""
    if row.value_from:
        return _names_in(probe, row.value_from)
    return row.values or ([SOME_METRES] if row.value else [])


def _names_in(probe: CompletionProbe, source: ValueSource) -> list[str]:
    fight, who = probe.fight, probe.actor
    match source:
        case "weapons":
            return [weapon.name for weapon in who.weapons]
        case "clouds":
            return list(dict.fromkeys(cloud.name for cloud in fight.encounter.field.clouds))
        case "drugs":
            return list(dict.fromkeys(map(str, (*carried(who), *map(Dose, DRUGS)))))
        case "foci":
            return [focus.name for focus in who.abilities.foci]
        case "spirits":
            return [each.name for each in who.abilities.spirits]
        case "own-spells":
            return list(dict.fromkeys(spell_label(fight.encounter, each) for each in upkeeps(who)))
        case "all-spells":
            spells = (each for caster in fight.everyone for each in sustained_spells(caster))
            return list(dict.fromkeys(spell_label(fight.encounter, each) for each in spells))
        case "summoners-spells":
            summoner = fight.encounter.combatants.get(who.summoner or 0)
            return [each.name for each in upkeeps(summoner)] if summoner else []
        case "ways":
            return levitation.ways(fight, who)
        case "autosoft-counts":
            return sharing_values(fight.operator(who.id))


def _act_values(probe: CompletionProbe) -> Iterator[Choice]:
    row = ACTS.find(probe.other("action") or "")
    for value in values_to_try(probe, row):
        if value != SOME_METRES and can_act(probe, row, value):
            weapon = probe.actor.weapon(value)
            yield Choice(value, weapon_text(weapon) if weapon else "")


ACT_LISTERS: dict[str, Lister] = {
    "act action": _acts,
    "value": _act_values,
}
