"""A fight on a blank map of 1 m squares."""

from bot.geometry.squares import Square
from tests.support.gunfight import GUARD, RUNNER

GHOST = f"{RUNNER} unarmed=6 blades=6 initiative-bonus=10"


def on_a_map(table, ghost="AK-97", guards="AK-97", stats="", **squares):
    """Ghost (alice) has the turn, and walks 12 m and runs 24. Whoever is not given a square is far off."""
    table(f"""
        /combat start
        /combat add name:Ghost stats:"{GHOST}" weapons:"{ghost}" player:@alice
        /combat add name:Tank stats:"{RUNNER}" weapons:"AK-97" player:@bob
        /combat add name:G count:3 stats:"{GUARD}" weapons:"{guards}"
        /map new size:60x60
    """)
    if stats:
        table(f'/combat set name:Ghost stats:"{stats}"')
    far_off = {"Ghost": "BH50", "Tank": "BH52", "G1": "BH54", "G2": "BH56", "G3": "BH58"}
    place(table, **far_off)
    place(table, **squares)
    return table("dice 6 | 5 | 6\n/combat next")


def place(table, **squares):
    for name, square in squares.items():
        table(f"/map place name:{name} at:{square}")


def dropped(table):
    return {each.name: str(Square(*each.at)) for each in table.state.encounter.placement.dropped}
