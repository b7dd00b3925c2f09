"""Which defenses are open to a target, and how one comes to be chosen."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from bot.model.encounter import ASK, PLAIN, Option
from bot.rules.sr5.engine.fight import Fight, Waiting
from bot.rules.sr5.mechanics.budget import interrupt_problem, take_action, take_interrupt
from bot.rules.sr5.mechanics.effects import add_effect
from bot.rules.sr5.mechanics.gate import may
from bot.rules.sr5.mechanics.magic.adepts import can_catch
from bot.rules.sr5.mechanics.needs import Situation, unmet_need
from bot.rules.sr5.mechanics.training import (
    LUCKY_MOVE,
    can_be_lucky,
    has_declared_luck,
    is_trained,
    lucky_move,
)
from bot.rules.sr5.mechanics.travel import has_cover_to_dive_for
from bot.rules.sr5.mechanics.vehicles.driving import drive_evasively
from bot.rules.sr5.rows.actions import DEFENSES, DefenseRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.strike import Stage, Strike
from bot.rules.sr5.state.weapon import UNARMED

AGAINST = {
    kind: [row for row in DEFENSES if kind in row.against] for kind in ("melee", "ranged", "zone", "ram")
}


class Defense(Struct, frozen=True):
    """A `prepaid` one was made pre-emptive. A `lucky` one is untrained, and takes a Lucky Move.

    Unless that was `declared` with /edge, it is made only by its own button, never by a standing order.
    """

    row: DefenseRow
    prepaid: bool = False
    lucky: bool = False
    declared: bool = False

    @property
    def option(self) -> Option:
        row = self.row
        edge = row.edge + self.lucky
        costs = [
            "paid" if self.prepaid else f"−{row.initiative}" if row.initiative else "",
            f"{edge} Edge" if edge else "",
        ]
        price = ", ".join(filter(None, costs))
        name = f"{LUCKY_MOVE.name}: {row.name}" if self.is_gamble else row.name
        return Option(f"lucky-{row.id}" if self.is_gamble else row.id, f"{name} ({price})" if price else name)

    @property
    def is_gamble(self) -> bool:
        return self.lucky and not self.declared


def is_unaware(fight: Fight, strike: Strike) -> bool:
    target = fight.operator(strike.target)
    return (
        target.unaware
        or fight[strike.target].unaware
        or target.has("surprised")
        or "unaware" in strike.switches
    )


def can_defend(fight: Fight, target: Combatant, *, astrally: bool = False) -> bool:
    """The body of someone who projects lies still."""
    return (astrally or target.plane != "astral") and may(fight.encounter, target, "defend")


def legal_defenses(fight: Fight, strike: Strike, *, duckable: bool = True, order: str = "") -> list[Defense]:
    """With a standing `order`, only those that following it could come to."""
    who, unaware = fight.operator(strike.target), is_unaware(fight, strike)
    kind = strike.kind if strike.kind in AGAINST else "ranged"
    # A rigger whose own body is limp in VR still defends the machine.
    target = fight[strike.target]
    situation = Situation(fight, target, who.melee_weapon or UNARMED, duckable=duckable)
    defenses = []
    for row in AGAINST[kind]:
        if row.swerves and (not target.traits.piloted or target.has(row.id)):
            continue
        prepaid = who.has(f"pre-emptive-{row.id}")
        if order and row.id not in (PLAIN, order) and not prepaid:
            continue
        if row.catches and not can_catch(fight, strike):
            continue
        defense = Defense(row, prepaid, not is_trained(who, row), has_declared_luck(who))
        aware_enough = row.id == PLAIN or (row.while_unaware if unaware else not row.only_unaware)
        on_foot = target.traits.on_foot or not (row.skill or row.ducks or row.covers)
        if strike.blow.astral and (row.skill or row.ducks or row.covers):
            continue
        if aware_enough and on_foot and _can_take(defense, situation):
            if (
                row.ducks
                and row.covers
                and not has_cover_to_dive_for(fight.encounter, strike.target, strike.attacker)
            ):
                continue
            defenses.append(defense)
    return defenses


def choose(fight: Fight, strike: Strike, options: list[Option], kind: str, question: str) -> str:
    """The id of the option that the target's player or standing order picks. The first is the default."""
    ids, order = [option.id for option in options], fight[strike.target].standing_order
    answer = fight.answered(strike.question)
    if (
        answer is None
        and order == ASK
        and (len(ids) > 1 or (kind == "defense" and not is_unaware(fight, strike)))
    ):
        raise fight.ask(strike.question, kind, strike.target, question, options, ids[:1])
    wait_for_earlier(fight, strike)
    picked = (answer or fight.answer(strike.question, [order if order in ids else ids[0]]))[0]
    return picked if picked in ids else ids[0]


