"""The technomancer of the rules' worked example, with a door and a rival decker to work on."""

from tests.support.matrix import faces

# Software + Resonance is 10 dice, Compiling + Resonance 9, and Fading is resisted with 8.
TECHNOMANCER = (
    "resonance=4 software=6 willpower=4 charisma=3 intuition=5 logic=6 compiling=5 registering=3 "
    "decompiling=2 computer=4 hacking=3 edge=2"
)
RIVAL = (
    "logic=4 intuition=3 willpower=2 hacking=4 cybercombat=4 computer=4 device-rating=3 attack=3 sleaze=4 "
    "data-processing=5 firewall=6"
)
SCENE = f"""
    /combat start
    /combat add name:Echo player:@alice stats:"{TECHNOMANCER}"
    /combat add name:Door stats:"kind=device device-rating=3"
    /combat add name:Rook stats:"{RIVAL}"
    /defend as:Echo order:plain
"""
NO_FADING = (8, 8)


def thread(table, options, *rolls):
    return table(f"{faces(*rolls) if rolls else ''}\n@alice /matrix {options}")


def begin_rounds(table, **scores):
    for name, score in ({"Echo": 9, "Rook": 5} | scores).items():
        table(f"/combat set name:{name} stats:score={score}")
    return table("/combat next")
