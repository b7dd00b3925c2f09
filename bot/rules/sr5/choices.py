"""Autocomplete: only what is legal now, found by trying it on a scratch copy of the fight."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.choices import Choice, Typing
from bot.model.requests import Act, Attack
from bot.rules.common.roster import controlled, find_actors, find_combatants, name_choices
from bot.rules.sr5 import gm_effects
from bot.rules.sr5.acts.act import begin_deed
from bot.rules.sr5.attack.called import locations_for, pick_names, read_call
from bot.rules.sr5.attack.plan import prepare
from bot.rules.sr5.combatant import Combatant
from bot.rules.sr5.distances import BANDS
from bot.rules.sr5.edge_plays import TRIGGER, can_pull_trigger
from bot.rules.sr5.environment import PENALTIES
from bot.rules.sr5.fight import Fight
from bot.rules.sr5.hands import find_weapon
from bot.rules.sr5.monitors import health_word
from bot.rules.sr5.reloading import methods_for
from bot.rules.sr5.roster import ORDERS
from bot.rules.sr5.rows.actions import ACTS, ATTACKS, DEFENSES, EDGE_USES, SPELLS, SWITCHES
from bot.rules.sr5.rows.gear import AMMO, TOXINS, WARHEADS, WEAPONS
from bot.rules.sr5.rows.shots import SHOTS
from bot.rules.sr5.weapon import UNARMED, Weapon
from bot.rules.sr5.weapon_stats import weapon_text

DURATIONS = ("1 turn", "2 turns", "3 turns", "1 minute", *gm_effects.ENDINGS)
STAND_IN = Combatant(id=-1, name="someone")


@dataclass
class Asking:
    fight: Fight
    typing: Typing

    def other(self, option: str) -> str | None:
        return self.typing.others.get(option) or None

    @cached_property
    def actor(self) -> Combatant:
        """Refuses for someone else's combatant, so nothing of an NPC's is offered to a player."""
        return find_actors(self.fight.encounter, self.other("as"), self.fight.caller)[0]

    @property
    def weapon(self) -> Weapon:
        return find_weapon(self.actor, (self.other("weapon") or "").split(",")[0])

    @cached_property
    def foes(self) -> list[Combatant]:
        others = [each for each in self.fight.everyone if each.id != self.actor.id and each.status != "dead"]
        return sorted(others, key=lambda each: (each.team == self.actor.team, not each.is_up))

    @cached_property
    def target_lists(self) -> list[list[Combatant]]:
        """The targets typed, or else a few likely ones: a choice is offered if it is legal against any."""
        if typed := self.other("target"):
            return [find_combatants(self.fight.encounter, typed)]
        hold = self.fight.encounter.hold_of(self.actor)
        near = [each for each in self.foes if hold and each.id in (hold.holder, hold.held)]
        unlike = {
            (each.is_machine, bool(each.in_hand), each.has("prone")): each for each in reversed(self.foes)
        }
        return [[each] for each in (*near, *unlike.values())] or [[STAND_IN]]

    def allows_attack(self, **options: str | None) -> bool:
        typed = {
            "weapon": self.other("weapon"),
            "action": self.other("action"),
            "switches": self.other("with"),
        } | options
        request = replace(Attack(target=""), **typed)
        wants_two = options.get("shot") == SHOTS["through-and-through"].name
        lists = [(each * 2)[:2] if wants_two else each[:1] for each in self.target_lists]
        return any(
            _is_legal(lambda targets=targets: prepare(self.fight.scratch(), self.actor.id, request, targets))
            for targets in lists
        )


def choices(fight: Fight, typing: Typing) -> list[Choice]:
    family = typing.command.split()[0]
    lister = (
        LISTERS.get(f"{typing.command} {typing.option}")
        or LISTERS.get(f"{family} {typing.option}")
        or LISTERS.get(typing.option)
    )
    return list(lister(Asking(fight, typing))) if lister else []


def _is_legal(attempt: Callable[..., object]) -> bool:
    try:
        attempt()
    except Refusal:
        return False
    return True


def _everyone(asking: Asking) -> list[Choice]:
    return name_choices(asking.fight.encounter, asking.fight.everyone)


def _own(asking: Asking) -> list[Choice]:
    return name_choices(
        asking.fight.encounter,
        [each for each in asking.fight.everyone if asking.fight.caller.controls(each.player)],
    )


def _foes(asking: Asking) -> list[Choice]:
    try:
        foes = asking.foes
    except Refusal:
        foes = asking.fight.everyone
    return [Choice(each.name, health_word(each)) for each in foes] + name_choices(
        asking.fight.encounter, foes
    )[len(foes) :]


def _carried(asking: Asking) -> Iterator[Choice]:
    yield from (Choice(weapon.name, weapon_text(weapon)) for weapon in asking.actor.weapons)


def _usable(asking: Asking) -> Iterator[Choice]:
    usable = [weapon for weapon in asking.actor.weapons if not weapon.dropped and not weapon.destroyed]
    if asking.typing.command == "suppress":
        usable = [weapon for weapon in usable if "FA" in weapon.modes]
    else:
        usable.append(UNARMED)
    yield from (Choice(weapon.name, weapon_text(weapon)) for weapon in usable)


def _attack_actions(asking: Asking) -> Iterator[Choice]:
    yield from (Choice(row.name, row.numbers()) for row in ATTACKS if asking.allows_attack(action=row.name))


def _shots(asking: Asking) -> Iterator[Choice]:
    """Special ammunition's shots come first, since they are why it was loaded."""
    for row in sorted(SHOTS, key=lambda each: each.family != "ammo"):
        places = [locations_for(row)[0].name, locations_for(row)[-1].name] if row.located else [None]
        actions = (
            [asking.other("action")]
            if asking.other("action") or not row.ap_per_round
            else ["double tap", "burst", "full auto"]
        )
        legal = (
            asking.allows_attack(shot=row.name, location=place, action=action)
            for place in places
            for action in actions
        )
        if row.id != "specific-target" and any(legal):
            yield Choice(row.name, row.brief())


