"""A Shadowrun 5 encounter."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from bot.geometry.squares import Square
from bot.geometry.terrain import Terrain
from bot.model.encounter import BaseEncounter
from bot.model.map_view import Area
from bot.rules.sr5.state.chase import Chase
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.exchange import Exchange, PackedExchange, opened
from bot.rules.sr5.state.field import Cloud, Field, Grenade, Hold
from bot.rules.sr5.state.foci import Focus
from bot.rules.sr5.state.last_choice import LastChoice
from bot.rules.sr5.state.scene import Scene
from bot.rules.sr5.state.turns import Turn


class Encounter(BaseEncounter[Combatant], frozen=True, kw_only=True, tag="sr5"):
    kept: tuple[Exchange | PackedExchange, ...] = field(default=(), name="exchanges")
    # By combatant. It is no part of one, so that amending an old exchange leaves it alone.
    last_choices: dict[int, LastChoice] = field(default_factory=dict)
    last_summoned: dict[int, tuple[str, int]] = field(default_factory=dict)  # the type and the Force
    told_breaking: tuple[str, ...] = ()  # the groups of grunts that the GM has been told would break
    turn: Turn = Turn()
    scene: Scene = Scene()
    field: Field = Field()

    @property
    def turn_id(self) -> int:
        return self.turn.phase

    @property
    def chase(self) -> Chase | None:
        """The one that is going on."""
        chase = self.field.chase
        return None if chase is None or chase.is_over else chase

    @property
    def has_own_chase(self) -> bool:
        return self.chase is not None

    @property
    def lingering(self) -> set[str]:
        """A grenade's id starts with that of the exchange that threw it."""
        return {f"exchange {grenade.id.partition('.')[0]}" for grenade in self.field.grenades}

    @property
    def areas(self) -> tuple[Area, ...]:
        cones = (
            Area(kind="cone", name="Suppressive fire", points=each.cone)
            for each in self.field.zones
            if each.cone
        )
        lying: tuple[Cloud | Grenade, ...] = (*self.field.clouds, *self.field.grenades)
        spells = (
            Area(kind="cloud", name=each.effect.name, points=(each.at.centre,), radius=each.effect.force)
            for each in self.field.spell_areas
            if each.at
        )
        return (*cones, *spells, *(each.area for each in lying if each.area))

    def on_map(self, terrain: Terrain | None) -> Self:
        lifted = replace(
            self.field,
            zones=tuple(replace(each, cone=()) for each in self.field.zones),
            grenades=tuple(replace(each, at=None, came_from=None) for each in self.field.grenades),
            clouds=tuple(replace(each, at=None) for each in self.field.clouds),
            trails=(),
        )
        return replace(super().on_map(terrain), field=lifted)

    def last_move(self, combatant_id: int) -> tuple[Square, ...]:
        moves = (each.squares for each in self.field.trails if each.mover == combatant_id)
        return next((squares for squares in moves if squares[-1] == self.square_of(combatant_id)), ())

    @property
    def exchanges(self) -> list[Exchange]:
        """All that are kept, oldest first. This unpacks them, so prefer a narrower question."""
        return list(map(opened, self.kept))

    @property
    def under_way(self) -> list[Exchange]:
        return [each for each in self.kept if type(each) is Exchange and each.strikes]

    def exchange(self, exchange_id: int) -> Exchange | None:
        return next((opened(each) for each in self.kept if each.id == exchange_id), None)

    def keeps(self, exchange_id: int) -> bool:
        return any(each.id == exchange_id for each in reversed(self.kept))

    def volleys(self, member: int | None) -> list[Exchange]:
        return [opened(each) for each in self.kept if len(each.actors) > 1 and member in each.actors]

    def operator(self, combatant: Combatant) -> Combatant:
        """Whose skill, initiative and Edge a combatant uses: a vehicle's driver, or its own."""
        if combatant.driver is None:
            return combatant
        driver = self.combatants.get(combatant.driver)
        cut_off = combatant.traits.operated == "remotely" and combatant.has("antenna-down")
        able = driver and (driver.is_up or driver.has("last-action"))
        # A magician who projects leaves a body slumped at the controls.
        return driver if driver and able and driver.plane != "astral" and not cut_off else combatant

    @property
    def carriers(self) -> dict[int, int]:
        return {
            key: who.ride.vehicle for key, who in self.combatants.items() if who.ride and who.ride.vehicle
        }

    def is_worked_by_the_actor(self, combatant_id: int) -> bool:
        machine = self.combatants[combatant_id]
        return machine.is_up and machine.driver is not None and self.operator(machine).id == self.actor

    def crew(self, combatant: Combatant) -> list[Combatant]:
        """All that act as one with this combatant: its operator, and every machine that they work."""
        operator = self.operator(combatant)
        machines = (each for each in self.combatants.values() if each.driver == operator.id)
        return [operator, *(each for each in machines if self.operator(each).id == operator.id)]

    def recoil(self, combatant: Combatant) -> int:
        """It builds up on the shooter, whichever gun or mount they fire."""
        return sum(each.recoil for each in self.crew(combatant))

    def score(self, combatant: Combatant) -> int | None:
        operator = self.operator(combatant)
        if operator.initiative.rolled is None:
            return None
        return operator.initiative.rolled + operator.wound_modifier - self.turn.spent

    def background_for(self, combatant: Combatant) -> int:
        """The background count, unless they are used to it."""
        count = self.scene.background
        return 0 if not count or combatant.stat("acclimated") or combatant.stat("aligned") else count

    def working_foci(self, combatant: Combatant) -> list[Focus]:
        """Those that are active, at the Force that the background count leaves them."""
        lost = self.background_for(combatant)
        foci = combatant.abilities.foci
        return [
            replace(each, force=each.force - lost) for each in foci if not each.is_off and each.force > lost
        ]

    def hold_of(self, combatant: Combatant) -> Hold | None:
        for hold in self.field.holds:
            if combatant.id in (hold.holder, hold.held):
                return hold
        return None

    def is_subdued(self, combatant: Combatant) -> bool:
        hold = self.hold_of(combatant)
        return hold is not None and hold.kind == "subdue" and hold.held == combatant.id

    def in_clinch(self, combatant: Combatant) -> bool:
        hold = self.hold_of(combatant)
        return hold is not None and hold.kind == "clinch"

    def controls_clinch(self, combatant: Combatant) -> bool:
        """Whether a clinch gives them superior position."""
        hold = self.hold_of(combatant)
        return hold is not None and hold.kind == "clinch" and hold.holder == combatant.id and hold.superior

    def is_prone(self, combatant: Combatant) -> bool:
        return combatant.has("prone") or self.is_subdued(combatant)

    def has_opening(self, combatant: Combatant, opening: str, against: int | None = None) -> bool:
        return any(
            given.opening == opening and given.phase == self.turn.phase and against in (None, given.against)
            for given in combatant.openings
        )
