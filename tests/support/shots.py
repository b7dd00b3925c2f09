"""A shooting range for called shots: Ghost, who rolls 20 dice with anything, and Mark, who stands there."""

GHOST = "agility=8 strength=4 edge=3 pistols=12 unarmed=12 blades=12 archery=12"
# No two pairs of these attributes add up alike, so a test's pool shows which were rolled.
# He has 14 Physical and 11 Stun boxes, and feels no wounds.
MARK = "body=12 willpower=5 charisma=2 strength=6 agility=3 pistols=9 unarmed=9 pain-tolerance=30"
GUN = "class=heavy-pistol damage=8P ap=-1 accuracy=12 modes=SA/BF/FA rc=20 ammo=50(c)"
NO_HITS = " | 2" * 6


def set_up(table, ammo="regular", *, ghost="", mark="", gun="", player=""):
    """Each has one phase a Turn, Ghost's first. Mark holds a Colt America L36."""
    table(f"""
        /combat start
        /combat add name:Ghost stats:"{_merged(GHOST, ghost)}" {player and f"player:@{player}"}
        /weapon add as:Ghost name:Gun stats:"{_merged(GUN, f"loaded={ammo} {gun}")}"
        /combat add name:Mark stats:"{_merged(MARK, mark)}" weapons:"Colt America L36"
        dice 4 | 3
        /combat next
    """)


def hits(count):
    return " ".join("6" * count) or "2"


def script(*counts):
    """A dice line with these hits for the next rolls, and none for those after."""
    return "dice " + " | ".join(map(hits, counts or [0])) + NO_HITS


def call(table, shot, *rolls, options="", target="Mark"):
    """Ghost calls a shot. `rolls` are the hits of the attack, defense, soak and each test."""
    return table(f'{script(*rolls)}\n/calledshot as:Ghost target:{target} shot:"{shot}" {options}')


def afflict(table, location, effects, *rolls):
    """A hit with net hits enough to buy these effects."""
    return call(table, location, effects.count(",") + 2, 0, *rolls, options=f'effects:"{effects}"')


def act(table, action, *rolls, who="Mark", options=""):
    return table(f'{script(*rolls)}\n/act as:{who} action:"{action}" {options}')


def marks_attack(table, options=""):
    """The modifiers on an attack by Mark, which misses."""
    return table(f"{script(0)}\n/attack as:Mark target:Ghost {options}").roll("attack")["modifiers"]


def marks_defense(table, options=""):
    """The modifiers on Mark's defense against an attack by Ghost, which misses."""
    return table(f"{script(1, 2)}\n/attack as:Ghost target:Mark {options}").roll("defense")["modifiers"]


def end_turns(table, count=1, *rolls):
    """`rolls` are the hits of the tests made as each Turn ends. Returns the line that began the last Turn."""
    for _ in range(count):
        number = table.state.encounter.turn.number
        table("dice " + " | ".join([*map(hits, rolls), "4", "3"]) + NO_HITS)
        while (line := table("/combat next")).turn["number"] == number:
            pass
    return line


def effects_on(line, name="Mark"):
    return line.of(name)["effects"]


def boxes(line, name="Mark"):
    return line.of(name)["physical"], line.of(name)["stun"]


def _merged(stats, changes):
    pairs = dict(pair.split("=") for pair in f"{stats} {changes}".split())
    return " ".join(f"{key}={value}" for key, value in pairs.items())
