"""What a leader's Direct and Inspire add to a follower's test.

Such an effect's `dice` are the leader's hits, and its `power` is what the limit gains.
"""

from bot.model.names import slug
from bot.model.terms import Pool
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.effect import Effect
from bot.rules.sr5.state.skills import SKILLS

DIRECTED, INSPIRED = "directed", "inspired"
SURPRISE = "surprise"
COMPOSURE = {"charisma", "willpower"}


def help_with(who: Combatant, key: str, pool: Pool) -> tuple[Effect, int] | None:
    """The help that this test gets, and its dice: at most the skill, or with none the higher attribute."""
    given = who.effect(INSPIRED if key == SURPRISE else DIRECTED)
    if given is None:
        return None
    ratings = {slug(term.label): term.value for term in pool.base if term.label}
    own_skills = (slug(each.name) for each in (*who.abilities.knowledge, *who.abilities.languages))
    if any(term.label == "defaulting" for term in pool.modifiers):
        most = 0
    elif skills := [ratings[each] for each in (*SKILLS, *own_skills) if each in ratings]:
        most = max(skills)
    elif key == SURPRISE or ratings.keys() == COMPOSURE:
        most = max(ratings.values())
    else:
        return None
    return given, min(given.dice, most)
