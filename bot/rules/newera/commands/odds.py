"""/odds without a target: one check."""

from bot.dice.chances import percent
from bot.errors import Refusal
from bot.model.names import find, split_list
from bot.model.odds_requests import AskOdds
from bot.model.record import Entry, Note, Report, Verdict
from bot.model.wording import signed
from bot.rules.common.plain_odds import odds_card, take_only
from bot.rules.newera.mechanics.checks import D20
from bot.rules.newera.rows import GAME


def plain_odds(question: AskOdds) -> Report:
    take_only(question, GAME, "difficulty switches")
    difficulty = question.threshold if question.difficulty is None else question.difficulty
    if difficulty is None:
        raise Refusal("Say what must be reached, as in /odds difficulty:15 modifier:4 with:advantage.")
    once = min(max(D20 + 1 + question.attack.modifier - difficulty, 0), D20) / D20
    ways = {"one die": once, "advantage": 1 - (1 - once) ** 2, "disadvantage": once**2}
    named = [(way, way) for way in ("advantage", "disadvantage")]
    switches = {find(item, named, "switch for a check") for item in split_list(question.attack.switches)}
    asked = switches.pop() if len(switches) == 1 else "one die"
    entries: list[Entry] = [
        Verdict(f"{percent(ways[asked])} to succeed"),
        *(Note(f"With {way}: {percent(chance)}") for way, chance in ways.items() if way != asked),
        Note("On an attack a natural 20 always hits, and a natural 1 always misses.", detail=True),
    ]
    bonus = signed(question.attack.modifier) if question.attack.modifier else ""
    return odds_card(f"d20{bonus} against {difficulty} · {asked}", entries, hit=ways[asked])
