"""The card of a /roll, and what its buttons need to remember."""

from msgspec.structs import replace

from bot.dice.notation import parse
from bot.dice.printing import written
from bot.model.checks import SEE, SHOW_GM
from bot.model.record import Entry, Note, Offer, Report, Roll, Verdict
from bot.model.requests import Press
from bot.model.wording import counted
from bot.rules.common.panels.few import tucked
from bot.rules.common.summed_roll import KeptRequest, again_offer, how_it_was_read
from bot.rules.sr5.cards.guard_buttons import GUARD, guard_offer, guards_now
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.hits import LATE_USES, late_uses


class KeptRoll(KeptRequest, frozen=True, kw_only=True):
    """`rolls` are in the order made. `roller` is the combatant whose Edge it would spend."""

    rolls: tuple[Roll, ...]
    user: int
    roller: int | None = None
    # The dice and the label of a roll by names, which only the roller's sheet can tell apart.
    read_as: tuple[str, str] | None = None
    shown_to_gm: bool = False


def own_roll(kept: KeptRoll) -> Roll | None:
    own = [each for each in kept.rolls if each.key == "own"]
    return own[0] if len(own) == 1 else None


def roll_card(fight: Fight, kept: KeptRoll) -> Report:
    own, request = own_roll(kept), kept.request
    expression, veiled = parse(request.dice), any(each.veiled for each in kept.rolls)
    affordable = not kept.roller or kept.roller not in fight or fight.operator(kept.roller).edge_left
    uses = late_uses(own) if own and affordable else []
    offers = [Offer(LATE_USES[use], Press("memo", use, kept.id), style="edge") for use in uses]
    again = [again_offer(kept.id)]
    for spirit in guards_now(fight, kept.roller, own)[:1]:
        # The card has no room for both.
        again = tucked(again)
        offers.append(guard_offer(fight, spirit, Press("memo", GUARD, kept.id)))
    verdict = _verdict(kept)
    dice, label = kept.read_as or (written(expression), expression.label)
    showing = [Offer("Show the GM", Press("memo", SHOW_GM, kept.id))] if request.private else []
    entries: list[Entry] = [
        replace(verdict, text=f"{label} · {verdict.text}") if label else verdict,
        *kept.rolls,
        *how_it_was_read(expression),
        *fight.entries,
    ]
    if request.extended and any(each.glitch == "glitch" for each in kept.rolls):
        entries.append(Note("For each glitch the GM may take 1d6 hits away.", detail=True))
    by = _roller_of(kept) or fight.caller.player.name
    return Report(
        title=f"{by} rolls" if veiled else f"{by} rolls {dice}",
        entries=tuple(entries),
        offers=(*offers, *again, *showing),
        key=f"roll {kept.id}",
        private=request.private,
        discreet=veiled,
    )


def shown_to_gm_card(kept: KeptRoll) -> Report:
    """Only a press can be answered privately, so the GM gets a button. It waits through the turns."""
    return Report(
        title=f"{_roller_of(kept) or 'A player'} shows the GM a private roll",
        offers=(Offer("See it (GM)", Press("memo", SEE, kept.id)),),
        tone="waiting",
    )


def _roller_of(kept: KeptRoll) -> str:
    return next((each.by for each in kept.rolls if each.key not in ("helper", "opposed")), "")


def _verdict(kept: KeptRoll) -> Verdict:
    request = kept.request
    own = [each for each in kept.rolls if each.key not in ("helper", "opposed")]
    hits = sum(each.scored for each in own)
    if request.extended:
        done = hits >= (request.threshold or 0)
        return Verdict(
            f"{'Success' if done else 'Failure'}: {counted(hits, 'hit')} in {counted(len(own), 'roll')}",
            "good" if done else "bad",
        )
    if len(own) > 1:
        return Verdict(f"{', '.join(str(each.hits) for each in own)} hits")
    glitch = {None: "", "glitch": ", with a glitch", "critical": ", a critical glitch"}[own[0].glitch]
    text = (
        counted(hits, "hit")
        + (" bought" if request.buy else "")
        + (f", total {own[0].total}" if own[0].total is not None else "")
    )
    if request.opposed:
        net = hits - kept.rolls[-1].scored
        outcome = (
            f"Wins by {counted(net, 'net hit')}"
            if net > 0
            else f"Loses by {-net}"
            if net
            else "A tie, which goes to the defender"
        )
        return Verdict(outcome + glitch, "good" if net > 0 else "bad")
    if request.threshold is not None:
        net = hits - request.threshold
        return Verdict(
            f"Success: {text}, {net} net{glitch}" if net >= 0 else f"Failure: {text}{glitch}",
            "good" if net >= 0 else "bad",
        )
    return Verdict(text + glitch, "warning" if glitch else "plain")
