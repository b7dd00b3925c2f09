"""Two fighters whose numbers the close-combat tests work from."""

# Physical limit 6, Mental limit 4. Unarmed and Blades roll 9 dice, Gymnastics 8, defense 7.
ACE = "body=4 agility=5 reaction=4 strength=5 unarmed=4 blades=4 gymnastics=3 side=red"
# Physical limit 4. Unarmed and Blades roll 7 dice, Gymnastics 6, defense 6, soak 3.
BO = "body=3 agility=4 reaction=3 strength=3 unarmed=3 blades=3 gymnastics=2 side=blue"
MOVES = (
    "ballestra,clinch,finishing move,flying kick,full offense,half sword,haymaker,herding,iaijutsu,"
    "pouncing dragon,throw person,sacrifice throw,kip-up,reversal,shadow block,counterstrike,riposte,feint"
)


def spar(table, *, ace="", bo="", ace_has="", bo_has="", trained=True, bo_player=""):
    """Ace's phase on 25, with Bo to come on 22. The GM plays both, unless Bo is given a player."""
    techniques = f"techniques={MOVES.replace(' ', '-')}" if trained else ""
    table("/combat start")
    for name, stats, weapons, player in (
        ("Ace", f"{ACE} {ace}", ace_has, ""),
        ("Bo", f"{BO} {bo}", bo_has, bo_player),
    ):
        table(
            f'/combat add name:{name} stats:"{stats} {techniques}"'
            + (f' weapons:"{weapons}"' if weapons else "")
            + (f" player:{player}" if player else "")
        )
    table("dice 6 | 1\n/combat next\n/combat set name:Ace stats:score=25\n/combat set name:Bo stats:score=22")


def newcomer(table, name="Cy", side="blue", score=12):
    """A third fighter like Bo."""
    table(f'/combat add name:{name} stats:"{BO.replace("blue", side)}"')
    table(f"/combat set name:{name} stats:score={score}")


def dice(*hits):
    """A `dice` line with this many hits in each draw, and no glitch."""
    return "dice " + " | ".join(" ".join("5" * count) or "2" for count in hits)


def play(table, line, *hits):
    return table(f"{dice(*hits)}\n{line}")


def move(table, action, *hits, by="Ace", on="Bo", more=""):
    return play(table, f'/attack as:{by} target:{on} action:"{action}" {more}', *hits)


def effects(line, name):
    return set(line.of(name)["effects"])
