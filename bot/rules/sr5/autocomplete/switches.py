"""Autocomplete for the `with` list."""

from collections.abc import Iterator

from bot.model.choices import Choice
from bot.model.names import split_list
from bot.model.requests import Suppress
from bot.rules.sr5.actions.acts.first_aid import TREATMENTS
from bot.rules.sr5.autocomplete.probe import CompletionProbe
from bot.rules.sr5.mechanics.clouds import THROUGH_SMOKE
from bot.rules.sr5.rows.actions import ACTS, SWITCHES, SwitchRow
from bot.rules.sr5.rows.shots import SHOTS

# The switches that only some commands read. The rules let the others pass without a word.
ONLY_READ = {"act": ("lucky-move", "off-hand", "calm"), "weapon": ("off-hand",)}
ALSO_READ_BY_CAST = ("reckless", "blind-fire", "unaware")
NOT_FOR_WEAPONS = ("reckless", "calm")


def switch_choices(probe: CompletionProbe) -> Iterator[Choice]:
    yield from (
        Choice(row.name, row.numbers() or row.summary, row.aliases)
        for row in SWITCHES
        if _applies(probe, row)
    )


def _applies(probe: CompletionProbe, row: SwitchRow) -> bool:
    family = probe.typing.command.partition(" ")[0]
    if row.care:
        act = ACTS.match(probe.other("action") or "")
        return family == "act" and act is not None and act.id in TREATMENTS
    if row.driving:
        return family == "act" and ACTS.match(probe.other("action") or "") is ACTS["vehicle-test"]
    if row.id == THROUGH_SMOKE:
        return any(cloud.smoke for cloud in probe.fight.encounter.field.clouds)
    if family in ONLY_READ:
        return row.id in ONLY_READ[family]
    if family == "cast":
        return row.id in ALSO_READ_BY_CAST or (bool(row.defense) and row.only != "melee")
    if row.id in NOT_FOR_WEAPONS:
        return False
    switches = ",".join([*split_list(probe.typing.text.rpartition(",")[0]), row.name])
    if family == "suppress":
        return probe.allows(
            Suppress(targets=probe.targets[0], weapon=probe.other("weapon"), switches=switches)
        )
    if row.id == "miracle-shot" and family == "calledshot" and not probe.other("shot"):
        return probe.allows_attack(switches=switches, shot=SHOTS["vitals"].name)
    return probe.allows_attack(switches=switches)
