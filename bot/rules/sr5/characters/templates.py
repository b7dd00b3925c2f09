"""Ready-made NPCs."""

from typing import Annotated

from msgspec import field
from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.gear import Gear
from bot.model.names import split_list
from bot.model.requests import AddCombatant
from bot.rules.common.row_fields import Prose, refers_to
from bot.rules.common.setup import ReadyMade
from bot.rules.common.statline import line_of
from bot.rules.common.tables import RuleRow, RuleTable
from bot.rules.sr5.characters import stat_line
from bot.rules.sr5.characters.spirits import spirit_line, sprite_line
from bot.rules.sr5.characters.stat_keys import READER
from bot.rules.sr5.characters.weapon_line import armed_with, new_weapon
from bot.rules.sr5.rows.base import table
from bot.rules.sr5.rows.gear import VEHICLES, WEAPONS, VehicleRow
from bot.rules.sr5.rows.kinds import KINDS
from bot.rules.sr5.rows.powers import SPIRITS
from bot.rules.sr5.rows.resonance import SPRITES
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.weapon import Weapon

Weapons = tuple[Annotated[str, refers_to("catalogue weapon")], ...]
# What a specialist's skills exceed the Professional Rating by.
TRAINING = 2
USUAL_FORCE = 4


class SpecialistRow(RuleRow, frozen=True, kw_only=True):
    """A variant of any template that is a person."""

    minor: bool = True
    # What one is named in a fight, where `name` is too long for that.
    called: Prose = ""
    trained: tuple[Annotated[str, refers_to("stat")], ...]
    stats: Annotated[str, refers_to("stat line")] = ""
    # Beside the template's weapons, and in their place in the hand.
    carries: Weapons = ()
    holds: Weapons = ()


class TemplateRow(ReadyMade, frozen=True, kw_only=True):
    minor: bool = False
    # The Professional Rating.
    rating: int

    def numbers(self) -> str:
        weapons = ", ".join(WEAPONS[each].name for each in self.weapons)
        return f"Professional Rating {self.rating} · {self.stats} · {weapons}"

    def addition(self) -> AddCombatant:
        return replace(super().addition(), stats=f"professional-rating={self.rating} {self.stats}")

    def specialists(self) -> list[tuple[RuleRow, AddCombatant]]:
        model = from_template(self)
        if model.traits.piloted:
            return []
        return [(row, self._specialist(model, row)) for row in SPECIALISTS]

    def _specialist(self, model: Combatant, row: SpecialistRow) -> AddCombatant:
        ratings = {key: max(model.stat(key), self.rating + TRAINING) for key in row.trained}
        trained = outfitted(Encounter(), model, f"{line_of({**ratings})} {row.stats}", None)
        others = (each for each in self.weapons if each not in row.carries + row.holds)
        return AddCombatant(
            name=row.called or row.name,
            stats=line_of(stat_line.values_of(trained)),
            weapons=",".join((*row.carries, *others, *row.holds)),
        )


class CreatureRow(ReadyMade, frozen=True, kw_only=True):
    """A critter, or a spirit or a sprite at the usual Force or Level."""

    weapons: Weapons = ()
    spirit: Annotated[str, refers_to("type of spirit")] = ""
    sprite: Annotated[str, refers_to("type of sprite")] = ""
    # Each natural weapon's stats, by its name.
    natural: dict[Prose, Annotated[str, refers_to("natural weapon")]] = field(default_factory=dict)

    def numbers(self) -> str:
        if self.sprite:
            return f"Level {USUAL_FORCE}, or as the stat level says · {SPRITES[self.sprite].numbers()}"
        if self.spirit:
            return f"Force {USUAL_FORCE}, or as spirit-force says · {SPIRITS[self.spirit].numbers()}"
        return " · ".join([self.stats, *(f"{name}: {stats}" for name, stats in self.natural.items())])

    def force_name(self) -> str:
        return "Level" if self.sprite else super().force_name()

    def addition(self) -> AddCombatant:
        return AddCombatant(
            name=self.name,
            template=self.name,
            spirit_force=USUAL_FORCE if self.spirit or self.sprite else None,
        )