def wait_for_earlier(fight: Fight, strike: Strike) -> None:
    """Attacks on one target land in order, and so do the strikes of one volley."""
    for sibling in fight.exchange.strikes:
        if sibling.target == strike.target and sibling.stage is Stage.CHOOSE_EFFECTS:
            raise Waiting
    for exchange in fight.encounter.under_way:
        if exchange.id < fight.exchange.id and any(each.target == strike.target for each in exchange.strikes):
            raise Waiting


def choose_defense(fight: Fight, strike: Strike, *, duckable: bool = True) -> DefenseRow:
    """Get the target's answer and pay for it. A pre-emptive defense joins any that adds no skill itself."""
    target = fight[strike.target]
    chooses = target.standing_order == ASK or fight.answered(strike.question)
    legal = legal_defenses(fight, strike, duckable=duckable, order="" if chooses else target.standing_order)
    options = [each.option for each in legal]
    defenses = {option.id: each for option, each in zip(options, legal, strict=True)}
    prepaid = next((each.row for each in legal if each.prepaid), None)
    if prepaid:
        options[0] = Option(PLAIN, f"{options[0].label} (with {prepaid.name})")
    defense = defenses[choose(fight, strike, options, "defense", f"{target.name} must defend")]
    _explain_order(fight, strike, defenses.keys())
    _pay(fight, strike.target, defense)
    return replace(prepaid, pushes=defense.row.pushes) if prepaid and not defense.row.skill else defense.row


def _explain_order(fight: Fight, strike: Strike, possible: Collection[str]) -> None:
    """Say so when a standing order that is meant for this kind of attack cannot be followed."""
    target = fight[strike.target]
    row = DEFENSES.rows.get(target.standing_order)
    if row and row.skill and strike.kind in row.against and row.id not in possible:
        fight.note(
            secret=f"{target.name} cannot {row.name} now, and makes a plain defense.",
            about=target,
            detail=True,
        )


def go_on_full_defense(fight: Fight, combatant_id: int) -> None:
    who = fight.operator(combatant_id)
    add_effect(fight, who.id, "full-defense", dice=who.rating("willpower"))


def _can_take(defense: Defense, situation: Situation) -> bool:
    row, who = defense.row, situation.fight.operator(situation.actor.id)
    return not (
        (row.id == "full-defense" and who.has("full-defense"))
        or (defense.lucky and not can_be_lucky(who))
        or who.edge_left < row.edge
        or (
            row.initiative
            and not defense.prepaid
            and interrupt_problem(situation.fight, situation.actor.id, row.name, row.initiative)
        )
        or unmet_need(row, situation)
    )


def _pay(fight: Fight, target_id: int, defense: Defense) -> None:
    row = defense.row
    if defense.lucky:
        lucky_move(fight, target_id)
    if row.initiative and not defense.prepaid:
        take_interrupt(fight, target_id, row.name, row.initiative)
    elif row.ducks:
        take_action(fight, target_id, "free")
    if row.edge and not row.pushes:
        fight.spend_edge(target_id, row, row.edge)
    if row.id == "full-defense":
        go_on_full_defense(fight, target_id)
    if row.swerves:
        drive_evasively(fight, target_id)
    if row.covers and fight[target_id].cover == "none":
        fight.change(target_id, cover="partial")
