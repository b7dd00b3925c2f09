"""Who attacks whom, in the fight as the caller may know it."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.model.encounter import ASK
from bot.model.imposed import NOTHING_IMPOSED, Imposed, without_stored_chase
from bot.model.names import clean_name, fold
from bot.model.odds_requests import OddsQuestion
from bot.model.people import Caller
from bot.model.record import Note
from bot.model.requests import Attack
from bot.model.step import Context
from bot.model.wording import listed
from bot.rules.common.on_the_map.sight import as_known_to, tokens
from bot.rules.common.roster import find_actors
from bot.rules.sr5.actions.attack.area.blasts import read_metres
from bot.rules.sr5.actions.attack.planning.arming import is_free_form
from bot.rules.sr5.actions.on_the_road import imposed_on
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.vehicles.drone_turns import embodied
from bot.rules.sr5.odds.typical import first_up, hide_npcs, stated, typical
from bot.rules.sr5.rows.actions import DEFENSES
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter


@dataclass(frozen=True)
class Matchup:
    """`assumed` says what the odds take for granted."""

    encounter: Encounter
    attack: Attack
    attacker: Combatant
    targets: list[Combatant]
    typicals: list[Combatant]
    assumed: list[Note]
    imposed: Imposed = NOTHING_IMPOSED

    def name_of(self, target: Combatant) -> str:
        stands_in = any(each.id == target.id for each in self.typicals)
        return f"{target.name}, as a typical opponent" if stands_in else target.name


def match_up(encounter: Encounter | None, question: OddsQuestion, context: Context) -> Matchup:
    caller = context.caller
    if encounter is None:
        return _without_a_fight(question.attack, caller)
    fight = Fight.looking_at(encounter, caller)
    attacker = embodied(encounter, first_up(find_actors(encounter, question.attack.actor, caller)))
    is_at_a_square = question.attack.at and not question.attack.target
    targets = [] if is_at_a_square else list(read_metres(encounter, question.attack.target))
    fight.encounter = as_known_to(encounter, attacker, targets)
    typicals = hide_npcs(fight, [attacker, *(fight[each] for each in targets)])
    assumed = _stand_ins(typicals)
    # On a map, a spread or a blast catches people who were not named.
    typicals += hide_npcs(
        fight, [each for each, _ in tokens(encounter) if each.id not in (attacker.id, *targets)]
    )
    if question.defense:
        row = DEFENSES.find(question.defense)
        for target in targets:
            fight.change(target, order=row.id)
        assumed.append(Note(f"The defense is {row.name} where that is possible, else plain.", detail=True))
    elif asked := [fight[each].name for each in targets if fight[each].standing_order == ASK]:
        text = f"For {listed(asked)} the defense is a plain one. Add defense: to try another."
        assumed.append(Note(text, detail=True))
    attack = without_stored_chase(question.attack)
    imposed = imposed_on(encounter, [attacker.id], attack, context.situate)
    return Matchup(
        fight.encounter, attack, attacker, [fight[each] for each in targets], typicals, assumed, imposed
    )


def _without_a_fight(attack: Attack, caller: Caller) -> Matchup:
    if not is_free_form(attack) or attack.actor:
        raise Refusal(
            "There is no fight in this channel. Start one with /combat start, or give the numbers: "
            "/odds target:Ganger pool:12 limit:5 damage:8P ap:-1"
        )
    if attack.edge:
        raise Refusal("With no fight here I do not know your Edge rating. Try /odds pool:12 edge-rating:3.")
    target = typical(Combatant(id=2, name=clean_name(attack.target)))
    name = caller.player.name if fold(caller.player.name) != fold(target.name) else "The attacker"
    attacker = Combatant(id=1, name=name, player=caller.player)
    encounter = Encounter(combatants={each.id: each for each in (attacker, target)})
    return Matchup(encounter, attack, attacker, [target], [target], _stand_ins([target]))


def _stand_ins(typicals: list[Combatant]) -> list[Note]:
    names: dict[str, list[str]] = {}
    for who in typicals:
        names.setdefault(stated(who), []).append(who.name)
    return [
        Note(f"A typical opponent stands in for {listed(alike)}: {numbers}.")
        for numbers, alike in names.items()
    ]
