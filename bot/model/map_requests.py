"""/map."""

from bot.geometry.terrain import Terrain
from bot.model.character_requests import Upload
from bot.model.requests import Request

# The verb of the menu that lays out a map in one tap, and its option that takes the map away.
PICK_MAP, NO_MAP = "map", "none"
# What /map place takes in place of a square.
OFF_THE_MAP = "off"


class MapRequest(Request, frozen=True, kw_only=True):
    gm_only = True


class NewMap(MapRequest, frozen=True, kw_only=True):
    command = "/map new"

    size: str | None = None
    scale: float | None = None
    layout: str | None = None


class ImportMap(NewMap, frozen=True, kw_only=True):
    file: Upload


class LayImportedMap(MapRequest, frozen=True, kw_only=True):
    """What the table makes of an import, once it has read the file."""

    command = "/map new"

    terrain: Terrain
    scale: float | None = None
    remarks: tuple[str, ...] = ()


class PlaceOnMap(MapRequest, frozen=True, kw_only=True):
    command = "/map place"

    name: str
    at: str


class LineRequest(MapRequest, frozen=True, kw_only=True):
    start: str
    end: str | None = None


class AddWall(LineRequest, frozen=True, kw_only=True):
    command = "/map wall"


class AddCover(LineRequest, frozen=True, kw_only=True):
    command = "/map cover"

    kind: str | None = None


class ClearSquares(LineRequest, frozen=True, kw_only=True):
    command = "/map clear"


class SetDoor(MapRequest, frozen=True, kw_only=True):
    command = "/map door"
    gm_only = False

    at: str
    is_open: bool | None = None  # None swings a door the other way, and leaves a new one shut


class ShowMap(MapRequest, frozen=True, kw_only=True):
    command = "/map show"
    gm_only = False

    around: str | None = None
    whole: bool = False
    public: bool = False


class EndMap(MapRequest, frozen=True, kw_only=True):
    command = "/map end"
