"""What the practice fight tells a newcomer, each lesson once and when it applies."""

from msgspec.structs import replace

from bot.model.encounter import BaseCombatant
from bot.model.record import Note, Offer, Report, Section
from bot.model.requests import Press
from bot.model.setup_requests import HELP, PRACTICE
from bot.model.step import Outcome
from bot.resolver.rulesets import ruleset_of
from bot.resolver.state import ChannelState

COACH_KEY = "coach"
START_OVER = Offer("Start over", Press("table", PRACTICE, option="afresh"))
WELCOME = Report(
    title="Practice fight",
    entries=(
        Note("You are Rivet, a street samurai, and three gangers want your rifle."),
        Note("Only you see this. It uses the real rules, and touches no fight or character of yours."),
    ),
    private=True,
)
LESSONS = {
    "attack": ("Attack", "It is your turn. Pick a ganger from the Attack menu above. I roll all the dice."),
    "edge": (
        "Spend Edge, then end your turn",
        "Each 5 or 6 is a hit, and you need more than the defender. Want a better roll? Edge… on that card "
        "spends a point of luck on it. When you are done, press End turn.",
    ),
    "defend": (
        "Defend",
        "They are shooting at you. Defend is free. Full Defense adds dice for the rest of the round, and "
        "costs 10 initiative, which may be your next turn. Your armor then soaks what gets through.",
    ),
    "actions": (
        "Do more with Actions…",
        "Press Actions… on the turn card. Pick a burst, a called shot or a grenade, see the odds change, "
        "then press Attack.",
    ),
    "finish": ("Finish it", "You know all you need. Put the rest of them down, any way you like."),
}
TURN_LESSONS = ("attack", "actions", "finish")


def advise(
    played: Outcome[ChannelState], learner: BaseCombatant, *, turn_begins: bool
) -> Outcome[ChannelState]:
    encounter, taught = played.state.require_encounter(), played.state.lessons or ()
    offers: tuple[Offer, ...] = ()
    if encounter.prompts:
        is_attacked = any(each.kind == "attack" and each.who != learner.id for each in played.rolls)
        due: tuple[str, ...] = ("defend",) if is_attacked else ()
    elif turn_begins:
        due = TURN_LESSONS
    else:
        due = ("edge",) if any(each.kind == "attack" for each in played.rolls) else ()
        offers = (
            Offer("End turn", ruleset_of(encounter).tracker(encounter).offers[0].press, style="primary"),
        )

    lesson = next((each for each in due if each not in taught), None)
    if lesson:
        title, text = LESSONS[lesson]
        card = Report(title=f"🎓 {title}", entries=(Note(text),))
        played = replace(played, state=replace(played.state, lessons=(*taught, lesson)))
    elif offers:
        card = Report(title="🎓 Done? End your turn")
    else:
        return played
    card = replace(card, offers=offers, key=COACH_KEY, tone="good", private=True)
    return replace(played, reports=(*played.reports, card))


def resumed() -> Report:
    note = Note("Here is where you left it.")
    return Report(title="Practice fight", entries=(note,), offers=(START_OVER,), private=True)


def farewell(*, won: bool) -> Report:
    lines = (
        "A GM opens one with /combat start. Press Join, and pick Rivet or any other.",
        "You are pinged when it is your turn, and when you must defend.",
    )
    return Report(
        title="🎓 You won the practice fight" if won else "🎓 They got you. It was only practice",
        entries=(Section("A real fight works the same way", lines, names_commands=True),),
        offers=(replace(START_OVER, label="Practice again"), Offer("Help", Press("table", HELP))),
        tone="good",
        private=True,
    )
