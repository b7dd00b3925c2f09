"""Autocomplete: only what is legal now, each with its cost."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.choices import Choice, Typing
from bot.model.encounter import ASK, PLAIN
from bot.model.names import fold, split_list
from bot.model.party_requests import PARTY
from bot.model.requests import Act, Cast, Reload, SpendEdge, Suppress
from bot.model.wording import signed
from bot.rules.common.legality import is_legal
from bot.rules.common.on_the_map.sight import whereabouts
from bot.rules.common.on_the_map.suggestions import aim_choices, move_choices
from bot.rules.common.roster import controlled, name_choices
from bot.rules.sr5.actions.acts import conjuring
from bot.rules.sr5.actions.acts.console import sharing_values
from bot.rules.sr5.actions.acts.first_aid import CARE_ACTS, TREATMENTS
from bot.rules.sr5.actions.acts.sorcery import spell_label
from bot.rules.sr5.actions.attack.planning.arming import firing_actions
from bot.rules.sr5.actions.attack.planning.called_shots import locations_for, pick_names, read_called_shot
from bot.rules.sr5.actions.attack.resolution import allies
from bot.rules.sr5.actions.reloading import methods_for
from bot.rules.sr5.autocomplete.matrix import MATRIX_LISTERS
from bot.rules.sr5.autocomplete.matrix_odds import matrix_actions_to_weigh
from bot.rules.sr5.autocomplete.probe import CompletionProbe
from bot.rules.sr5.characters.templates import TEMPLATES
from bot.rules.sr5.characters.weapon_line import weapon_text
from bot.rules.sr5.commands import edge, effect
from bot.rules.sr5.commands.roster import ORDERS
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.clouds import THROUGH_SMOKE
from bot.rules.sr5.mechanics.distances import BANDS
from bot.rules.sr5.mechanics.drugs import Dose, carried
from bot.rules.sr5.mechanics.environment import PENALTIES
from bot.rules.sr5.mechanics.monitors import health_word
from bot.rules.sr5.mechanics.optional_powers import on_offer
from bot.rules.sr5.mechanics.spell_effects import sustained_spells
from bot.rules.sr5.mechanics.sustaining import upkeeps
from bot.rules.sr5.mechanics.travel import allowance
from bot.rules.sr5.rows.actions import ACTS, ATTACKS, DEFENSES, EDGE_USES, SWITCHES, ActRow, SwitchRow
from bot.rules.sr5.rows.drugs import DRUGS
from bot.rules.sr5.rows.gear import AMMO, WARHEADS, WEAPONS
from bot.rules.sr5.rows.powers import POWERS, SPIRITS
from bot.rules.sr5.rows.shots import SHOTS, ShotRow
from bot.rules.sr5.rows.spellbook import SPELL_ATTRIBUTES, known_spells
from bot.rules.sr5.skills.listing import any_test_choices, completions
from bot.rules.sr5.state.innate import innate_weapons
from bot.rules.sr5.state.weapon import UNARMED

DURATIONS = ("1 round", "2 rounds", "3 rounds", "1 minute", *effect.ENDINGS)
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
    return list(lister(CompletionProbe(fight, typing))) if lister else []


def _everyone(probe: CompletionProbe) -> list[Choice]:
    return name_choices(probe.fight.encounter, probe.fight.everyone)


def _askable(probe: CompletionProbe) -> list[Choice]:
    return [Choice(PARTY, "the players' characters"), *_everyone(probe)]


def _each_alone(probe: CompletionProbe) -> list[Choice]:
    return [Choice(each.name) for each in probe.fight.everyone]


def _own(probe: CompletionProbe) -> list[Choice]:
    """Whoever's phase it is comes first."""
    fight = probe.fight
    own = [each for each in fight.everyone if fight.caller.controls(each.player)]
    return name_choices(fight.encounter, sorted(own, key=lambda each: each.id != fight.encounter.actor))


def _foes(probe: CompletionProbe) -> list[Choice]:
    try:
        foes, viewer = probe.foes, probe.actor.id
    except Refusal:
        foes, viewer = probe.fight.everyone, 0
    foes = [each for each in foes if each.has_a_place]
    encounter = probe.fight.encounter
    each_alone = [
        Choice(each.name, whereabouts(encounter, viewer, each.id, health_word(each))) for each in foes
    ]
    if probe.typing.command == "advise":
        return each_alone
    groups = name_choices(encounter, foes)[len(foes) :]
    return each_alone + groups


def _moves(probe: CompletionProbe) -> list[Choice]:
    return move_choices(
        probe.fight.encounter, probe.actor, probe.typing, allowance(probe.fight, probe.actor.id)
    )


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


def _switches(probe: CompletionProbe) -> Iterator[Choice]:
    yield from (
        Choice(row.name, row.numbers() or row.summary, row.aliases)
        for row in SWITCHES
        if _applies(probe, row)
    )


