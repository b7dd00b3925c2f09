"""Turning wireless off and on."""

from bot.errors import Refusal
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.effects import add_effect, remove_effect
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.matrix.icons import owns
from bot.rules.sr5.mechanics.vehicles.handover import check_links
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.devices import WIRELESS_OFF, is_shut_down
from bot.rules.sr5.state.matrix import LINK_LOCKED, Icon, has_deck, interface_of
from bot.rules.sr5.state.rigging import TAKEN_OVER

WIRELESS_ON = "wireless-on"


def switch(context: ActContext) -> None:
    """Their own, or that of machines of theirs. A value wins, for `action:wireless value:on`."""
    fight, actor = context.fight, context.actor
    setting = context.value_among(("off", "on"), "off" if context.row.id == WIRELESS_OFF else "on")
    subjects = context.targets or [actor]
    for who in subjects:
        _check(fight, actor, who, setting)
    fight.revise(title=fight.exchange.title.replace(context.row.name, f"Wireless {setting.title()}"))
    context.pay()
    for who in subjects:
        if setting == "off":
            add_effect(fight, who.id, WIRELESS_OFF)
        else:
            remove_effect(fight, who.id, WIRELESS_OFF)
        fight.verdict(f"{who.name}'s wireless is {setting}")
    if setting == "off":
        fight.note(
            "Only a cable reaches those devices now. Wireless bonuses and remote control are lost.",
            detail=True,
        )
        check_links(fight)


def _check(fight: Fight, actor: Combatant, who: Combatant, setting: str) -> None:
    if not who.traits.has_icon or who.traits.virtual:
        raise Refusal(f"{who.name} has no wireless to switch.")
    if not owns(fight.encounter, actor, Icon(who.id)):
        raise Refusal(f"{who.name} is not {actor.name}'s. Leave out target, or say who acts with as.")
    if who.has(WIRELESS_OFF) == (setting == "off"):
        raise Refusal(f"{who.name}'s wireless is {setting} already.")
    if is_shut_down(who):
        require_free(fight, who.id, "action")
    if setting == "on":
        return
    if who.id != actor.id and who.has(TAKEN_OVER):
        fight.forbid(
            f"{who.name} has been taken over, and does not listen. "
            "/matrix action:reboot device wipes the marks on it."
        )
    if who.has(LINK_LOCKED):
        require_free(fight, who.id, "disconnect")
    if who.rigging.control == "jumped-in" and not who.rigging.cabled:
        fight.forbid(f"That would dump whoever is jumped into {who.name}. /act action:jump out comes first.")
    if interface_of(who) != "ar":
        fight.forbid(f"{who.name} is in VR. /matrix action:switch interface mode value:AR comes first.")


def timely_switch(fight: Fight, who: Combatant) -> tuple[str, ...]:
    """The act that is worth a tap. Off is, once the other side has a hacker whom the table knows of."""
    if who.has(WIRELESS_OFF):
        return (WIRELESS_ON,)
    if not who.traits.has_icon or who.traits.virtual or interface_of(who) != "ar":
        return ()
    foes = (each for each in fight.everyone if each.team != who.team and each.is_up and has_deck(each))
    knows = who.player is None or who.matrix.alerted
    return (WIRELESS_OFF,) if any(knows or not fight.encounter.hides(each) for each in foes) else ()


PROCEDURES = {WIRELESS_OFF: switch, WIRELESS_ON: switch}
