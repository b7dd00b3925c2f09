"""The commands that `heaviest` measures, each with the script that sets its scene."""

from dataclasses import dataclass

from benchmarks.readers import ROW
from benchmarks.tables import GUARD, PISTOL, RUNNER
from bot.dice.notation import MAX_REPEATS
from bot.dice.source import MAX_DICE
from bot.model.character_requests import ImportCharacter
from bot.model.choices import Typing
from bot.model.requests import Request
from bot.rules.common.limits import MAX_EFFECTS, MAX_GRENADES, MAX_STRIKES, MAX_WAITING_ATTACKS, MAX_ZONES
from bot.sheets.read import LONGEST_PASTE


@dataclass(frozen=True)
class Case:
    set_up: str
    line: str | Request | Typing  # a line of a script, what no line can say, or a keystroke
    repeats: bool = True  # False if an undo cannot set the scene again


def lines(count: int, *script: str) -> str:
    """`{n}` counts from 1."""
    return "".join(f"{line.format(n=n)}\n" for n in range(1, count + 1) for line in script)


def paste(piece: str) -> Case:
    """Only a file can be this long."""
    text = f"{ROW}Gear {piece * ((LONGEST_PASTE - 100) // len(piece))}"
    return Case("", ImportCharacter(text=text))


ORDINARY_FIGHT = f"""/combat start
/combat add name:R count:4 stats:"{RUNNER}" weapons:"{PISTOL}"
/combat add name:G count:6 stats:"{GUARD}" weapons:"{PISTOL}"
/combat next"""
ORDINARY_ATTACK = "/attack as:R1 target:G1"

