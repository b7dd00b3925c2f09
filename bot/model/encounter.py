"""The part of an encounter that is the same in every ruleset."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Generic, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from bot.geometry.placement import NOBODY_PLACED, Placement
from bot.geometry.plans import ground_under
from bot.geometry.squares import Square
from bot.geometry.terrain import Terrain
from bot.model.map_view import Area
from bot.model.people import Player

if TYPE_CHECKING:
    from bot.geometry.ground import Ground

MAX_COMBATANTS = 100
# Discord's limit on the value of a menu's option.
LONGEST_OPTION_ID = 100
ASK = "ask"
PLAIN = "plain"


class Option(Struct, frozen=True, omit_defaults=True):
    """One answer to a prompt. Its label starts with the rule's name and ends with its cost."""

    id: str
    label: str
    detail: str = ""


class Prompt(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A question that play waits on. The subject's player or the GM answers it."""

    id: int
    kind: str
    subject: int
    question: str
    options: tuple[Option, ...]
    default: tuple[str, ...]
    action: int  # with `stage`, what to resume
    stage: str
    picks: int = 0  # above 0 it is a menu, not buttons
    opened: float = 0  # seconds since the epoch, for deadlines


class BaseCombatant(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: int
    name: str
    player: Player | None = None  # None for the GM's own
    side: str = ""
    group: str = ""
    order: str = ""  # its standing order; empty for the default
    revealed: bool = False
    unseen: bool = False  # players do not know that it is there
    character: int | None = None  # the id of the saved character that it came from

    @property
    def standing_order(self) -> str:
        return self.order or (ASK if self.player else PLAIN)

    @property
    def is_equipment(self) -> bool:
        """Whether it is a thing that someone operates, such as a drone."""
        return False

    @property
    def is_retainer(self) -> bool:
        """Whether, outside its own turn, its player's commands mean their character, as with a drone."""
        return self.is_equipment

    @property
    def has_a_place(self) -> bool:
        """Whether it can be on a map, as a host in the Matrix cannot."""
        return True

    @property
    def team(self) -> str:
        return self.side or ("players" if self.player else "npcs")


C = TypeVar("C", bound=BaseCombatant)


class BaseEncounter(Struct, Generic[C], frozen=True, kw_only=True, omit_defaults=True, tag_field="rules"):
    """Each ruleset subclasses this with its id as the tag. Combatants are in the order of joining."""

    combatants: dict[int, C] = field(default_factory=dict)
    actor: int | None = None
    prompts: tuple[Prompt, ...] = ()
    settings: dict[str, str] = field(default_factory=dict)
    # Saved characters gathered for one request outside any fight. Such an encounter is never stored.
    between_fights: bool = False
    map: Terrain | None = None
    placement: Placement = NOBODY_PLACED
    # Apart from `combatants` and `placement`, so that all the rest is the fight as a player may know it.
    unseen: dict[int, C] = field(default_factory=dict)
    unseen_squares: dict[int, Square] = field(default_factory=dict)

    @property
    def rules(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def turn_id(self) -> int:
        """New for each turn, and 0 before initiative."""
        raise NotImplementedError

    @property
    def has_own_chase(self) -> bool:
        """Whether a chase is going on among its combatants, so that /chase is its ruleset's to play."""
        return False

    @property
    def lingering(self) -> set[str]:
        """The keys of the cards that ask nothing, but whose buttons outlast their turn."""
        return set()

    @property
    def ground(self) -> "Ground":
        """The map, ready for questions of sight and ways."""
        assert self.map, "only a fight with a map has ground"
        return ground_under(self.map)

    def square_of(self, combatant_id: int) -> Square | None:
        """None without a map, and for anyone who is not on it."""
        return self.placement.squares.get(combatant_id)

    @property
    def carriers(self) -> dict[int, int]:
        """The vehicle that each rider is in, and whose square they share."""
        return {}

    def is_worked_by_the_actor(self, combatant_id: int) -> bool:
        """Whether it is a machine that acts in the turn under way, which is its driver's."""
        return False

    @property
    def areas(self) -> tuple[Area, ...]:
        """The cones and clouds that stand on the map."""
        return ()

    def on_map(self, terrain: Terrain | None) -> Self:
        """With another map or none, and nothing left on the squares of the old one."""
        return replace(self, map=terrain, placement=Placement(), unseen_squares={})

    def last_move(self, combatant_id: int) -> tuple[Square, ...]:
        """Its squares, if the game keeps them and they still stand where it ended."""
        return ()

    def with_unseen(self, ids: Collection[int] | None = None) -> Self:
        """The GM's view, with these unseen NPCs or all of them among the combatants. It is never stored."""
        lent = {key: who for key, who in self.unseen.items() if ids is None or key in ids}
        if not lent:
            return self
        squares = {key: at for key, at in self.unseen_squares.items() if key in lent}
        return replace(
            self,
            combatants=dict(sorted((self.combatants | lent).items())),
            placement=replace(self.placement, squares=self.placement.squares | squares),
            unseen={key: who for key, who in self.unseen.items() if key not in lent},
            unseen_squares={key: at for key, at in self.unseen_squares.items() if key not in lent},
        )

    def showing(self, ids: Collection[int]) -> Self:
        """With these in everyone's sight."""
        whole = self.with_unseen(ids)
        shown = {key: replace(who, unseen=False) for key, who in whole.combatants.items() if key in ids}
        return replace(whole, combatants=whole.combatants | shown)

    def hiding(self, combatants: Sequence[C], squares: dict[int, Square]) -> Self:
        """With these unseen, on these squares. Nothing else in the fight may name them."""
        hidden = {who.id: replace(who, unseen=True) for who in combatants}
        left = {key: at for key, at in self.placement.squares.items() if key not in hidden}
        return replace(
            self,
            combatants={key: who for key, who in self.combatants.items() if key not in hidden},
            placement=replace(self.placement, squares=left),
            unseen=dict(sorted((self.unseen | hidden).items())),
            unseen_squares=self.unseen_squares | squares,
        )

    def hides(self, combatant: BaseCombatant) -> bool:
        """Whether this combatant's numbers are the GM's secret."""
        return combatant.player is None and not combatant.revealed and self.settings.get("npcs") != "open"
