"""Autocomplete: only what is legal now, each with its cost."""

from collections.abc import Iterator

from bot.errors import Refusal
from bot.model.choices import Choice, Typing
from bot.model.encounter import ASK, PLAIN
from bot.model.party_requests import PARTY
from bot.model.requests import SpendEdge
from bot.rules.common.legality import is_legal
from bot.rules.common.on_the_map.sight import whereabouts
from bot.rules.common.on_the_map.suggestions import aim_choices, move_choices
from bot.rules.common.roster import controlled, name_choices
from bot.rules.sr5.autocomplete.acts import ACT_LISTERS
from bot.rules.sr5.autocomplete.magic import MAGIC_LISTERS
from bot.rules.sr5.autocomplete.matrix import MATRIX_LISTERS
from bot.rules.sr5.autocomplete.probe import CompletionProbe, Lister
from bot.rules.sr5.autocomplete.switches import switch_choices
from bot.rules.sr5.autocomplete.weapons import WEAPON_LISTERS
from bot.rules.sr5.characters.templates import TEMPLATES
from bot.rules.sr5.commands import edge, effect
from bot.rules.sr5.commands.roster import ORDERS
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.monitors import health_word
from bot.rules.sr5.mechanics.travel import allowance
from bot.rules.sr5.rows.actions import ACTS, DEFENSES, EDGE_USES
from bot.rules.sr5.rows.drugs import DRUGS
from bot.rules.sr5.skills.listing import any_test_choices, completions

DURATIONS = ("1 round", "2 rounds", "3 rounds", "1 minute", *effect.ENDINGS)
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


def _edge_uses(probe: CompletionProbe) -> Iterator[Choice]:
    named = probe.other("as") or (None if probe.other("target") else probe.actor.name)
    for row in EDGE_USES:
        request = SpendEdge(use=row.id, actor=named, target=probe.other("target"), roll=probe.other("roll"))
        if is_legal(edge.spend, probe.fight.scratch(), request):
            yield Choice(row.name, f"{row.numbers()}: {row.summary}", row.aliases)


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


LISTERS: dict[str, Lister] = {
    **dict.fromkeys(("as", "combat name", "damage target", "heal target", "effect target"), _own),
    **dict.fromkeys(("ambushers", "alerted", "act target", "edge target", "cast target"), _everyone),
    **dict.fromkeys(("target", "targets", "beside"), _foes),
    **dict.fromkeys(("move to", "move toward", "move away", "move through"), _moves),
    **dict.fromkeys(
        ("attack at", "suppress at", "cast at", "odds at"),
        lambda probe: aim_choices(probe.fight.encounter, probe.actor),
    ),
    **WEAPON_LISTERS,
    **MAGIC_LISTERS,
    **ACT_LISTERS,
    **MATRIX_LISTERS,
    "combat status name": _each_alone,
    "roll dice": lambda probe: completions(probe.fight.encounter, probe.actor, probe.typing.text),
    **dict.fromkeys(("check test", "check vs-test"), lambda _: any_test_choices()),
    "check who": _askable,
    "check vs": lambda probe: [*_askable(probe), *(Choice(row.name, "a template") for row in TEMPLATES)],
    "with": switch_choices,
    "use": _edge_uses,
    "order": _orders,
    "defense": _defenses,
    "effect add name": lambda _: [
        Choice(row.name, row.summary, row.aliases)
        for row in (*effect.addable(), *effect.addable_toxins(), *DRUGS)
    ],
    "effect remove name": _effects_on,
    "scope": lambda _: [Choice(name) for name in effect.SCOPES],
    "duration": lambda _: [Choice(each) for each in DURATIONS],
}
