"""What the map says of an aim: whether it is in sight, where a blast is centred, and whom else it catches."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from bot.errors import Refusal
from bot.geometry.squares import Square
from bot.model.requests import Aimed
from bot.model.step import RefusalWithWayOut
from bot.model.wording import listed
from bot.rules.common.on_the_map.moving import require_known
from bot.rules.common.on_the_map.sight import read_aim, sightline
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.state.encounter import Encounter


class OutOfSight(Refusal):
    """One to which blind fire is the way out."""


def require_sight(
    fight: Fight, viewer_id: int, square: Square | None, name: str, switches: tuple[str, ...] | None
) -> None:
    """`switches` is None for what cannot be done blind."""
    start = fight.encounter.square_of(viewer_id)
    if not start or not square or sightline(fight.encounter.ground, start, square).is_clear:
        return
    reason = f"{name} is out of {fight[viewer_id].name}'s sight."
    if switches is None or (fight.force and "blind-fire" not in switches):
        fight.forbid(reason)
    elif "blind-fire" not in switches:
        raise OutOfSight(f"{reason} Move, or add with:blind fire.")


def require_known_aim(fight: Fight, viewer_id: int, square: Square | None, named: Iterable[int]) -> None:
    """An area is drawn where it is aimed, which would show where a target in the dark stands."""
    for each in named:
        if square and fight.encounter.square_of(each) == square:
            require_known(fight, fight[viewer_id], fight[each], "Aim at a square with at.")


def aim_name(fight: Fight, square: Square | None, named: Iterable[int]) -> str:
    """The target who stands there, whose square the asker may not know, or else the square."""
    return next(
        (fight[each].name for each in named if fight.encounter.square_of(each) == square), str(square)
    )


def aim_blast(
    encounter: Encounter, at: str | None, typed: str | None, named: dict[int, int]
) -> tuple[Square | None, dict[int, int]]:
    """Its square, and the metres of those for whom the map does not answer.

    Metres that were typed win. Without `at` they are from an aim point that the map does not know.
    """
    gives_metres = "@" in (typed or "")
    if at:
        square = read_aim(encounter, at)
    elif gives_metres or not (first := encounter.square_of(next(iter(named), 0))):
        return None, named
    else:
        square = first
    return square, {
        key: metres for key, metres in named.items() if gives_metres or not encounter.square_of(key)
    }


def warn_of_allies(
    fight: Fight,
    attacker_id: int,
    caught: Iterable[int],
    named: Iterable[int],
    what: str,
    *,
    asks: bool = False,
) -> None:
    """A line on the card. One that `asks` is first a refusal, whose button goes on."""
    team, meant = fight[attacker_id].team, set(named)
    allies = [fight[each] for each in caught if each not in meant]
    names = [each.name for each in allies if each.team == team and each.status != "dead"]
    if not names:
        return
    request = (
        fight.exchange.request if asks and not (fight.force or fight.is_trial or fight.replaying) else None
    )
    if isinstance(request, Aimed) and not request.despite_allies:
        actors = ",".join(fight[each].name for each in fight.exchange.actors)
        raise RefusalWithWayOut(
            f"The {what} would also catch {listed(names)}. Aim at another square, or go on.",
            "Go on anyway",
            replace(request, actor=actors, despite_allies=True),
        )
    fight.remark(f"Aimed there, the {what} also catches {listed(names)}.")


def flush_out(fight: Fight, is_caught: Callable[[Square], bool]) -> None:
    """Show the unseen whom real fire finds. An amendment then takes them to have been there all along."""
    if fight.is_trial or fight.replaying:
        return
    for combatant_id, square in list(fight.encounter.unseen_squares.items()):
        if is_caught(square):
            fight.flush_out(combatant_id)
            image = fight.exchange.before
            combatants = {**image.combatants, combatant_id: fight[combatant_id]}
            fight.revise(
                before=replace(
                    image, combatants=combatants, placement=image.placement.moving(combatant_id, square)
                )
            )