def _applies(probe: CompletionProbe, row: SwitchRow) -> bool:
    family = probe.typing.command.partition(" ")[0]
    if row.care:
        act = ACTS.match(probe.other("action") or "")
        return family == "act" and act is not None and act.id in TREATMENTS
    if row.driving:
        return family == "act" and ACTS.match(probe.other("action") or "") is ACTS["vehicle-test"]
    if row.id == THROUGH_SMOKE:
        return any(cloud.smoke for cloud in probe.fight.encounter.field.clouds)
    if family in ONLY_READ:
        return row.id in ONLY_READ[family]
    if family == "cast":
        return row.id in ALSO_READ_BY_CAST or (bool(row.defense) and row.only != "melee")
    if row.id in NOT_FOR_WEAPONS:
        return False
    switches = ",".join([*split_list(probe.typing.text.rpartition(",")[0]), row.name])
    if family == "suppress":
        return probe.allows(
            Suppress(targets=probe.targets[0], weapon=probe.other("weapon"), switches=switches)
        )
    if row.id == "miracle-shot" and family == "calledshot" and not probe.other("shot"):
        return probe.allows_attack(switches=switches, shot=SHOTS["vitals"].name)
    return probe.allows_attack(switches=switches)


def _acts(probe: CompletionProbe) -> Iterator[Choice]:
    has_machines = any(each.traits.piloted for each in probe.fight.everyone)
    for row in ACTS:
        if "a-machine" in row.needs and not has_machines:
            continue
        if probe.fight.encounter.between_fights and row.id not in (*CARE_ACTS, *conjuring.BETWEEN_FIGHTS):
            continue
        if row.awakened and not probe.actor.stat("magic"):
            continue
        values = [probe.other("value")] if probe.other("value") else [None, *values_to_try(probe, row)]
        if any(can_act(probe, row, value) for value in values):
            yield Choice(row.name, row.numbers(), row.aliases)


def can_act(
    probe: CompletionProbe, row: ActRow, value: str | None, targets: Sequence[str | None] = ()
) -> bool:
    """On any of `targets`. With none, on the one typed, or else on nobody or anyone likely."""
    typed, switches = probe.other("target"), probe.other("with")
    request = Act(action=row.id, actor=probe.actor.name, switches=switches, value=value, target=typed)
    if row in (allies.PROTECT, allies.SHADOW_BLOCK):
        if is_legal(edge.help_by_command, probe.fight.scratch(), row.id, request, typed):
            return True
        if row is allies.PROTECT:
            return False
    targets = targets or ([typed] if typed else [None, *probe.targets])
    return any(probe.allows(replace(request, target=target)) for target in targets)


def values_to_try(probe: CompletionProbe, row: ActRow) -> list[str]:
    """Values to try. Any number stands for metres."""
    if row.value == "the spell":
        others = (each for who in probe.fight.everyone for each in sustained_spells(who))
        return list(dict.fromkeys(map(spell_label, others if row.id == "dispel" else upkeeps(probe.actor))))
    if row.value == "the focus":
        return [focus.name for focus in probe.actor.abilities.foci]
    if row.value == "the weapon":
        return [weapon.name for weapon in probe.actor.weapons]
    if row.value == "the autosofts to share":
        return sharing_values(probe.fight.operator(probe.actor.id))
    if row.value == "the cloud":
        return list(dict.fromkeys(cloud.name for cloud in probe.fight.encounter.field.clouds))
    if row.value == "the drug":
        return list(dict.fromkeys(map(str, (*carried(probe.actor), *map(Dose, DRUGS)))))
    if row.value == "the spirit":
        return [each.name for each in probe.actor.abilities.spirits]
    if row.value == "the summoner's spell":
        return [
            each.name
            for who in probe.fight.everyone
            if who.id == probe.actor.summoner
            for each in upkeeps(who)
        ]
    if " or " in row.value:
        return split_list(row.value.replace(" or ", ","))
    return [SOME_METRES] if row.value else []


def _act_values(probe: CompletionProbe) -> Iterator[Choice]:
    row = ACTS.find(probe.other("action") or "")
    for value in values_to_try(probe, row):
        if value != SOME_METRES and can_act(probe, row, value):
            weapon = probe.actor.weapon(value)
            yield Choice(value, weapon_text(weapon) if weapon else "")


def _edge_uses(probe: CompletionProbe) -> Iterator[Choice]:
    named = probe.other("as") or (None if probe.other("target") else probe.actor.name)
    for row in EDGE_USES:
        request = SpendEdge(use=row.id, actor=named, target=probe.other("target"), roll=probe.other("roll"))
        if is_legal(edge.spend, probe.fight.scratch(), request):
            yield Choice(row.name, f"{row.numbers()}: {row.summary}", row.aliases)


