"""Autocomplete. Whether a choice is legal is found by declaring it on a copy of the fight."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from bot.errors import Refusal
from bot.model.choices import Choice, Typing
from bot.model.encounter import ASK, PLAIN
from bot.model.people import Caller
from bot.model.requests import Act, Attack
from bot.model.terms import total
from bot.model.wording import counted, signed
from bot.rules.common.on_the_map.sight import whereabouts
from bot.rules.common.on_the_map.suggestions import move_choices
from bot.rules.common.roster import controlled, find_actors, name_choices
from bot.rules.common.tables import RuleRow
from bot.rules.newera.actions.acts import TAKING_IN_HAND, declare_act
from bot.rules.newera.actions.declare import declare_attack
from bot.rules.newera.cards.buttons import foes
from bot.rules.newera.characters.weapon_line import weapon_text
from bot.rules.newera.commands.effect import ADDABLE, ENDLESS
from bot.rules.newera.engine.fight import Fight
from bot.rules.newera.mechanics.checks import SCOPES
from bot.rules.newera.mechanics.frames import pay
from bot.rules.newera.mechanics.on_the_map import allowance
from bot.rules.newera.mechanics.options import BY_EAR, PERCEPTION, WITH, one_target
from bot.rules.newera.rows import ACTS, ATTACKS, CHECKS, LOCATIONS, REACTIONS, WEAPONS, ActRow
from bot.rules.newera.state.combatant import SIDES, Combatant
from bot.rules.newera.state.encounter import Encounter

STAND_IN = Combatant(id=-1, name="someone")


@dataclass
class CompletionProbe:
    encounter: Encounter
    typing: Typing
    caller: Caller

    def other(self, option: str) -> str | None:
        return self.typing.others.get(option) or None

    def copy(self) -> Fight:
        return Fight.looking_at(self.encounter, self.caller)

    @cached_property
    def actor(self) -> Combatant:
        """Refuses for someone else's combatant, so a player is offered nothing of an NPC's."""
        return find_actors(self.encounter, self.other("as"), self.caller)[0]

    def attack_frames(self, **options: str) -> str:
        """What the attack being typed would cost with these options, or nothing if it is not legal."""
        fight, typed = self.copy(), self.other("target")
        request = Attack(
            target="",
            weapon=self.other("weapon"),
            action=self.other("action"),
            shot=self.other("shot"),
            switches=self.other("with"),
        )
        try:
            target = one_target(fight, typed) if typed else STAND_IN
            strike = pay(fight, declare_attack(fight, self.actor.id, replace(request, **options), target))
        except Refusal:
            return ""
        return counted(total(strike.cost), "frame") + (", lands next turn" if strike.owed else "")

    def allows(self, act: ActRow, target: str | None) -> bool:
        try:
            declare_act(self.copy(), self.actor.id, act, Act(action=act.id, target=target))
        except Refusal:
            return False
        return True


def choices(encounter: Encounter, typing: Typing, caller: Caller) -> list[Choice]:
    keys = (
        f"{typing.command} {typing.option}",
        f"{typing.command.split()[0]} {typing.option}",
        typing.option,
    )
    lister = next((LISTERS[key] for key in keys if key in LISTERS), None)
    return list(lister(CompletionProbe(encounter, typing, caller))) if lister else []


def _rows(rows: Iterable[RuleRow]) -> list[Choice]:
    return [Choice(row.name, row.numbers()) for row in rows]


def _own(probe: CompletionProbe) -> list[Choice]:
    everyone = probe.encounter.combatants.values()
    return name_choices(probe.encounter, [each for each in everyone if probe.caller.controls(each.player)])


def _foes(probe: CompletionProbe) -> list[Choice]:
    encounter, who = probe.encounter, probe.actor
    return [
        Choice(each.name, whereabouts(encounter, who.id, each.id, each.health))
        for each in foes(encounter, who)
    ]


def _patients(probe: CompletionProbe) -> list[Choice]:
    act = ACTS.match(probe.other("action") or "")
    everyone = probe.encounter.combatants.values()
    return [Choice(each.name, each.health) for each in everyone if not act or probe.allows(act, each.name)]


def _attacks(probe: CompletionProbe) -> list[Choice]:
    return [Choice(row.name, cost) for row in ATTACKS if (cost := probe.attack_frames(action=row.id))]


def _weapons(probe: CompletionProbe) -> list[Choice]:
    names = (*(each.name for each in probe.actor.weapons), "Unarmed")
    return [Choice(name, cost) for name in names if (cost := probe.attack_frames(weapon=name))]


def _shots(probe: CompletionProbe) -> Iterator[Choice]:
    sided = [(f"{side.title()} {row.paired}", row) for row in LOCATIONS if row.paired for side in SIDES]
    for name, row in (*((row.name, row) for row in LOCATIONS), *sided):
        if cost := probe.attack_frames(shot=name):
            yield Choice(name, f"{signed(row.penalty)}, {cost}")


def _switches(probe: CompletionProbe) -> list[Choice]:
    perceiving = CHECKS.match(probe.other("action") or "") is CHECKS[PERCEPTION]
    return _rows(row for row in WITH if row.id != BY_EAR or perceiving)


def _acts(probe: CompletionProbe) -> Iterator[Choice]:
    typed = probe.other("target")
    patients = [typed] if typed else [each.name for each in probe.encounter.combatants.values()]
    for act in ACTS:
        if act.id == "abandon":
            legal = probe.encounter.underway(probe.actor.id) is not None
        else:
            legal = any(probe.allows(act, each) for each in (patients if act.treats else [None]))
        if legal:
            yield Choice(act.name, act.numbers())
    yield from _rows(CHECKS)


def _values(probe: CompletionProbe) -> list[Choice]:
    act, who = ACTS.match(probe.other("action") or ""), probe.actor
    if act and act.id in TAKING_IN_HAND:
        return [
            Choice(each.name) for each in who.weapons if not each.held and (each.dropped or act.id == "ready")
        ]
    counts = range(1, who.stat("action-frames") + 1) if act and act.id == "move" and who.speed else ()
    return [Choice(f"{count * who.speed} feet", counted(count, "frame")) for count in counts]


def _effects_on_target(probe: CompletionProbe) -> list[Choice]:
    targets = controlled(probe.encounter, probe.other("target") or "", probe.caller)
    return [Choice(each.title) for who in targets for each in who.conditions]


def _moves(probe: CompletionProbe) -> list[Choice]:
    return move_choices(probe.encounter, probe.actor, probe.typing, allowance(probe.copy(), probe.actor))


LISTERS: dict[str, Callable[[CompletionProbe], Iterable[Choice]]] = {
    "as": _own,
    "target": _foes,
    "weapon": _weapons,
    "action": _attacks,
    "shot": _shots,
    "with": _switches,
    **dict.fromkeys(("move to", "move toward", "move away", "move through"), _moves),
    "act action": _acts,
    "act target": _patients,
    "act value": _values,
    "defend order": lambda _: [
        Choice(ASK),
        Choice(PLAIN, REACTIONS[PLAIN].name),
        *_rows(list(REACTIONS)[1:]),
    ],
    "combat add weapons": lambda _: _rows(WEAPONS),
    "combat set name": _own,
    "combat remove name": _own,
    "combat status name": lambda probe: [Choice(each.name) for each in probe.encounter.combatants.values()],
    "weapon add name": lambda _: _rows(WEAPONS),
    "weapon name": lambda probe: [Choice(each.name, weapon_text(each)) for each in probe.actor.weapons],
    "damage target": _own,
    "heal target": _own,
    "effect target": _own,
    "effect add name": lambda _: _rows(ADDABLE),
    "effect add scope": lambda _: map(Choice, SCOPES),
    "effect add duration": lambda _: map(Choice, ("1 round", "2 rounds", "3 rounds", *ENDLESS)),
    "effect remove name": _effects_on_target,
}
