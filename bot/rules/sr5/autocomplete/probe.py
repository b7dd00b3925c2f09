"""What a half-typed command would do, found by rehearsing it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from bot.model.choices import Choice, Typing
from bot.model.requests import Attack
from bot.rules.common.legality import is_legal
from bot.rules.common.on_the_map.sight import nearest_first
from bot.rules.common.roster import find_actors
from bot.rules.sr5.actions.attack.area.blasts import read_metres
from bot.rules.sr5.actions.on_the_road import imposed_on
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.exchange.runner import PLAYS
from bot.rules.sr5.mechanics.distances import read_distance
from bot.rules.sr5.mechanics.hands import find_weapon
from bot.rules.sr5.mechanics.vehicles.drone_turns import embodied
from bot.rules.sr5.odds.rehearsal import rehearse
from bot.rules.sr5.odds.typical import first_up, hide_npcs, typical
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.exchange import Play
from bot.rules.sr5.state.weapon import Weapon

# Someone who is jumped in gives these with the machine's weapons.
WEAPON_COMMANDS = ("attack", "calledshot", "suppress", "reload", "odds", "advise")


@dataclass
class CompletionProbe:
    fight: Fight
    typing: Typing

    def other(self, option: str) -> str | None:
        return self.typing.others.get(option) or None

    @cached_property
    def actor(self) -> Combatant:
        """Refuses for someone else's combatant, so nothing of an NPC's is offered to a player."""
        who = first_up(find_actors(self.fight.encounter, self.other("as"), self.fight.caller))
        return embodied(self.fight.encounter, who) if self.typing.command in WEAPON_COMMANDS else who

    @property
    def weapon(self) -> Weapon:
        return find_weapon(self.actor, (self.other("weapon") or "").split(",")[0])

    @cached_property
    def foes(self) -> list[Combatant]:
        """Everyone else who is alive, the other side first."""
        others = [each for each in self.fight.everyone if each.id != self.actor.id and each.status != "dead"]
        if self.fight.encounter.map:
            others.sort(key=lambda each: nearest_first(self.fight.encounter, self.actor.id, each.id))
        return sorted(others, key=lambda each: (each.team == self.actor.team, not each.is_up))

    @cached_property
    def targets(self) -> list[str]:
        """The targets typed, or else one of each likely kind: a choice is offered if it suits any."""
        return self._known[1]

    def allows(self, request: Play) -> bool:
        return is_legal(self._rehearse, request)

    def _rehearse(self, request: Play) -> None:
        encounter, actor_id = self._known[0], self.actor.id
        imposed = imposed_on(encounter, [actor_id], request, None)
        PLAYS[type(request)](rehearse(encounter, actor_id, request, imposed), request)

    def allows_attack(self, **options: Any) -> bool:
        """With the options that are filled in already."""
        typed = {key: self.other(key) for key in ("weapon", "action", "shot", "location")}
        if is_legal(read_distance, self.other("range") or ""):
            typed["range"] = self.other("range")
        request = replace(Attack(target="", switches=self.other("with")), **typed | options)
        return any(self.allows(replace(request, target=target)) for target in self.targets)

    @cached_property
    def _known(self) -> tuple[Encounter, list[str]]:
        """The fight as the caller may know it, since what is legal against an NPC tells on their numbers."""
        fight = self.fight.scratch()
        typed = self.other("target") or self.other("targets")
        hide_npcs(fight, [self.actor])
        if typed and is_legal(read_metres, fight.encounter, typed):
            hide_npcs(fight, [fight[each] for each in read_metres(fight.encounter, typed)])
            return fight.encounter, [typed]
        likely = self._likely_targets()
        hide_npcs(fight, [*likely, *self.foes[:2]])
        # Before anyone else has joined, there is still something to offer.
        likely = likely or [fight.put(typical(Combatant(id=-1, name="someone to come")))]
        return fight.encounter, [each.name for each in likely]

    def _likely_targets(self) -> list[Combatant]:
        encounter, who = self.fight.encounter, self.actor
        hold = encounter.hold_of(who)
        close = {opening.against for opening in who.openings} | ({hold.holder, hold.held} if hold else set())

        def kind(each: Combatant) -> tuple[object, ...]:
            hidden = self.fight.hides_from_caller(each)
            gear = None if hidden else (bool(each.in_hand), bool(each.armor))
            ailments = frozenset(effect.id for effect in each.effects)
            return each.id in close and each.id, each.kind, each.summoner, each.is_up, ailments, gear

        unlike: dict[tuple[object, ...], Combatant] = {}
        for each in self.foes:
            unlike.setdefault(kind(each), each)
        return list(unlike.values())


# It gives the legal values of one option.
Lister = Callable[[CompletionProbe], Iterable[Choice]]
