"""The card of a /check."""

from collections.abc import Iterator

from bot.model.checks import Entrant, KeptCheck
from bot.model.record import Note, Offer, Report, Verdict
from bot.model.requests import Press
from bot.model.wording import counted, listed
from bot.rules.common.panels.address import opener
from bot.rules.sr5.cards.guard_buttons import GUARD, guard_offer, guards_now
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.hits import LATE_USES, PUSH_THE_LIMIT, late_uses

ROLL, EDGE_PAGE = "roll", "edge"
# What fits beside Roll, Edge… and Details. A press makes room for the next.
MOST_GUARD_BUTTONS = 2


def check_card(fight: Fight, check: KeptCheck) -> Report:
    awaited = [each for each in check.entrants if each.is_awaited]
    verdicts = list(_verdicts(check))
    if awaited:
        verdicts.append(Verdict(f"Waiting for {listed(each.name for each in awaited)}", "waiting"))
    players = (fight[each.combatant].player for each in awaited if each.combatant in fight and each.combatant)
    return Report(
        title=check.title,
        entries=(
            *verdicts,
            *(each.roll for each in check.entrants if each.roll),
            *(_excuse(fight, each) for each in check.entrants if each.excuse),
            *fight.entries,
        ),
        offers=tuple(_offers(fight, check, awaited)),
        tone="waiting" if awaited else "plain",
        key=f"check {check.id}",
        pings=tuple(dict.fromkeys(filter(None, players))),
    )


def edge_uses(fight: Fight, entrant: Entrant) -> list[str]:
    """What Edge could do for them now, before their roll or after it."""
    if entrant.excuse or not entrant.combatant or entrant.combatant not in fight:
        return []
    if not fight.operator(entrant.combatant).edge_left:
        return []
    return late_uses(entrant.roll) if entrant.roll else [PUSH_THE_LIMIT]


def _offers(fight: Fight, check: KeptCheck, awaited: list[Entrant]) -> Iterator[Offer]:
    if awaited:
        yield Offer("Roll", Press("memo", ROLL, check.id), tuple(each.name for each in awaited), "primary")
    # Whether a hidden NPC has Edge left must not show in the buttons.
    present = [
        (each, fight[each.combatant]) for each in check.entrants if each.combatant and each.combatant in fight
    ]
    if awaited or any(fight.encounter.hides(who) or edge_uses(fight, each) for each, who in present):
        yield opener("Edge…", EDGE_PAGE, check.id, scope="memo")
    guarded = [(each, guards[0]) for each, who in present if (guards := guards_now(fight, who.id, each.roll))]
    for entrant, spirit in guarded[:MOST_GUARD_BUTTONS]:
        press = Press("memo", GUARD, check.id, str(entrant.combatant))
        yield guard_offer(fight, spirit, press, entrant.name if len(check.entrants) > 1 else "")
    for use, label in LATE_USES.items():
        able = (each.name for each, who in present if use in edge_uses(fight, each) and who.player)
        if names := tuple(able):
            yield Offer(label, Press("memo", use, check.id), names, "edge", in_panel=True)


def _verdicts(check: KeptCheck) -> Iterator[Verdict]:
    """Each is compared with the best of the other side, once all of that side have rolled."""
    opponents = [each for each in check.entrants if each.opposes]
    if any(each.is_awaited for each in opponents):
        return
    best = max((each.roll.scored for each in opponents if each.roll), default=None)
    for entrant in check.entrants:
        if entrant.opposes or entrant.roll is None:
            continue
        name, hits = entrant.name, entrant.roll.scored
        if best is not None:
            yield _against(name, hits - best)
        elif check.threshold is not None and hits >= check.threshold:
            margin = f" with {counted(hits - check.threshold, 'net hit')}" if hits > check.threshold else ""
            yield Verdict(f"{name} succeeds{margin}", "good")
        elif check.threshold is not None:
            yield Verdict(f"{name} fails", "bad")


def _against(name: str, net: int) -> Verdict:
    if net > 0:
        return Verdict(f"{name} wins by {counted(net, 'net hit')}", "good")
    return Verdict(f"{name} loses by {-net}" if net else f"{name} ties, and so loses", "bad")


def _excuse(fight: Fight, entrant: Entrant) -> Note:
    who = fight.encounter.combatants.get(entrant.combatant or 0)
    reason = f"{entrant.name} {entrant.excuse}."
    if who is None or fight.encounter.hides(who):
        return Note(f"{entrant.name} does not roll.", secret=reason)
    return Note(reason)
