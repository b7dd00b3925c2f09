"""/roll with a pool: simple, opposed, extended and teamwork tests, and buying hits."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.dice.notation import EXAMPLES, Expression, parse
from bot.dice.source import MAX_DICE, BudgetedDice, Dice
from bot.errors import NotYours, Refusal, Stale
from bot.model.names import find, matches, split_list
from bot.model.record import Form, FormField, Roll
from bot.model.requests import Press, RollDice
from bot.model.step import Context, Outcome
from bot.model.terms import Pool, Term
from bot.rules.common.roster import find_actor
from bot.rules.sr5.cards.roll import KeptRoll, own_roll, roll_card
from bot.rules.sr5.characters.stat_line import ABBREVIATIONS
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.hits import LATE_USES, PUSH_THE_LIMIT, EdgeUse, late_uses, roll_pool
from bot.rules.sr5.mechanics.effects import use_up
from bot.rules.sr5.mechanics.pools import ACTION, conditions, titled
from bot.rules.sr5.rows.effects import Scope
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.skills import SKILL_NAMES, SKILLS

DICE_A_BOUGHT_HIT = 4
MAX_HELPERS = 10
MAX_EDGE = 20
STAT_NAMES = [
    *((name, key) for key, short in ABBREVIATIONS.items() for name in (key, *short)),
    *((key, key) for key in ("edge", "magic", "essence", "armor", "pilot", "autosoft")),
    *SKILL_NAMES,
]
SKILL_SCOPES: dict[str, Scope] = {"intimidation": "intimidation", "perception": "sight"}


@dataclass(frozen=True)
class _Pool:
    pool: Pool
    skill: int | None = None
    scopes: frozenset[Scope] = frozenset()


def roll(encounter: Encounter | None, request: RollDice, context: Context) -> Outcome[Encounter | None]:
    expression, fight = parse(request.dice), Fight(encounter or Encounter(), context)
    _check(request, expression)
    roller = _roller(fight, request, expression)
    own = _pool_of(expression, fight.encounter, roller)
    blank = Roll(
        kind="test",
        by=roller.name if roller else context.caller.player.name,
        key="own",
        label=expression.label,
        pool=own.pool.plus(Term("modifier", request.modifier)),
        limit=request.limit,
        threshold=None if request.extended else request.threshold,
        formula=str(expression) if expression.plain_d6 else "",
        veiled=bool(roller and own.scopes and fight.encounter.hides(roller)),
    )
    if roller and own.scopes:
        use_up(fight, roller.id, own.scopes)
    if roller and request.edge:
        fight.spend_edge(roller.id, "Push the Limit")
    rolls = _rolled(blank, request, expression, BudgetedDice(context.dice), request.skill or own.skill)
    kept = KeptRoll(
        id=context.step,
        request=request,
        rolls=tuple(rolls),
        user=context.caller.player.id,
        roller=roller.id if roller else None,
    )
    return Outcome(encounter and fight.encounter, (roll_card(fight, kept),), kept.rolls, kept)


def spend_edge(
    encounter: Encounter | None, kept: KeptRoll, press: Press, context: Context
) -> Outcome[Encounter | None]:
    fight, own = Fight(encounter or Encounter(), context), own_roll(kept)
    if context.caller.player.id != kept.user and not (encounter and context.caller.is_gm):
        raise NotYours("Only whoever rolled may spend Edge on it. Again makes a roll of your own.")
    if own is None or press.verb not in late_uses(own):
        raise Stale("Edge was spent on that roll already.")
    rating = fight.operator(kept.roller).rating("edge") if kept.roller and kept.roller in fight else None
    if press.verb == PUSH_THE_LIMIT and rating is None and not press.fields:
        return Outcome(
            encounter, form=Form("Push the Limit", press, (FormField("edge", "Your Edge rating"),))
        )
    if kept.roller and kept.roller in fight:
        fight.spend_edge(kept.roller, LATE_USES[press.verb])
    use = EdgeUse(press.verb, read_edge(press.fields["edge"]) if press.fields else rating or 0, late=True)
    changed = _with_total(roll_pool(own, BudgetedDice(context.dice), use, own))
    kept = replace(kept, rolls=tuple(changed if each is own else each for each in kept.rolls))
    return Outcome(
        encounter and fight.encounter,
        (replace(roll_card(fight, kept), replaces=True, discreet=False),),
        (changed,),
        kept,
    )


def read_edge(text: str) -> int:
    if not text.strip().isdecimal() or not 1 <= int(text[:9]) <= MAX_EDGE:
        raise Refusal(f"An Edge rating is a whole number from 1 to {MAX_EDGE}, such as 3.")
    return int(text)


def _check(request: RollDice, expression: Expression) -> None:
    kinds = [name for name in ("opposed", "extended", "buy") if getattr(request, name)]
    if expression.repeats > 1:
        kinds.append("a repeat (3#)")
    if len(kinds) > 1:
        raise Refusal(f"{kinds[0]} and {kinds[1]} cannot be used together. Make them two rolls.")
    if request.edge and kinds and not request.opposed:
        raise Refusal(f"Edge is spent on one roll, so it cannot be used with {kinds[0]}.")
    if request.extended and not request.threshold:
        raise Refusal("An extended test needs its threshold, as in /roll dice:9 extended:true threshold:12.")


def _roller(fight: Fight, request: RollDice, expression: Expression) -> Combatant | None:
    """Whose sheet and Edge the roll uses. A plain number from the GM is nobody's."""
    names = [part.text for part in expression.parts if isinstance(part.term, str)]
    if names and not fight.everyone:
        for name in names:
            if not matches(name, STAT_NAMES):
                raise Refusal(f"I cannot read “{name[:40]}” as dice. {EXAMPLES}")
        raise Refusal(f"Rolling by name needs your combatant in a Shadowrun 5 fight here. {EXAMPLES}")
    if names or request.actor:
        return find_actor(fight.encounter, request.actor, fight.caller)
    own = [each for each in fight.everyone if fight.caller.owns(each.player) and not each.is_equipment]
    return own[0] if len(own) == 1 else None


