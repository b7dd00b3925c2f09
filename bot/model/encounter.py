"""The part of an encounter that is the same in every ruleset."""

from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec import Struct, field

from bot.geometry.placement import NOBODY_PLACED, Placement
from bot.geometry.plans import ground_under
from bot.geometry.squares import Square
from bot.geometry.terrain import Terrain
from bot.model.map_view import Area
from bot.model.people import Player

if TYPE_CHECKING:
    from bot.geometry.ground import Ground

MAX_COMBATANTS = 100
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
    character: int | None = None  # the id of the saved character that it came from

    @property
    def standing_order(self) -> str:
        return self.order or (ASK if self.player else PLAIN)

    @property
    def is_equipment(self) -> bool:
        """Whether its player must name it to act with it, as with a drone."""
        return False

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
    map: Terrain | None = None
    placement: Placement = NOBODY_PLACED

    @property
    def rules(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def turn_id(self) -> int:
        """New for each turn, and 0 before initiative."""
        raise NotImplementedError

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
    def areas(self) -> tuple[Area, ...]:
        """The cones and clouds that stand on the map."""
        return ()

    def hides(self, combatant: BaseCombatant) -> bool:
        """Whether this combatant's numbers are the GM's secret."""
        return combatant.player is None and not combatant.revealed and self.settings.get("npcs") != "open"
