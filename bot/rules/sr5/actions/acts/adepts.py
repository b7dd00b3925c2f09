"""The adept powers that take an action."""

from bot.errors import Refusal
from bot.model.names import find
from bot.model.terms import Pool, Term
from bot.model.wording import counted, listed
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.mechanics.effects import add_effect, remove_effect
from bot.rules.sr5.mechanics.magic.adepts import pay_drain
from bot.rules.sr5.mechanics.magic.magical_tests import background_terms
from bot.rules.sr5.state.powers import Power

INITIATIVE_A_LEVEL = 2
TURNS_A_HIT = 2


def _known(context: ActContext) -> list[Power]:
    who, row = context.actor, context.row
    if powers := [each for each in who.abilities.powers if each.id == row.id]:
        return powers
    raise Refusal(f"{who.name} does not have the adept power {row.name}. The stat powers lists them.")


def adrenaline_boost(context: ActContext) -> None:
    fight, who, level = context.fight, context.actor, _known(context)[0].level
    if not fight.encounter.turn.number:
        raise Refusal("Adrenaline Boost raises this round's initiative, and none has been rolled yet.")
    if who.has("adrenaline-boost"):
        raise Refusal(f"{who.name} has had an Adrenaline Boost this round already.")
    context.pay()
    fight.shift_score(who.id, INITIATIVE_A_LEVEL * level)
    add_effect(fight, who.id, "adrenaline-boost", power=level)
    context.did(f"surges to initiative {fight.score(who.id)}. Drain comes as the round ends", well=True)


def attribute_boost(context: ActContext) -> None:
    fight, who, powers = context.fight, context.actor, _known(context)
    if len(powers) > 1 and not context.declared.value:
        raise Refusal(f"Name the attribute with value: {listed((each.of for each in powers), 'or')}.")
    named = [(each.of, each) for each in powers]
    power = find(context.declared.value or powers[0].of, named, f"attribute that {who.name} can boost")
    name = f"Attribute Boost: {power.of.title()}"
    if any(each.name == name for each in who.effects):
        raise Refusal(f"{who.name}'s {power.of.title()} is boosted already.")
    context.pay()
    pool = Pool((Term("Magic", who.rating("magic")), Term("level", power.level)))
    hits = context.test(pool.plus(*background_terms(fight.encounter, who)), None).scored
    if not hits:
        context.did(f"fails to boost {power.of.title()}", well=False)
        pay_drain(fight, who.id, name, power.level)
        return
    turns, changes = TURNS_A_HIT * hits, {power.of: hits}
    add_effect(fight, who.id, "attribute-boost", name=name, turns=turns, changes=changes, power=power.level)
    gain = context.actor.rating(power.of) - who.rating(power.of)
    context.did(f"boosts {power.of.title()} by {gain} for {counted(turns, 'round')}", well=True)


def killing_hands(context: ActContext) -> None:
    _known(context)
    damage = context.value_among(context.row.values, "physical")
    ended = remove_effect(context.fight, context.actor_id, "killing-hands", "stunning-hands")
    if damage != "off":
        add_effect(
            context.fight, context.actor_id, "killing-hands" if damage == "physical" else "stunning-hands"
        )
        context.did(f"now deals magical {damage.title()} damage unarmed")
    elif ended:
        context.did("ends Killing Hands")
    else:
        raise Refusal(f"{context.actor.name}'s Killing Hands is off already.")