def _pool_of(expression: Expression, encounter: Encounter, who: Combatant | None) -> _Pool:
    """A pool by names gets wounds and effects; one in numbers is rolled as typed."""
    if expression.plain_d6:
        return _Pool(Pool((Term("", expression.plain_d6),)))
    terms: list[Term] = []
    skills: dict[str, int] = {}
    for part in expression.parts:
        if isinstance(part.term, int):
            terms.append(Term("", part.sign * part.term))
        elif isinstance(part.term, str) and who:
            key = find(part.term, STAT_NAMES, "attribute or skill", EXAMPLES)
            terms.append(Term(titled(key), part.sign * (who.armor if key == "armor" else who.rating(key))))
            skills |= {key: who.rating(key)} if key in SKILLS else {}
        else:
            raise Refusal(f"“{part.text}” is not a number of dice. Try 8 or 6+2.")
    if who is None or not any(term.label for term in terms):
        return _Pool(Pool(tuple(terms)))
    soaking = any(term.label == "Armor" for term in terms)
    scopes: frozenset[Scope] = (
        frozenset({"soak"})
        if soaking
        else ACTION | {SKILL_SCOPES[each] for each in skills if each in SKILL_SCOPES}
    )
    extra = [
        Term("defaulting", -(0 in skills.values())),
        *(Term("bonus", who.abilities.skill_dice.get(each, 0)) for each in skills),
    ]
    state = conditions(encounter, who, scopes, ignoring=["wounds", "sustaining"] if soaking else [])
    return _Pool(Pool(tuple(terms)).plus(*extra, *state), max(skills.values(), default=None), scopes)


def _other_roll(by: str, key: str, text: str, dice: Dice) -> Roll:
    return roll_pool(
        Roll(kind="test", by=by, key=key, pool=_pool_of(parse(text), Encounter(), None).pool), dice
    )


def _rolled(
    blank: Roll, request: RollDice, expression: Expression, dice: Dice, skill: int | None
) -> list[Roll]:
    typed = split_list(request.teamwork)
    if len(typed) > MAX_HELPERS:
        raise Refusal(f"A teamwork test has at most {MAX_HELPERS} helpers, as in teamwork:6,8.")
    rolls = [_other_roll(f"Helper {number}", "helper", text, dice) for number, text in enumerate(typed, 1)]
    blank = _helped(blank, rolls, skill)
    if request.buy:
        if blank.pool.total > MAX_DICE:
            raise Refusal(f"A pool has at most {MAX_DICE:,} dice.")
        size = max(blank.pool.total, 0)
        return [
            *rolls,
            replace(blank, key="bought", size=size, hits=min(size // DICE_A_BOUGHT_HIT, blank.limit or size)),
        ]
    if request.extended:
        return rolls + _extended(blank, request.threshold or 0, dice)
    edge = EdgeUse(PUSH_THE_LIMIT, request.edge) if request.edge else None
    rolls += [_with_total(roll_pool(blank, dice, edge)) for _ in range(expression.repeats)]
    return rolls + ([_other_roll("Opponent", "opposed", request.opposed, dice)] if request.opposed else [])


def _helped(blank: Roll, helpers: list[Roll], skill: int | None) -> Roll:
    dice = sum(each.scored for each in helpers)
    raised = (
        0
        if any(each.glitch == "critical" for each in helpers)
        else sum(bool(each.hits and not each.glitch) for each in helpers)
    )
    return replace(
        blank,
        pool=blank.pool.plus(Term("teamwork", dice if skill is None else min(dice, skill))),
        limit=blank.limit and blank.limit + raised,
    )


def _extended(blank: Roll, threshold: int, dice: Dice) -> list[Roll]:
    rolls: list[Roll] = []
    while sum(each.scored for each in rolls) < threshold and blank.pool.total > len(rolls):
        pool = blank.pool.plus(Term("earlier rolls", -len(rolls)))
        rolls.append(
            roll_pool(replace(blank, key="extended", label=f"roll {len(rolls) + 1}", pool=pool), dice)
        )
        if rolls[-1].glitch == "critical":
            break
    return rolls


def _with_total(rolled: Roll) -> Roll:
    return replace(rolled, total=sum(rolled.faces)) if rolled.formula else rolled
