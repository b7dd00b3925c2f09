"""The party's card, and the panels that it opens."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.errors import Refusal, Stale
from bot.model.people import REFEREE, Player
from bot.model.record import Entry, Note, Offer, Report, Row
from bot.model.requests import Press
from bot.model.step import Context
from bot.resolver import characters
from bot.resolver.lending import Present, gathered
from bot.resolver.rulesets import DEFAULT_RULES, RULESETS, ruleset_of
from bot.rules.common.panels.address import Address, opener
from bot.rules.common.panels.pages import Chosen, HasPanels
from bot.rules.common.recovery import CARE_PAGE, DOWNTIME_PAGE, HasRecovery

JOIN, BRING = "party-join", "party-bring"
PARTY_KEY = "party"


def bring_offer(party_id: int, label: str = "Bring party") -> Offer:
    return Offer(label, Press("table", BRING, party_id))


def card(party_id: int, gm: Player, members: Sequence[Present], title: str, *notes: Entry) -> Report:
    """A member who is not `in_party` for the moment is in a fight."""
    offers = [Offer("Join", Press("table", JOIN, party_id), style="primary")]
    if isinstance(RULESETS[members[0].character.rules if members else DEFAULT_RULES], HasRecovery):
        offers.append(opener("Care…", CARE_PAGE, party_id, scope="table"))
        offers.append(opener("Downtime…", DOWNTIME_PAGE, party_id, scope="table"))
    offers.append(bring_offer(party_id, "Start fight"))
    standing = [
        {
            "name": each.character.sheet.name,
            "player": each.player.name,
            "fighting": not each.in_party,
            "sheet": characters.character_rules(each.character.rules).as_json(each.character),
        }
        for each in members
    ]
    consent = Note(
        f"{gm.name} is the GM. Joining shows your health and Edge here, and lets the GM bring your "
        "character into fights, and damage and heal them in between.",
        detail=True,
    )
    return Report(
        title=title,
        entries=(*_rows(members), *notes, consent),
        offers=tuple(offers),
        key=PARTY_KEY,
        data={"party": {"gm": gm.name, "members": standing}},
    )


def _rows(members: Sequence[Present]) -> list[Row]:
    """Gathered together, since one may sustain a spell on another."""
    if not members:
        return []
    encounter = gathered(members, REFEREE).require_encounter()
    ruleset = ruleset_of(encounter)
    if isinstance(ruleset, HasRecovery):
        by_id = ruleset.party_rows(encounter)
        rows = [by_id[each.id] for each in members]
    else:
        by_name = {each.name: each for each in ruleset.tracker(encounter).entries if isinstance(each, Row)}
        names = (encounter.combatants[each.id].name for each in members)
        rows = [replace(by_name[name], score="", place="waiting") for name in names]
    return [
        replace(
            row,
            name=member.character.sheet.name,
            effects=row.effects if member.in_party else (*row.effects, "in a fight"),
        )
        for member, row in zip(members, rows, strict=True)
    ]


def require_recovery(rules: str) -> None:
    if not isinstance(RULESETS[rules], HasRecovery):
        raise Refusal(f"{RULESETS[rules].name} has no rest or refresh here. Use /heal, or /character set.")


def is_party_panel(press: Press) -> bool:
    return Address.of(press).page in (CARE_PAGE, DOWNTIME_PAGE)


def panel(cast: Sequence[Present], press: Press, context: Context) -> Report | Chosen:
    encounter = gathered(cast, context.caller).require_encounter()
    ruleset = ruleset_of(encounter)
    if not (isinstance(ruleset, HasRecovery) and isinstance(ruleset, HasPanels)):
        raise Stale(f"{ruleset.name} has no care or rest between fights here. Use /heal.")
    return ruleset.panel(encounter, press, context)
