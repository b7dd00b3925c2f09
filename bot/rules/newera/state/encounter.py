"""A NewEra encounter."""

from msgspec import Struct

from bot.geometry.squares import Square
from bot.model.encounter import BaseEncounter
from bot.model.record import Note
from bot.model.terms import Term
from bot.rules.newera.state.combatant import Combatant, Side
from bot.rules.newera.state.formula import Formula


class Action(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=True):
    """Something declared that has yet to take effect."""

    id: int
    actor: int
    # The id of its row.
    kind: str
    cost: tuple[Term, ...]
    target: int | None = None
    # The name of what it uses.
    item: str = ""
    # The part of `cost` that the actor's later turns must pay.
    owed: int = 0
    modifier: int = 0
    switches: tuple[str, ...] = ()
    forced: bool = False
    # The square to which it takes the actor, on a map.
    to: Square | None = None
    # They stay on its card.
    notes: tuple[Note, ...] = ()


class DeclaredAct(Action, frozen=True, kw_only=True, tag="Deed"):
    """An action that is not an attack."""

    feet: int = 0


class Strike(Action, frozen=True, kw_only=True):
    """An attack."""

    target: int
    damage: Formula
    damage_type: str
    quality: int = 0
    location: str = ""
    side: Side = ""
    defense_modifier: int = 0
    # True until the target has used or lost their opportunity frame.
    opening: bool = False
    reaction: str = ""


class Encounter(BaseEncounter[Combatant], frozen=True, kw_only=True, tag="newera"):
    round: int = 0
    # An id that the current turn's buttons carry.
    turn: int = 0
    actions: tuple[Strike | DeclaredAct, ...] = ()
    # Those of the actor's group who have taken their own turn along with this one.
    sharing: tuple[int, ...] = ()

    @property
    def turn_id(self) -> int:
        return self.turn

    @property
    def acting(self) -> Combatant | None:
        return self.combatants.get(self.actor or 0)

    @property
    def in_turn(self) -> list[Combatant]:
        return [self.combatants[each] for each in (self.actor or 0, *self.sharing) if each in self.combatants]

    def has_turn(self, combatant_id: int) -> bool:
        return combatant_id == self.actor or combatant_id in self.sharing

    def underway(self, combatant_id: int) -> Strike | DeclaredAct | None:
        """Their action that has outlasted its turn."""
        return next((each for each in self.actions if each.actor == combatant_id and each.owed), None)

    def in_order(self) -> list[Combatant]:
        return sorted(
            self.combatants.values(),
            key=lambda who: (0, 0) if who.score is None else (-who.score, -who.initiative_modifier),
        )

    def yet_to_act(self) -> list[Combatant]:
        return [who for who in self.in_order() if not (who.acted or who.is_dead or self.has_turn(who.id))]
