"""/roll with a pool: simple, opposed, extended and teamwork tests, and buying hits."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot.dice.notation import EXAMPLES, parse
from bot.dice.printing import written
from bot.dice.source import MAX_DICE, BudgetedDice, Dice
from bot.dice.tree import Expression
from bot.errors import NotYours, Refusal, Stale
from bot.model.checks import SEE, SHOW_GM
from bot.model.names import matches, split_list
from bot.model.record import Form, FormField, Roll
from bot.model.requests import Press, RollDice
from bot.model.step import Context, Outcome
from bot.model.terms import Term
from bot.rules.common.roster import find_actor
from bot.rules.sr5.cards.guard_buttons import GUARD, guard_asked, guards_now
from bot.rules.sr5.cards.roll import KeptRoll, own_roll, roll_card, shown_to_gm_card
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.hits import PUSH_THE_LIMIT, RULE_OF_SIX, EdgeUse, late_uses, roll_pool
from bot.rules.sr5.engine.services import as_fated, guard_now, with_fate_kept
from bot.rules.sr5.mechanics.effects import use_up
from bot.rules.sr5.rows.actions import EDGE_USES
from bot.rules.sr5.skills.names import COMMON_NAMES, with_whole_names
from bot.rules.sr5.skills.pool import SheetTest, needs_a_sheet, read_test
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter

DICE_A_BOUGHT_HIT = 4
MAX_HELPERS = 10
MAX_EDGE = 20
Fate = Callable[[Roll], Roll]


def is_pool(request: RollDice) -> bool:
    """`5d6` and `5d6!` give both hits and a total. With `!`, a modifier or threshold is the total's."""
    expression = parse(request.dice)
    if expression.exploding_d6:
        return not request.modifier and request.threshold is None
    return not expression.is_summed or expression.plain_d6 is not None


def roll(encounter: Encounter | None, request: RollDice, context: Context) -> Outcome[Encounter | None]:
    expression, fight = parse(request.dice), Fight(encounter or Encounter(), context)
    _check(request, expression)
    roller = _roller(fight, request, expression)
    expression = with_whole_names(expression, roller)
    own = read_test(expression, fight.encounter, roller)
    for remark in own.remarks:
        fight.remark(remark)
    blank = Roll(
        kind="test",
        by=roller.name if roller else context.caller.player.name,
        key="own",
        label=expression.label,
        pool=own.pool.plus(Term("modifier", request.modifier)),
        limit=_limit(request, expression, own),
        threshold=None if request.extended else request.threshold,
        formula=written(expression) if expression.is_summed else "",
        veiled=bool(roller and expression.needs_sheet and fight.encounter.hides(roller)),
    )
    if roller and own.scopes:
        use_up(fight, roller.id, own.scopes)
        pool, limit = fight.with_teamwork(roller.id, blank.key, blank.pool, blank.limit)
        blank = replace(blank, pool=pool, limit=limit)
    if roller and request.edge:
        fight.spend_edge(roller.id, EDGE_USES["push-the-limit"])
    fated = partial(_fated, fight, roller.id if roller and own.scopes else None)
    rolls = _rolled(blank, request, expression, BudgetedDice(context.dice), request.skill or own.skill, fated)
    kept = KeptRoll(
        id=context.step,
        request=request,
        rolls=tuple(rolls),
        user=context.caller.player.id,
        roller=roller.id if roller else None,
        read_as=(written(expression), expression.label) if expression.stats else None,
    )
    return Outcome(encounter and fight.encounter, (roll_card(fight, kept),), kept.rolls, kept)


def press(
    encounter: Encounter | None, kept: KeptRoll, pressed: Press, context: Context
) -> Outcome[Encounter | None]:
    is_own = context.caller.player.id == kept.user
    if pressed.verb == SHOW_GM:
        if not is_own:
            raise NotYours("Only whoever rolled may show it.")
        if kept.shown_to_gm:
            raise Stale("The GM can see that roll already.")
        return Outcome(encounter, (shown_to_gm_card(kept),), memo=replace(kept, shown_to_gm=True))
    if pressed.verb == SEE:
        if not (is_own or (kept.shown_to_gm and context.caller.is_gm)):
            raise NotYours("Only the GM may see that roll. Between fights, that is the GM of the /party.")
        card = roll_card(Fight(encounter or Encounter(), context), kept)
        return Outcome(encounter, (replace(card, offers=(), key=""),))
    if pressed.verb == GUARD:
        fight, own = Fight(encounter or Encounter(), context), own_roll(kept)
        spirit = guard_asked(fight, guards_now(fight, kept.roller, own))
        assert own and kept.roller
        return _amended(encounter, fight, kept, guard_now(fight, spirit, fight.operator(kept.roller), own))
    return _spend_edge(encounter, kept, pressed, context)


