"""A Shadowrun 5 chase: Alice drives Fox, the quarry, with 7 dice, and an NPC drives Cop with 9."""

CAR = "kind=vehicle body=11 armor=6 handling=4 speed=6 acceleration=2"
CREWS = f"""
/combat start
/combat add name:Rook stats:"pilot-ground-craft=3 reaction=4 body=3 edge=3 score=12" player:@alice
/combat add name:Ghost stats:"agility=6 pistols=6 longarms=6 score=8" weapons:"Ares Predator V" player:@bob
/combat add name:Trooper stats:"pilot-ground-craft=5 reaction=4 body=4 score=10"
/combat add name:Fox stats:"{CAR} pilot=1 driver=Rook"
/combat add name:Cop stats:"{CAR} pilot=1 driver=Trooper"
"""


def chase(table, at="medium", options=""):
    return table(f"""
        {CREWS}
        /chase start rules:sr5 range:{at} {options}
        /chase add name:Fox side:quarry riders:Ghost
        /chase add name:Cop side:pursuer
    """)


def second_pursuer(table, at):
    """Bike is on its Pilot, with 4 dice."""
    return table(f"""
        /combat add name:Bike stats:"{CAR} pilot=4 score=1"
        /chase add name:Bike range:{at}
    """)


def hits(*rolls):
    """A `dice` line from each roll's hits and size."""
    return "dice " + " | ".join(" ".join(["5"] * scored + ["2"] * (size - scored)) for scored, size in rolls)


def ranges(line):
    return {name: each["range"] for name, each in line.chase.items()}
