import pytest


@pytest.fixture
def chase(table):
    """Starts a chase of Fox by Cop: Handling 4, Body 3, speed 60/180, skill 6, Reaction 4, Intelligence 6."""

    def start(options="range:close", fox="", cop="", fox_player="", cop_player=""):
        usual = "handling=4 body=3 speed=60/180 signature=2 skill=6 reaction=4 intelligence=6 driver-body=4"
        table(f"/chase start {options}")
        for name, side, stats, player in (
            ("Fox", "quarry", fox, fox_player),
            ("Cop", "pursuer", cop, cop_player),
        ):
            played = f"player:@{player}" if player else ""
            table(f'/chase add name:{name} side:{side} stats:"{usual}" {played}')
            if stats:
                table(f'/chase set name:{name} stats:"{stats}"')
        return table

    return start


@pytest.fixture
def duel(table):
    """A fight of Sam (firearms 6, Combat Pool 6, a 9M gun) and Thug (Body 4, ballistic 5, impact 3)."""

    def start(sam="", thug="", gun="", thug_player=""):
        played = f"player:@{thug_player}" if thug_player else ""
        table(f"""
            /combat start rules:sr2
            /combat add name:Sam stats:"quickness=6 strength=4 firearms=6 armed-combat=4"
            /combat add name:Thug stats:"body=4 ballistic=5 impact=3 firearms=4 unarmed=3" {played}
            /weapon add as:Sam,Thug name:Gun stats:"damage=9M {gun}"
        """)
        for name, stats in (("Sam", sam), ("Thug", thug)):
            if stats:
                table(f'/combat set name:{name} stats:"{stats}"')
        return table

    return start
