"""Autocomplete: only what is legal now, each with its cost."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.choices import Choice, Typing
from bot.model.encounter import ASK, PLAIN
from bot.model.names import fold, signed, split_list
from bot.model.requests import Act, Attack, Cast, Reload, SpendEdge, Suppress
from bot.rules.common.roster import controlled, name_choices
from bot.rules.sr5 import edge, gm_effects
from bot.rules.sr5.asking import Asking, is_legal
from bot.rules.sr5.attack import allies
from bot.rules.sr5.attack.arming import firing_actions
from bot.rules.sr5.attack.called import locations_for, pick_names, read_call
from bot.rules.sr5.distances import BANDS
from bot.rules.sr5.environment import PENALTIES
from bot.rules.sr5.fight import Fight
from bot.rules.sr5.monitors import health_word
from bot.rules.sr5.reloading import methods_for
from bot.rules.sr5.roster import ORDERS
from bot.rules.sr5.rows.actions import ACTS, ATTACKS, DEFENSES, EDGE_USES, SPELLS, SWITCHES, ActRow, SwitchRow
from bot.rules.sr5.rows.gear import AMMO, TOXINS, WARHEADS, WEAPONS
from bot.rules.sr5.rows.shots import SHOTS, ShotRow
from bot.rules.sr5.weapon import UNARMED
from bot.rules.sr5.weapon_stats import weapon_text

DURATIONS = ("1 turn", "2 turns", "3 turns", "1 minute", *gm_effects.ENDINGS)
# The switches that only some commands read. The rules let the others pass without a word.
ONLY_READ = {"act": ("lucky-move", "off-hand", "calm"), "weapon": ("off-hand",)}
ALSO_READ_BY_CAST = ("reckless", "blind-fire", "unaware")
NOT_FOR_WEAPONS = ("reckless", "calm")
SOME_METRES = "1"
ORDER_DETAILS = {ASK: "each attack waits for your answer", PLAIN: "an ordinary defense, at once"}


def choices(fight: Fight, typing: Typing) -> list[Choice]:
    family = typing.command.partition(" ")[0]
    lister = (
        LISTERS.get(f"{typing.command} {typing.option}")
        or LISTERS.get(f"{family} {typing.option}")
        or LISTERS.get(typing.option)
    )
    return list(lister(Asking(fight, typing))) if lister else []


def _everyone(asking: Asking) -> list[Choice]:
    return name_choices(asking.fight.encounter, asking.fight.everyone)


def _each_alone(asking: Asking) -> list[Choice]:
    return [Choice(each.name) for each in asking.fight.everyone]


def _own(asking: Asking) -> list[Choice]:
    """Whoever's phase it is comes first."""
    fight = asking.fight
    own = [each for each in fight.everyone if fight.caller.controls(each.player)]
    return name_choices(fight.encounter, sorted(own, key=lambda each: each.id != fight.encounter.actor))


def _foes(asking: Asking) -> list[Choice]:
    try:
        foes = asking.foes
    except Refusal:
        foes = asking.fight.everyone
    groups = name_choices(asking.fight.encounter, foes)[len(foes) :] * (asking.typing.command != "advise")
    return [Choice(each.name, health_word(each)) for each in foes] + groups


def _carried(asking: Asking) -> Iterator[Choice]:
    yield from (Choice(weapon.name, weapon_text(weapon)) for weapon in asking.actor.weapons)


def _reloadable(asking: Asking) -> Iterator[Choice]:
    for weapon in asking.actor.weapons:
        if (weapon.feeds or weapon.kind in ("gun", "bow")) and not (weapon.dropped or weapon.destroyed):
            yield Choice(weapon.name, weapon_text(weapon))


def _usable(asking: Asking) -> Iterator[Choice]:
    who = asking.actor
    for weapon in (*sorted(who.weapons, key=lambda each: each not in who.held), UNARMED):
        if asking.typing.command == "suppress":
            usable = asking.allows(Suppress(targets=asking.targets[0], weapon=weapon.name))
        else:
            # Its remembered action may want more rounds than are left.
            fewest = [row.name for row in firing_actions(weapon)[:1] if not asking.other("action")]
            usable = any(
                asking.allows_attack(weapon=weapon.name, action=action)
                for action in (asking.other("action"), *fewest)
            )
        if usable:
            yield Choice(weapon.name, weapon_text(weapon))


