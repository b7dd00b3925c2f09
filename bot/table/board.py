"""A channel's board: its latest public cards, and how the state says that each should look. All pure."""

from collections.abc import Iterable, Sequence, Set
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.model.record import Report
from bot.resolver import views
from bot.resolver.map.view import with_map
from bot.resolver.state import ChannelState
from bot.table.channel import Channel
from bot.table.controls import fewest_needed
from bot.table.turn_cards import map_stamp_of, present_turn_card, stamp_of

MOST_LIVE, MOST_LIVE_AFTER_THE_END = 15, 2
# Open prompts may crowd the turn card down to the controls to act with.
LEAST_ON_A_TURN_CARD = 2
# Such as a check, which must outlast the rolls that others make meanwhile.
MOST_QUESTIONS_BETWEEN_FIGHTS = 3
KEPT_CARDS = 80
# In place of a turn's id: where no such play is running, and for a card of play that has ended for good.
NO_PLAY, LONG_OVER = -1, -2

Role = Literal["opening", "turn", "question", "result"]
Fate = Literal["standing", "replaced", "undone"]


class Look(Struct, frozen=True, array_like=True):
    """What a message shows of its card."""

    face: Literal["whole", "news", "replaced", "undone", "deleted"] = "whole"
    controls: int = 0  # the most needed, so many
    stamp: int = 0  # of what a fight's turn card says
    map: int = 0  # of the map that it shows, or 0 for none


class PostedCard(Struct, frozen=True, array_like=True):
    message: int
    step: int  # with `number`, its place in the log; 0 for a card that is not there, such as a recap
    number: int
    key: str
    role: Role
    play: str  # "fight" or "chase"
    turn: int  # the id of that play's turn when it was posted
    controls: int
    least: int  # how many of them it keeps while it asks something
    has_news: bool  # whether a turn card tells of more than whose turn it is
    shown: Look | None  # None when two edits crossed, and either may have been the last
    fate: Fate = "standing"


class Edit(Struct, frozen=True):
    card: PostedCard
    look: Look


def posted_card(
    report: Report, state: ChannelState, message: int, step: int, number: int, *, opens: bool
) -> PostedCard:
    """The report's offers are those that its message shows."""
    scopes = {offer.press.scope for offer in report.offers}
    play = "chase" if state.chase and ("chase" in scopes or not state.encounter) else "fight"
    turn = views.turn_ids(state).get(play, NO_PLAY)
    controls, role = len(report.offers), _role(report, opens=opens)
    return PostedCard(
        message,
        step,
        number,
        report.key,
        role,
        play,
        turn,
        controls,
        least=fewest_needed(report.offers),
        has_news=bool(report.news),
        shown=_stamped(report, controls) if _is_redrawn(role, play, step) else Look(controls=controls),
    )


def _role(report: Report, *, opens: bool) -> Role:
    if report.key in views.TURN_CARDS:
        return "turn"
    if opens:
        return "opening"
    return "question" if report.tone == "waiting" else "result"


def with_card(board: Sequence[PostedCard], new: PostedCard) -> list[PostedCard]:
    """A card that is drawn over another takes its place. One that only shares its key replaces it."""
    cards = []
    for card in board:
        if card.message == new.message:
            new = replace(new, role="opening") if card.role == "opening" else new
        elif (
            new.step
            and new.key
            and card.key == new.key
            and card.fate == "standing"
            and card.turn != LONG_OVER
        ):
            cards.append(replace(card, fate="replaced"))
        else:
            cards.append(card)
    return [*cards, new]


def with_play_begun(board: Sequence[PostedCard], play: str) -> list[PostedCard]:
    """Every fight begins at the same turn id, which must not wake the last one's cards."""
    return [
        replace(card, turn=LONG_OVER) if card.play == play or card.turn == NO_PLAY else card for card in board
    ]


def with_step_undone(board: Sequence[PostedCard], step: int, keys: Set[str]) -> list[PostedCard]:
    """`keys` are those of the step's cards, which an earlier undo or a recap may have posted again."""
    return [
        replace(card, fate="undone")
        if card.step == step or (card.key in keys and card.fate == "standing")
        else card
        for card in board
    ]


