"""The four worked examples of the base rules, die for die."""


def numbers(line):
    return [(roll["kind"], roll["by"], roll["pool"], roll.get("tn"), roll["hits"]) for roll in line.rolls]


def test_attack(table):
    shot = table("""
        /combat start rules:sr2
        /combat add name:Sam stats:"firearms=5 smartlink physical=1"
        /combat add name:Mark stats:"body=4 ballistic=5 firearms=3" player:@bob
        /weapon add as:Sam,Mark name:Pistol stats:"damage=9M"
        dice 6 5 5 4 4 2 1 | 5 4 3 1 6 2 | 3 5
        /attack as:Sam target:Mark range:medium pool-dice:2
    """)
    assert numbers(shot) == [("attack", "Sam", 7, 4, 5)]
    hit = table("@bob press Defend +2")
    assert numbers(hit)[0] == ("soak", "Mark", 6, 4, 3)
    assert hit.roll("location")["total"] == 8
    assert (hit.of("Mark")["physical"], hit.of("Mark")["effects"]) == (6, ["right-arm-immobilized"])
    assert table("@bob /attack target:Sam range:short").roll("attack")["tn"] == 4 + 5


def test_quick_turn(table):
    turn = table("""
        /chase start terrain:tight range:long bids:true
        /chase add name:Fox side:quarry vehicle:Westwind stats:"skill=5"
        /chase add name:Cop side:pursuer vehicle:Westwind stats:"intelligence=4"
        /chase bid as:Fox speed:70
        /chase next
        dice 6 5 5 5 2 | 6 6 4 2 | 3 1
        /chase maneuver as:Fox maneuver:"quick turn"
    """)
    assert numbers(turn) == [("maneuver", "Fox", 5, 5, 4), ("test", "Cop", 4, 8, 1)]
    assert turn.roll("test")["faces"] == [9, 7, 4, 2]
    assert turn.chase == {"Cop": {"range": "long"}}


def test_flee(table):
    bids = table("""
        /chase start terrain:restricted bids:true
        /chase add name:Fox side:quarry stats:"Americar skill=3 driver-body=4 impact=3"
        /chase add name:Cop side:pursuer vehicle:Patrol-1
        /chase bid as:Fox speed:60
        dice 6
        /chase next
    """)
    assert numbers(bids)[0] == ("mishap", "Fox", 3, 6, 1)
    flee = table("dice 5 3 2 | 3 2 1 | 6 6 2 | 5 3 2 1\n/chase maneuver as:Fox maneuver:flee")
    assert numbers(flee) == [
        ("maneuver", "Fox", 3, 6, 0),
        ("mishap", "Fox", 3, 4, 0),
        ("soak", "Fox", 3, 6, 2),
        ("soak", "Fox", 4, 3, 2),
    ]
    assert "crashes: 6M" in flee.text
    assert (flee.of("Fox")["damage"], flee.of("Fox")["physical"]) == (1, 0)


def test_force(table):
    force = table("""
        /chase start range:close bids:true
        /chase add name:Fox side:quarry vehicle:Westwind stats:"skill=6 control-pool=8" player:@alice
        /chase add name:Cop side:pursuer vehicle:Patrol-1 stats:"skill=4"
        @alice /chase bid speed:60
        /chase bid as:Cop speed:60
        /chase next
        dice 5 3 2 1 | 6 5 4 4 2 1 | 5 3 3 1
        /chase maneuver as:Cop maneuver:force
    """)
    assert numbers(force) == [("maneuver", "Cop", 4, 3, 2)]
    counter = table("@alice press Counter")
    assert numbers(counter) == [("maneuver", "Fox", 6, 4, 4), ("mishap", "Cop", 4, 5, 1)]
    assert "Cop keeps control" in counter.text
    assert counter.of("Fox")["pool-left"] == 2