def _attack_actions(asking: Asking) -> Iterator[Choice]:
    """Those of the weapon in hand come first."""
    for row in sorted(ATTACKS, key=lambda each: (each.kind == "melee") != asking.weapon.is_melee):
        if asking.allows_attack(action=row.name):
            yield Choice(row.name, row.numbers())


def _shots(asking: Asking) -> Iterator[Choice]:
    """Special ammunition's shots come first, since they are why it was loaded."""
    for row in sorted(SHOTS, key=lambda each: each.family != "ammo"):
        # Its locations are offered as shots themselves.
        if row.id != "specific-target" and _can_call(asking, row):
            yield from _with_sides(asking, row)


def _can_call(asking: Asking, row: ShotRow) -> bool:
    if row.through:
        # Its second target is usually typed only once it has been picked.
        return asking.weapon.loaded in row.ammo_types and asking.allows_attack(shot=None)
    places = [locations_for(row)[end].name for end in (0, -1)] if row.located else [None]
    actions = [asking.other("action")]
    if row.ap_per_round and not actions[0]:
        actions += (each.name for each in firing_actions(asking.weapon))
    return any(
        asking.allows_attack(shot=row.name, location=place, action=action)
        for place in places
        for action in actions
    )


def _with_sides(asking: Asking, row: ShotRow) -> Iterator[Choice]:
    yield Choice(row.name, row.brief())
    for side in ("Left", "Right") if row.part else ():
        if fold(asking.typing.text).startswith(fold(side)):
            yield Choice(f"{side} {row.name}", row.brief())


def _locations(asking: Asking) -> Iterator[Choice]:
    shot = SHOTS.find(asking.other("shot") or "")
    for row in locations_for(shot) if shot.located else ():
        if asking.allows_attack(location=row.name):
            yield from _with_sides(asking, row)


def _effect_picks(asking: Asking) -> Iterator[Choice]:
    if call := read_call(Attack(target="", shot=asking.other("shot"), location=asking.other("location"))):
        yield from (Choice(name) for name, _ in pick_names(call.shot, call.location))


def _ranges(asking: Asking) -> Iterator[Choice]:
    armed = asking.typing.command not in ("combat scene", "cast") and is_legal(lambda: asking.weapon)
    row = asking.weapon.ranges if armed else None
    scale = asking.actor.rating("strength") if row and row.by_strength else 1
    if asking.typing.text.strip()[:1].isdigit():
        yield Choice(asking.typing.text.strip(), "metres")
    for band, name in enumerate(BANDS):
        dice = f"dice {signed(PENALTIES[band])}" if PENALTIES[band] else "no penalty"
        yield Choice(name, f"up to {row.bands[band] * scale} m, {dice}" if row else dice)


def _switches(asking: Asking) -> Iterator[Choice]:
    yield from (Choice(row.name, row.numbers() or row.summary) for row in SWITCHES if _applies(asking, row))


def _applies(asking: Asking, row: SwitchRow) -> bool:
    family = asking.typing.command.partition(" ")[0]
    if family in ONLY_READ:
        return row.id in ONLY_READ[family]
    if family == "cast":
        return row.id in ALSO_READ_BY_CAST or (bool(row.defense) and row.only != "melee")
    if row.id in NOT_FOR_WEAPONS:
        return False
    switches = ",".join([*split_list(asking.typing.text.rpartition(",")[0]), row.name])
    if family == "suppress":
        return asking.allows(
            Suppress(targets=asking.targets[0], weapon=asking.other("weapon"), switches=switches)
        )
    if row.id == "miracle-shot" and family == "calledshot" and not asking.other("shot"):
        return asking.allows_attack(switches=switches, shot=SHOTS["vitals"].name)
    return asking.allows_attack(switches=switches)


def _acts(asking: Asking) -> Iterator[Choice]:
    for row in ACTS:
        values = [asking.other("value")] if asking.other("value") else [None, *_values_of(asking, row)]
        if any(_can_act(asking, row, value) for value in values):
            yield Choice(row.name, row.numbers())


