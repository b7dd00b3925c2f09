"""Autocomplete for weapons: attacking with them, calling shots and reloading."""

from collections.abc import Iterator

from bot.model.choices import Choice
from bot.model.names import fold
from bot.model.requests import Reload, Suppress
from bot.model.wording import signed
from bot.rules.common.legality import is_legal
from bot.rules.sr5.actions.attack.planning.arming import firing_actions
from bot.rules.sr5.actions.attack.planning.called_shots import locations_for, pick_names, read_called_shot
from bot.rules.sr5.actions.reloading import methods_for
from bot.rules.sr5.autocomplete.matrix import matrix_actions_to_weigh
from bot.rules.sr5.autocomplete.probe import CompletionProbe, Lister
from bot.rules.sr5.characters.weapon_line import weapon_text
from bot.rules.sr5.mechanics.distances import BANDS
from bot.rules.sr5.mechanics.environment import PENALTIES
from bot.rules.sr5.rows.actions import ATTACKS
from bot.rules.sr5.rows.gear import AMMO, WARHEADS, WEAPONS
from bot.rules.sr5.rows.shots import SHOTS, ShotRow
from bot.rules.sr5.state.innate import innate_weapons
from bot.rules.sr5.state.weapon import UNARMED


def _carried(probe: CompletionProbe) -> Iterator[Choice]:
    yield from (Choice(weapon.name, weapon_text(weapon)) for weapon in probe.actor.weapons)


def _reloadable(probe: CompletionProbe) -> Iterator[Choice]:
    for weapon in probe.actor.weapons:
        if (weapon.feeds or weapon.kind in ("gun", "bow")) and not (weapon.dropped or weapon.destroyed):
            yield Choice(weapon.name, weapon_text(weapon))


def _usable(probe: CompletionProbe) -> Iterator[Choice]:
    who = probe.actor
    for weapon in (
        *sorted(who.weapons, key=lambda each: each not in who.held),
        *innate_weapons(who),
        UNARMED,
    ):
        if probe.typing.command == "suppress":
            usable = probe.allows(Suppress(targets=probe.targets[0], weapon=weapon.name))
        else:
            # Its remembered action may want more rounds than are left.
            fewest = [row.name for row in firing_actions(weapon)[:1] if not probe.other("action")]
            usable = any(
                probe.allows_attack(weapon=weapon.name, action=action)
                for action in (probe.other("action"), *fewest)
            )
        if usable:
            yield Choice(weapon.name, weapon_text(weapon))


def _attack_actions(probe: CompletionProbe) -> Iterator[Choice]:
    """Those of the weapon in hand come first."""
    for row in sorted(ATTACKS, key=lambda each: (each.kind == "melee") != probe.weapon.is_melee):
        if probe.allows_attack(action=row.name):
            yield Choice(row.name, row.numbers(), row.aliases)


def _shots(probe: CompletionProbe) -> Iterator[Choice]:
    """Special ammunition's shots come first, since they are why it was loaded."""
    for row in sorted(SHOTS, key=lambda each: each.family != "ammo"):
        # Its locations are offered as shots themselves.
        if row.id != "specific-target" and _can_call(probe, row):
            yield from _with_sides(probe, row)


def _can_call(probe: CompletionProbe, row: ShotRow) -> bool:
    if row.through:
        # Its second target is usually typed only once it has been picked.
        return probe.weapon.loaded in row.ammo_types and probe.allows_attack(shot=None)
    places = [locations_for(row)[end].name for end in (0, -1)] if row.located else [None]
    actions = [probe.other("action")]
    if row.ap_per_round and not actions[0]:
        actions += (each.name for each in firing_actions(probe.weapon))
    return any(
        probe.allows_attack(shot=row.name, location=place, action=action)
        for place in places
        for action in actions
    )


def _with_sides(probe: CompletionProbe, row: ShotRow) -> Iterator[Choice]:
    yield Choice(row.name, row.brief(), row.keywords)
    for side in ("Left", "Right") if row.part else ():
        if fold(probe.typing.text).startswith(fold(side)):
            yield Choice(f"{side} {row.name}", row.brief())


def _locations(probe: CompletionProbe) -> Iterator[Choice]:
    shot = SHOTS.find(probe.other("shot") or "")
    for row in locations_for(shot) if shot.located else ():
        if probe.allows_attack(location=row.name):
            yield from _with_sides(probe, row)


def _effect_picks(probe: CompletionProbe) -> Iterator[Choice]:
    if called_shot := read_called_shot(probe.other("shot"), probe.other("location")):
        yield from (Choice(name) for name, _ in pick_names(called_shot.shot, called_shot.location))


def _ranges(probe: CompletionProbe) -> Iterator[Choice]:
    armed = probe.typing.command not in ("combat scene", "cast") and is_legal(lambda: probe.weapon)
    row = probe.weapon.ranges if armed else None
    scale = probe.actor.rating(row.times) if row and row.times else 1
    if probe.typing.text.strip()[:1].isdigit():
        yield Choice(probe.typing.text.strip(), "metres")
    for band, name in enumerate(BANDS):
        dice = f"dice {signed(PENALTIES[band])}" if PENALTIES[band] else "no penalty"
        yield Choice(name, f"up to {row.bands[band] * scale} m, {dice}" if row else dice)


def _loads(probe: CompletionProbe) -> Iterator[Choice]:
    weapon = probe.weapon
    for row in WARHEADS if weapon.warhead else AMMO:
        request = Reload(weapon=weapon.name, ammo=row.id, method=probe.other("method"))
        if probe.allows(request):
            yield Choice(row.name, row.numbers(), row.aliases)


def _catalogue(probe: CompletionProbe) -> Iterator[Choice]:
    yield from (Choice(row.name, row.stats, row.aliases) for row in WEAPONS)


WEAPON_LISTERS: dict[str, Lister] = {
    **dict.fromkeys(("weapons", "weapon add name"), _catalogue),
    "weapon name": _carried,
    "reload weapon": _reloadable,
    "weapon": _usable,
    "action": _attack_actions,
    **dict.fromkeys(
        ("odds action", "advise action"),
        lambda probe: [*matrix_actions_to_weigh(probe), *_attack_actions(probe)],
    ),
    "shot": _shots,
    "location": _locations,
    "effects": _effect_picks,
    "range": _ranges,
    "ammo": _loads,
    "method": lambda probe: [
        Choice(row.name, row.numbers(), row.aliases) for row in methods_for(probe.weapon)
    ],
}
