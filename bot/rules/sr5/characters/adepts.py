"""An adept's power, as a stat line names it."""

from bot.errors import Refusal
from bot.model.names import find
from bot.rules.sr5.rows.adept_powers import AdeptPowerRow
from bot.rules.sr5.state.powers import Power
from bot.rules.sr5.state.skills import SKILL_NAMES

PHYSICAL_ATTRIBUTES = ("body", "agility", "reaction", "strength")
SUBJECTS = {"skill": SKILL_NAMES, "physical attribute": [(each, each) for each in PHYSICAL_ATTRIBUTES]}
EXAMPLES = {"skill": "blades", "physical attribute": "agility"}


def adept_power(row: AdeptPowerRow, of: str, level: int) -> Power:
    if row.of and not of:
        raise Refusal(f'{row.name} needs its {row.of}, as in powers="{row.name} ({EXAMPLES[row.of]})".')
    if of and not row.of:
        raise Refusal(f"{row.name} takes only a level. Leave out “{of[:40]}”.")
    if level > row.most_levels:
        raise Refusal(f"{row.name} goes up to level {row.most_levels}.")
    subject = find(of, SUBJECTS[row.of], row.of) if row.of else ""
    return Power(row.id, subject, max(level, 1) if row.most_levels > 1 else 0)