def _spells(probe: CompletionProbe) -> Iterator[Choice]:
    strongest = max(2 * probe.actor.rating("magic"), 1)
    for row in known_spells(probe.actor.abilities.spells):
        targets = (*probe.targets, probe.actor.name)
        if any(
            probe.allows(Cast(spell=row.name, spell_force=strongest, target=target)) for target in targets
        ):
            yield Choice(row.name, row.numbers(), row.aliases)


def _optional_powers(probe: CompletionProbe) -> Iterator[Choice]:
    for name, power_id in on_offer(SPIRITS.find(probe.other("spirit") or ""), probe.actor.abilities.spells):
        yield Choice(name, POWERS[power_id].summary if power_id in POWERS else "a spell")


def _loads(probe: CompletionProbe) -> Iterator[Choice]:
    weapon = probe.weapon
    for row in WARHEADS if weapon.warhead else AMMO:
        request = Reload(weapon=weapon.name, ammo=row.id, method=probe.other("method"))
        if probe.allows(request):
            yield Choice(row.name, row.numbers(), row.aliases)


def _is_in_play(probe: CompletionProbe, defense_id: str) -> bool:
    """Missile Parry is offered only where someone has it."""
    row = DEFENSES.rows.get(defense_id)
    return not (row and row.catches) or any(each.power(defense_id) for each in probe.fight.everyone)


def _orders(probe: CompletionProbe) -> Iterator[Choice]:
    for name, order in ORDERS.items():
        row = DEFENSES.rows.get(order) or ACTS.rows.get(order)
        if _is_in_play(probe, order):
            yield Choice(name, ORDER_DETAILS.get(order) or (row.numbers() if row else ""))


def _defenses(probe: CompletionProbe) -> Iterator[Choice]:
    """Those that /odds may suppose. Whether the target could take one is theirs to know."""
    kind = "melee" if probe.weapon.is_melee or not probe.other("weapon") else "ranged"
    yield from (
        Choice(row.name, row.numbers(), row.aliases)
        for row in DEFENSES
        if kind in row.against and _is_in_play(probe, row.id)
    )


def _effects_on(probe: CompletionProbe) -> Iterator[Choice]:
    targets = controlled(probe.fight.encounter, probe.other("target") or "", probe.fight.caller)
    yield from (Choice(effect.title) for target in targets for effect in target.effects)


def _catalogue(probe: CompletionProbe) -> Iterator[Choice]:
    yield from (Choice(row.name, row.stats, row.aliases) for row in WEAPONS)


LISTERS: dict[str, Callable[[CompletionProbe], Iterable[Choice]]] = {
    **dict.fromkeys(("as", "combat name", "damage target", "heal target", "effect target"), _own),
    **dict.fromkeys(("ambushers", "alerted", "act target", "edge target", "cast target"), _everyone),
    **dict.fromkeys(("target", "targets", "beside"), _foes),
    **dict.fromkeys(("weapons", "weapon add name"), _catalogue),
    **dict.fromkeys(("move to", "move toward", "move away", "move through"), _moves),
    **dict.fromkeys(
        ("attack at", "suppress at", "cast at", "odds at"),
        lambda probe: aim_choices(probe.fight.encounter, probe.actor),
    ),
    **MATRIX_LISTERS,
    "combat status name": _each_alone,
    "roll dice": lambda probe: completions(probe.fight.encounter, probe.actor, probe.typing.text),
    **dict.fromkeys(("check test", "check vs-test"), lambda _: any_test_choices()),
    "check who": _askable,
    "check vs": lambda probe: [*_askable(probe), *(Choice(row.name, "a template") for row in TEMPLATES)],
    "weapon name": _carried,
    "reload weapon": _reloadable,
    "weapon": _usable,
    "action": _attack_actions,
    **dict.fromkeys(
        ("odds action", "advise action"),
        lambda probe: [*matrix_actions_to_weigh(probe), *_attack_actions(probe)],
    ),
    "act action": _acts,
    "value": _act_values,
    "shot": _shots,
    "location": _locations,
    "effects": _effect_picks,
    "range": _ranges,
    "with": _switches,
    "use": _edge_uses,
    "spell": _spells,
    "cast attribute": lambda _: [Choice(each.title()) for each in SPELL_ATTRIBUTES],
    "spirit": lambda _: [Choice(row.name, row.summary, row.spellings) for row in SPIRITS],
    "summon powers": _optional_powers,
    "order": _orders,
    "defense": _defenses,
    "ammo": _loads,
    "method": lambda probe: [
        Choice(row.name, row.numbers(), row.aliases) for row in methods_for(probe.weapon)
    ],
    "effect add name": lambda _: [
        Choice(row.name, row.summary, row.aliases)
        for row in (*effect.addable(), *effect.addable_toxins(), *DRUGS)
    ],
    "effect remove name": _effects_on,
    "scope": lambda _: [Choice(name) for name in effect.SCOPES],
    "duration": lambda _: [Choice(each) for each in DURATIONS],
}
