"""The 2d6 hit location roll."""

from bot.dice.source import Faces
from bot.model.record import Note, Report, Roll, Verdict
from bot.model.step import Context, Outcome
from bot.rules.sr2.rows import LOCATIONS, NAME, Location

LOCATION_DICE = 2


def location_of(faces: Faces) -> Location:
    return next(row for row in LOCATIONS if sum(faces) in row.totals)


def location_roll(by: str, faces: Faces, target: str = "") -> Roll:
    whose = f"{target}'s " if target else ""
    label = f"hit location, {whose}{location_of(faces).name.lower()}"
    return Roll(kind="location", by=by, label=label, size=len(faces), faces=faces, total=sum(faces))


def roll_alone(context: Context) -> Outcome[None]:
    roll = location_roll(context.caller.player.name, context.dice.draw(LOCATION_DICE))
    row = location_of(roll.faces)
    entries = (Verdict(row.name), roll, Note(row.summary, detail=True))
    return Outcome(None, (Report(title="Hit location", entries=entries, footer=NAME),), (roll,))
