"""Going from one plane to the other."""

from bot.errors import Refusal
from bot.model.wording import counted
from bot.rules.sr5.actions.acts.context import ActContext
from bot.rules.sr5.mechanics.magic.planes import go_to
from bot.rules.sr5.mechanics.magic.service import require_willing
from bot.rules.sr5.state.matrix import interface_of

HOURS_A_POINT_OF_MAGIC = 2
# The value with which Materialize goes only that way.
FADING_AWAY = "astral"


def perceive(context: ActContext) -> None:
    stops = context.actor.plane == "perceiving"
    context.did("stops perceiving astrally" if stops else "perceives astrally: −2 on physical actions")
    go_to(context.fight, context.actor_id, "physical" if stops else "perceiving")


def project(context: ActContext) -> None:
    who = context.actor
    returns = who.plane == "astral"
    if not returns and interface_of(who) != "ar":
        raise Refusal(
            f"{who.name} is in VR, and cannot project from there. "
            "/matrix action:switch interface mode value:AR wakes the body."
        )
    context.did("returns to their body" if returns else "projects onto the astral plane")
    if not returns:
        hours = counted(HOURS_A_POINT_OF_MAGIC * who.rating("magic"), "hour")
        context.fight.note(
            "The body lies defenseless, and shares all damage.",
            secret=f"They die if they stay out more than {hours}.",
            about=who,
            detail=True,
        )
    go_to(context.fight, who.id, "physical" if returns else "astral")


def materialize(context: ActContext) -> None:
    appears = context.actor.plane == "astral"
    if appears and context.declared.value == FADING_AWAY:
        raise Refusal(f"{context.actor.name} is astral already. /act action:materialize gives it a body.")
    if appears:
        require_willing(context.fight, context.actor_id)
    context.did("materializes" if appears else "fades onto the astral plane")
    go_to(context.fight, context.actor_id, "physical" if appears else "astral")