class HostRow(ReadyMade, frozen=True, kw_only=True):
    weapons: Weapons = ()
    # The names of the devices that may be added with it.
    slaves: tuple[Prose, ...] = ("Camera", "Maglock", "Alarm", "Elevator")

    def devices(self, master: str) -> list[AddCombatant]:
        stats = line_of({"kind": "device", "master": master})
        return [AddCombatant(name=name, stats=stats) for name in self.slaves]


HOSTS = table("hosts", HostRow, "host")
CRITTERS = table("critters", CreatureRow, "critter")
SPIRIT_MODELS = {
    row.id: CreatureRow(
        id=f"{row.id}-spirit",
        name=row.name,
        summary=row.summary,
        aliases=row.aliases,
        minor=True,
        spirit=row.id,
        stats=spirit_line(row, USUAL_FORCE),
    )
    for row in SPIRITS
}
SPRITE_MODELS = {
    row.id: CreatureRow(
        id=f"{row.id}-sprite",
        name=row.name,
        summary=row.summary,
        minor=True,
        sprite=row.id,
        stats=sprite_line(row, USUAL_FORCE),
    )
    for row in SPRITES
}
CREATURES = (*CRITTERS, *SPIRIT_MODELS.values(), *SPRITE_MODELS.values())
SPECIALISTS = table("specialists", SpecialistRow, "specialist")
TEMPLATES = table("templates", TemplateRow, "template")
# All that the `template` option may name.
Model = TemplateRow | CreatureRow | HostRow | VehicleRow
MODELS: RuleTable[Model] = RuleTable("template", (*TEMPLATES, *CREATURES, *HOSTS, *VEHICLES))


def outfitted(
    encounter: Encounter, model: Combatant, line: str | None, weapons: str | None, gear: Gear = ()
) -> Combatant:
    """A newcomer made from this model, with the stats and the catalogue weapons that were typed."""
    model = stat_line.with_stats(encounter, model, READER.read(line), new=True)
    for typed in split_list(weapons):
        model = armed_with(model, new_weapon(model, typed, None, gear))
    return model


def natural_weapon(owner: Combatant, name: str, stats: str) -> Weapon:
    return new_weapon(owner, name, f"class=melee skill=unarmed {stats}")


def of_force(model: Combatant, force: int | None) -> Combatant:
    if force is None:
        return model
    if not model.abilities.formulas:
        raise Refusal(
            "spirit-force is for a spirit's template, or one pasted with its formulas, "
            'as in template:"air spirit".'
        )
    return outfitted(Encounter(), model, f"spirit-force={force}", None)


def from_template(row: Model) -> Combatant:
    if isinstance(row, CreatureRow):
        creature = outfitted(Encounter(), Combatant(id=0, name=row.name), row.stats, None)
        for name, stats in row.natural.items():
            creature = armed_with(creature, natural_weapon(creature, name, stats))
        return creature
    if isinstance(row, VehicleRow):
        return outfitted(Encounter(), Combatant(id=0, name=row.called), _vehicle_line(row), None)
    typed = row.addition()
    return outfitted(Encounter(), Combatant(id=0, name=row.name), typed.stats, typed.weapons)


def _vehicle_line(row: VehicleRow) -> str:
    """A sheet's Body is at least 1, which a microdrone's is not."""
    handling, speed = ("/".join(map(str, each)) for each in (row.handling, row.speed))
    line = (
        f"kind={row.kind} armor={row.armor} pilot={row.pilot} body={max(row.body, 1)} handling={handling} "
        f"speed={speed} acceleration={row.acceleration} sensor={row.sensor} piloting={row.piloting}"
    )
    if row.chassis:
        line += f" chassis={row.chassis}"
    if row.open_top:
        line += " open-top"
    if row.signature is not None:
        line += f" signature={row.signature}"
    return line if row.body else f"{line} physical-boxes={KINDS[row.kind].boxes}"