def _can_act(asking: Asking, row: ActRow, value: str | None) -> bool:
    typed, switches = asking.other("target"), asking.other("with")
    request = Act(action=row.name, actor=asking.actor.name, switches=switches, value=value, target=typed)
    if row in (allies.PROTECT, allies.SHADOW_BLOCK):
        if is_legal(edge.help_by_command, asking.fight.scratch(), row.id, request, typed):
            return True
        if row is allies.PROTECT:
            return False
    targets = [typed] if typed else [None, *asking.targets]
    return any(asking.allows(replace(request, target=target)) for target in targets)


def _values_of(asking: Asking, row: ActRow) -> list[str]:
    """Values to try. Any number stands for metres."""
    if row.value == "the weapon":
        return [weapon.name for weapon in asking.actor.weapons]
    if " or " in row.value:
        return split_list(row.value.replace(" or ", ","))
    return [SOME_METRES] * bool(row.value)


def _act_values(asking: Asking) -> Iterator[Choice]:
    row = ACTS.find(asking.other("action") or "")
    for value in _values_of(asking, row):
        if value != SOME_METRES and _can_act(asking, row, value):
            weapon = asking.actor.weapon(value)
            yield Choice(value, weapon_text(weapon) if weapon else "")


def _edge_uses(asking: Asking) -> Iterator[Choice]:
    named = asking.other("as") or (None if asking.other("target") else asking.actor.name)
    for row in EDGE_USES:
        request = SpendEdge(
            use=row.name, actor=named, target=asking.other("target"), roll=asking.other("roll")
        )
        if is_legal(edge.spend, asking.fight.scratch(), request):
            yield Choice(row.name, f"{row.numbers()}: {row.summary}")


def _spells(asking: Asking) -> Iterator[Choice]:
    for row in SPELLS:
        targets = (*asking.targets, asking.actor.name)
        if any(asking.allows(Cast(spell=row.name, spell_force=1, target=target)) for target in targets):
            yield Choice(row.name, row.numbers())


def _loads(asking: Asking) -> Iterator[Choice]:
    weapon = asking.weapon
    for row in WARHEADS if weapon.warhead else AMMO:
        request = Reload(weapon=weapon.name, ammo=row.name, method=asking.other("method"))
        if asking.allows(request):
            yield Choice(row.name, row.numbers())


def _orders(_: Asking) -> Iterator[Choice]:
    for name, order in ORDERS.items():
        row = DEFENSES.rows.get(order) or ACTS.rows.get(order)
        yield Choice(name, ORDER_DETAILS.get(order) or (row.numbers() if row else ""))


def _defenses(asking: Asking) -> Iterator[Choice]:
    """Those that /odds may suppose. Whether the target could take one is theirs to know."""
    kind = "melee" if asking.weapon.is_melee or not asking.other("weapon") else "ranged"
    yield from (Choice(row.name, row.numbers()) for row in DEFENSES if kind in row.against)


def _effects_on(asking: Asking) -> Iterator[Choice]:
    targets = controlled(asking.fight.encounter, asking.other("target") or "", asking.fight.caller)
    yield from (Choice(effect.title) for target in targets for effect in target.effects)


def _catalogue(asking: Asking) -> Iterator[Choice]:
    yield from (Choice(row.name, row.stats) for row in WEAPONS)


LISTERS: dict[str, Callable[[Asking], Iterable[Choice]]] = {
    **dict.fromkeys(("as", "combat name", "damage target", "heal target", "effect target"), _own),
    **dict.fromkeys(("ambushers", "alerted", "act target", "edge target", "cast target"), _everyone),
    **dict.fromkeys(("target", "targets", "beside"), _foes),
    **dict.fromkeys(("weapons", "weapon add name"), _catalogue),
    "combat status name": _each_alone,
    "weapon name": _carried,
    "reload weapon": _reloadable,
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
    "order": _orders,
    "defense": _defenses,
    "ammo": _loads,
    "method": lambda asking: [Choice(row.name, row.numbers()) for row in methods_for(asking.weapon)],
    "effect add name": lambda _: [Choice(row.name, row.summary) for row in (*gm_effects.addable(), *TOXINS)],
    "effect remove name": _effects_on,
    "scope": lambda _: [Choice(name) for name in gm_effects.SCOPES],
    "duration": lambda _: [Choice(each) for each in DURATIONS],
}
