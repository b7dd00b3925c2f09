"""The ways to reload. Loose ammunition is unlimited; spare clips are used first."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import find, matches
from bot.model.requests import Reload
from bot.model.wording import counted, listed
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.budget import charge, take_action
from bot.rules.sr5.mechanics.effects import add_effect, sound_hands
from bot.rules.sr5.mechanics.gate import require_free
from bot.rules.sr5.mechanics.hands import carried_weapon
from bot.rules.sr5.rows.gear import AMMO, RELOADS, WARHEADS, ReloadRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.settings import ACTION_COUNTING, AMMO_COUNTING
from bot.rules.sr5.state.weapon import Clip, Feed, Weapon

MAX_SPARES = 12


class Load(NamedTuple):
    """What a weapon or a clip holds. Only a launcher has a `warhead`."""

    ammo: str
    warhead: str


def methods_for(weapon: Weapon) -> list[ReloadRow]:
    """The fitted feed's own method comes first."""
    return list({row.id: row for feed in weapon.feeds for row in RELOADS if feed.kind in row.feeds}.values())


def reload(fight: Fight, request: Reload) -> None:
    named = fight.exchange.actors
    actors = [each for each in named if fight[each].is_up] or list(named)
    fight.revise(title=f"{listed(fight[each].name for each in actors)} · Reload")
    needed = [_reload(fight, fight[each], request) for each in actors]
    if not any(needed):
        raise Refusal(
            f"The {carried_weapon(fight[actors[0]], request.weapon).name} is full already. "
            "To change what it fires, name the ammo, as in ammo:APDS."
        )


def _reload(fight: Fight, who: Combatant, request: Reload) -> bool:
    """Whether there was anything to do."""
    require_free(fight, who.id, "reload")
    if not sound_hands(who):
        fight.forbid(f"Reloading needs a hand that can grip, and {who.name} has none.")
    weapon = carried_weapon(who, request.weapon)
    if weapon.dropped or weapon.destroyed:
        fight.forbid(
            f"The {weapon.name} is "
            + ("destroyed." if weapon.destroyed else "on the ground: /act action:pick up.")
        )
    if weapon.kind == "thrown":
        raise Refusal(f'The {weapon.name} has nothing to reload. /weapon set stats:"rounds=2" restocks it.')
    if weapon.is_melee or not (weapon.feeds or request.ammo):
        raise Refusal(
            f'The {weapon.name} has nothing to reload. /weapon set stats:"ammo=15(c)" gives it a magazine.'
        )
    method, load = _method(weapon, request.method), _load(weapon, request.ammo)
    loaded = _reloaded(weapon, method, load, who.rating("agility"))
    # With nothing counted, the GM decides when a gun has run dry.
    if loaded == weapon and AMMO_COUNTING.is_on(fight.encounter):
        return False
    fight.change(who.id, weapons=tuple(loaded if each is weapon else each for each in who.weapons))
    take_action(fight, who.id, method.cost)
    if method.swap:
        _pay_to_insert(fight, who, method)
    verb = "fills a spare for" if method.fills_spare else "reloads" if method.swap else "loads"
    with_load = "" if load == Load("regular", "") else f" with {_name(load)}"
    fight.verdict(f"{who.name} {verb} the {weapon.name}{with_load}")
    spares = ", ".join(f"{clip.rounds} {_name(_load_of(clip))}" for clip in loaded.spares)
    rounds = f"{loaded.rounds}/{loaded.capacity} {loaded.rounds_are}." if loaded.feeds else ""
    fight.note(
        f"{method.name}: {counted(1 + method.swap, f'{method.cost.title()} Action')}.",
        secret=rounds + (f" Spares: {spares}." if spares else ""),
        about=who,
    )
    return True


def _pay_to_insert(fight: Fight, who: Combatant, method: ReloadRow) -> None:
    """A second Complex Action does not fit this phase, so it takes the next."""
    if method.cost != "complex":
        charge(fight, who.id, method.cost)
    elif fight.encounter.turn.number and ACTION_COUNTING.is_on(fight.encounter):
        loader = fight.operator(who.id)
        add_effect(fight, loader.id, "changing-feed")
        fight.note(f"Putting it in takes {loader.name}'s next turn too.", tone="warning")