ARMS = f'stats:"{GUARD} edge=3 throwing=4 automatics=9" weapons:"frag grenade, Ares Alpha"'
# 100 combatants: A are the GM's, N are their targets, and P are a player's, who is asked for each defense.
CROWD = f"""/combat start
/combat settings name:ammo value:off
/combat add name:A count:50 {ARMS}
/combat add name:N count:25 {ARMS}
/combat add name:P count:25 {ARMS} player:@alice
/combat next
"""
VOLLEY = "/attack as:A target:N modifier:8 force:true"
AFTER_VOLLEYS = CROWD + lines(12, VOLLEY, "/heal target:N amount:all")
WAITING = CROWD + lines(MAX_WAITING_ATTACKS, "dice 6 6 6", "/attack as:A{n} target:P1 force:true")
WAITING_VOLLEYS = CROWD + lines(MAX_STRIKES // 50, "/attack as:A target:P force:true")
THROWERS = ",".join(f"A{n}" for n in range(1, MAX_STRIKES // 50 + 1))
ALL_BUT_N1 = ",".join(f"N{n}" for n in range(2, 26))
GRENADES = f"/attack as:{THROWERS} target:P,N weapon:frag force:true"
TIMERS = CROWD + lines(MAX_GRENADES - 1, "/attack as:A{n} target:A,N,P weapon:frag with:timer force:true")
ZONES = CROWD + lines(MAX_ZONES - 1, "/suppress as:A{n} targets:N1 beside:N,P force:true")
EFFECTS = CROWD + lines(MAX_EFFECTS - 1, "/effect add target:A,N,P name:Mark{n}x modifier:1 duration:9")
LONG_FIGHT = AFTER_VOLLEYS + lines(150, "/attack as:P1 target:N1 force:true", "@alice /roll dice:12")
ERASING = LONG_FIGHT + "@alice /data delete"

SR2 = """/combat start rules:sr2
/combat add name:A count:75 stats:"firearms=5" weapons:"Ares Predator"
/combat add name:P count:25 stats:"body=6" player:@alice
/combat next
"""
SR2_VOLLEY = "/attack as:A target:P force:true"
NEWERA = f"""/combat start rules:newera
/combat add name:A count:{MAX_WAITING_ATTACKS} stats:"hp=99"
/combat add name:B count:68 stats:"hp=99"
/combat add name:N stats:"hp=9999"
/combat add name:P stats:"hp=9999" player:@alice
/combat next
"""
CHASE = """/chase start
/chase add name:Q side:quarry vehicle:Americar
/chase add name:V count:20 side:pursuer vehicle:Americar
/chase add name:W count:4 side:pursuer vehicle:Americar"""

CASES = {
    "volley of 99": Case(CROWD, f"/attack as:A,P,{ALL_BUT_N1} target:N1 force:true"),
    "volley after twelve volleys": Case(AFTER_VOLLEYS, VOLLEY),
    "volley on a player's combatants": Case(CROWD, "/attack as:A,N target:P force:true"),
    "grenades, 200 strikes": Case(CROWD, GRENADES),
    "grenades, settled by next": Case(CROWD + GRENADES, "/combat next"),
    "grenade with a timer, the 30th": Case(
        TIMERS, "/attack as:N1 target:A,N,P weapon:frag with:timer force:true"
    ),
    "grenade, the 30th live one": Case(TIMERS, "/attack as:N1 target:A,N,P weapon:frag force:true"),
    "suppression of 99, the 30th zone": Case(ZONES, "/suppress as:A50 targets:N,P force:true"),
    "next with 30 attacks waiting": Case(WAITING, "/combat next"),
    "next with 200 strikes waiting": Case(WAITING_VOLLEYS, "/combat next"),
    "undo that reopens 30 attacks": Case(WAITING + "/combat next", "/combat undo", repeats=False),
    "status with 200 strikes waiting": Case(WAITING_VOLLEYS, "/combat status"),
    "amendment of a volley": Case(f"{AFTER_VOLLEYS}dice 2 2 2\n{VOLLEY}", '/edge use:"second chance" as:A1'),
    "one attack on 99 targets": Case(
        AFTER_VOLLEYS, "/attack as:N1 target:A,P," + ALL_BUT_N1 + " range:5 force:true"
    ),
    "melee volley after twelve volleys": Case(
        AFTER_VOLLEYS, "/attack as:A,P target:N weapon:unarmed force:true"
    ),
    "30th effect on each of 100": Case(EFFECTS, "/effect add target:A,N,P name:Last modifier:1 duration:9"),
    "remove after twelve volleys": Case(AFTER_VOLLEYS, "/combat remove name:A"),
    **{
        f"autocomplete of /{command} {option}": Case(AFTER_VOLLEYS, Typing(command, option, "", others))
        for command, option, others in (
            ("act", "action", {"as": "P1"}),
            ("edge", "use", {"as": "N1"}),
            ("attack", "with", {"as": "P1"}),
            ("calledshot", "shot", {"as": "P1", "target": "A,N"}),
        )
    },
    "log of a long fight": Case(LONG_FIGHT, "/combat log file:markdown"),
    "end of a long fight": Case(LONG_FIGHT, "/combat end", repeats=False),
    "data delete after a long fight": Case(ERASING, "@alice press Delete my data", repeats=False),
    "Shadowrun 2 volley": Case(SR2, SR2_VOLLEY),
    "Shadowrun 2 next, with volleys waiting": Case(SR2 + lines(2, SR2_VOLLEY), "/combat next"),
    "NewEra volley of 98": Case(NEWERA, "/attack as:A,B target:N force:true"),
    "NewEra volley that waits": Case(NEWERA, "/attack as:A target:P force:true"),
    "chase of 25, a new round": Case(CHASE, "/chase next"),
    "dice, the most": Case("", f"/roll dice:{MAX_REPEATS}#{MAX_DICE // MAX_REPEATS}d1000"),
    "dice, the longest line": Case("", f"/roll dice:{MAX_REPEATS}#{'+'.join(['2d6ro1mi2ma5kh1'] * 18)}"),
    "paste of brackets": paste("Rope (long) [red] and more of the same " + "x" * 40 + ", "),
    "paste of words": paste("rope and a hook, with a long story told of where it was found and by whom, "),
}