def _locations(asking: Asking) -> Iterator[Choice]:
    shot = SHOTS.find(asking.other("shot") or "")
    for row in locations_for(shot) if shot.located else ():
        if asking.allows_attack(shot=shot.name, location=row.name):
            yield Choice(row.name, row.brief())


def _effect_picks(asking: Asking) -> Iterator[Choice]:
    if call := read_call(Attack(target="", shot=asking.other("shot"), location=asking.other("location"))):
        yield from (Choice(name) for name, _ in pick_names(call.shot, call.location))


def _ranges(asking: Asking) -> Iterator[Choice]:
    row = None if asking.typing.command in ("combat scene", "cast") else asking.weapon.ranges
    scale = asking.actor.rating("strength") if row and row.by_strength else 1
    if asking.typing.text.strip()[:1].isdigit():
        yield Choice(asking.typing.text.strip(), "metres")
    for band, name in enumerate(BANDS):
        dice = f"{PENALTIES[band]} dice".replace("-", "−")
        yield Choice(name, f"up to {row.bands[band] * scale} m, {dice}" if row else dice)


def _switches(asking: Asking) -> Iterator[Choice]:
    unfit = "ranged" if asking.weapon.is_melee else ""
    yield from (
        Choice(row.name, row.numbers() or row.summary) for row in SWITCHES if not unfit or row.only != unfit
    )


def _acts(asking: Asking) -> Iterator[Choice]:
    for row in ACTS:
        target = asking.other("target") or (
            asking.target_lists[0][0].name if row.targeted and asking.foes else None
        )
        request = Act(action=row.name, target=target, switches=asking.other("with"))
        if _is_legal(
            lambda row=row, request=request: begin_deed(asking.fight.scratch(), row, request, asking.actor.id)
        ) and (
            not row.attack
            or asking.allows_attack(action=row.attack, switches=f"{asking.other('with') or ''},interrupt")
        ):
            yield Choice(row.name, row.numbers())


def _act_values(asking: Asking) -> Iterator[Choice]:
    row = ACTS.find(asking.other("action") or "")
    if row.value == "the weapon":
        yield from _carried(asking)
    elif row.id == "change-mode":
        yield from map(Choice, asking.weapon.modes)
    elif " or " in row.value:
        yield from (Choice(each.strip()) for each in row.value.replace(" or ", ",").split(","))


def _edge_uses(asking: Asking) -> Iterator[Choice]:
    who = asking.fight.operator(asking.actor.id)
    fitting = {TRIGGER.id: can_pull_trigger(asking.fight, who), "not-dead-yet": who.status == "dead"}
    for row in EDGE_USES:
        if fitting.get(row.id, True) and (who.stat("edge") if row.burn else who.edge_left >= row.points):
            yield Choice(row.name, f"{row.numbers()}: {row.summary}")


def _spells(asking: Asking) -> Iterator[Choice]:
    who = asking.actor
    yield from (
        Choice(row.name, row.numbers())
        for row in SPELLS
        if who.rating("magic") and (not who.spells or row.name in who.spells)
    )


def _effects_on(asking: Asking) -> Iterator[Choice]:
    targets = controlled(asking.fight.encounter, asking.other("target") or "", asking.fight.caller)
    yield from (Choice(effect.title) for target in targets for effect in target.effects)


def _catalogue(asking: Asking) -> Iterator[Choice]:
    yield from (Choice(row.name, row.stats) for row in WEAPONS)


LISTERS: dict[str, Callable[[Asking], Iterator[Choice] | list[Choice]]] = {
    **dict.fromkeys(("as", "combat name", "damage target", "heal target", "effect target"), _own),
    **dict.fromkeys(
        ("ambushers", "alerted", "act target", "edge target", "cast target", "combat status name"), _everyone
    ),
    **dict.fromkeys(("target", "targets", "beside"), _foes),
    **dict.fromkeys(("weapons", "weapon add name"), _catalogue),
    **dict.fromkeys(("weapon name", "reload weapon"), _carried),
    "weapon": _usable,
    "action": _attack_actions,
    "act action": _acts,
    "value": _act_values,
    "shot": _shots,
    "location": _locations,
    "effects": _effect_picks,
    "range": _ranges,
    "with": _switches,
    "use": _edge_uses,
    "spell": _spells,
    "order": lambda _: [
        Choice(name, DEFENSES[each].numbers() if each in DEFENSES else "") for name, each in ORDERS.items()
    ],
    "ammo": lambda asking: [
        Choice(row.name, row.numbers()) for row in (WARHEADS if asking.weapon.warhead else AMMO)
    ],
    "method": lambda asking: [Choice(row.name, row.numbers()) for row in methods_for(asking.weapon)],
    "effect add name": lambda _: [Choice(row.name, row.summary) for row in (*gm_effects.addable(), *TOXINS)],
    "effect remove name": _effects_on,
    "scope": lambda _: [Choice(name) for name in gm_effects.SCOPES],
    "duration": lambda _: [Choice(each) for each in DURATIONS],
}
