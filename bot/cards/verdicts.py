"""Tells the attacks on one target as one line."""

from collections import Counter
from collections.abc import Sequence

from bot.model.record import Verdict
from bot.model.wording import listed


def one_a_target(verdicts: Sequence[Verdict]) -> list[Verdict]:
    groups: dict[str | int, list[Verdict]] = {}
    for place, verdict in enumerate(verdicts):
        can_be_added_up = (
            verdict.source and verdict.target and not verdict.follows and (verdict.unit or not verdict.boxes)
        )
        groups.setdefault(verdict.target if can_be_added_up else place, []).append(verdict)
    return [group[0] if len(group) == 1 else _added_up(group) for group in groups.values()]


def _added_up(attacks: Sequence[Verdict]) -> Verdict:
    target, wounds = attacks[0].target, [each for each in attacks if each.boxes]
    if not wounds:
        return Verdict(f"{target} is unhurt by {len(attacks)} attacks", "good", target=target)
    damage: Counter[str] = Counter()
    for wound in wounds:
        damage[wound.unit] += wound.boxes
    taken = listed(f"{boxes} {unit}" for unit, boxes in damage.items())
    return Verdict(
        f"{target} takes {taken} from {len(wounds)} of {len(attacks)} attacks",
        "bad",
        target=target,
        aftermath=wounds[-1].aftermath,
    )
