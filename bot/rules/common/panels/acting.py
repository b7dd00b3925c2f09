"""What the action panels of several games have in common."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from bot.errors import Refusal
from bot.model.choices import Choice, Typing
from bot.model.encounter import BaseCombatant, C, Prompt
from bot.model.panels import ACTIONS_PAGE, ANSWERS_PAGE
from bot.model.record import Entry, Note, Offer
from bot.model.requests import Scope, SetOrder
from bot.model.wording import signed
from bot.rules.common.panels.address import opener
from bot.rules.common.panels.few import own_actions
from bot.rules.common.panels.menus import Item
from bot.rules.common.panels.panel import Action, Panel
from bot.rules.common.panels.setup_openers import NotInTheChase, NotInTheFight
from bot.rules.common.working_copy import WorkingCopy

MOST_MODIFIER = 10
# More are easier to read in a menu.
MOST_BUTTONS = 8


def actions_opener(combatant_id: int, scope: Scope = "fight") -> Offer:
    """Whoever does not play that combatant gets their own."""
    return opener("Actions…", ACTIONS_PAGE, combatant_id, scope=scope)


def other_opener(action_id: int, scope: Scope = "fight") -> Offer:
    return opener("Other…", ANSWERS_PAGE, action_id, scope=scope)


def own_combatants(working: WorkingCopy[Any, C], panel: Panel) -> list[C]:
    """Those whom the presser plays: the page's combatant first, then whoever has the turn."""
    own = [each for each in working.everyone if working.caller.controls(each.player)]
    if not own:
        raise NotInTheFight if panel.scope == "fight" else NotInTheChase
    return sorted(own, key=lambda each: (each.id != panel.ref, each.id != working.encounter.actor))


def pick_actor(panel: Panel, own: Sequence[C]) -> C:
    if len(own) == 1:
        return own[0]
    picked = panel.pick("y", "Act as", [Item(str(each.id), f"As {each.name}") for each in own])
    return next(each for each in own if str(each.id) == picked)


def typing_as(who: BaseCombatant, command: str, option: str, **others: str | None) -> Typing:
    """What to ask autocomplete for an option's legal values. `switches` stands for `with`."""
    filled = {"with" if key == "switches" else key: value for key, value in others.items() if value}
    return Typing(command, option, "", filled | {"as": who.name})


def items_of(choices: Iterable[Choice], group: str = "") -> list[Item]:
    return [Item(each.value, detail=each.detail, group=group) for each in choices]


def pick_optional(
    panel: Panel, key: str, label: str, without: str, items: Sequence[Item], default: str = ""
) -> str | None:
    """A menu whose first line, `without`, leaves the option out."""
    if not items:
        return None
    return panel.pick(key, label, [Item("", without, group=items[0].group), *items], default) or None


def pick_modifier(panel: Panel, key: str = "m", what: str = "Modifier") -> int:
    starts_with_initials = what[:2].isupper()
    unmodified = f"No {what}" if starts_with_initials else f"No {_mid_sentence(what)}"
    items = [
        Item(str(number), f"{what} {signed(number)}" if number else unmodified)
        for number in range(-MOST_MODIFIER, MOST_MODIFIER + 1)
    ]
    return int(panel.pick(key, what, items, "0"))


def pick_squad(panel: Panel, who: C, able: Sequence[C], together: str = "All") -> str:
    """Who acts, as `as` takes it: the actor alone, or all of their group who are `able`."""
    squad = [each for each in able if who.group and each.group == who.group]
    return pick_together(panel, who, squad, f"{together} {len(squad)} of {who.group}")


def pick_together(panel: Panel, who: C, squad: Sequence[C], label: str) -> str:
    if len(squad) < 2:
        return who.name
    items = [Item("", f"{who.name} alone"), Item("all", label)]
    return ",".join(each.name for each in squad) if panel.pick("g", "Alone or together", items) else who.name


def say_preview(panel: Panel, work_out: Callable[[], Iterable[Entry]]) -> None:
    """The live line, or else why the choices so far would be refused."""

    def entries() -> list[Entry]:
        try:
            return list(work_out())
        except Refusal as refusal:
            return [Note(refusal.text, tone="warning")]

    panel.say_if_shown(entries)


def stand_in_note(names: str) -> Note:
    return Note(f"Typical numbers stand in for {names}.", detail=True)


def offer_orders(panel: Panel, who: BaseCombatant, orders: Iterable[Choice]) -> None:
    actions = (
        Action(f"Standing order: {each.value}", SetOrder(actor=who.name, order=each.value), each.detail)
        for each in orders
    )
    panel.action_menu("o", "Standing order…", actions)


def offer_answers(
    working: WorkingCopy[Any, C], panel: Panel, offers_of: Callable[[Sequence[Prompt]], list[Offer]]
) -> None:
    """The page behind Other…: every answer of the presser's to one card."""
    encounter = working.encounter
    asked = [each for each in encounter.prompts if each.action == panel.ref]
    panel.title = "Your answer"
    if not asked:
        panel.say(Note("That card has closed. Here is what is still open.", tone="warning"))
    own = [
        each for each in asked or encounter.prompts if working.caller.controls(working[each.subject].player)
    ]
    # A set of buttons for each prompt, so that another player's answer leaves them good.
    offers = [offer for prompt in own for offer in offers_of([prompt])]
    actions = list(own_actions(encounter, working.caller, offers))
    panel.say(*(Note(f"{prompt.question}.") for prompt in own))
    if not actions:
        panel.say(Note("There is nothing here for you to answer."))
    if len(actions) > MOST_BUTTONS:
        panel.action_menu("c", "Answer…", actions)
        return
    for action in actions:
        panel.action(action.label, action.request, action.style)


def _mid_sentence(label: str) -> str:
    """An abbreviation, such as TN, keeps its capitals."""
    return label if label[:2].isupper() else label[0].lower() + label[1:]
