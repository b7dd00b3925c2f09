"""Noise and grids: what the way to a target costs a wireless action."""

from bot.model.names import fold
from bot.model.terms import Term, nonzero
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.vehicles.autosofts import noise_reduction
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.hosts import speaker_for
from bot.rules.sr5.state.matrix import running_programs

NEAR_METRES = 100
# The noise up to each distance in metres, and beyond the last.
DISTANCE_NOISE = ((NEAR_METRES, 0), (1_000, 1), (10_000, 3), (100_000, 5))
FARTHEST_NOISE = 8
JAMMING = "jamming"
PUBLIC_GRID, LOCAL_GRID = "public", "local"
GRID_DICE = -2


def metres_between(encounter: Encounter, one: Combatant, other: Combatant) -> float:
    """With no distance known, they are near."""
    return 0 if one.id == other.id else positions_in(encounter).distance(one.id, other.id).metres or 0


def distance_noise(metres: float) -> int:
    return next((noise for most, noise in DISTANCE_NOISE if metres <= most), FARTHEST_NOISE)


def noise(
    encounter: Encounter, who: Combatant, target: Combatant | None = None, metres: float | None = None
) -> int:
    """The dice that `who` loses. A device or a host never acts, so its `noise` is that of reaching it."""
    level = who.rating("noise") + _jamming(encounter, who, target or who)
    if target and metres is None:
        metres = metres_between(encounter, who, target)
    level += max(distance_noise(metres or 0) + who.change_to("distance-noise"), 0)
    level += target.rating("noise") if target and target.traits.passive else 0
    reduction = noise_reduction(encounter, who) or who.stat("noise-reduction")
    reduction += who.change_to("noise-reduction") + sum(
        each.noise_reduction for each in running_programs(who)
    )
    return max(level - reduction, 0)


def _jamming(encounter: Encounter, who: Combatant, target: Combatant) -> int:
    """Of the strongest jammer near either end, seen or not. Acting ends one's own."""
    encounter = encounter.with_unseen()
    return max(
        (
            effect.power
            for jammer in encounter.combatants.values()
            if jammer.id != who.id and (effect := jammer.effect(JAMMING))
            if any(metres_between(encounter, jammer, end) <= NEAR_METRES for end in (who, target))
        ),
        default=0,
    )


def grid_terms(who: Combatant, target: Combatant | None) -> tuple[Term, ...]:
    """A target whose grid is not named is on theirs."""
    if who.has("on-every-grid"):
        return ()
    grid = fold(who.matrix.grid or LOCAL_GRID)
    is_elsewhere = target is not None and not who.matrix.host and fold(target.matrix.grid) not in ("", grid)
    return nonzero(
        Term("public grid", GRID_DICE if grid == PUBLIC_GRID else 0),
        Term("another grid", GRID_DICE if is_elsewhere else 0),
    )


def connection_terms(
    encounter: Encounter, who: Combatant, target: Combatant | None, metres: float | None = None
) -> tuple[Term, ...]:
    """All that a cable would avoid. IC is where its host is, and needs no way there."""
    if who.traits.is_ic:
        return ()
    target = target and speaker_for(encounter, target)
    return (*nonzero(Term("noise", -noise(encounter, who, target, metres))), *grid_terms(who, target))
