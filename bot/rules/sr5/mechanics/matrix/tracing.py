"""Where the body behind an icon is, and who reads its traffic."""

from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.engine.positions import positions_in
from bot.rules.sr5.mechanics.matrix.icons import icon_name
from bot.rules.sr5.mechanics.matrix.marks import placed_marks
from bot.rules.sr5.state.combatant import Combatant
from bot.rules.sr5.state.encounter import Encounter
from bot.rules.sr5.state.hosts import deck_of
from bot.rules.sr5.state.matrix import Icon


def locate(fight: Fight, tracer: Combatant, icon: Icon) -> str:
    """Show whoever is behind it, if they were unseen. Returns what the tracer learns."""
    whole, name = fight.encounter.with_unseen(), icon_name(fight.encounter, icon)
    if not (user := _user_behind(whole, icon)):
        return f"{tracer.name} learns where {name} is{_place(whole, tracer, fight[icon.who])}"
    if user.id in fight.encounter.unseen:
        fight.flush_out(user.id)
    return f"{tracer.name} traces {name} to {user.name}{_place(whole, tracer, user)}"


def _user_behind(encounter: Encounter, icon: Icon) -> Combatant | None:
    """An agent's decker, a sprite's technomancer, or the rigger whose persona is in a machine."""
    who = encounter.combatants[icon.who]
    if who.traits.compiled:
        return encounter.combatants.get(who.summoner or 0)
    if who.rigging.control == "jumped-in" and not icon.device:
        return encounter.combatants.get(who.driver or 0)
    return deck_of(encounter, who)


def _place(encounter: Encounter, tracer: Combatant, body: Combatant) -> str:
    """As much as the fight knows: a square, and how far that is."""
    square = encounter.square_of(body.id)
    has_places = not (tracer.traits.virtual or body.traits.virtual)
    metres = positions_in(encounter).distance(tracer.id, body.id).metres if has_places else None
    parts = [*([str(square)] if square else []), *([f"{metres:,.0f} m away"] if metres else [])]
    return f": {', '.join(parts)}" if parts else ""


def snooped_by(who: Combatant) -> list[Icon]:
    return [each for each in who.matrix.snooping if placed_marks(who, each)]


def snoopers_of(encounter: Encounter, *ends: Icon) -> list[Combatant]:
    """Seen or not, all but those at either end who read the traffic between them."""
    others = (each for each in encounter.with_unseen().combatants.values() if Icon(each.id) not in ends)
    return [each for each in others if each.is_up and any(icon in ends for icon in snooped_by(each))]
