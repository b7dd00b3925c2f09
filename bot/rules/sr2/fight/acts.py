"""/act: aiming, moving and taking cover."""

from collections.abc import Callable

from bot.model.names import find
from bot.model.requests import Act
from bot.model.terms import Pool, Term
from bot.model.wording import counted
from bot.rules.common.roster import find_actors
from bot.rules.sr2.contender import jinking_distance
from bot.rules.sr2.fight.effects import drop_effect, put_effect
from bot.rules.sr2.fight.state import Combatant, Effect
from bot.rules.sr2.fight.stats import rating
from bot.rules.sr2.fight.target_numbers import condition_terms, skill_dice
from bot.rules.sr2.fight.working_copy import Fight
from bot.rules.sr2.phase_cards import end_turn_for
from bot.rules.sr2.rolling import roll_test
from bot.rules.sr2.rows import ACTS, ActRow

RUNNING_MULTIPLIER = 3
JINK_TN = 4


def act(fight: Fight, request: Act) -> None:
    row = find(request.action, ACTS.named, "Shadowrun 2 action")
    actors = find_actors(fight.encounter, request.actor, fight.caller)
    for who in actors:
        if reason := why_not(who, row):
            fight.forbid(reason)
        acting = fight.begin_action(who.id, row.cost, keeps_aim=row.id == "take-aim")
        if row.id in DEEDS:
            DEEDS[row.id](fight, acting, request)
        else:
            _play_row(fight, acting, row, request)
    fight.report(row.name, offers=end_turn_for(fight, *(who.id for who in actors)))


def why_not(who: Combatant, row: ActRow) -> str:
    prone = who.has("prone")
    if prone and row.id in ("walk", "run", "jink", "drop-prone"):
        return f"{who.name} is prone. To get up, use /act action:stand."
    pointless = {
        "take-aim": (not who.in_hand or who.in_hand.is_melee, "has no gun in hand. Use /weapon ready"),
        "stand": (not prone, "is standing already"),
        "stop": (not who.pace, "is not moving"),
        "take-cover": (who.in_cover, "is in cover already"),
        "leave-cover": (not who.in_cover, "is not in cover"),
    }
    holds, reason = pointless.get(row.id, (False, ""))
    return f"{who.name} {reason}." if holds else ""


def _play_row(fight: Fight, who: Combatant, row: ActRow, request: Act) -> None:
    """An action that has no procedure."""
    if not row.test:
        fight.verdict(f"{who.name} uses {row.name}")
    else:
        tn = Pool((Term(row.name, row.tn),)).plus(*condition_terms(who), Term("modifier", request.modifier))
        successes = roll_test(fight, who, "test", rating(who, row.test), tn, row.name).scored
        if not successes:
            fight.verdict(f"{who.name} fails at {row.name}", "warning")
            return
        fight.verdict(
            f"{who.name} succeeds at {row.name} ({counted(successes, 'success', 'successes')})", "good"
        )
    for effect in filter(who.has, row.takes_off):
        drop_effect(fight, who.id, effect)
        fight.note(f"{effect.title()} ends for {who.name}.")
    for effect in row.puts_on:
        put_effect(fight, who.id, Effect(effect.title()))
        fight.note(f"{who.name}: {effect.title()}.")


def _aim(fight: Fight, who: Combatant, _: Act) -> None:
    most = skill_dice(who, who.in_hand) // 2 if who.in_hand else 0
    who = fight.change(who.id, aims=min(who.aims + 1, most))
    fight.verdict(f"{who.name} takes aim: TN −{who.aims}")
    if who.aims == most:
        fight.note(secret="That is half the skill, so more aiming adds nothing.", about=who, detail=True)


def _move(fight: Fight, who: Combatant, verb: str, metres: int) -> None:
    fight.change(who.id, pace="walking" if verb == "walks" else "running", in_cover=False, jink=0)
    fight.verdict(f"{who.name} {verb}")
    limping = who.has_serious("leg")
    distance = f"Up to {metres // 2} m, halved by the leg wound." if limping else f"Up to {metres} m."
    fight.note(secret=distance, about=who)


def _jink(fight: Fight, who: Combatant, request: Act) -> None:
    tn = Pool((Term("on foot", JINK_TN),)).plus(*condition_terms(who), Term("modifier", request.modifier))
    roll = roll_test(fight, who, "test", who.stat("athletics") or who.stat("quickness"), tn, "Jink")
    _move(fight, who, "runs, jinking", jinking_distance(who.stat("quickness") * RUNNING_MULTIPLIER))
    who = fight.change(who.id, jink=roll.scored)
    fight.note(f"Until their next turn, shots at them are TN +{who.jink_at}, on top of the +2 for running.")


def _stop(fight: Fight, who: Combatant, _: Act) -> None:
    fight.change(who.id, pace="", jink=0)
    fight.verdict(f"{who.name} stops")


def _cover(fight: Fight, who: Combatant, in_cover: bool) -> None:
    fight.change(who.id, in_cover=in_cover)
    fight.verdict(
        f"{who.name} takes cover: shots at them are TN +4" if in_cover else f"{who.name} leaves cover"
    )


def _drop(fight: Fight, who: Combatant, _: Act) -> None:
    put_effect(fight, fight.change(who.id, pace="", jink=0).id, Effect("Prone"))
    fight.verdict(f"{who.name} drops prone")


def _stand(fight: Fight, who: Combatant, _: Act) -> None:
    drop_effect(fight, who.id, "prone")
    fight.verdict(f"{who.name} stands up")


DEEDS: dict[str, Callable[[Fight, Combatant, Act], None]] = {
    "take-aim": _aim,
    "walk": lambda fight, who, _: _move(fight, who, "walks", who.stat("quickness")),
    "run": lambda fight, who, _: _move(fight, who, "runs", who.stat("quickness") * RUNNING_MULTIPLIER),
    "jink": _jink,
    "stop": _stop,
    "take-cover": lambda fight, who, _: _cover(fight, who, True),
    "leave-cover": lambda fight, who, _: _cover(fight, who, False),
    "drop-prone": _drop,
    "stand": _stand,
}
