"""What a game must provide for its characters to be saved between fights."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

from bot.model.character import Character, Sheet
from bot.model.character_requests import CreateCharacter, SetCharacter
from bot.model.choices import Choice
from bot.model.encounter import BaseCombatant
from bot.model.gear import Gear
from bot.model.names import favoured_matches, find, fold
from bot.model.people import Player
from bot.model.record import Section
from bot.model.requests import AddCombatant, Request
from bot.model.step import Context, Memo, Outcome
from bot.rules.common.tables import R, RuleTable
from bot.rules.common.working_copy import E

C_contra = TypeVar("C_contra", bound=BaseCombatant, contravariant=True)


class CharacterRules(Protocol[E, C_contra]):
    """Storing, owning and lending a character are the same in every game, and are not asked of it."""

    def create(self, request: CreateCharacter, gear: Gear = ()) -> Sheet:
        """A new sheet from typed stats or a template."""

    def change(self, sheet: Sheet, request: SetCharacter) -> Sheet:
        """The sheet with what was typed."""

    def checked(self, sheet: Sheet) -> Sheet:
        """The sheet in its one spelling, or a Refusal that names what is wrong with it."""

    def rested(self, sheet: Sheet) -> Sheet:
        """The sheet without what fights have used up."""

    def merged(self, base: Sheet, winner: Sheet, other: Sheet) -> Sheet:
        """The changes that two sheets each made to `base`. Where they clash, `winner` has its way."""

    def worn(self, sheet: Sheet, who: C_contra) -> Sheet:
        """The sheet with what a fight has done for good to this combatant."""

    def sheet_of(self, who: C_contra) -> Sheet:
        """All of a combatant that a sheet can hold."""

    def sections(self, character: Character) -> list[Section]:
        """The body of the character's card."""

    def summary(self, sheet: Sheet) -> str:
        """One line, for a list."""

    def as_json(self, character: Character) -> dict[str, Any]:
        """The `sheet` key of the terminal table's JSON."""

    def template_choices(self) -> list[Choice]:
        """The game's ready-made characters."""

    def vehicle_choices(self) -> list[Choice]:
        """The game's catalogue of vehicles that a sheet can own."""

    def weapon_choices(self) -> list[Choice]:
        """The game's catalogue of weapons."""

    def own_weapon_text(self, name: str, stats: str) -> str:
        """The numbers of a weapon of the user's own, or a Refusal that names what is wrong with them."""

    def join(
        self,
        encounter: E,
        character_id: int,
        sheet: Sheet,
        player: Player,
        vehicle: str | None,
        context: Context,
    ) -> Outcome[E]:
        """Bring the character, or a vehicle of theirs, into a fight as combatants that bear its id."""

    def add_from_template(
        self, encounter: E, request: AddCombatant, own: Sequence[Sheet], context: Context
    ) -> Outcome[E]:
        """Add copies of a template or of one of the caller's `own` sheets, which owe nothing to it."""

    def needs_a_sheet(self, request: Request) -> bool:
        """Whether this can be done for a saved character when there is no fight."""

    def roller_of(self, memo: Memo) -> int | None:
        """The id of the combatant whose roll this memo keeps, if it keeps one."""

    def alone(self, character_id: int, sheet: Sheet, player: Player) -> E:
        """A fight that holds only this character, under its own id, and its vehicles."""

    def together(self, encounter: E) -> E:
        """Gathered characters, with what their sheets do to one another, such as a sustained spell."""


def find_template(typed: str, own: Sequence[Sheet], templates: RuleTable[R]) -> Sheet | R:
    """A saved character comes before a template of the same name."""
    sheets: list[tuple[str, Sheet | R]] = [(sheet.name, sheet) for sheet in own]
    taken = {fold(sheet.name) for sheet in own}
    named, favoured = (
        [*sheets, *((name, row) for name, row in rows if fold(name) not in taken)]
        for rows in (templates.named, templates.favoured)
    )
    found = favoured_matches(typed, named, favoured)
    return found[0][1] if len(found) == 1 else find(typed, named, "template")
