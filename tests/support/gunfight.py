"""A small firefight for the tests of suppression, grenades, gun handling and Edge."""

RUNNER = (
    "body=4 agility=6 reaction=5 strength=3 willpower=3 intuition=4 edge=4 armor=9 "
    "automatics=6 pistols=6 longarms=6 heavy-weapons=4 throwing=4"
)
GUARD = "body=4 agility=4 reaction=4 intuition=3 edge=2 armor=9 automatics=4 pistols=4 throwing=4"


def firefight(table, ghost="AK-97", guards="AK-97", count=3, *, begin=True):
    """Ghost (alice) acts first on 25, then Tank (bob) on 14 and the guards G1… on 13."""
    played = table(f"""
        /combat start
        /combat add name:Ghost stats:"{RUNNER} initiative-bonus=10" weapons:"{ghost}" player:@alice
        /combat add name:Tank stats:"{RUNNER}" weapons:"AK-97" player:@bob
        /combat add name:G count:{count} stats:"{GUARD}" weapons:"{guards}"
    """)
    return table("dice 6 | 5 | 6\n/combat next") if begin else played


def until_turn(table, number):
    """End phases until this Combat Turn begins, and return the line that began it."""
    while (played := table("/combat next")).turn["number"] < number:
        pass
    return played
