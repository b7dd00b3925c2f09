"""All that a spirit's powers and the planes leave, against each way in which its cause can end."""

import pytest

POWERS = "engulf/water,binding,fear,confusion,influence,concealment,accident,guard,movement,paralyzing-howl"
SETUP = f"""
    /combat start
    /combat add name:Wren stats:"magic=6 willpower=6 spirits=water/4/9/bound//Mist"
    /combat add name:Bo stats:"body=9 agility=6 reaction=6 magic=3"
    /combat add name:Cy stats:"body=20"
    /act as:Wren action:call-spirit
    /combat set name:Mist stats:"plane=physical powers={POWERS}"
"""
WINS, WINS_BY_4 = "dice 5 | 2\n", "dice 5 5 5 5 | 2\n"
MIST_GONE = "mist-disrupted mist-set mist-removed mist-dismissed wren-dead wren-removed"
BO_OUT = "bo-down bo-removed"
SUSTAINED = f"{MIST_GONE} mist-fades mist-drops bo-removed"
# How each begins, and what ends it.
LEFT_BY_SPIRITS = {
    "engulfed": (f"{WINS}/attack as:Mist target:Bo weapon:engulf", f"{SUSTAINED} mist-moves"),
    "stuck-fast": ("/act as:Mist action:binding target:Bo", f"{MIST_GONE} mist-fades bo-removed"),
    "terrified": (f"{WINS}/act as:Mist action:fear target:Bo", f"{MIST_GONE} {BO_OUT}"),
    "influenced": (f"{WINS}/act as:Mist action:influence target:Bo", f"{MIST_GONE} {BO_OUT}"),
    "bewildered": (f"{WINS}/act as:Mist action:confusion target:Bo", SUSTAINED),
    "sustained-power": (f"{WINS}/act as:Mist action:confusion target:Bo", SUSTAINED),
    "concealed": ("/act as:Mist action:concealment target:Bo", f"{SUSTAINED} bo-attacks"),
    "guarded": ("/act as:Mist action:guard target:Bo", SUSTAINED),
    "guard-on-call": ("/act as:Mist action:guard target:Bo value:ask", SUSTAINED),
    "altered-pace": ("/act as:Mist action:movement target:Bo", SUSTAINED),
    "spirit-aid": ("/act as:Mist action:aid-sorcery", MIST_GONE),
    # These are done once they land, as a wound is, and so need no source.
    "accident": (f"{WINS}/act as:Mist action:accident target:Bo", f"{BO_OUT} bo-attacks"),
    "grave-accident": (f"{WINS_BY_4}/act as:Mist action:accident target:Bo", f"{BO_OUT} bo-attacks"),
    "howl-struck": (f"{WINS}/act as:Mist action:howl target:Bo", "bo-removed"),
    "perceiving": ("/act as:Bo action:perceive-astrally", BO_OUT),
    "astral": ("/act as:Bo action:project", BO_OUT),
}
ROUTES = {
    "mist-disrupted": "/damage target:Mist amount:20P",
    "mist-set": "/combat set name:Mist stats:stun=10",
    "mist-removed": "/combat remove name:Mist",
    "mist-dismissed": "/act as:Wren action:dismiss",
    "mist-fades": "/act as:Mist action:materialize",
    "mist-drops": "/act as:Mist action:drop-spell value:all force:true",
    "mist-moves": "/act as:Mist action:move value:3",
    "wren-down": "/damage target:Wren amount:11S",
    "wren-dead": "/damage target:Wren amount:30P",
    "wren-removed": "/combat remove name:Wren",
    "bo-down": "/damage target:Bo amount:10S",
    "bo-removed": "/combat remove name:Bo",
    "bo-attacks": "dice 2 | 5\n/attack as:Bo target:Cy force:true",
}


def borne(table):
    """Mist's own going astral is a route, and not a thing that was left."""
    everyone = table.state.encounter.combatants.values()
    return {each.id for who in everyone for each in who.effects if (who.name, each.id) != ("Mist", "astral")}


@pytest.mark.parametrize("thing", LEFT_BY_SPIRITS)
def test_each_ends_by_just_these_routes(table, thing):
    script, routes = LEFT_BY_SPIRITS[thing]
    table(f"{SETUP}\n{script}")
    assert thing in borne(table)
    start, ended = table.state.encounter, set()
    for route, script in ROUTES.items():
        if route == "mist-drops" and "sustained-power" not in borne(table):
            continue
        table(script)
        if thing not in borne(table):
            ended.add(route)
        while table.state.encounter != start:
            table("/combat undo")
    assert ended == set(routes.split())


def test_someone_past_regenerating_heals_again_once_they_are_back(table):
    table("/combat start\n/combat add name:Vlad template:vampire\n/combat add name:Bo\n/combat next")
    table("/damage target:Vlad amount:40P")
    table.end_round()
    assert "past-regenerating" in borne(table)
    table("/heal target:Vlad amount:all")
    assert "past-regenerating" not in borne(table)
