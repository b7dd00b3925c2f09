"""A guard and a drone to hack, with nothing set up for it."""

from tests.support.matrix import DECKER

# Defenses at Device Rating 2: Intuition 4 + 2, Willpower 3 + 2, Logic 2 + 2.
GUARD = "B4 A5 R4 W3 L2 I4 pistols=4 automatics=4 smartlink=implanted initiative-dice=3 side=corp"
FIGHT = f"""
    /combat start
    /combat add name:Dex player:@alice stats:"{DECKER} gunnery=2"
    /combat add name:Guard stats:"{GUARD}"
    /weapon add as:Guard name:"Ares Alpha"
    /weapon add as:Guard name:"Ares Predator V"
    /defend as:Dex order:plain
"""
# Its defenses at Device Rating = Pilot 3: Intuition 5 + 3, Willpower 4 + 3, Logic 3 + 3.
WITH_A_DRONE = f"""
    {FIGHT}
    /combat add name:Rig stats:"W4 L3 I5 gunnery=3 control-rig=1 side=corp"
    /combat add name:Fly stats:"kind=drone pilot=3 targeting=2 body=4 side=corp owner=Rig"
    /weapon add as:Fly name:AK-97
"""
