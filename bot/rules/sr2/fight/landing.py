"""The target's side of an attack: the choice of Combat Pool dice, the tests, and the card."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.model.encounter import ASK, PLAIN, Option, Prompt
from bot.model.record import Entry, Offer, Report, Verdict
from bot.model.requests import Press
from bot.model.wording import counted, listed
from bot.rules.common.prompts import awaited_players, prompts_of
from bot.rules.sr2.fight import harm
from bot.rules.sr2.fight.state import Blow, Combatant, Exchange, Weapon
from bot.rules.sr2.fight.target_numbers import melee_tn, skill_dice
from bot.rules.sr2.fight.weapons import UNARMED
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.phase_cards import end_turn_for
from bot.rules.sr2.prompts import ask, card_answers, close_prompts
from bot.rules.sr2.rolling import roll_test
from bot.rules.sr2.spending import pool_options, spend_pool
from bot.rules.sr2.wounds import Damage

DEFENSE = "defense"
AGAIN = "again"
HALF_POOL, FULL_POOL = "half pool", "full pool"
ORDERS = (ASK, PLAIN, HALF_POOL, FULL_POOL)


def guard(who: Combatant) -> Weapon:
    """What someone fights back with in melee."""
    return who.in_hand if who.in_hand and who.in_hand.is_melee else UNARMED


def answer(fight: Fight, answers: Mapping[Prompt, str], *, pressed: int = 0) -> None:
    close_prompts(fight, answers)
    for prompt, choice in answers.items():
        if prompt.kind == harm.HEAD_WOUND:
            harm.lose_senses(fight, prompt.subject, choice)
            fight.report("Head wound", key=f"head {prompt.action}", replaces=prompt.action == pressed)
    dice = {int(prompt.stage): int(choice) for prompt, choice in answers.items() if prompt.kind == DEFENSE}
    advance(fight, dice, pressed=pressed)


def settle(fight: Fight, prompt_ids: Sequence[int] | None = None) -> None:
    """Answer these prompts with their defaults; or all, with any that those answers open."""
    while due := [each for each in fight.encounter.prompts if prompt_ids is None or each.id in prompt_ids]:
        answer(fight, {prompt: prompt.default[0] for prompt in due})
    # A volley's card is drawn after each answer, and only its last drawing is worth showing.
    fight.reports = list({report.key or n: report for n, report in enumerate(fight.reports)}.values())


def advance(
    fight: Fight, pool_dice: Mapping[int, int] | None = None, *, first: int = 0, pressed: int = 0
) -> None:
    """Land every blow that waits for nobody. Blows on one target land in order."""
    busy: set[int] = set()
    known = fight.encounter.prompts
    changed = []
    for exchange in fight.encounter.exchanges:
        fight.entries, prompts = list(exchange.entries), fight.encounter.prompts
        left = tuple(blow for blow in exchange.blows if _waits(fight, exchange, blow, busy, pool_dice or {}))
        now = replace(exchange, entries=tuple(fight.entries), blows=left)
        others = (each for each in fight.encounter.exchanges if each.id != now.id)
        kept = [*others, now] if left else others
        fight.update(exchanges=tuple(sorted(kept, key=lambda each: each.id)))
        if now != exchange or prompts != fight.encounter.prompts or now.id == first:
            changed.append(now)
    fight.entries = []
    fight.reports += (card(fight, each, replaces=each.id == pressed) for each in changed)
    new = (each for each in fight.encounter.prompts if each not in known)
    fight.reports += (head_card(fight, each) for each in new if each.kind == harm.HEAD_WOUND)


def card(fight: Fight, exchange: Exchange, *, replaces: bool = False) -> Report:
    encounter, prompts = fight.encounter, prompts_of(fight.encounter, exchange.id)
    entries: list[Entry] = [*exchange.entries, *(Verdict(prompt.question, "waiting") for prompt in prompts)]
    if exchange.blows and not prompts:
        targets = listed(fight[blow.target].name for blow in exchange.blows)
        entries.append(Verdict(f"This lands after the earlier attack on {targets}", "waiting"))
    offers = card_answers(fight, prompts)
    if not exchange.blows and encounter.last_attack and encounter.last_attack.exchange == exchange.id:
        offers.append(Offer("Again", Press("fight", AGAIN, exchange.id)))
    if not exchange.blows:
        offers += end_turn_for(fight, *exchange.attackers)
    return Report(
        title=exchange.title,
        entries=tuple(entries),
        offers=tuple(offers),
        key=f"exchange {exchange.id}",
        replaces=replaces,
        pings=awaited_players(encounter, prompts),
    )


def head_card(fight: Fight, prompt: Prompt) -> Report:
    return Report(
        title="Head wound",
        entries=(Verdict(prompt.question, "waiting"),),
        offers=tuple(card_answers(fight, [prompt])),
        key=f"head {prompt.action}",
    )


def _waits(
    fight: Fight, exchange: Exchange, blow: Blow, busy: set[int], pool_dice: Mapping[int, int]
) -> bool:
    asked = [prompt for prompt in fight.encounter.prompts if prompt.stage == str(blow.id)]
    if blow.target not in fight or blow.attacker not in fight:
        close_prompts(fight, asked)
        fight.note("The attack is called off: one of the two has left the fight.")
        return False
    if blow.target in busy:
        return True
    target = fight[blow.target]
    most = target.pool_left if target.can_act else 0
    if blow.is_melee:
        most = min(most, target.stat(guard(target).uses))
    if blow.id not in pool_dice and most and target.standing_order == ASK:
        if not asked:
            question = f"{target.name} must defend against {counted(blow.successes, 'success', 'successes')}"
            options = [Option("0", "Defend"), *pool_options("Defend", most)]
            ask(fight, DEFENSE, target, question, options, action=exchange.id, stage=str(blow.id))
        busy.add(blow.target)
        return True
    close_prompts(fight, asked)
    attacker = fight[blow.attacker]
    if blow.is_melee and not (attacker.can_act or blow.forced):
        fight.verdict(
            f"{attacker.name} is {attacker.status}, and the attack on {target.name} never lands", "good"
        )
        return False
    order = target.standing_order
    standing = (
        int(order) if order.isdecimal() else {HALF_POOL: (most + 1) // 2, FULL_POOL: most}.get(order, 0)
    )
    dice = spend_pool(fight, target.id, min(pool_dice.get(blow.id, standing), most))
    (_fight_back if blow.is_melee else _resist_shot)(fight, blow, dice)
    return False


def _resist_shot(fight: Fight, blow: Blow, pool_dice: int) -> None:
    attacker, target = fight[blow.attacker], fight[blow.target]
    tn, body = harm.resistance_tn(target, blow.damage, "ballistic").plus(*blow.terms), target.stat("body")
    roll = roll_test(fight, target, "soak", body + pool_dice, tn, f"resisting {blow.damage}")
    if sum(face >= (roll.tn or 0) for face in roll.faces[body:]) > blow.successes:
        text = f"{attacker.name} misses {target.name}, whose Combat Pool alone beats the shot"
        fight.entries.append(Verdict(text, "good", attacker.name, target.name))
    else:
        harm.hit(fight, attacker, target.id, blow.damage.staged(blow.successes - roll.scored), blow.location)


def _fight_back(fight: Fight, blow: Blow, pool_dice: int) -> None:
    attacker, target, successes = fight[blow.attacker], fight[blow.target], 0
    weapon = guard(target)
    if target.can_act:
        tn = melee_tn(target, weapon, attacker, blow.reach, {}).plus(*blow.terms)
        successes = roll_test(fight, target, "defense", skill_dice(target, weapon) + pool_dice, tn).scored
    net = blow.successes - successes
    if net < 0:
        fight.verdict(f"{target.name} wins the exchange, and strikes back with {weapon.name}")
        _resist_blow(fight, target, attacker, weapon.damage.dealt_with(target.stat("strength")).staged(-net))
    elif blow.successes:
        _resist_blow(fight, attacker, target, blow.damage.staged(net), blow.location)
    else:
        fight.entries.append(
            Verdict(f"{attacker.name} misses {target.name}", "good", attacker.name, target.name)
        )


def _resist_blow(fight: Fight, winner: Combatant, loser: Combatant, damage: Damage, called: str = "") -> None:
    tn = harm.resistance_tn(loser, damage, "impact")
    roll = roll_test(fight, loser, "soak", loser.stat("body"), tn, f"resisting {damage}")
    harm.hit(fight, winner, loser.id, damage.staged(-roll.scored), called)
