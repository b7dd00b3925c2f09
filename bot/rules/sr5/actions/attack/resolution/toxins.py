"""Getting a weapon's toxin into its target."""

from bot.model.wording import counted, listed, signed
from bot.rules.sr5.engine.fight import Fight
from bot.rules.sr5.mechanics.toxins import poison
from bot.rules.sr5.rows.gear import AMMO, TOXINS, Vector
from bot.rules.sr5.rows.shots import SHOTS, ShotRow
from bot.rules.sr5.state.strike import Strike

DART_THROUGH_ARMOR = 3


def deliver_toxin(fight: Fight, strike: Strike) -> None:
    shot = SHOTS[strike.shot] if strike.shot else None
    target = fight[strike.target]
    delivery = AMMO[strike.ammo].delivery if strike.ammo else ""
    coated = strike.toxin and (strike.kind == "melee" or strike.ammo == "regular")
    if not (delivery or coated) or (shot and (shot.withholds_toxin or shot.limit == 0)):
        return
    needed = 0 if delivery != "injection" else DART_THROUGH_ARMOR if target.armor else 1
    # A graze still splashes, but not where it was aimed.
    shot = shot if strike.landed else None
    if strike.net < needed:
        fight.note(f"The dart does not get through: it needs {counted(needed, 'net hit')}.")
        return
    if shot and (changes := _changes(shot)):
        fight.note(f"{shot.name} gives the toxin {changes}.")
    if strike.toxin in TOXINS:
        stronger, faster = (shot.toxin_power, shot.toxin_speed) if shot else (0, 0)
        # A coated blade or arrow cuts.
        vector: Vector = delivery or "injection"
        poison(fight, target.id, TOXINS[strike.toxin], stronger=stronger, faster=faster, vector=vector)
    elif strike.toxin:
        fight.note(f"{target.name} is dosed with {strike.toxin}. What that does is the GM's call.")
    else:
        fight.note(
            'The round holds no toxin. /weapon set stats:"toxin=narcoject" gives it one.', tone="warning"
        )


def _changes(shot: ShotRow) -> str:
    changes = [
        f"{signed(shot.toxin_power)} Power" if shot.toxin_power else "",
        f"a Speed {counted(shot.toxin_speed, 'step')} faster" if shot.toxin_speed else "",
        "worse side effects (the GM's call)" if shot.worsens_side_effects else "",
    ]
    return listed(filter(None, changes))
