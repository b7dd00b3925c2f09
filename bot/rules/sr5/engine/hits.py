"""Rolling a pool: hits, glitches, limits and Edge."""

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.source import Dice, Faces, KeptFaces
from bot.model.record import LOWEST_HIT, Glitch, Roll
from bot.model.terms import Term
from bot.rules.sr5.rows.actions import EDGE_USES

PUSH_THE_LIMIT = "push-the-limit"
SECOND_CHANCE = "second-chance"
CLOSE_CALL = "close-call"
# Sixes that explode because the roller typed `!`, with no dice added and the limit kept.
RULE_OF_SIX = "rule-of-six"
LATE_USES = {use: EDGE_USES[use].name for use in (SECOND_CHANCE, PUSH_THE_LIMIT, CLOSE_CALL)}


class EdgeUse(Struct, frozen=True):
    """`dice` is the Edge rating, for Push the Limit. `late` is after the roll."""

    use: str
    dice: int = 0
    late: bool = False


def count_hits(faces: Faces) -> int:
    return len([face for face in faces if face >= LOWEST_HIT])


def glitched(faces: Faces) -> bool:
    return faces.count(1) * 2 > len(faces)


def roll_pool(blank: Roll, dice: Dice, edge: EdgeUse | None = None, kept: Roll | None = None) -> Roll:
    """Fill in `blank`, which has the pool and limit. The faces of a `kept` roll are used before new ones."""
    first, extra = KeptFaces(dice, kept.first if kept else ()), KeptFaces(dice, kept.extra if kept else ())
    use = edge.use if edge else ""
    pool = blank.pool
    limit = blank.limit
    if edge and use == PUSH_THE_LIMIT:
        pool, limit = pool.plus(Term("Edge", edge.dice)), None
    size = max(pool.total, 0)
    faces = first.take(blank.pool.total if edge and edge.late else size)
    judged = faces
    if edge and use in (PUSH_THE_LIMIT, RULE_OF_SIX):
        exploding = extra.take(size - len(faces)) if edge.late else faces
        judged = faces = faces + exploding if edge.late else faces
        while exploding := extra.take(exploding.count(6)):
            faces += exploding
    glitch = glitch_of(judged, faces)
    if use == SECOND_CHANCE:
        faces = tuple(face for face in faces if face >= LOWEST_HIT)
        faces += extra.take(size - len(faces))
    elif use == CLOSE_CALL:
        glitch = "glitch" if glitch == "critical" else None
    hits = count_hits(faces)
    return replace(
        blank,
        pool=pool,
        size=size,
        faces=faces,
        hits=hits if limit is None else min(hits, limit),
        limit=limit,
        glitch=glitch,
        edge="Rule of Six" if use == RULE_OF_SIX else LATE_USES.get(use, ""),
        # Faces that a smaller pool left over are kept too, or shrinking it would buy a reroll.
        first=first.taken + first.kept,
        extra=extra.taken + extra.kept,
    )


def late_uses(roll: Roll) -> list[str]:
    """The uses of Edge that could still change this roll."""
    if roll.edge or roll.hits is None:
        return []
    helps = {SECOND_CHANCE: count_hits(roll.faces) < roll.size, PUSH_THE_LIMIT: True, CLOSE_CALL: roll.glitch}
    return [use for use, does in helps.items() if does]


def helpful_uses(roll: Roll) -> list[str]:
    """Those that could make it better: more hits are no use at the limit, or once an effect is resisted."""
    at_the_limit = roll.limit is not None and roll.scored >= roll.limit
    is_enough = roll.kind == "resist" and roll.threshold is not None and roll.passed
    useless = {SECOND_CHANCE: at_the_limit or is_enough, PUSH_THE_LIMIT: is_enough}
    return [use for use in late_uses(roll) if not useless.get(use)]


def glitch_of(judged: Faces, faces: Faces) -> Glitch | None:
    if not glitched(judged):
        return None
    return "glitch" if count_hits(faces) else "critical"