def edits_due(board: Sequence[PostedCard], channel: Channel) -> list[Edit]:
    """Those that take away the most controls come first, and then the newest."""
    live = _live_controls(board, channel.state)
    turns = views.turn_ids(channel.state)
    wanted = (Edit(card, _look(card, channel, turns, live.get(card.message, 0))) for card in reversed(board))
    due = [edit for edit in wanted if edit.look != edit.card.shown]
    return sorted(due, key=lambda edit: edit.look.controls - (edit.card.shown or edit.look).controls)


def after_edit(board: Sequence[PostedCard], edit: Edit) -> list[PostedCard]:
    if edit.look.face == "deleted":
        return without(board, edit.card)
    return [replace(card, shown=edit.look) if card == edit.card else card for card in board]


def without(board: Sequence[PostedCard], gone: PostedCard) -> list[PostedCard]:
    return [card for card in board if card != gone]


def trimmed(board: Sequence[PostedCard]) -> list[PostedCard]:
    """The oldest cards are forgotten, first those that have no controls left."""
    by_worth = sorted(board, key=lambda card: card.shown is None or card.shown.controls > 0)
    kept = {card.message for card in by_worth[-KEPT_CARDS:]}
    return [card for card in board if card.message in kept]


def _look(card: PostedCard, channel: Channel, turns: dict[str, int], controls: int) -> Look:
    if card.role == "turn" and (card.fate != "standing" or not _is_current(card, turns)):
        return Look("news" if card.has_news and card.fate != "undone" else "deleted")
    if _is_redrawn(card.role, card.play, card.step) and (present := present_turn_card(channel)):
        return _stamped(with_map(present, channel.state.encounter), controls)
    return Look(controls=controls) if card.fate == "standing" else Look(card.fate)


def _stamped(turn_card: Report, controls: int) -> Look:
    return Look(controls=controls, stamp=stamp_of(turn_card), map=map_stamp_of(turn_card))


def _is_redrawn(role: Role, play: str, step: int) -> bool:
    """Whether a card is kept up to date, which takes the log's copy of it."""
    return role == "turn" and play == "fight" and bool(step)


def _is_current(card: PostedCard, turns: dict[str, int]) -> bool:
    return card.turn == turns.get(card.play, NO_PLAY)


def _live_controls(board: Sequence[PostedCard], state: ChannelState) -> dict[int, int]:
    """By message. Open prompts come first, then the turn card, then this turn's results, newest first."""
    turns = views.turn_ids(state)
    cards = _newest_of_each_key(card for card in board if card.fate == "standing" and card.controls)
    current = [card for card in cards if _is_current(card, turns)]
    if not state.in_play:
        asking = [card for card in current if card.role == "question"][:MOST_QUESTIONS_BETWEEN_FIGHTS]
        newest = {card.message: min(card.controls, MOST_LIVE_AFTER_THE_END) for card in current[:1]}
        return newest | {card.message: card.controls for card in asking}
    waiting = views.open_cards(state)
    prompts = [card for card in cards if card.key in waiting or _still_asks(card, turns)]
    room = MOST_LIVE - sum(len(each.offers) for each in views.trackers(state).values())
    live = _shared(prompts, room - LEAST_ON_A_TURN_CARD)
    room -= sum(live.values())
    current = [card for card in current if card.message not in live]
    for card in current:
        if card.role in ("opening", "turn"):
            fitting = max(room, LEAST_ON_A_TURN_CARD) if prompts else card.controls
            live[card.message] = min(card.controls, fitting)
            room -= live[card.message]
    for place, card in enumerate(each for each in current if each.role == "result"):
        if card.controls > room and (place or prompts):
            break
        live[card.message] = card.controls
        room -= card.controls
    return live


def _shared(prompts: Sequence[PostedCard], room: int) -> dict[int, int]:
    """Each has the least that it needs. The rest of the room is dealt out to them, oldest first."""
    live = {card.message: card.least for card in prompts}
    for count in range(1, max((card.controls for card in prompts), default=0)):
        for card in reversed(prompts):
            if live[card.message] == count < card.controls and sum(live.values()) < room:
                live[card.message] += 1
    return live


def _still_asks(card: PostedCard, turns: dict[str, int]) -> bool:
    """A question outside the rules, such as for consent, stays open for as long as its play."""
    return card.role == "question" and card.play in turns and card.turn != LONG_OVER


def _newest_of_each_key(cards: Iterable[PostedCard]) -> list[PostedCard]:
    """Newest first."""
    newest: dict[str | int, PostedCard] = {}
    for card in reversed(list(cards)):
        newest.setdefault(card.key or card.message, card)
    return list(newest.values())