def _fated(fight: Fight, roller_id: int | None, rolled: Roll) -> Roll:
    """A test from a sheet meets an Accident or a Guard, as an action does."""
    if roller_id is None:
        return rolled
    return as_fated(fight, fight.operator(roller_id), fight[roller_id], rolled, {})


def _spend_edge(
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
        fight.spend_edge(kept.roller, EDGE_USES[press.verb])
    use = EdgeUse(press.verb, read_edge(press.fields["edge"]) if press.fields else rating or 0, late=True)
    changed = _with_total(roll_pool(own, BudgetedDice(context.dice), use, own))
    return _amended(encounter, fight, kept, with_fate_kept(own, changed))


def _amended(
    encounter: Encounter | None, fight: Fight, kept: KeptRoll, changed: Roll
) -> Outcome[Encounter | None]:
    own = own_roll(kept)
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
    if request.buy and _sixes(expression):
        raise Refusal("Hits that are bought cannot explode. Leave out the “!”, as in /roll dice:12 buy:true.")
    if request.extended and not request.threshold:
        raise Refusal("An extended test needs its threshold, as in /roll dice:9 extended:true threshold:12.")


def _roller(fight: Fight, request: RollDice, expression: Expression) -> Combatant | None:
    """Whose sheet and Edge the roll uses. A plain number from the GM is nobody's."""
    names = [stat.name.lower() for stat in expression.stats]
    if names and not fight.everyone:
        for name in names:
            if not matches(name, COMMON_NAMES):
                raise Refusal(f"I cannot read “{name[:40]}” as dice. {EXAMPLES}")
        raise Refusal(
            "Rolling by name needs a character: bring one with /character import or /character create. "
            "Or roll numbers, as in dice:12 or dice:2d6."
        )
    if expression.sheet_limit and not fight.everyone:
        raise needs_a_sheet(expression)
    if expression.needs_sheet or request.actor:
        return find_actor(fight.encounter, request.actor, fight.caller)
    own = [each for each in fight.everyone if fight.caller.owns(each.player) and not each.is_retainer]
    return own[0] if len(own) == 1 else None


def _limit(request: RollDice, expression: Expression, test: SheetTest) -> int | None:
    if expression.limit is None:
        return request.limit or test.limit
    if request.limit not in (None, expression.limit):
        raise Refusal(f"“[{expression.limit}]” and the limit option disagree. Give one, as in dice:12 [5].")
    return test.limit


def _sixes(expression: Expression) -> EdgeUse | None:
    return EdgeUse(RULE_OF_SIX) if expression.explodes or expression.exploding_d6 else None


def _other_roll(by: str, key: str, text: str, dice: Dice) -> Roll:
    expression = parse(text)
    if expression.repeats > 1:
        raise Refusal(f"{by} rolls once, so “{text[:40]}” cannot repeat. Try 8 or 6+2.")
    test = read_test(expression, Encounter(), None)
    blank = Roll(kind="test", by=by, key=key, pool=test.pool, limit=test.limit)
    return roll_pool(blank, dice, _sixes(expression))


def _rolled(
    blank: Roll, request: RollDice, expression: Expression, dice: Dice, skill: int | None, fated: Fate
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
        return rolls + _extended(blank, request.threshold or 0, dice, _sixes(expression), fated)
    edge = EdgeUse(PUSH_THE_LIMIT, request.edge) if request.edge else _sixes(expression)
    rolls += [fated(_with_total(roll_pool(blank, dice, edge))) for _ in range(expression.repeats)]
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


def _extended(blank: Roll, threshold: int, dice: Dice, sixes: EdgeUse | None, fated: Fate) -> list[Roll]:
    rolls: list[Roll] = []
    while sum(each.scored for each in rolls) < threshold and blank.pool.total > len(rolls):
        pool = blank.pool.plus(Term("earlier rolls", -len(rolls)))
        attempt = replace(blank, key="extended", label=f"roll {len(rolls) + 1}", pool=pool)
        rolls.append(fated(roll_pool(attempt, dice, sixes)))
        if rolls[-1].glitch == "critical":
            break
    return rolls


def _with_total(rolled: Roll) -> Roll:
    return replace(rolled, total=sum(rolled.faces)) if rolled.formula else rolled
