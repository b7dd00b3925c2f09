"""A decker, a spider and a device, and dice that give the hits that a test wants."""

DECKER = (
    "logic=6 intuition=5 willpower=4 edge=3 hacking=6 cybercombat=5 computer=4 electronic-warfare=3 "
    "software=2 hardware=1 device-rating=2 attack=6 sleaze=5 data-processing=3 firewall=4"
)
SPIDER = (
    "logic=4 intuition=3 willpower=2 hacking=4 cybercombat=4 computer=4 electronic-warfare=4 spider "
    "device-rating=3 attack=3 sleaze=4 data-processing=5 firewall=6"
)
RUN = f"""
    /combat start
    /combat add name:Dex player:@alice stats:"{DECKER}"
    /combat add name:Door stats:"kind=device device-rating=3"
    /combat add name:Spy stats:"{SPIDER}"
    /defend as:Dex order:plain
"""


def faces(*rolls):
    """A dice line. Each roll is its hits and its size, and a roll of another size is refused."""
    return "dice " + " | ".join(
        " ".join("5" if n < hits else "2" for n in range(size)) for hits, size in rolls
    )


def hack(table, options, *rolls):
    """Dex takes a Matrix action."""
    return table(f"{faces(*rolls) if rolls else ''}\n@alice /matrix {options}")


def give(table, name, stats):
    return table(f'/combat set name:{name} stats:"{stats}"')
