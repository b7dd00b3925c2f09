"""The short form: a character typed in a few boxes."""

from bot.errors import NotYours, Refusal
from bot.model.encounter import MAX_COMBATANTS
from bot.model.people import Caller
from bot.model.record import Form, FormField
from bot.model.requests import AddCombatant, Press
from bot.model.setup_requests import TYPE_NPC
from bot.resolver.rulesets import Encounter, ruleset_of


def form(encounter: Encounter, press: Press, caller: Caller) -> Form:
    _require_allowed(press, caller)
    setup = ruleset_of(encounter).setup
    fields = (
        FormField("name", "Name"),
        FormField("stats", "Stats: change these, and add any more", setup.example_stats, False, long=True),
        FormField("weapons", "Weapons, with commas; the last is in hand", setup.example_weapons, False),
    )
    if press.verb == TYPE_NPC:
        return Form("Add opposition", press, (*fields, FormField("count", "How many", "1")))
    return Form("Join the fight", press, fields)


def addition(press: Press, caller: Caller) -> AddCombatant:
    """The request that the answers make."""
    _require_allowed(press, caller)
    answers = {key: text.strip() for key, text in press.fields.items()}
    count = answers.get("count", "1")
    if not (count.isdecimal() and 1 <= int(count[:9]) <= MAX_COMBATANTS):
        raise Refusal(f"How many is a whole number from 1 to {MAX_COMBATANTS}, such as 3.")
    return AddCombatant(
        name=answers.get("name", ""),
        stats=answers.get("stats") or None,
        weapons=answers.get("weapons") or None,
        count=int(count[:9]),
        player=None if press.verb == TYPE_NPC else caller.player,
    )


def _require_allowed(press: Press, caller: Caller) -> None:
    if press.verb == TYPE_NPC and not caller.is_gm:
        raise NotYours("Only the GM may add opposition. Join brings you into the fight.")
