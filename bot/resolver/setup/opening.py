"""The opening card, and the same controls in My view once that card is gone."""

from msgspec.structs import replace

from bot.model.people import Caller
from bot.model.record import Note, Offer, Report
from bot.model.requests import Press
from bot.resolver.rulesets import Encounter, ruleset_of
from bot.resolver.setup.maps import map_menu
from bot.rules.common.panels.address import opener
from bot.rules.common.panels.setup_openers import FINISH, JOIN

OPENING_KEY = "opening"
SCENE = opener("Scene…", "scene", scope="table")
WHO_DO_YOU_PLAY = JOIN.press
# What scripts of release 0.2.0 press. It brings in the active character at once.
JOIN_AT_ONCE = Offer("Join", Press("table", "join"), in_panel=True)


def opening_card(encounter: Encounter, gm: Caller) -> Report:
    ruleset = ruleset_of(encounter)
    roll_initiative = Offer("Roll initiative", ruleset.tracker(encounter).offers[0].press)
    for_scripts = (JOIN_AT_ONCE,) if ruleset.characters else ()
    return Report(
        title="A fight begins",
        entries=(
            Note("Players, press Join. You need no sheet: there are ready-made ones."),
            Note(f"{gm.player.name} is the GM, who adds the opposition and then rolls initiative."),
            Note(
                "Once it is under way, the GM finds these under My view, on the pinned tracker.", detail=True
            ),
        ),
        footer=ruleset.name,
        offers=(*for_scripts, JOIN, *_gm_offers(encounter), roll_initiative, map_menu(encounter)),
        key=OPENING_KEY,
    )


def with_party_button(card: Report, bring: Offer) -> Report:
    """The opening card has no room for a sixth control, so Scene… is then left to My view."""
    *earlier, last = card.offers
    if card.key == OPENING_KEY:
        earlier = [replace(each, in_panel=True) if each == SCENE else each for each in earlier]
    return replace(card, offers=(*earlier, bring, last))


def my_view_offers(encounter: Encounter, caller: Caller) -> tuple[Offer, ...]:
    if not caller.is_gm:
        is_in = any(caller.owns(who.player) for who in encounter.combatants.values())
        return (replace(JOIN, label="Characters…", style="plain") if is_in else JOIN,)
    has_npcs = any(not who.player for who in encounter.with_unseen().combatants.values())
    unseen = [opener("Unseen…", "unseen", scope="table")] if has_npcs else []
    map_editor = [opener("Change map…", "map", scope="table")] if encounter.map else []
    return (*_gm_offers(encounter), *unseen, *map_editor, FINISH, map_menu(encounter))


def _gm_offers(encounter: Encounter) -> list[Offer]:
    offers = [opener("Opposition…", "opposition", scope="table")]
    if ruleset_of(encounter).setup.scene:
        offers.append(SCENE)
    return offers
