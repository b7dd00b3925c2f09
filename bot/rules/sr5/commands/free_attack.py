"""A free-form attack with no encounter. It is played as a fight of two, kept in its card's memo."""

import re

from msgspec.structs import replace

from bot.errors import NotYours, Refusal, Stale
from bot.model.encounter import ASK, PLAIN
from bot.model.names import clean_name, fold
from bot.model.people import REFEREE
from bot.model.record import Entry, Form, FormField, Note, Offer, Report, Roll, Verdict
from bot.model.requests import Attack, Press
from bot.model.step import Context, Ids, Memo, Outcome
from bot.model.terms import nonzero
from bot.rules.sr5.actions.attack.planning.arming import is_free_form
from bot.rules.sr5.commands.edge import spend_late
from bot.rules.sr5.commands.roll import read_edge
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.hits import LATE_USES, PUSH_THE_LIMIT, late_uses
from bot.rules.sr5.exchange.runner import advance_all, begin
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter

ATTACKER, DEFENDER = 1, 2
DEFEND = "defend"
# Nobody's monitor is known, so nobody drops or falls over.
BOUNDLESS = {"physical-boxes": 1000, "stun-boxes": 1000, "physical-limit": 1000, "pain-tolerance": 1000}
QUESTIONS = (
    FormField("defense", "Defense dice (Reaction + Intuition)"),
    FormField("body", "Body"),
    FormField("armor", "Armor", "0"),
)


class KeptAttack(Memo, frozen=True, kw_only=True):
    encounter: Encounter
    user: int


def attack(request: Attack, context: Context) -> Outcome[None]:
    if not (request.target or request.at):
        raise Refusal("/attack needs target, as in target:Ganger.")
    if not is_free_form(request) or request.shot or request.actor:
        raise Refusal(
            "There is no fight in this channel. Start one with /combat start, or give the numbers: "
            "/attack target:Ganger pool:12 limit:5 damage:8P ap:-1"
        )
    if request.edge:
        raise Refusal("With no fight here I do not know your Edge rating. Roll, then press Push the Limit.")
    if request.at:
        raise Refusal("With no fight here there is no map. Name who is attacked, as in target:Ganger.")
    name, by = clean_name(request.target), context.caller.player.name
    pair = {
        ATTACKER: Combatant(id=ATTACKER, name=by if fold(by) != fold(name) else "The attacker", edge_left=1),
        DEFENDER: Combatant(id=DEFENDER, name=name, order=ASK, stats={"edge": 0} | BOUNDLESS),
    }
    fight = _fight(Encounter(combatants=pair, settings={"npcs": "open"}), context)
    begin(fight, [ATTACKER], replace(request, target=name))
    return _outcome(
        fight, KeptAttack(id=context.step, encounter=fight.encounter, user=context.caller.player.id)
    )


def press(kept: KeptAttack, pressed: Press, context: Context) -> Outcome[None]:
    fight, (exchange,) = _fight(kept.encounter, context), kept.encounter.exchanges
    if not exchange.strikes:
        raise Stale("That attack has been defended already.")
    if pressed.verb != DEFEND and context.caller.player.id != kept.user:
        raise NotYours("Only whoever attacked may spend Edge on the attack.")
    questions = {DEFEND: QUESTIONS, PUSH_THE_LIMIT: (FormField("edge", "Your Edge rating"),)}.get(
        pressed.verb
    )
    if questions and not pressed.fields:
        return Outcome(
            None, form=Form(LATE_USES.get(pressed.verb, f"Defend {fight[DEFENDER].name}"), pressed, questions)
        )
    if pressed.verb == DEFEND:
        defense, body, armor = (_number(pressed.fields.get(each.key, ""), each.label) for each in QUESTIONS)
        given = {"reaction": 0, "intuition": 0, "defense-dice": defense, "body": body, "armor": armor}
        fight.change(DEFENDER, stats=fight[DEFENDER].stats | given, order=PLAIN)
        advance_all(fight)
    else:
        rated = {"edge": read_edge(pressed.fields["edge"])} if pressed.fields else {}
        image = {ATTACKER: replace(exchange.before.combatants[ATTACKER], stats=rated)}
        fight.change(ATTACKER, stats=rated)
        spend_late(
            fight,
            replace(exchange, before=replace(exchange.before, combatants=image)),
            exchange.rolls[0],
            pressed.verb,
        )
    return _outcome(fight, replace(kept, encounter=fight.encounter), replaces=True)


def _fight(encounter: Encounter, context: Context) -> Fight:
    return Fight(encounter, replace(context, caller=REFEREE, ids=Ids(DEFENDER)))


def _number(text: str, what: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,2}\s*", text):
        raise Refusal(f"{what} takes a whole number from 0 to 99, such as 6.")
    return int(text)


def _as_given(entry: Entry) -> Entry:
    """The defender's attributes are only stand-ins, at 0."""
    if not isinstance(entry, Roll):
        return entry
    return replace(entry, pool=replace(entry.pool, base=nonzero(*entry.pool.base)))


def _outcome(fight: Fight, kept: KeptAttack, *, replaces: bool = False) -> Outcome[None]:
    (exchange,) = fight.encounter.exchanges
    # Nothing is tracked for the defender, so of the notes only the arithmetic is shown.
    entries = [_as_given(each) for each in exchange.entries if not isinstance(each, Note) or each.detail]
    offers = []
    if exchange.strikes:
        entries.append(
            Verdict(f"{fight[DEFENDER].name} must defend against {exchange.strikes[0].hits} hits", "waiting")
        )
        offers = [Offer("Defend", Press("memo", DEFEND, kept.id), style="primary")]
        offers += [
            Offer(LATE_USES[use], Press("memo", use, kept.id), style="edge")
            for use in late_uses(exchange.rolls[0])
        ]
    report = Report(
        title=exchange.title,
        entries=tuple(entries),
        offers=tuple(offers),
        key=f"attack {kept.id}",
        replaces=replaces,
    )
    return Outcome(None, (report,), tuple(fight.rolls), kept)
