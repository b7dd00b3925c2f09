"""The ways to reload. Loose ammunition is unlimited; spare clips are used first."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.names import counted, listed
from bot.model.requests import Reload
from bot.rules.sr5.budget import charge, require_able, take_action
from bot.rules.sr5.combatant import Combatant
from bot.rules.sr5.fight import Fight
from bot.rules.sr5.hands import carried_weapon
from bot.rules.sr5.rows.gear import AMMO, RELOADS, WARHEADS, ReloadRow
from bot.rules.sr5.weapon import Clip, Feed, Weapon

MAX_SPARES = 12


def methods_for(weapon: Weapon) -> list[ReloadRow]:
    """The fitted feed's own method comes first."""
    return list({row.id: row for feed in weapon.feeds for row in RELOADS if feed.kind in row.feeds}.values())


def reload(fight: Fight, request: Reload) -> None:
    named = fight.exchange.actors
    actors = [each for each in named if fight[each].is_up] or list(named)
    fight.revise(title=f"{listed(fight[each].name for each in actors)} · Reload")
    for actor_id in actors:
        _reload(fight, fight[actor_id], request)


def _reload(fight: Fight, who: Combatant, request: Reload) -> None:
    require_able(fight, who.id)
    weapon = carried_weapon(who, request.weapon)
    if weapon.dropped or weapon.destroyed:
        fight.forbid(
            f"The {weapon.name} is "
            + ("destroyed." if weapon.destroyed else "on the ground: /act action:pick up.")
        )
    if weapon.is_melee or (not weapon.feeds and not request.ammo):
        raise Refusal(
            f'The {weapon.name} has nothing to reload. /weapon set stats:"ammo=15(c)" gives it a magazine.'
        )
    if weapon.warhead and request.ammo:
        weapon = replace(weapon, warhead=WARHEADS.find(request.ammo).id)
    ammo = AMMO.find(request.ammo).id if request.ammo and not weapon.warhead else weapon.loaded
    method = _method(weapon, request.method) if weapon.feeds else RELOADS["removable-clip"]
    loaded, text = reloaded(weapon, method, ammo, who.rating("agility"))
    if loaded == who.weapon(weapon.name):
        raise Refusal(
            f"The {weapon.name} is full already. To change what it fires, name the ammo, as in ammo:APDS."
        )
    fight.change(who.id, weapons=tuple(loaded if each.name == weapon.name else each for each in who.weapons))
    take_action(fight, who.id, method.cost)
    if method.swap:
        charge(fight, who.id, method.cost)
    fight.verdict(f"{who.name} {text}")
    spares = listed(f"{clip.rounds} {AMMO[clip.ammo].name}" for clip in loaded.spares)
    fight.note(
        f"{method.name}: {counted(1 + method.swap, f'{method.cost.title()} Action')}.",
        secret=f"{loaded.rounds}/{loaded.capacity} rounds." + (f" Spares: {spares}." if spares else ""),
        about=who,
        detail=True,
    )


def reloaded(weapon: Weapon, method: ReloadRow, ammo: str, agility: int) -> tuple[Weapon, str]:
    """The weapon afterwards, and what was done to it."""
    feed = next((each for each in weapon.feeds if each.kind in method.feeds), Feed("c", 0))
    rounds = (
        method.loads
        if isinstance(method.loads, int)
        else agility
        if method.loads == "agility"
        else feed.capacity
    )
    with_ammo = "" if ammo == "regular" else f" with {AMMO[ammo].name}"
    if method.fills_spare:
        return _filled_spare(weapon, feed, ammo, rounds), f"fills a spare for the {weapon.name}{with_ammo}"
    if method.swap and weapon.feeds:
        return _swapped(weapon, feed, ammo), f"reloads the {weapon.name}{with_ammo}"
    # Two kinds of ammunition are never mixed: the old rounds come out.
    kept = weapon.rounds if ammo == weapon.loaded else 0
    return replace(
        weapon, loaded=ammo, rounds=min(kept + rounds, feed.capacity)
    ), f"loads the {weapon.name}{with_ammo}"


def _method(weapon: Weapon, typed: str | None) -> ReloadRow:
    fitting = methods_for(weapon)
    method = RELOADS.find(typed) if typed else fitting[0]
    if method not in fitting:
        raise Refusal(
            f"{method.name} does not fit the {weapon.name}. "
            f"Try {listed((row.name for row in fitting), 'or')}."
        )
    return method


def _swapped(weapon: Weapon, feed: Feed, ammo: str) -> Weapon:
    """A change of ammunition takes the fullest spare of that kind. Otherwise a full clip goes in."""
    same = (feed, ammo) == (weapon.feeds[0], weapon.loaded)
    if same and weapon.rounds >= feed.capacity:
        return weapon
    spares = list(weapon.spares)
    better = [
        clip
        for clip in spares
        if (clip.feed, clip.ammo) == (feed.kind, ammo) and (not same or clip.rounds == feed.capacity)
    ]
    fresh = max(better, key=lambda clip: clip.rounds, default=Clip(feed.kind, ammo, feed.capacity))
    if better:
        spares.remove(fresh)
    if weapon.rounds:
        spares.append(Clip(weapon.feeds[0].kind, weapon.loaded, weapon.rounds))
    feeds = (feed, *(each for each in weapon.feeds if each != feed))
    return replace(weapon, feeds=feeds, loaded=ammo, rounds=fresh.rounds, spares=tuple(spares[-MAX_SPARES:]))


def _filled_spare(weapon: Weapon, feed: Feed, ammo: str, rounds: int) -> Weapon:
    spares = list(weapon.spares)
    unfilled = (
        clip for clip in spares if (clip.feed, clip.ammo) == (feed.kind, ammo) and clip.rounds < feed.capacity
    )
    clip = next(unfilled, None)
    if clip:
        spares.remove(clip)
    spares.append(Clip(feed.kind, ammo, min((clip.rounds if clip else 0) + rounds, feed.capacity)))
    return replace(weapon, spares=tuple(spares[-MAX_SPARES:]))
