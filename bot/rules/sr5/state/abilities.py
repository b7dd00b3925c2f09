"""The lists on a sheet: skills' extras, spells, powers and spirits."""

from msgspec import Struct, field

from bot.rules.sr5.state.foci import Focus
from bot.rules.sr5.state.powers import Formula, Power, Servant
from bot.rules.sr5.state.skills import Knowledge


class Abilities(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a sheet holds beside its numbers."""

    skill_dice: dict[str, int] = field(default_factory=dict)  # bonus dice, by skill
    techniques: tuple[str, ...] = ()
    specializations: tuple[str, ...] = ()
    knowledge: tuple[Knowledge, ...] = ()
    languages: tuple[Knowledge, ...] = ()
    spells: tuple[str, ...] = ()
    vision: tuple[str, ...] = ()
    granted: dict[str, int] = field(default_factory=dict)  # what passive adept powers have put into `stats`
    drugs: tuple[str, ...] = ()  # those that they carry, by name
    drain_attribute: str = "logic"
    foci: tuple[Focus, ...] = ()
    powers: tuple[Power, ...] = ()
    own_powers: tuple[Power, ...] | None = None  # kept apart while qi foci add to `powers`
    spirits: tuple[Servant, ...] = ()  # those that owe them services
    formulas: tuple[Formula, ...] = ()  # a spirit's
