"""Named effects, such as Prone or the GM's own: putting them on, and taking them off."""

import re

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model import requests
from bot.model.names import clean_name, find, matches, slug
from bot.model.wording import listed
from bot.rules.common.limits import require_room_for_effect
from bot.rules.common.roster import controlled
from bot.rules.sr2.fight.state import Effect
from bot.rules.sr2.fight.working_copy import Fight

EFFECTS = ("Blinded", "Deafened", "Prone")


def put_effect(fight: Fight, who_id: int, effect: Effect) -> None:
    drop_effect(fight, who_id, effect.name)
    fight.change(who_id, effects=(*fight[who_id].effects, effect))


def drop_effect(fight: Fight, who_id: int, name: str) -> None:
    fight.change(
        who_id, effects=tuple(each for each in fight[who_id].effects if slug(each.name) != slug(name))
    )


def add_effect(fight: Fight, request: requests.AddEffect) -> None:
    known = matches(request.name, [(name, name) for name in EFFECTS])
    effect = Effect(known[0][1] if known else clean_name(request.name), request.modifier or 0)
    if request.duration:
        if not (
            match := re.fullmatch(
                r"([1-9][0-9]{0,2})\s*(?:rounds?|turns?)?", request.duration.strip().lower()
            )
        ):
            raise Refusal("In Shadowrun 2 a duration is a number of rounds, as in duration:2 rounds.")
        effect = replace(effect, until=max(fight.encounter.turn.number, 1) + int(match[1]) - 1)
    targets = controlled(fight.encounter, request.target, fight.caller)
    for who in targets:
        require_room_for_effect(who.name, len(who.effects))
        put_effect(fight, who.id, effect)
    discreet = bool(request.modifier) and any(map(fight.encounter.hides, targets))
    fight.report(f"{listed(who.name for who in targets)}: {effect.name}", discreet=discreet)


def remove_effect(fight: Fight, request: requests.RemoveEffect) -> None:
    targets = controlled(fight.encounter, request.target, fight.caller)
    named = [(each.name, each.name) for who in targets for each in who.effects]
    name = find(request.name, named, "effect", "A wounded limb mends with /heal.")
    for who in targets:
        drop_effect(fight, who.id, name)
    fight.report(f"{name} ends for {listed(who.name for who in targets)}")


def expire(fight: Fight) -> None:
    for who in fight.everyone:
        for effect in who.effects:
            if 0 < effect.until <= fight.encounter.turn.number:
                drop_effect(fight, who.id, effect.name)
                fight.note(f"{effect.name} ends for {who.name}.")
