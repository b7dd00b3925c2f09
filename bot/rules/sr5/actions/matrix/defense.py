"""Matrix defense: the pool, the defender's choice, and dice that belong to nobody."""

from bot.model.encounter import ASK, PLAIN, Option
from bot.model.record import Roll
from bot.model.terms import Pool, Term
from bot.rules.sr5.actions.attack.resolution.defense_choice import wait_for_earlier
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.hits import PUSH_THE_LIMIT, roll_pool
from bot.rules.sr5.mechanics.budget import pay_initiative, score_problem, take_action
from bot.rules.sr5.mechanics.effects import add_effect
from bot.rules.sr5.mechanics.gate import may
from bot.rules.sr5.mechanics.matrix.icons import defense_rating, icon_name, master_of, owner_of, why_dark
from bot.rules.sr5.mechanics.pools import conditions
from bot.rules.sr5.rows.actions import DEFENSES
from bot.rules.sr5.rows.base import spelled_out
from bot.rules.sr5.rows.matrix_actions import MATRIX_ACTIONS, MatrixRow
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.matrix import Icon, persona_rating, running_programs
from bot.rules.sr5.state.strike import Strike

FULL_DEFENSE = MATRIX_ACTIONS["full-matrix-defense"]
FULL_DEFENSE_COST = 10


def defense_pool(encounter: Encounter, row: MatrixRow, icon: Icon, *, cabled: bool = False) -> Pool:
    """Noise, hot-sim and running silent do nothing to it. An owner's wounds do."""
    who, owner = encounter.combatants[icon.who], owner_of(encounter, icon)
    base = tuple(
        Term(spelled_out(key), defense_rating(encounter, icon, key, cabled=cabled)) for key in row.defense
    )
    programs = (each for each in running_programs(who) if each.id == row.hindered_by and not icon.device)
    guardians = (owner, None if cabled else master_of(encounter, icon))
    willpower = [
        persona_rating(each, "willpower") for each in guardians if each and each.has(FULL_DEFENSE.id)
    ]
    return Pool(base).plus(
        *(Term(each.name, each.defense) for each in programs),
        Term(FULL_DEFENSE.name, max(willpower, default=0)),
        *(conditions(encounter, owner, {"all"}) if owner.is_up else ()),
    )


def defend(fight: Fight, strike: Strike, row: MatrixRow, icon: Icon, *, cabled: bool) -> int:
    """The hits, once whoever answers for the icon has chosen how."""
    if fight[strike.attacker].unseen and row.limit != "attack":
        return _defend_unawares(fight, strike, row, icon, cabled=cabled)
    choice = _choose(fight, strike, icon)
    if choice == FULL_DEFENSE.id:
        go_on_full_matrix_defense(fight, strike.target)
        take_action(fight, strike.target, "interrupt")
    # An owner or a master who is unseen still guards it.
    whole = fight.encounter.with_unseen()
    pool = defense_pool(whole, row, icon, cabled=cabled)
    push, master = fight.push(strike.target, choice == PUSH_THE_LIMIT), master_of(whole, icon)
    veiled = any(each and fight.encounter.hides(each) for each in (fight[icon.who], master))
    label = "" if icon == Icon(strike.target) else f"defense of {icon_name(fight.encounter, icon)}"
    key = f"{strike.key} defense"
    return fight.test(key, strike.target, "defense", pool, push=push, label=label, veiled=veiled).scored


def _defend_unawares(fight: Fight, strike: Strike, row: MatrixRow, icon: Icon, *, cabled: bool) -> int:
    """Nobody is asked and the roll is nobody's, so the hacker stays unseen unless something comes of it."""
    blank = Roll(
        kind="defense",
        by=icon_name(fight.encounter, icon),
        key=f"{strike.key} defense",
        pool=defense_pool(fight.encounter.with_unseen(), row, icon, cabled=cabled),
        veiled=fight.encounter.hides(fight[icon.who]),
    )
    return _hits_without_edge(fight, blank)


def why_no_full_defense(fight: Fight, who: Combatant) -> str:
    if who.has(FULL_DEFENSE.id):
        return f"{who.name} is on {FULL_DEFENSE.name} already."
    return score_problem(fight, who.id, FULL_DEFENSE.name, FULL_DEFENSE_COST)


def go_on_full_matrix_defense(fight: Fight, combatant_id: int) -> None:
    pay_initiative(fight, combatant_id, FULL_DEFENSE.name, FULL_DEFENSE_COST)
    add_effect(fight, combatant_id, FULL_DEFENSE.id)


def _options(fight: Fight, who: Combatant) -> list[Option]:
    options = [Option(PLAIN, DEFENSES[PLAIN].name)]
    is_able = may(fight.encounter, who, *FULL_DEFENSE.deeds) and not why_dark(fight.encounter, Icon(who.id))
    if is_able and not why_no_full_defense(fight, who):
        options.append(Option(FULL_DEFENSE.id, f"{FULL_DEFENSE.name} (−{FULL_DEFENSE_COST})"))
    if who.edge_left:
        options.append(Option(PUSH_THE_LIMIT, f"{DEFENSES[PUSH_THE_LIMIT].name} (1 Edge)"))
    return options


def _choose(fight: Fight, strike: Strike, icon: Icon) -> str:
    """A standing order of Full Defense means its Matrix form here."""
    who, answer = fight[strike.target], fight.answered(strike.question)
    options = _options(fight, who)
    if answer is None and who.standing_order == ASK and who.is_up and not who.traits.passive:
        what = "" if icon == Icon(who.id) else f" {icon.device or fight[icon.who].name}"
        raise fight.ask(strike.question, "defense", who.id, f"{who.name} must defend{what}", options, [PLAIN])
    wait_for_earlier(fight, strike)
    order = FULL_DEFENSE.id if who.standing_order == "full-defense" else who.standing_order
    possible = [option.id for option in options]
    (picked,) = answer or fight.answer(strike.question, [order if order in possible else PLAIN])
    return picked if picked in possible else PLAIN


def roll_unowned(fight: Fight, key: str, name: str, dice: int, *, veiled: bool) -> int:
    """The dice of a grid, a file or a bomb, on which nobody can spend Edge."""
    blank = Roll(
        kind="defense", by=name, key=f"{key} defense", pool=Pool((Term("rating", dice),)), veiled=veiled
    )
    return _hits_without_edge(fight, blank)


def _hits_without_edge(fight: Fight, blank: Roll) -> int:
    return fight.record(roll_pool(blank, fight.context.dice, None, fight.kept_rolls.get(blank.key))).scored
