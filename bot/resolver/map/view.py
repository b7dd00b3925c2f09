"""A fight as its map shows it."""

from msgspec.structs import replace

from bot.geometry.squares import Square
from bot.model.map_view import Area, Item, MapView, Token
from bot.model.record import Entry, Report, Row
from bot.resolver.map.placing import side_numbers
from bot.resolver.rulesets import Encounter, ruleset_of
from bot.rules.common.on_the_map.sight import MAP_SIGHT

# A token's pips, by the tracker's word for its health in any of the games.
WOUNDS = {
    "scratched": 1, "hurt": 1, "light": 1, "lightly": 1,
    "wounded": 2, "damaged": 2, "moderate": 2, "moderately": 2,
    "badly": 3, "serious": 3, "seriously": 3,
}  # fmt: skip
DOWN_WORDS = ("down", "unconscious")


def map_view(encounter: Encounter, blasts: tuple[Area, ...] = ()) -> MapView:
    """Whole, with what is the GM's secret veiled."""
    encounter = encounter.with_unseen()
    assert encounter.map
    rows = {row.name: row for row in ruleset_of(encounter).tracker(encounter).entries if isinstance(row, Row)}
    sides, tokens = side_numbers(encounter), []
    players = {who.team for who in encounter.combatants.values() if who.player}
    is_limited = MAP_SIGHT.of(encounter) == "side"
    placed = [(who, at) for who in encounter.combatants.values() if (at := encounter.square_of(who.id))]
    eyes = [at for who, at in placed if who.team in players and not (who.unseen or _is_down(rows[who.name]))]

    def is_out_of_sight(square: Square) -> bool:
        return is_limited and not any(encounter.ground.can_see(eye, square) for eye in eyes)

    for who, at in placed:
        row = rows[who.name]
        tokens.append(
            Token(
                name=who.name,
                at=at,
                side=sides[who.team],
                health=row.health,
                wounds=max((WOUNDS.get(word, 0) for word in row.health.lower().split()), default=0),
                is_down=_is_down(row),
                is_acting=row.place == "acting" or encounter.is_worked_by_the_actor(who.id),
                trail=encounter.last_move(who.id),
                veiled=who.unseen or (who.team not in players and is_out_of_sight(at)),
            )
        )
    return MapView(
        terrain=encounter.map,
        tokens=tuple(tokens),
        areas=tuple(dict.fromkeys((*encounter.areas, *blasts))),
        items=tuple(
            Item(each.name, each.at, is_out_of_sight(each.at)) for each in encounter.placement.dropped
        ),
        eyes=tuple(eyes) if is_limited else None,
    )


def with_map(report: Report, encounter: Encounter | None) -> Report:
    """The card with the map as it is now, and with the blasts that it tells of. Without a map, with none."""
    blasts = tuple(each for each in report.entries if isinstance(each, Area))
    entries: tuple[Entry, ...] = tuple(each for each in report.entries if not isinstance(each, MapView))
    if encounter and encounter.map:
        entries += (map_view(encounter, blasts),)
    return replace(report, entries=entries)


def _is_down(row: Row) -> bool:
    return row.place == "out" or row.health in DOWN_WORDS