def _load(weapon: Weapon, typed: str | None) -> Load:
    if not typed:
        return _load_of(weapon)
    if not weapon.warhead:
        return Load(AMMO.find(typed).id, "")
    current = WARHEADS[weapon.warhead]
    fitting = [(name, row) for name, row in WARHEADS.named if row.rocket == current.rocket]
    # "Fragmentation" means a rocket in a tube that held a rocket, and a missile in one that held a missile.
    alike = [(name, row) for name, row in fitting if row.guided == current.guided]
    if len(found := matches(typed, alike)) == 1:
        return Load(weapon.loaded, found[0][1].id)
    if not matches(typed, fitting):
        names = listed((row.name for _, row in fitting), "or")
        raise Refusal(f"The {weapon.name} does not take “{typed[:40]}”. Try {names}.")
    return Load(weapon.loaded, find(typed, fitting, "warhead").id)


def _load_of(holder: Weapon | Clip) -> Load:
    return Load(holder.ammo if isinstance(holder, Clip) else holder.loaded, holder.warhead)


def _name(load: Load) -> str:
    return WARHEADS[load.warhead].name if load.warhead else AMMO[load.ammo].name


def _reloaded(weapon: Weapon, method: ReloadRow, load: Load, agility: int) -> Weapon:
    changed = replace(weapon, loaded=load.ammo, warhead=load.warhead)
    if not weapon.feeds:
        return changed
    feed = next(each for each in weapon.feeds if each.kind in method.feeds)
    rounds = (
        agility if method.loads == "agility" else feed.capacity if method.loads == "all" else method.loads
    )
    if method.fills_spare:
        return _filled_spare(weapon, feed, load, rounds)
    if method.swap:
        return _swapped(weapon, feed, load)
    # Two kinds of ammunition are never mixed: the old rounds come out.
    kept = weapon.rounds if changed == weapon and feed == weapon.feeds[0] else 0
    return replace(changed, feeds=_fitted(weapon, feed), rounds=min(kept + rounds, feed.capacity))


def _method(weapon: Weapon, typed: str | None) -> ReloadRow:
    fitting = methods_for(weapon) or [RELOADS["removable-clip"]]
    method = RELOADS.find(typed) if typed else fitting[0]
    if method not in fitting:
        raise Refusal(
            f"{method.name} does not fit the {weapon.name}. "
            f"Try {listed((row.name for row in fitting), 'or')}."
        )
    return method


def _swapped(weapon: Weapon, feed: Feed, load: Load) -> Weapon:
    """A change of ammunition takes the fullest spare of that kind. Otherwise a full clip goes in."""
    same = (feed, load) == (weapon.feeds[0], _load_of(weapon))
    if same and weapon.rounds >= feed.capacity:
        return weapon
    spares = list(weapon.spares)
    better = [clip for clip in _spares_of(weapon, feed, load) if not same or clip.rounds == feed.capacity]
    fresh = max(better, key=lambda clip: clip.rounds, default=None)
    if fresh:
        spares.remove(fresh)
    if weapon.rounds:
        spares.append(Clip(weapon.feeds[0].kind, weapon.loaded, weapon.rounds, weapon.warhead))
    return replace(
        _with_spares(weapon, spares),
        feeds=_fitted(weapon, feed),
        loaded=load.ammo,
        warhead=load.warhead,
        rounds=min(fresh.rounds, feed.capacity) if fresh else feed.capacity,
    )


def _filled_spare(weapon: Weapon, feed: Feed, load: Load, rounds: int) -> Weapon:
    spares = list(weapon.spares)
    clip = next((each for each in _spares_of(weapon, feed, load) if each.rounds < feed.capacity), None)
    if clip:
        spares.remove(clip)
    filled = min((clip.rounds if clip else 0) + rounds, feed.capacity)
    return _with_spares(weapon, [*spares, Clip(feed.kind, load.ammo, filled, load.warhead)])


def _spares_of(weapon: Weapon, feed: Feed, load: Load) -> list[Clip]:
    return [clip for clip in weapon.spares if (clip.feed, _load_of(clip)) == (feed.kind, load)]


def _with_spares(weapon: Weapon, spares: list[Clip]) -> Weapon:
    """With no room left, the emptiest of the older ones is thrown away."""
    if len(spares) > MAX_SPARES:
        spares.remove(min(spares[:-1], key=lambda clip: clip.rounds))
    return replace(weapon, spares=tuple(spares))


def _fitted(weapon: Weapon, feed: Feed) -> tuple[Feed, ...]:
    return (feed, *(each for each in weapon.feeds if each != feed))
