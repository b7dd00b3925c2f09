"""A member's line on the party's card."""

from msgspec.structs import replace

from bot.model.record import Row
from bot.rules.sr5.cards.tracker import row
from bot.rules.sr5.characters.aftermath import care_items
from bot.rules.sr5.mechanics.magic.sustaining import SUSTAINED_SPELL
from bot.rules.sr5.mechanics.monitors import monitor_text
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.encounter import Encounter


def party_rows(encounter: Encounter) -> dict[int, Row]:
    rows = {}
    for who in encounter.combatants.values():
        tracked = row(encounter, who)
        # With no fight, there is no round for an effect's clock to name.
        labels = [each for each in tracked.effects if each.startswith("wounds")]
        labels += dict.fromkeys(_label(each, who) for each in who.effects)
        details = [f"Edge {who.edge_left}/{who.stat('edge')}"]
        if not who.is_up:
            # The row of someone who is down has no bars.
            details.insert(0, monitor_text(who, marked_only=True))
        # A Heal bars First Aid, and so is stored with it whether or not any was given.
        if care := [each for each in care_items(who) if not (each == "first-aid" and who.spell_healed)]:
            details.append(f"has had {', '.join(care)}")
        rows[who.id] = replace(
            tracked, score="", effects=tuple(labels), stances=(), details=" · ".join(details)
        )
    return rows


def _label(effect: Effect, who: Combatant) -> str:
    """A spell that they keep up on themselves is two effects, with one label."""
    if effect.id == SUSTAINED_SPELL or (effect.casting and effect.source == who.id):
        on = f" on {effect.place}" if effect.id == SUSTAINED_SPELL and effect.place else ""
        return f"sustaining {effect.title.lower()}{on}"
    return effect.title.lower()
